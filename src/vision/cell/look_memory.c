/* Two cells are alike only if they are so at every point, which no two digits are. */
#include "vision/cell/look_memory.h"

#include <stdlib.h>

#include "vision/cell/tone.h"

enum { LOOK_SIDE = 12, LOOK_POINTS = LOOK_SIDE * LOOK_SIDE, MOST_REMEMBERED = 512 };

struct RememberedLook {
    Colour points[LOOK_POINTS];
    Tile tile;
};

static void take_look(const Image *image, Box cell, RememberedLook *look)
{
    resample(image, &(Resampling){cell, LOOK_SIDE, LOOK_SIDE, 1, cell, NULL}, look->points);
}

static RememberedLook *find_look(const LookMemory *memory, const RememberedLook *seen)
{
    const float levels = 2;
    for (RememberedLook *look = memory->looks; look < memory->looks + memory->count; look++) {
        int point = 0;
        while (point < LOOK_POINTS &&
               colour_distance(&look->points[point], &seen->points[point]) < levels * levels)
            point++;
        if (point == LOOK_POINTS)
            return look;
    }
    return NULL;
}

Tile look_memory_recall(const LookMemory *memory, const Image *image, Box cell)
{
    if (memory->count == 0)
        return TILE_UNREADABLE;
    RememberedLook seen;
    take_look(image, cell, &seen);
    const RememberedLook *look = find_look(memory, &seen);
    return look ? look->tile : TILE_UNREADABLE;
}

void look_memory_keep(LookMemory *memory, const Image *image, Box cell, Tile tile)
{
    RememberedLook seen = {.tile = tile};
    take_look(image, cell, &seen);
    RememberedLook *look = memory->count ? find_look(memory, &seen) : NULL;
    if (look && look->tile != tile)
        look->tile = TILE_UNREADABLE;
    if (!memory->looks)
        memory->looks = malloc(MOST_REMEMBERED * sizeof *memory->looks);
    if (!look && memory->looks && memory->count < MOST_REMEMBERED)
        memory->looks[memory->count++] = seen;
}

void look_memory_free(LookMemory *memory)
{
    free(memory->looks);
    *memory = (LookMemory){0};
}
