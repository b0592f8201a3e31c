/* Any figure may be the mines that are left, or all of them, or neither. Each such claim gets odds
 * from its label and place, and from how usual its total would be. A wrong total could make a mine
 * look safe, so one is believed only if it outweighs all the others and chance together. */
#include "vision/counter/mine_counter.h"

#include <math.h>
#include <stdlib.h>

#include "vision/counter/figures.h"

enum { MOST_HIDDEN_FLAGS = 3 };

typedef struct {
    const Figure *figure;
    int mines;
    bool is_exact; /* if not, it only weighs against the others */
    float odds;
} TotalClaim;

typedef struct {
    const MineClues *clues;
    Rect board;
    Figure figures[MOST_FIGURES];
    int figure_count;
    TotalClaim claims[(MOST_HIDDEN_FLAGS + 2) * MOST_FIGURES];
    int count;
} Hearing;

/* Most boards are of a level. The others have about 15% mines, and often a round number. */
static float chance_of_total(const MineClues *clues, int mines)
{
    const float usual_density = 0.15F, spread = 0.45F, of_level = 0.7F, unusual = 0.03F;
    if (mines < clues->fewest || mines > clues->most)
        return 0;
    if (mines == clues->usual)
        return of_level;
    float off = logf(mines / (usual_density * edges_cells(clues->edges))) / spread;
    float roundness = mines % 10 == 0 || mines == 99 ? 4 : mines % 5 == 0 ? 2 : 0.5F;
    return (clues->usual == MINES_UNKNOWN ? 1 : 1 - of_level) * roundness *
           (expf(-off * off / 2) + unusual) / (mines * spread * sqrtf(2 * (float)M_PI));
}

/* A misread digit would seldom give just the usual total. */
static bool is_sure(const MineClues *clues, const Figure *figure, int mines)
{
    const float least_sureness = 0.8F, least_of_usual = 0.4F;
    return figure->sureness >= (mines == clues->usual ? least_of_usual : least_sureness);
}

static bool agrees_with_flags(const MineClues *clues, int flags)
{
    return flags >= clues->flags && flags <= clues->flags + clues->hidden;
}

static bool is_stuck(const MineClues *clues, const Figure *figure)
{
    return figure->value == 0 && clues->theme && clues->theme->counter_stops_at_zero;
}

static void claim(Hearing *hearing, const Figure *figure, int mines, bool is_exact, float weight)
{
    float by_chance = 0.2F / (abs(figure->value) + 10);
    float away = (float)rect_gap(figure->line, hearing->board) /
                 max_int(hearing->board.width, hearing->board.height);
    bool sure = is_sure(hearing->clues, figure, mines);
    weight *= (sure ? 1 : 0.05F) / (1 + 8 * away * away);
    hearing->claims[hearing->count++] =
        (TotalClaim){figure, mines, is_exact && sure,
                     weight * chance_of_total(hearing->clues, mines) / by_chance};
}

/* Of two bare numbers in a row, the left is the counter in nearly every game. One alone may be the
 * timer, unless the game has not begun or it gives the usual total. */
static float weight_of_bare(const Hearing *hearing, const Figure *figure)
{
    const float left_of_two = 30, right_of_two = 0.1F, beside_clock = 20, alone = 0.1F,
                usual = 0.5F, early = 10;
    bool has_begun = hearing->clues->most < edges_cells(hearing->clues->edges);
    bool is_usual = figure->value + hearing->clues->flags == hearing->clues->usual;
    float weight = !has_begun ? early : is_usual ? usual : alone;
    for (const Figure *other = hearing->figures; other < hearing->figures + hearing->figure_count;
         other++) {
        bool is_level = abs(other->box.y - figure->box.y) < figure->box.height / 2 &&
                        abs(other->box.height - figure->box.height) < figure->box.height / 3;
        if (other != figure && other->label == LABEL_NONE && is_level) {
            if (other->box.x < figure->box.x)
                return right_of_two;
            weight = left_of_two;
        }
        if (other->label == LABEL_TIME &&
            (is_level || rect_gap(other->box, figure->box) < 6 * figure->box.height))
            weight = fmaxf(weight, beside_clock);
    }
    return weight;
}

/* Hidden cells may bear flags that the counter has taken off. Each is taken to have one chance in
 * five of that, and under a larger cover only the usual total is believed. */
static void claim_as_left(Hearing *hearing, const Figure *figure, float weight)
{
    const float odds_of_flag = 0.25F;
    const MineClues *clues = hearing->clues;
    int least = figure->value + clues->flags, missing = clues->usual - least;
    bool counts = !is_stuck(clues, figure);
    if (clues->hidden > MOST_HIDDEN_FLAGS) {
        claim(hearing, figure, least, counts && missing == 0, weight);
        if (missing > 0 && missing <= clues->hidden)
            claim(hearing, figure, clues->usual, counts, weight * odds_of_flag / missing);
        return;
    }
    for (int flags = 0; flags <= clues->hidden; flags++) {
        claim(hearing, figure, least + flags, counts, weight);
        weight *= odds_of_flag * (clues->hidden - flags) / (flags + 1);
    }
}

static void hear_number(Hearing *hearing, const Figure *figure)
{
    /* For each label: that the number is the mines left, and that it is all of them. */
    static const float weights[LABEL_COUNT][2] = {[LABEL_MINES] = {100, 20},
                                                  [LABEL_MINE_ICON] = {100, 7},
                                                  [LABEL_FLAGS] = {60, 0},
                                                  [LABEL_LEFT] = {200, 0},
                                                  [LABEL_TOTAL] = {0, 100}};
    const MineClues *clues = hearing->clues;
    float left =
        figure->label == LABEL_NONE ? weight_of_bare(hearing, figure) : weights[figure->label][0];
    bool counts_flags = figure->label == LABEL_FLAGS && agrees_with_flags(clues, figure->value);
    if (!counts_flags)
        claim_as_left(hearing, figure, left);
    claim(hearing, figure, figure->value, true,
          figure->label == LABEL_NONE ? left / 50 : weights[figure->label][1]);
}

static bool is_counter_fraction(const MineClues *clues, const Figure *figure)
{
    return figure->denominator > 0 && figure->label != LABEL_TIME &&
           (agrees_with_flags(clues, figure->value) ||
            agrees_with_flags(clues, figure->denominator - figure->value));
}

static CounterStyle style_of(const MineClues *clues)
{
    return clues->theme ? clues->theme->counter : COUNTER_NONE;
}

static Count count_of(const Figure *figure, int mines)
{
    int margin = 3 * figure->line.height;
    Rect line = figure->line;
    return (Count){true,
                   figure->denominator > 0,
                   mines,
                   figure->value,
                   {line.x - margin, line.y - 2, line.width + 2 * margin, line.height + 4},
                   false};
}

static Count decide(Hearing *hearing)
{
    const float least_share = 0.88F, of_fraction = 3000;
    const Figure *too_large = NULL;
    hearing->count = 0;
    for (const Figure *figure = hearing->figures; figure < hearing->figures + hearing->figure_count;
         figure++)
        if (figure->denominator == NO_DENOMINATOR &&
            style_of(hearing->clues) != COUNTER_TEXT_FRACTION)
            hear_number(hearing, figure);
        else if (is_counter_fraction(hearing->clues, figure))
            claim(hearing, figure, figure->denominator, true, of_fraction);
        else if (figure->denominator > hearing->clues->most && hearing->clues->theme)
            too_large = figure;
    float all = 1, most = 0;

    const TotalClaim *best = NULL;
    for (const TotalClaim *own = hearing->claims; own < hearing->claims + hearing->count; own++) {
        float odds = 0;
        for (const TotalClaim *other = hearing->claims; other < hearing->claims + hearing->count;
             other++)
            odds += other->mines == own->mines && other->is_exact ? other->odds : 0;
        all += own->odds;
        if (odds > most || (best && odds == most && own->odds > best->odds)) {
            most = odds;
            best = own;
        }
        if (own->figure->denominator > hearing->clues->most && hearing->clues->theme)
            too_large = own->figure;
    }
    if (best && most > least_share * all)
        return count_of(best->figure, best->mines);
    return too_large ? count_of(too_large, too_large->denominator) : (Count){0};
}

/* A theme says on which sides its counter lies. */
static Rect area_round(const MineClues *clues, Rect board)
{
    int reach = max_int(board.width, board.height) * (clues->theme ? 3 : 1);
    unsigned sides = clues->theme ? clues->theme->counter_sides : ALL_SIDES;
    const Rect beside[SIDE_COUNT] = {
        {board.x - reach, board.y - reach, board.width + 2 * reach, reach},
        {board.x - reach, board.y + board.height, board.width + 2 * reach, reach},
        {board.x - reach, board.y - reach, reach, board.height + 2 * reach},
        {board.x + board.width, board.y - reach, reach, board.height + 2 * reach}};
    Rect area = {0};
    for (Side side = 0; side < SIDE_COUNT; side++)
        if (!sides || sides >> side & 1)
            area = rect_union(area, beside[side]);
    return area;
}

/* A theme says just where its LED digits lie, and that they are the mines left. */
static Count read_leds(Hearing *hearing, const Image *image)
{
    const MineClues *clues = hearing->clues;
    const CounterPlaces *list = &clues->theme->counter_places;
    const Edges *edges = clues->edges;
    Box grid = edges_bounds(edges);
    Count count = {0};
    for (const CounterPlace *place = list->places;
         place < list->places + list->count && !count.found; place++) {
        float across = edges_pitch(edges, ACROSS) / place->pitch,
              down = edges_pitch(edges, DOWN) / place->pitch;
        Box digits = {
            grid.x + place->from_right * grid.width + place->x * across, grid.y + place->y * down,
            ((place->digits - 1) * place->step + place->width) * across, place->height * down};
        if (digits.x < -1 || digits.y < -1 || digits.x + digits.width > image->width + 1)
            continue;
        const Figure *figure = hearing->figures;
        if (figures_read_line(image, box_pixels(digits, image), hearing->figures) == 1 &&
            is_sure(clues, figure, figure->value + clues->flags) && !is_stuck(clues, figure) &&
            (!clues->hidden || figure->value + clues->flags == clues->usual) &&
            chance_of_total(clues, figure->value + clues->flags) > 0)
            count = count_of(figure, figure->value + clues->flags);
    }
    return count;
}

Count mine_counter_read(const Image *image, const MineClues *clues, Rect area)
{
    /* The faintest print can be told from noise only in a lossless picture. */
    static const int contrasts[] = {40, 14, 3};
    enum { TALLEST_CELLS = 4, TALLEST_PIXELS = 80 };
    Hearing hearing = {clues, .board = box_pixels(edges_bounds(clues->edges), image)};
    if (style_of(clues) == COUNTER_LED)
        return read_leds(&hearing, image);
    PrintSearch search = {
        rect_intersection(rect_is_empty(area) ? area_round(clues, hearing.board) : area,
                          (Rect){0, 0, image->width, image->height}),
        hearing.board,
        .tallest = max_int(TALLEST_CELLS * (int)edges_pitch(clues->edges, DOWN), TALLEST_PIXELS)};
    Count count = {0};
    bool tells_of_win = false;
    for (int i = 0; i < COUNT_OF(contrasts) && !count.found; i++) {
        search.contrast = contrasts[i];
        hearing.figure_count = figures_read(image, &search, hearing.figures, &tells_of_win);
        count = decide(&hearing);
    }
    count.tells_of_win = tells_of_win;
    return count;
}
