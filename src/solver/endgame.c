/* A position is the set of arrangements that are still possible, and its value is how many of them
 * the best play wins. A click splits the set by the number shown, and loses those with a mine. */
#include "solver/endgame.h"

#include <stdlib.h>
#include <string.h>

#include "base/random.h"

enum {
    MOST_MEMOS = 1 << 21,
    WORK_PER_MEMO = 256, /* a short search keeps to a part of the table that stays in cache */
    STACK_SIZE = 4 << 20,
    OUTCOMES = MAX_NEIGHBOURS + 1,
    MASK_COLUMNS = 64,
    SET_WORK = 12,
};

typedef struct {
    uint64_t key;
    uint32_t search; /* which search wrote it */
    uint16_t wins;
    bool exact; /* or else `wins` is an upper bound */
} Memo;

typedef struct {
    uint16_t *rows;
    int count;
    uint64_t key; /* the sum of the rows' keys */
} Set;

/* What is wanted often of an arrangement. */
typedef struct {
    uint64_t key;
    uint64_t mines; /* in the first MASK_COLUMNS columns */
} Summary;

struct Endgame {
    const Arrangements *list;
    Counter *counter;
    int64_t work_limit;
    bool abandoned;
    uint32_t search, memo_mask, memo_room;
    Memo *memos;   /* as many as the largest search so far has wanted */
    uint16_t *top; /* of the stack */
    Summary summaries[MAX_ARRANGEMENTS];
    uint16_t stack[STACK_SIZE];
};

/* What each column holds over a set. */
typedef struct {
    uint16_t *mines;
    Finding *findings;
} EndgameStats;

/* Its large arrays are left untouched, so that only the pages that get used cost anything. */
Endgame *endgame_new(void)
{
    Endgame *endgame = malloc(sizeof *endgame);
    if (endgame) {
        endgame->memos = NULL;
        endgame->search = endgame->memo_room = 0;
    }
    return endgame;
}

void endgame_free(Endgame *endgame)
{
    if (endgame)
        free(endgame->memos);
    free(endgame);
}

static uint16_t *push(Endgame *endgame, int count)
{
    endgame->top += count;
    return endgame->top - count;
}

static EndgameStats survey_set(Endgame *endgame, Set set)
{
    typedef Finding Half __attribute__((vector_size(ROW_CHUNK), aligned(2), may_alias));
    size_t stride = endgame->list->stride;
    EndgameStats survey = {push(endgame, (int)stride), push(endgame, (int)stride)};
    for (size_t first = 0; first < stride; first += ROW_CHUNK) {
        Half mines[2] = {0}, findings[2] = {0};
        for (int i = 0; i < set.count; i++) {
            const Half *row = (const Half *)(endgame->list->rows + first + set.rows[i] * stride);
#pragma GCC unroll 2
            for (int half = 0; half < 2; half++) {
                mines[half] += row[half] >> FINDING_MINE_BIT;
                findings[half] |= row[half];
            }
        }
        memcpy(survey.mines + first, mines, sizeof mines);
        memcpy(survey.findings + first, findings, sizeof findings);
    }
    endgame->counter->work += SET_WORK + (set.count + SET_WORK) * (int)stride / (2 * ROW_CHUNK);
    return survey;
}

/* A dead cell can show only one number. It tells nothing, so it can wait until the end. */
static bool is_living(Finding findings)
{
    findings &= ~FINDING_MINE;
    return findings & (findings - 1);
}

/* Lists the living columns from the safest on; just one, if it is safe. Returns how many. */
static int list_clicks(const Endgame *endgame, EndgameStats survey, uint16_t *clicks)
{
    int count = 0;
    for (int column = 0; column < endgame->list->site_count; column++) {
        clicks[count] = column;
        count += is_living(survey.findings[column]);
    }
    for (int i = 0; i < count; i++) {
        if (survey.mines[clicks[i]] == 0) {
            clicks[0] = clicks[i];
            return 1;
        }
    }
    for (int i = 1; i < count; i++) {
        int column = clicks[i], at = i;
        for (; at > 0 && survey.mines[clicks[at - 1]] > survey.mines[column]; at--)
            clicks[at] = clicks[at - 1];
        clicks[at] = column;
    }
    return count;
}

/* Splits the rows where `column` is safe by its number. Returns the columns ever mined in them. */
static uint64_t split(Endgame *endgame, Set set, int column, Set parts[FINDING_MINE_BIT + 1],
                      Finding findings)
{
    const Finding *cells = endgame->list->rows + column;
    int stride = endgame->list->stride;
    uint64_t mined = 0;
    FOR_EACH_BIT (bit, findings)
        parts[bit] = (Set){push(endgame, set.count), 0, 0};
    for (int i = 0; i < set.count; i++) {
        int row = set.rows[i];
        Finding finding = cells[row * stride];
        Set *part = &parts[__builtin_ctz(finding)];
        part->rows[part->count++] = row;
        part->key += endgame->summaries[row].key;
        mined |= finding == FINDING_MINE ? 0 : endgame->summaries[row].mines;
    }
    endgame->counter->work += SET_WORK + set.count / 2;
    return mined;
}

static int count_wins(Endgame *endgame, Set set, int to_beat, int *best_column);

static Memo *memo_of(Endgame *endgame, Set set)
{
    return &endgame->memos[set.key & endgame->memo_mask];
}

static bool memo_is_of(const Endgame *endgame, const Memo *memo, Set set)
{
    return memo->key == set.key && memo->search == endgame->search;
}

/* Like count_wins, for one click. A click is no better than one of those `tried` that is safe
 * whenever it is, since that one could be made first at no cost. */
static int wins_by_click(Endgame *endgame, Set set, int column, EndgameStats survey, uint64_t tried,
                         int to_beat)
{
    Set parts[FINDING_MINE_BIT + 1];
    int bounds[OUTCOMES], wins = 0;
    Finding findings = survey.findings[column], unsure = 0;
    if (tried & ~split(endgame, set, column, parts, findings))
        return 0;
    FOR_EACH_BIT (number, findings & ~FINDING_MINE) {
        const Memo *memo = memo_of(endgame, parts[number]);
        bool known = parts[number].count > 1 && memo_is_of(endgame, memo, parts[number]);
        wins += bounds[number] = known ? memo->wins : parts[number].count;
        unsure |= (bounds[number] > 1 && !(known && memo->exact)) << number;
    }
    FOR_EACH_BIT (number, unsure) {
        if (wins <= to_beat)
            break;
        wins -= bounds[number];
        wins += count_wins(endgame, parts[number], to_beat - wins, NULL);
    }
    return wins;
}

static bool must_abandon(Endgame *endgame, Set set)
{
    int room = 3 * endgame->list->stride + (OUTCOMES + 1) * set.count;
    endgame->abandoned |= counter_is_spent(endgame->counter, endgame->work_limit) ||
                          endgame->stack + STACK_SIZE - endgame->top < room;
    return endgame->abandoned;
}

/* The wins if they exceed `to_beat`, or else a bound on them that does not. If `best_column` is
 * given, the click is put there, unless one is there already, or all cells are dead. */
static int count_wins(Endgame *endgame, Set set, int to_beat, int *best_column)
{
    if (must_abandon(endgame, set))
        return 0;
    uint16_t *top = endgame->top;
    EndgameStats survey = survey_set(endgame, set);
    uint16_t *clicks = push(endgame, endgame->list->stride), *parts = endgame->top;
    int click_count = list_clicks(endgame, survey, clicks), best = 1;
    if (best_column && *best_column != NO_CELL && click_count > 0) {
        clicks[0] = *best_column;
        click_count = 1;
    }
    uint64_t tried = 0;
    for (int i = 0; i < click_count && !endgame->abandoned; i++) {
        int column = clicks[i], wins = set.count - survey.mines[column];
        int bar = best > to_beat ? best : to_beat;
        if (wins <= bar) {
            best = wins > best ? wins : best;
            break;
        }
        wins = wins_by_click(endgame, set, column, survey, tried, bar);
        endgame->top = parts;
        tried |= column < MASK_COLUMNS ? UINT64_C(1) << column : 0;
        if (wins > best && best_column)
            *best_column = column;
        best = wins > best ? wins : best;
    }
    endgame->top = top;
    *memo_of(endgame, set) = (Memo){set.key, endgame->search, best, best > to_beat};
    return best;
}

static bool fit_memos(Endgame *endgame, int64_t budget)
{
    int64_t memos = MOST_MEMOS, rows = endgame->list->count;
    while (memos > 1 && (memos * WORK_PER_MEMO > budget || memos > 4 * rows * rows))
        memos /= 2;
    endgame->memo_mask = memos - 1;
    if (++endgame->search == 0 || memos > endgame->memo_room) {
        free(endgame->memos);
        endgame->memos = calloc(memos, sizeof(Memo));
        endgame->memo_room = endgame->memos ? memos : 0;
    }
    return endgame->memos;
}

static Set begin_search(Endgame *endgame, int64_t budget)
{
    const Arrangements *list = endgame->list;
    endgame->work_limit = endgame->counter->work + budget;
    endgame->abandoned = false;
    endgame->top = endgame->stack;
    Set all = {push(endgame, list->count), list->count, 0};
    for (int row = 0; row < list->count; row++) {
        Summary summary = {random_mix(row + 1), 0};
        for (int column = 0; column < list->site_count && column < MASK_COLUMNS; column++)
            summary.mines |= (uint64_t)(list->rows[row * list->stride + column] == FINDING_MINE)
                             << column;
        endgame->summaries[row] = summary;
        all.rows[row] = row;
        all.key += summary.key;
    }
    return all;
}

bool endgame_search(Endgame *endgame, const Arrangements *list, int first, Counter *counter,
                    int64_t budget, BestPlay *best)
{
    endgame->list = list;
    endgame->counter = counter;
    if (!fit_memos(endgame, budget))
        return false;
    Set all = begin_search(endgame, budget);
    int column = first == NO_CELL ? NO_CELL : list->column_of[first];
    int wins = count_wins(endgame, all, 0, &column);
    if (endgame->abandoned)
        return false;
    if (column == NO_CELL) { /* nothing can be learnt, so any play wins just one */
        const uint16_t *mines = survey_set(endgame, all).mines;
        column = 0;
        for (int other = 1; other < list->site_count; other++)
            column = mines[other] < mines[column] ? other : column;
    }
    *best = (BestPlay){list->sites[column], wins / (double)list->count};
    return true;
}
