/* Works plane by plane, in vectors, and takes cells as independent but around the safe ones. */
#include "solver/click_map.h"

#include <string.h>

#include "base/util.h"
#include "base/vectors.h"
#include "solver/pattern.h"

enum { PLAN_ROUNDS = 5 };
/* In the plan, a chord is wished for as the square of its lifted gain is to that plus the doubt. */
#define PLAN_LIFT 0.8F
#define PLAN_DOUBT 1.5F
#define PLAN_STEP 0.35F

const int MAP_STEP[MAX_NEIGHBOURS] = {-MAP_STRIDE - 1, -MAP_STRIDE, -MAP_STRIDE + 1, -1, 1,
                                      MAP_STRIDE - 1,  MAP_STRIDE,  MAP_STRIDE + 1};

/* These work on the vector at `place`. */
#define FOR_EACH_VECTOR(map) for (int place = MAP_FIRST; place < (map)->end; place += FLOAT_LANES)
#define NEAR(plane, step) FLOATS_AT(plane, place + (step))
#define HERE(plane) NEAR(plane, 0)
#define ROW(plane, step, op) (NEAR(plane, (step)-1) op NEAR(plane, step) op NEAR(plane, (step) + 1))
#define AROUND(plane, op)                                                                          \
    (ROW(plane, -MAP_STRIDE, op) op ROW(plane, MAP_STRIDE, op)                                     \
         op(NEAR(plane, -1) op NEAR(plane, 1)))
#define SUM_AROUND(plane) AROUND(plane, +)
#define PRODUCT_AROUND(plane) AROUND(plane, *)

typedef struct {
    int left, top, width, height;
} Window;

static Window window_around(const Position *position, SafeCells safe, int reach)
{
    int first = safe.cells[0], last = first;
    for (int i = 1; i < safe.count; i++) {
        first = min_int(first, safe.cells[i]);
        last = max_int(last, safe.cells[i]);
    }
    int width = min_int(position->width, MAP_SIDE);
    int top = max_int(first / position->width - reach, 0);
    int bottom = min_int(last / position->width + reach + 1, position->height);
    return (Window){clamp_int(first % position->width - width / 2, 0, position->width - width), top,
                    width, min_int(bottom - top, MAP_SIDE)};
}

WIDE_FUNCTION(clear_places, (ClickMap * map, int end), (map, end))
{
    const Floats none = {0};
    for (int place = 0; place < end; place += FLOAT_LANES) {
        HERE(map->clear) = HERE(map->not_zero) = HERE(map->unchorded) = none + 1;
        HERE(map->chorded) = HERE(map->chordable) = HERE(map->stake) = none;
        HERE(map->covered) = HERE(map->flags) = HERE(map->zero) = none;
        HERE(map->worth) = HERE(map->net_worth) = none;
    }
    memset(map->safe_around, 0, end);
    memset(map->is_safe, false, end);
}

static void load_row(ClickMap *map, int place, int site, int length)
{
    const Constraints *constraints = &map->engine->constraints;
    for (int end = place + length; place < end; place++, site++) {
        SiteState state = constraints->sites[site].state;
        map->sites[place] = site;
        map->chordable[place] = state == SITE_NUMBER;
        if (state == SITE_NUMBER || state == SITE_BORDER)
            continue;
        Cell shown = map->position->cells[constraints->cell_of[site]];
        float risk = (float)engine_wall_chance(map->engine, site);
        map->clear[place] = 1 - risk;
        map->covered[place] = cell_is_covered(shown) ? 1 - risk : 0;
        map->chordable[place] = map->covered[place];
        map->flags[place] = shown == CELL_FLAGGED ? 0 : risk;
    }
}

static void load(ClickMap *map, Window window, SafeCells safe)
{
    const Constraints *constraints = &map->engine->constraints;
    int corner = constraints->site_of[window.top * constraints->width + window.left];
    map->width = window.width;
    map->height = window.height;
    map->end = MAP_FIRST + (window.height + 2) * MAP_STRIDE;
    clear_places(map, map->end + MAP_FIRST);
    for (int y = -1; y <= window.height; y++)
        load_row(map, map_place(-1, y), corner + y * constraints->stride - 1, window.width + 2);
    map->safe_count = 0;
    for (int i = 0; i < safe.count; i++) {
        int x = safe.cells[i] % constraints->width - window.left;
        int y = safe.cells[i] / constraints->width - window.top;
        if (x < 0 || x >= window.width || y >= window.height)
            continue;
        int place = map->safe[map->safe_count++] = map_place(x, y);
        map->is_safe[place] = true;
        for (int d = 0; d < MAX_NEIGHBOURS; d++)
            map->safe_around[place + MAP_STEP[d]]++;
    }
}

/* That neither the site nor an unknown neighbour is a mine. The probabilities must be exact. */
static float chance_all_clear(const Engine *engine, int site)
{
    Pattern pattern;
    pattern_begin(&pattern, engine);
    pattern_claim(&pattern, site, false);
    FOR_EACH_BIT (d, engine->constraints.sites[site].unknown)
        pattern_claim(&pattern, site + engine->constraints.step[d], false);
    return (float)pattern_chance(&pattern);
}

static void set_zero(ClickMap *map, int place, float chance)
{
    map->zero[place] = chance;
    map->not_zero[place] = 1 - chance;
}

/* Whether a safe cell is part of the 3BV turns on these. */
static void refine_zeros_beside(ClickMap *map)
{
    const float negligible = 0.02F;
    for (int place = map_place(0, 0); place < map_place(-1, map->height); place++)
        if (map->safe_around[place] && map->zero[place] > negligible && !map->is_safe[place])
            set_zero(map, place, chance_all_clear(map->engine, map->sites[place]));
}

static void study_safe_cell(ClickMap *map, const Probabilities *probabilities, int place)
{
    const Engine *engine = map->engine;
    int site = map->sites[place];
    Site here = engine->constraints.sites[site];
    SafeCell *cell = &map->safe_cells[place];
    *cell = (SafeCell){.information.dead = true, .mines_proved = -here.need, .all_clear = 1};
    if (here.unknown) {
        float unused[OVERLAP_SHAPES] = {0};
        cell->information = information_of(engine, probabilities, site);
        if (!cell->information.dead)
            cell->subtraction = (float)information_subtract(engine, site, unused);
        if (!cell->information.dead && probabilities->exact)
            information_refine(&cell->information, engine, site);
        FOR_EACH_BIT (d, here.unknown)
            cell->all_clear *= map->clear[place + MAP_STEP[d]];
        if (probabilities->exact)
            cell->all_clear = chance_all_clear(engine, site);
    }
    set_zero(map, place, here.need == 0 ? cell->all_clear : 0);
}

WIDE_FUNCTION(find_zeros, (ClickMap * map), (map))
{
    FOR_EACH_VECTOR (map) {
        HERE(map->zero) = HERE(map->covered) * PRODUCT_AROUND(map->clear);
        HERE(map->not_zero) = 1 - HERE(map->zero);
    }
}

/* A number counts if no 0 is beside it, and the cells of an opening share its one click. */
WIDE_FUNCTION(find_worth, (ClickMap * map), (map))
{
    FOR_EACH_VECTOR (map) {
        Floats zero = HERE(map->zero);
        Floats lone = (HERE(map->covered) - zero) * PRODUCT_AROUND(map->not_zero);
        HERE(map->worth) = lone + zero / (1 + SUM_AROUND(map->zero));
        HERE(map->net_worth) = HERE(map->worth) - HERE(map->flags);
    }
}

WIDE_FUNCTION(plan_chords, (ClickMap * map), (map))
{
    for (int round = 0;; round++) {
        FOR_EACH_VECTOR (map) {
            HERE(map->unserved) = PRODUCT_AROUND(map->unchorded);
            HERE(map->stake) = HERE(map->net_worth) * HERE(map->unserved);
        }
        if (round == PLAN_ROUNDS)
            return;
        FOR_EACH_VECTOR (map) {
            Floats lifted = SUM_AROUND(map->stake) / HERE(map->unchorded) - 1 + PLAN_LIFT;
            Floats square = FLOATS_WHERE(lifted > 0, lifted * lifted);
            Floats wish = HERE(map->chordable) * square / (square + PLAN_DOUBT);
            HERE(map->chorded) += PLAN_STEP * (wish - HERE(map->chorded));
            HERE(map->unchorded) = 1 - HERE(map->chorded);
        }
    }
}

void click_map_make(ClickMap *map, const Engine *engine, const Probabilities *probabilities,
                    const Position *position, SafeCells safe, int reach)
{
    map->engine = engine;
    map->position = position;
    load(map, window_around(position, safe, reach), safe);
    find_zeros(map);
    for (int i = 0; i < map->safe_count; i++)
        study_safe_cell(map, probabilities, map->safe[i]);
    if (probabilities->exact)
        refine_zeros_beside(map);
    find_worth(map);
    plan_chords(map);
}

/* All around it must be proved, and no safe cell there may have a flag. */
bool click_map_can_chord(const ClickMap *map, int place)
{
    Site number = map->engine->constraints.sites[map->sites[place]];
    if (map->safe_around[place] < 2 || number.state != SITE_NUMBER || number.unknown)
        return false;
    for (int d = 0; d < MAX_NEIGHBOURS; d++) {
        int other = place + MAP_STEP[d];
        if (map->covered[other] > 0 &&
            (!map->is_safe[other] ||
             map->position->cells[click_map_cell(map, other)] != CELL_COVERED))
            return false;
    }
    return map->position->cells[click_map_cell(map, place)] > 0;
}
