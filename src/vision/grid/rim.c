/* A cell's outline takes in its neighbours' bevels and the board's frame, and a blank cell has
 * little else, so growth by outlines can stop short. The tiles' middles do not mislead so. */
#include "vision/grid/rim.h"

#include "base/util.h"

enum { GLANCE = 4, SCRUTINY = 16 }; /* cells of a line */

static const float sure = 0.5F; /* a confidence */

typedef struct {
    const Edges *edges;
    Tileset *tileset;
    const Image *image;
    int axis, direction;
} Rim;

typedef struct {
    int probed, readable;
    int marked, covered; /* those that surely show a glyph, and a cover */
} Haul;

static Rim rim_at(const Edges *edges, Tileset *tileset, const Image *image, int side)
{
    return (Rim){edges, tileset, image, side / 2, side % 2 ? 1 : -1};
}

static float pitch_of(const Rim *rim)
{
    const float *at = rim->edges->at[rim->axis];
    int count = rim->edges->count[rim->axis];
    if (rim->tileset->theme->even_cells)
        return (at[count] - at[0]) / count;
    return (rim->direction < 0 ? at[2] - at[0] : at[count] - at[count - 2]) / 2;
}

/* The left or upper edge of the line so many cells beyond the side. */
static float line_start(const Rim *rim, int beyond)
{
    const float *at = rim->edges->at[rim->axis];
    return rim->direction < 0 ? at[0] - beyond * pitch_of(rim)
                              : at[rim->edges->count[rim->axis]] + (beyond - 1) * pitch_of(rim);
}

static bool is_in_view(const Rim *rim, int beyond)
{
    float start = line_start(rim, beyond);
    int limit = rim->axis == ACROSS ? rim->image->width : rim->image->height;
    return start > -1 && start + pitch_of(rim) < limit + 1;
}

static Box cell_of_line(const Rim *rim, int beyond, int i)
{
    const float *along = &rim->edges->at[!rim->axis][i];
    float start = line_start(rim, beyond), length = along[1] - along[0];
    return rim->axis == ACROSS ? (Box){start, along[0], pitch_of(rim), length}
                               : (Box){along[0], start, length, pitch_of(rim)};
}

/* Whether the game is lost is not yet known. */
static Match match_either_way(const Rim *rim, Box cell)
{
    Match match = cell_match(rim->tileset, rim->image, cell, false);
    bool loss_changes_tiles = rim->tileset->lost.first[TILE_MINE] > 0;
    if (match.tile == TILE_UNREADABLE && loss_changes_tiles)
        return cell_match(rim->tileset, rim->image, cell, true);
    return match;
}

/* A bevelled frame can pass for a blank tile, and any print has the colours of some digit. So
 * there the outline has to agree, unless it is too faint to tell anything. */
static bool is_evidence(const Rim *rim, Box cell, Tile tile)
{
    const Theme *theme = rim->tileset->theme;
    if (tile == TILE_UNREADABLE || tile == TILE_OPEN_UNKNOWN)
        return false;
    if (theme->translucent || (theme->match != MATCH_COLOUR && tile_has_glyph(tile)))
        return true;
    Outline outline;
    outline_of_cell(rim->image, cell, &outline);
    bool in_column = rim->axis == ACROSS;
    if (theme->match == MATCH_COLOUR)
        return tileset_misfit_with(rim->tileset, &outline, tile) < CELL_MISFIT;
    return tileset_misfit_in_line(rim->tileset, &outline, in_column) < 1 ||
           tileset_band_misfit(rim->tileset, &outline, tile, in_column) < CELL_MISFIT;
}

/* Reads at most so many cells, spread from one end of the line to the other. */
static Haul read_line(const Rim *rim, int beyond, int most)
{
    int length = rim->edges->count[!rim->axis];
    Haul haul = {.probed = min_int(length, most)};
    for (int i = 0; i < haul.probed; i++) {
        Box cell = cell_of_line(rim, beyond, i * (length - 1) / max_int(haul.probed - 1, 1));
        Match match = match_either_way(rim, cell);
        if (!is_evidence(rim, cell, match.tile))
            continue;
        haul.readable++;
        haul.covered += match.confidence > sure && match.tile == TILE_COVERED;
        haul.marked += match.confidence > sure && tile_has_glyph(match.tile);
    }
    return haul;
}

static int brightness_at(const Rim *rim, float across, float along)
{
    Box point = rim->axis == ACROSS ? (Box){across, along, 1, 1} : (Box){along, across, 1, 1};
    Rect pixel = box_pixels(point, rim->image);
    return pixel_brightness(image_row(rim->image, pixel.y)[pixel.x]);
}

/* How much darker than what lies outside it a line near this edge is, for nearly all its length. */
static int depth_of_groove(const Rim *rim, float edge)
{
    enum { POINTS = 15, EXCUSED = 3 };
    const float *along = rim->edges->at[!rim->axis];
    float length = along[rim->edges->count[!rim->axis]] - along[0];
    int reach = (int)(3 + pitch_of(rim) / 8), deepest = 0;
    for (int step = -reach; step <= reach; step++) {
        int depths[LEVELS] = {0}, depth = 0;
        for (int i = 0; i < POINTS; i++) {
            float place = along[0] + length * (i + 0.4F) / POINTS;
            int outside = brightness_at(rim, edge + rim->direction * reach, place);
            depths[max_int(outside - brightness_at(rim, edge + step, place), 0)]++;
        }
        for (int shallower = depths[0]; shallower <= EXCUSED;)
            shallower += depths[++depth];
        deepest = max_int(deepest, depth);
    }
    return deepest;
}

/* A true 0 has opened the cell beside it. */
static bool are_zeros_beside_covered(const Rim *rim, int beyond)
{
    int length = rim->edges->count[!rim->axis], covered = 0;
    for (int i = 0; i < length; i++) {
        Tile own = match_either_way(rim, cell_of_line(rim, beyond, i)).tile;
        if (own != 0 && own != TILE_UNREADABLE)
            return false;
        covered += own == 0 &&
                   match_either_way(rim, cell_of_line(rim, beyond - 1, i)).tile == TILE_COVERED;
    }
    return 4 * covered > length;
}

/* The picture behind translucent tiles passes for blank ones. But between it and the board lies
 * the frame, which is darker than any line between two cells but the bevel of covered ones. */
static bool lies_beyond_frame(const Rim *rim, int beyond)
{
    enum { DARKER = 12 };
    if (!rim->tileset->theme->translucent || read_line(rim, beyond, GLANCE).covered == GLANCE)
        return false;
    int depth = depth_of_groove(rim, line_start(rim, rim->direction < 0 ? beyond - 1 : beyond));
    int inner = 0, count = rim->edges->count[rim->axis];
    for (int i = 2; i < count - 1 && depth > inner + DARKER; i++)
        inner = max_int(inner, depth_of_groove(rim, rim->edges->at[rim->axis][i]));
    return depth > inner + DARKER || (depth > DARKER && are_zeros_beside_covered(rim, beyond));
}

/* Bare ground tells nothing, so one sure tile makes a line, if nothing else lies in it. */
static bool holds_tiles_on_ground(const Rim *rim, int beyond)
{
    int shown = 0, unread = 0;
    for (int i = 0; i < rim->edges->count[!rim->axis]; i++) {
        Match match = match_either_way(rim, cell_of_line(rim, beyond, i));
        shown += match.tile != 0 && match.confidence > sure;
        unread += match.tile == TILE_UNREADABLE;
    }
    return shown > 0 && (beyond <= 1 || unread <= shown);
}

static bool holds_tiles(const Rim *rim, int beyond)
{
    if (rim->tileset->theme->bare_zeros)
        return is_in_view(rim, beyond) && holds_tiles_on_ground(rim, beyond);
    if (!is_in_view(rim, beyond) || read_line(rim, beyond, GLANCE).readable == 0)
        return false;
    Haul haul = read_line(rim, beyond, SCRUTINY);
    bool is_mostly_read = 2 * haul.readable > haul.probed;
    if (haul.marked == 0)
        return beyond <= 1 && is_mostly_read && !lies_beyond_frame(rim, beyond);
    return is_mostly_read || (beyond <= 1 && haul.readable > 1);
}

/* How many lines there are up to the next that holds tiles, or 0. */
static int lines_to_take_in(const Rim *rim)
{
    int room = min_int(MAX_BOARD_SIDE - rim->edges->count[rim->axis], WIDEST_COVER);
    for (int beyond = 1; beyond <= room; beyond++)
        if (holds_tiles(rim, beyond))
            return beyond;
    return 0;
}

bool rim_take_in_more(Edges *edges, Tileset *tileset, const Image *image)
{
    int before = edges_cells(edges);
    for (int side = 0; side < 2 * AXES; side++) {
        Rim rim = rim_at(edges, tileset, image, side);
        for (int lines; (lines = lines_to_take_in(&rim)) > 0;)
            while (lines-- > 0)
                edges_add_line(edges, side, pitch_of(&rim));
    }
    return edges_cells(edges) > before;
}

bool rim_has_tiles(const Edges *edges, Tileset *tileset, const Image *image, int side, int beyond)
{
    Rim rim = rim_at(edges, tileset, image, side);
    return holds_tiles(&rim, beyond);
}

/* A popup may leave little of a line to see, and a stray cell of a frame may just pass for a tile.
 */
static bool is_frame(const Rim *rim)
{
    int length = rim->edges->count[!rim->axis], readable = 0;
    if (lies_beyond_frame(rim, 0) && read_line(rim, 0, length).marked == 0)
        return true;
    for (int i = 0; i < length && 4 * readable < length; i++) {
        Match match = match_either_way(rim, cell_of_line(rim, 0, i));
        if (match.confidence > sure)
            return false;
        readable += match.tile != TILE_UNREADABLE;
    }
    return 4 * readable < length;
}

void rim_drop_frame(Edges *edges, Tileset *tileset, const Image *image)
{
    for (int side = 0; side < 2 * AXES; side++) {
        Rim rim = rim_at(edges, tileset, image, side);
        while (edges->count[rim.axis] > FEWEST_LINES && is_frame(&rim))
            edges_drop_line(edges, side);
    }
}
