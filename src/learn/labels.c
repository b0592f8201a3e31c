/* Names the groups of one picture. */
#include "learn/labels.h"

#include "base/util.h"

/* Likenesses of shape. */
static const float POSSIBLE = 0.45F, CONVINCING = 0.7F;
static const float RIVAL = 0.2F; /* a shape this near the best one is left to the rules */
static const float LEAD = 0.05F; /* if they allow both, the best one must lead by this */

/* Distances between grounds: the nearer must be nearer by this factor, after the noise. */
static const float DECISIVE = 1.6F, GROUND_NOISE = 2;
enum { FEWEST_NUMBERS = 3 };

typedef struct {
    const Grouping *grouping;
    Solver *solver;
    Meanings meanings;
} Labeller;

static float best_symbol(const Likeness *likeness)
{
    return likeness->to[likeness_best(likeness, TILE_FLAG, TILE_WRONG_FLAG)];
}

static Meaning proposed_meaning(const Group *group)
{
    if (!group->glyph.inked)
        return MEANS_ZERO | MEANS_COVERED;
    const Likeness *likeness = &group->likeness;
    float best = likeness->to[likeness_best(likeness, 1, TILE_WRONG_FLAG)];
    Meaning meaning = best_symbol(likeness) > best - RIVAL || best < CONVINCING ? MEANS_COVERED : 0;
    for (int digit = 1; digit <= MAX_NEIGHBOURS; digit++)
        if (likeness->to[digit] > fmaxf(POSSIBLE, best - RIVAL))
            meaning |= 1 << digit;
    return meaning;
}

static int first_cell(const Grouping *grouping, int group)
{
    int cell = 0;
    while (grouping->board.looks[cell] != group)
        cell++;
    return cell;
}

/* How much nearer the group's ground is to that of other covered cells than to that of open
 * ones, as a factor. With none of either kind in sight it is 1. */
static float covered_odds(const Labeller *labeller, int group)
{
    const Grouping *grouping = labeller->grouping;
    const Ground *own = &grouping->groups[group].glyph.ground;
    float to_covered = INFINITY, to_open = INFINITY;
    for (int cell = 0; cell < grouping->board.width * grouping->board.height; cell++) {
        int other = grouping->board.looks[cell];
        float distance = ground_distance(own, &grouping->glyphs[cell].ground);
        if (other != group && labeller->meanings.of[other] == MEANS_COVERED)
            to_covered = fminf(to_covered, distance);
        else if (other != group && !(labeller->meanings.of[other] & MEANS_COVERED))
            to_open = fminf(to_open, distance);
    }
    if (isinf(to_covered) || isinf(to_open))
        return 1;
    return (to_open + GROUND_NOISE) / (to_covered + GROUND_NOISE);
}

/* What appearance says where the rules leave a choice. Weight 1 is enough to go by. */
typedef struct {
    Meaning meaning;
    float weight;
} Opinion;

static Opinion opinion_of_shape(const Likeness *likeness, Meaning meaning)
{
    Opinion best = {MEANS_COVERED, meaning & MEANS_COVERED ? best_symbol(likeness) : 0};
    float second = 0;
    for (int digit = 1; digit <= MAX_NEIGHBOURS; digit++) {
        float weight = meaning >> digit & 1 ? likeness->to[digit] : 0;
        second = fmaxf(second, fminf(weight, best.weight));
        if (weight > best.weight)
            best = (Opinion){1 << digit, weight};
    }
    best.weight = best.weight < CONVINCING ? 0 : (best.weight - second) / LEAD;
    return best;
}

static Opinion opinion_of(const Labeller *labeller, int group)
{
    Meaning meaning = labeller->meanings.of[group];
    float odds = meaning & MEANS_COVERED ? covered_odds(labeller, group) : 1;
    Opinion ground = {odds > 1 ? MEANS_COVERED : meaning & MEANS_NUMBER,
                      fabsf(logf(odds)) / logf(DECISIVE)};
    if (ground.weight >= 1)
        return ground;
    return opinion_of_shape(&labeller->grouping->groups[group].likeness, meaning);
}

static bool refuse_group(const Grouping *grouping, int group, const char *why, Error *error)
{
    int cell = first_cell(grouping, group), width = grouping->board.width;
    return FAIL(error, "the cell at %d,%d %s", cell % width, cell / width, why);
}

/* Takes the surest opinion first, since the rules may then settle the less sure. */
static bool settle(Labeller *labeller, Error *error)
{
    const Grouping *grouping = labeller->grouping;
    while (meanings_narrow(&labeller->meanings, &grouping->board, labeller->solver)) {
        Opinion surest = {0, -1};
        int chosen = -1;
        for (int group = 0; group < grouping->count; group++) {
            if (meaning_is_settled(labeller->meanings.of[group]))
                continue;
            Opinion opinion = opinion_of(labeller, group);
            if (opinion.weight > surest.weight) {
                surest = opinion;
                chosen = group;
            }
        }
        if (chosen < 0)
            return true;
        if (surest.weight < 1)
            return refuse_group(grouping, chosen, "can be read in more than one way", error);
        labeller->meanings.of[chosen] = surest.meaning;
    }
    return FAIL(error, "no reading of its cells obeys the rules of Minesweeper");
}

/* The rules hardly ever object to calling a cell covered, so that needs evidence of its own. */
static Tile covered_tile(const Labeller *labeller, int index)
{
    const Group *group = &labeller->grouping->groups[index];
    if (!group->glyph.inked)
        return TILE_COVERED;
    int shape = likeness_best(&group->likeness, 1, TILE_WRONG_FLAG);
    if (shape >= TILE_FLAG && group->likeness.to[shape] > CONVINCING)
        return shape;
    if (covered_odds(labeller, index) < DECISIVE)
        return TILE_UNREADABLE;
    return shape == TILE_QUESTION ? TILE_QUESTION : TILE_FLAG;
}

/* A puzzle or a table has digits on the same ground as its empty cells. */
static bool looks_like_a_game(const Grouping *grouping, const uint8_t *tiles, Error *error)
{
    int size = grouping->board.width * grouping->board.height, numbers = 0, distinct = 0;
    const Ground *covered = NULL;
    for (int cell = 0; cell < size && !covered; cell++)
        if (tiles[cell] == TILE_COVERED)
            covered = &grouping->glyphs[cell].ground;
    for (int cell = 0; cell < size; cell++)
        if (tiles[cell] >= 1 && tiles[cell] <= MAX_NEIGHBOURS) {
            numbers++;
            distinct += !covered ||
                        ground_distance(covered, &grouping->glyphs[cell].ground) > 3 * GROUND_NOISE;
        }
    if (numbers < FEWEST_NUMBERS)
        return FAIL(error, "it shows too few numbers to tell what its tiles mean");
    return 2 * distinct > numbers || FAIL(error, "its open and covered cells look the same");
}

bool labels_assign(const Grouping *grouping, Solver *solver, uint8_t *tiles, float *confidence,
                   Error *error)
{
    Labeller labeller = {grouping, solver, {{0}}};
    bool inked = false;
    for (int group = 0; group < grouping->count; group++) {
        inked |= grouping->groups[group].glyph.inked;
        if (grouping->groups[group].cells)
            labeller.meanings.of[group] = proposed_meaning(&grouping->groups[group]);
    }
    if (!inked)
        return FAIL(error, "it shows no number to tell what its tiles mean");
    if (!settle(&labeller, error))
        return false;
    for (int index = 0; index < grouping->count; index++) {
        const Group *group = &grouping->groups[index];
        Cell seen = meaning_cell(labeller.meanings.of[index]);
        Tile tile = seen == CELL_COVERED ? covered_tile(&labeller, index) : (Tile)seen;
        if (tile == TILE_UNREADABLE)
            return refuse_group(grouping, index, "is neither a digit nor a flag", error);
        for (int cell = 0; cell < grouping->board.width * grouping->board.height; cell++)
            if (grouping->board.looks[cell] == index) {
                tiles[cell] = tile;
                confidence[cell] = group->glyph.inked ? group->likeness.to[tile] : 1;
            }
    }
    return looks_like_a_game(grouping, tiles, error);
}
