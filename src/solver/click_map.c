/* Works plane by plane, in vectors, and takes cells as independent but around the safe ones. */
#include "solver/click_map.h"

#include "base/util.h"
#include "solver/information.h"
#include "solver/pattern.h"

enum { MARGIN = 3, PLAN_ROUNDS = 5, LANES = 4, FIRST_PLACE = MAP_STRIDE + LANES };
#define NO_CHORD (-4.0F)   /* as a gain */
#define WORTH_WAITING 1.0F /* a chord has a prospect if it loses less than this */
#define USUAL_WORTH 0.8F   /* of an unknown cell that turns out safe */
/* In the plan, a chord is wished for as the square of its lifted gain is to that plus the doubt. */
#define PLAN_LIFT 0.8F
#define PLAN_DOUBT 1.5F
#define PLAN_STEP 0.35F

const int MAP_STEP[MAX_NEIGHBOURS] = {-MAP_STRIDE - 1, -MAP_STRIDE, -MAP_STRIDE + 1, -1, 1,
                                      MAP_STRIDE - 1,  MAP_STRIDE,  MAP_STRIDE + 1};

typedef float Floats __attribute__((vector_size(LANES * sizeof(float)), aligned(4), may_alias));
typedef int32_t Mask __attribute__((vector_size(LANES * sizeof(float))));
#define AT(plane, place) (*(Floats *)((plane) + (place)))

typedef struct {
    int left, top, width, height;
} Window;

static Window window_around(const Position *position, const int *safe, int safe_count)
{
    int first = safe[0], last = safe[0];
    for (int i = 1; i < safe_count; i++) {
        first = min_int(first, safe[i]);
        last = max_int(last, safe[i]);
    }
    int width = min_int(position->width, MAP_SIDE);
    int top = max_int(first / position->width - MARGIN, 0);
    int bottom = min_int(last / position->width + MARGIN + 1, position->height);
    return (Window){clamp_int(first % position->width - width / 2, 0, position->width - width), top,
                    width, min_int(bottom - top, MAP_SIDE)};
}

static void clear_places(ClickMap *map, int first, int end)
{
    for (int place = first; place < end; place++) {
        map->clear[place] = map->not_zero[place] = map->unchorded[place] = 1;
        map->chorded[place] = map->chordable[place] = map->stake[place] = 0;
        map->waiting[place] = map->wanted[place] = map->telling[place] = map->informed[place] = 0;
        map->safe_around[place] = 0;
        map->covered[place] = map->flags[place] = map->zero[place] = map->net_worth[place] = 0;
        map->is_safe[place] = map->is_ready[place] = false;
    }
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

static void load(ClickMap *map, Window window, const int *safe, int safe_count)
{
    const Constraints *constraints = &map->engine->constraints;
    int corner = constraints->site_of[window.top * constraints->width + window.left];
    map->first = FIRST_PLACE;
    map->end = FIRST_PLACE + (window.height + 2) * MAP_STRIDE;
    clear_places(map, 0, map->end + FIRST_PLACE);
    for (int y = -1; y <= window.height; y++)
        load_row(map, FIRST_PLACE + (y + 1) * MAP_STRIDE, corner + y * constraints->stride - 1,
                 window.width + 2);
    map->safe_count = 0;
    for (int i = 0; i < safe_count; i++) {
        int x = safe[i] % constraints->width - window.left;
        int y = safe[i] / constraints->width - window.top;
        if (x < 0 || x >= window.width || y >= window.height)
            continue;
        int place = FIRST_PLACE + (y + 1) * MAP_STRIDE + x + 1;
        map->is_safe[place] = true;
        map->safe[map->safe_count++] = place;
        for (int d = 0; d < MAX_NEIGHBOURS; d++)
            map->safe_around[place + MAP_STEP[d]]++;
    }
}

static inline Floats product_around(const float *at)
{
    return AT(at, -MAP_STRIDE - 1) * AT(at, -MAP_STRIDE) * AT(at, -MAP_STRIDE + 1) *
           (AT(at, MAP_STRIDE - 1) * AT(at, MAP_STRIDE) * AT(at, MAP_STRIDE + 1)) *
           (AT(at, -1) * AT(at, 1));
}

static inline Floats sum_around(const float *at)
{
    return AT(at, -MAP_STRIDE - 1) + AT(at, -MAP_STRIDE) + AT(at, -MAP_STRIDE + 1) +
           (AT(at, MAP_STRIDE - 1) + AT(at, MAP_STRIDE) + AT(at, MAP_STRIDE + 1)) +
           (AT(at, -1) + AT(at, 1));
}

static inline Floats positive_part(Floats values)
{
    return (Floats)((Mask)values & (values > 0));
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

/* Whether a safe cell is part of the 3BV turns on these. */
static void refine_zeros_beside(ClickMap *map)
{
    const float negligible = 0.02F;
    for (int place = map->first; place < map->end; place++) {
        if (map->safe_around[place] && map->zero[place] > negligible && !map->is_safe[place]) {
            map->zero[place] = chance_all_clear(map->engine, map->sites[place]);
            map->not_zero[place] = 1 - map->zero[place];
        }
    }
}

static void study_safe_cell(ClickMap *map, const Probabilities *probabilities, int place)
{
    const Engine *engine = map->engine;
    int site = map->sites[place];
    Site here = engine->constraints.sites[site];
    SafeCell *cell = &map->safe_cells[place];
    *cell = (SafeCell){.all_clear = 1, .ready_gains = {NO_CHORD, NO_CHORD}};
    if (here.unknown) {
        Information information = information_of(engine, probabilities, site);
        float unused[OVERLAP_SHAPES] = {0};
        cell->outside = information.outside;
        cell->doubt = information.dead ? 0 : (float)information.doubt;
        cell->subtraction =
            information.dead ? 0 : (float)information_subtract(engine, site, unused);
        cell->progress = information.dead ? 0 : (float)progress_of(information);
        FOR_EACH_BIT (d, here.unknown)
            cell->all_clear *= map->clear[place + MAP_STEP[d]];
        if (probabilities->exact)
            cell->all_clear = chance_all_clear(engine, site);
    }
    map->telling[place] = (cell->progress + cell->subtraction) / 2;
    map->zero[place] = here.need == 0 ? cell->all_clear : 0;
    map->not_zero[place] = 1 - map->zero[place];
}

static void weigh_places(ClickMap *map, const Probabilities *probabilities)
{
    for (int place = map->first; place < map->end; place += LANES) {
        AT(map->zero, place) = AT(map->covered, place) * product_around(map->clear + place);
        AT(map->not_zero, place) = 1 - AT(map->zero, place);
    }
    for (int i = 0; i < map->safe_count; i++)
        study_safe_cell(map, probabilities, map->safe[i]);
    if (probabilities->exact)
        refine_zeros_beside(map);
    for (int place = map->first; place < map->end; place += LANES) {
        Floats zero = AT(map->zero, place);
        Floats lone = (AT(map->covered, place) - zero) * product_around(map->not_zero + place);
        AT(map->lone, place) = lone;
        AT(map->worth, place) = lone + zero / (1 + sum_around(map->zero + place));
        AT(map->net_worth, place) = AT(map->worth, place) - AT(map->flags, place);
    }
    for (int place = map->first; place < map->end; place += LANES) {
        Floats gain = sum_around(map->net_worth + place) - 1;
        AT(map->gain, place) = gain;
        AT(map->prospect, place) = AT(map->chordable, place) * positive_part(gain + WORTH_WAITING);
    }
}

static void plan_chords(ClickMap *map)
{
    for (int round = 0;; round++) {
        for (int place = map->first; place < map->end; place += LANES) {
            AT(map->unserved, place) = product_around(map->unchorded + place);
            AT(map->stake, place) = AT(map->net_worth, place) * AT(map->unserved, place);
        }
        if (round == PLAN_ROUNDS)
            return;
        for (int place = map->first; place < map->end; place += LANES) {
            Floats gain = sum_around(map->stake + place) / AT(map->unchorded, place) - 1;
            Floats lifted = positive_part(gain + PLAN_LIFT), square = lifted * lifted;
            Floats wish = AT(map->chordable, place) * square / (square + PLAN_DOUBT);
            AT(map->chorded, place) += PLAN_STEP * (wish - AT(map->chorded, place));
            AT(map->unchorded, place) = 1 - AT(map->chorded, place);
        }
    }
}

static void trace_information(ClickMap *map)
{
    for (int place = map->first; place < map->end; place += LANES)
        AT(map->waiting, place) =
            (Floats)((Mask)AT(map->chorded, place) & (AT(map->covered, place) == 0));
    for (int i = 0; i < map->ready_count; i++)
        map->waiting[map->ready[i]] = 0;
    for (int place = map->first; place < map->end; place += LANES) {
        Mask unknown = (AT(map->clear, place) > 0) & (AT(map->clear, place) < 1);
        AT(map->wanted, place) = (Floats)((Mask)sum_around(map->waiting + place) & unknown);
        AT(map->informed, place) = (Floats)((Mask)sum_around(map->telling + place) & unknown);
    }
}

/* A number can be chorded when all around it is proved, and no safe cell there has a flag. */
static bool is_worth_a_chord(const ClickMap *map, int place)
{
    const Constraints *constraints = &map->engine->constraints;
    Site number = constraints->sites[map->sites[place]];
    if (number.state != SITE_NUMBER || number.unknown)
        return false;
    int opens = 0;
    for (int d = 0; d < MAX_NEIGHBOURS; d++) {
        int other = place + MAP_STEP[d];
        if (map->covered[other] == 0)
            continue;
        if (!map->is_safe[other] ||
            map->position->cells[click_map_cell(map, other)] != CELL_COVERED)
            return false;
        opens++;
    }
    return opens > 1 && map->position->cells[click_map_cell(map, place)] > 0;
}

static void list_ready_chords(ClickMap *map, Window window)
{
    map->ready_count = 0;
    for (int y = 1; y <= window.height; y++) {
        int row = FIRST_PLACE + y * MAP_STRIDE;
        for (int place = row + 1; place <= row + window.width; place++) {
            if (map->safe_around[place] > 1 && is_worth_a_chord(map, place)) {
                map->is_ready[place] = true;
                map->ready[map->ready_count++] = place;
            }
        }
    }
}

static void survey_neighbours(ClickMap *map, int place)
{
    const Constraints *constraints = &map->engine->constraints;
    SafeCell *cell = &map->safe_cells[place];
    Site here = constraints->sites[map->sites[place]];
    float *best = cell->ready_gains;
    for (int d = 0; d < MAX_NEIGHBOURS; d++) {
        int other = place + MAP_STEP[d];
        float gain = map->is_ready[other] ? map->gain[other] : NO_CHORD;
        float later = map->is_ready[other] ? 0 : map->prospect[other];
        best[1] = gain > best[0] ? best[0] : gain > best[1] ? gain : best[1];
        best[0] = gain > best[0] ? gain : best[0];
        cell->later_prospect = later > cell->later_prospect ? later : cell->later_prospect;
        cell->safe_beside += (float)map->is_safe[other] * map->worth[other];
        cell->unflagged += map->flags[other] == 1;
    }
    cell->flagged = -here.need - cell->unflagged;
    float gain = cell->safe_beside + USUAL_WORTH * AROUND_COUNT[here.unknown] - cell->unflagged - 1;
    cell->follow_up = here.need != 0 && gain > 0 ? cell->all_clear * gain : 0;
}

void click_map_make(ClickMap *map, const Engine *engine, const Probabilities *probabilities,
                    const Position *position, const int *safe, int safe_count)
{
    map->engine = engine;
    map->position = position;
    Window window = window_around(position, safe, safe_count);
    load(map, window, safe, safe_count);
    weigh_places(map, probabilities);
    plan_chords(map);
    list_ready_chords(map, window);
    trace_information(map);
    for (int i = 0; i < map->safe_count; i++)
        survey_neighbours(map, map->safe[i]);
}
