/* A depth-first search over the cells that remembers its dead ends. Two partial arrangements that
 * leave every number needing the same are the same to the rest of the search, so a frontier costs
 * about its length rather than the number of its arrangements. */
#include "explain/fit.h"

#include <stdlib.h>

#include "base/random.h"
#include "explain/neighbours.h"

enum {
    MAX_SPOTS = FIT_MAX_NUMBERS * MAX_NEIGHBOURS,
    DEAD_END_SLOTS = 1 << 16,
    MAX_VISITS = 200 * 1000, /* for one question */
};

/* A covered cell of which nothing is given, and the question's numbers that touch it. */
typedef struct {
    int cell;
    int number_count;
    short numbers[MAX_NEIGHBOURS];
} Spot;

struct Fitter {
    const Position *position;
    long *work_left;
    const FitQuestion *question;
    uint64_t questions_asked;
    int visits;
    int *spot_of; /* for each cell; true only if that spot points back */
    Spot spots[MAX_SPOTS];
    int spot_count;
    int need[FIT_MAX_NUMBERS], room[FIT_MAX_NUMBERS];
    uint64_t dead_ends[DEAD_END_SLOTS];
};

Fitter *fitter_new(const Position *position, long *work_left)
{
    Fitter *fitter = calloc(1, sizeof *fitter);
    int *spot_of = calloc(position_size(position), sizeof *spot_of);
    if (!fitter || !spot_of) {
        free(fitter);
        free(spot_of);
        return NULL;
    }
    fitter->position = position;
    fitter->work_left = work_left;
    fitter->spot_of = spot_of;
    return fitter;
}

void fitter_free(Fitter *fitter)
{
    if (fitter)
        free(fitter->spot_of);
    free(fitter);
}

static Spot *spot_at(Fitter *fitter, int cell)
{
    int *index = &fitter->spot_of[cell];
    if (*index >= fitter->spot_count || fitter->spots[*index].cell != cell) {
        *index = fitter->spot_count++;
        fitter->spots[*index] = (Spot){.cell = cell};
    }
    return &fitter->spots[*index];
}

static bool can_be_met(const Fitter *fitter, int number)
{
    return fitter->need[number] >= 0 && fitter->need[number] <= fitter->room[number];
}

/* False when what is given already contradicts the number. */
static bool add_number(Fitter *fitter, int number)
{
    int cell = fitter->question->numbers.cells[number], covered[MAX_NEIGHBOURS];
    int count = covered_neighbours(fitter->position, cell, covered);
    fitter->need[number] = fitter->position->cells[cell];
    fitter->room[number] = neighbours_out_of_view(fitter->position, cell);
    for (int i = 0; i < count; i++) {
        Given given = fitter->question->given[covered[i]];
        fitter->need[number] -= given == GIVEN_MINE;
        if (given == GIVEN_NOTHING) {
            Spot *spot = spot_at(fitter, covered[i]);
            spot->numbers[spot->number_count++] = (short)number;
            fitter->room[number]++;
        }
    }
    return can_be_met(fitter, number);
}

/* Decides a spot (direction 1) or takes that back (-1). Says whether its numbers can be met. */
static bool decide(Fitter *fitter, const Spot *spot, int mine, int direction)
{
    bool possible = true;
    for (int i = 0; i < spot->number_count; i++) {
        fitter->need[spot->numbers[i]] -= direction * mine;
        fitter->room[spot->numbers[i]] -= direction;
        possible &= can_be_met(fitter, spot->numbers[i]);
    }
    return possible;
}

/* What a mine on this spot adds to the fingerprint of the numbers' needs. */
static uint64_t mine_fingerprint(const Fitter *fitter, const Spot *spot)
{
    uint64_t sum = fitter->question->counted ? random_mix(FIT_MAX_NUMBERS + 1) : 0;
    for (int i = 0; i < spot->number_count; i++)
        sum += random_mix(spot->numbers[i] + 1);
    return sum;
}

static bool may_fit(Fitter *fitter, int next, int mines, uint64_t fingerprint)
{
    const FitQuestion *question = fitter->question;
    int mines_left = question->mines_left - mines;
    if (question->counted && (mines_left < 0 || mines_left > question->cells_left - next))
        return false;
    if (next == fitter->spot_count || ++fitter->visits > MAX_VISITS)
        return true;
    uint64_t key = random_mix(fingerprint + next);
    if (fitter->dead_ends[key % DEAD_END_SLOTS] == key)
        return false;
    const Spot *spot = &fitter->spots[next];
    for (int mine = 0; mine <= 1; mine++) {
        uint64_t after = fingerprint + (mine ? mine_fingerprint(fitter, spot) : 0);
        bool fits = decide(fitter, spot, mine, 1) && may_fit(fitter, next + 1, mines + mine, after);
        decide(fitter, spot, mine, -1);
        if (fits)
            return true;
    }
    fitter->dead_ends[key % DEAD_END_SLOTS] = key;
    return false;
}

bool fitter_refutes(Fitter *fitter, const FitQuestion *question)
{
    if (*fitter->work_left <= 0)
        return false;
    *fitter->work_left -= question->numbers.count + 1;
    fitter->question = question;
    fitter->spot_count = fitter->visits = 0;
    for (int number = 0; number < question->numbers.count; number++)
        if (!add_number(fitter, number))
            return true;
    /* Each question starts from its own fingerprint, so old dead ends need no clearing. */
    bool fits = may_fit(fitter, 0, 0, random_mix(random_mix(++fitter->questions_asked)));
    *fitter->work_left -= fitter->visits;
    return !fits;
}
