/* Values positions by temporal differences. One that needs a guess is worth what the look-ahead or
 * the search makes of it; one with safe cells in hand, what the position a few cells on is worth.
 * Following those cells to their end would mix in the luck of the whole board, which is far larger
 * than any difference between two guesses. */
#include "tune/tutor.h"

#include "base/util.h"

enum {
    BOARDS = 4,          /* on which the clicks of a lesson are tried */
    HORIZON = 14,        /* cells opened before a position is judged */
    LONGEST_STRIDE = 48, /* cells opened between two remarks */
    MAX_STOPS = 64,
    BARE_CELLS = 4, /* positions with so few settled are so common that most are passed over */
    BARE_ONE_IN = 4,
};
#define RARE 0.004   /* outcomes less likely than this are left out */
#define CLOSEST 0.93 /* share of the best score that a click needs to be tried */

/* A lesson in the making. */
typedef struct {
    Lesson *lesson;
    int sites[LESSON_CLICKS];
    Outcome *outcomes[LESSON_CLICKS][MAX_NEIGHBOURS + 1]; /* by the mines shown, or NULL */
    /* Many tries end in the same position, which is appraised once. */
    uint64_t keys[BOARDS * LESSON_CLICKS];
    double values[BOARDS * LESSON_CLICKS];
    int known;
} Draft;

static void note_outcomes(Table *table, const Network *network, const Candidates *clicks,
                          Draft *draft)
{
    Lesson *lesson = draft->lesson;
    Lookahead lookahead;
    table_look(table, network, &lookahead);
    int count = lesson->click_count = 0;
    for (int c = 0; c < clicks->count; c++) {
        int site = draft->sites[c] = clicks->list[c].site;
        int most = AROUND_COUNT[table->engine.chart.sites[site].unknown];
        if (count + most >= LESSON_OUTCOMES)
            break;
        lesson->clicks[c].first = count;
        for (int mines = 0; mines <= most; mines++) {
            Outcome *outcome = &lesson->outcomes[count];
            outcome->seen = outcome->value = 0;
            outcome->chance = (float)lookahead_glimpse(&lookahead, &table->census, site, mines,
                                                       &outcome->outlook);
            draft->outcomes[c][mines] = outcome->chance > RARE ? outcome : NULL;
            count += outcome->chance > RARE;
        }
        lesson->clicks[lesson->click_count++].end = count;
    }
}

static uint64_t key_since_saved(const Table *table)
{
    const Chart *chart = &table->engine.chart;
    uint64_t key = 0;
    for (int i = table->saved.settled.count; i < chart->settled.count; i++) {
        int site = chart->settled.sites[i];
        key += random_mix((uint64_t)site << 16 | chart->sites[site].state << 8 |
                          (uint8_t)chart->sites[site].need);
    }
    return key;
}

static double try_click(Table *table, const Network *network, int site, Draft *draft)
{
    Outlook outlook;
    chart_settle(&table->engine.chart, site, false);
    if (table_pause_after(table, 1 + HORIZON, &outlook))
        return network_value(network, &outlook);
    uint64_t key = draft->keys[draft->known] = key_since_saved(table);
    int same = 0;
    while (draft->keys[same] != key)
        same++;
    if (same == draft->known)
        draft->values[draft->known++] = table_appraise(table, network).score;
    return draft->values[same];
}

static void try_clicks(Table *table, const Network *network, Draft *draft)
{
    for (int c = 0; c < draft->lesson->click_count; c++) {
        int mines = table_peek(table, draft->sites[c]);
        Outcome *outcome = mines < 0 ? NULL : draft->outcomes[c][mines];
        if (!outcome)
            continue;
        outcome->seen += 1.0F / BOARDS;
        outcome->value += (float)try_click(table, network, draft->sites[c], draft) / BOARDS;
        table_restore(table);
    }
}

/* Tries the clicks that the network likes best among many, so that it is cured of any that it
 * overrates. Returns the best. Leaves another board under the position. */
static int give_lesson(Pupil *pupil, Table *table, Random *random)
{
    const Network *network = pupil_network(pupil);
    Draft draft = {.lesson = pupil_next_lesson(pupil)};
    Candidates clicks = {.list[0].site = guesser_forced_site(&table->guesser, &table->census),
                         .count = 1};
    table_recount(table);
    if (clicks.list[0].site == NO_CELL)
        table_shortlist(table, network, LESSON_CLICKS, CLOSEST, &clicks);
    note_outcomes(table, network, &clicks, &draft);
    table_save(table);
    for (int board = 0; board < BOARDS; board++) {
        table_recount(table);
        table_redeal(table, random);
        try_clicks(table, network, &draft);
    }
    return clicks.list[0].site;
}

/* Opens all that a safe click leads to, stopping at ever longer strides for a remark. Each is worth
 * a mean of the later ones, in which those near the horizon count most. Returns as appraise. */
static Candidate follow_click(Pupil *pupil, Table *table, int site)
{
    Remark *stops[MAX_STOPS];
    int strides[MAX_STOPS + 1] = {1}, count = 0;
    Outlook outlook;
    chart_settle(&table->engine.chart, site, false);
    while (count < MAX_STOPS && table_pause_after(table, strides[count], &outlook)) {
        stops[count] = pupil_next_remark(pupil);
        stops[count++]->outlook = outlook;
        strides[count] = count < 3 ? 1 : min_int(3 * strides[count - 1], LONGEST_STRIDE);
    }
    if (count == MAX_STOPS)
        table_open_all(table);
    Candidate next = table_appraise(table, pupil_network(pupil));
    double value = next.score;
    for (int i = count - 1; i >= 0; i--) {
        stops[i]->value = (float)value;
        double share = strides[i] / (double)(strides[i] + HORIZON);
        value += share * (network_value(pupil_network(pupil), &stops[i]->outlook) - value);
    }
    return next;
}

void tutor_play(Pupil *pupil, Table *table, Random deal)
{
    const Network *network = pupil_network(pupil);
    table_deal(table, deal);
    Random dice = random_seeded(deal.state, 0);
    for (int site = table_appraise(table, network).site; site != NO_CELL;) {
        if (table->engine.chart.settled.count > BARE_CELLS || random_below(&dice, BARE_ONE_IN) == 0)
            site = give_lesson(pupil, table, &dice);
        site = table_peek(table, site) < 0 ? NO_CELL : follow_click(pupil, table, site).site;
    }
}
