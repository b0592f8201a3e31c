/* Values positions by temporal differences. One that needs a guess is worth what the look-ahead or
 * the search makes of it; one with safe cells in hand, what the position a few cells on is worth.
 * Following those cells to their end would mix in the luck of the whole board, which is far larger
 * than any difference between two guesses. */
#include "tune/self_play.h"

#include "base/util.h"

enum {
    BOARDS = 3,          /* on which the clicks of a lesson are tried */
    HORIZON = 14,        /* cells opened before a position is judged */
    LONGEST_STRIDE = 48, /* cells opened between two remarks */
    MAX_STOPS = 64,
    BARE_CELLS = 4, /* positions with so few settled are so common that most are passed over */
    BARE_ONE_IN = 4,
};
#define RARE 0.004   /* outcomes less likely than this are left out */
#define LIKELY 0.07  /* and those likelier than this get a deeper look */
#define CLOSEST 0.93 /* share of the best score that a click needs to be tried */

/* A lesson in the making. */
typedef struct {
    TrainingGuess *lesson;
    bool deeper;
    int sites[LESSON_CLICKS];
    ClickOutcome *outcomes[LESSON_CLICKS][MAX_NEIGHBOURS + 1]; /* by the mines shown, or NULL */
    /* Many tries end in the same position, which is appraised once. */
    uint64_t keys[BOARDS * LESSON_CLICKS];
    double values[BOARDS * LESSON_CLICKS];
    int known;
} GuessDraft;

static void note_outcomes(OpenGame *game, const Network *network, const Candidates *clicks,
                          GuessDraft *draft)
{
    TrainingGuess *lesson = draft->lesson;
    Lookahead lookahead;
    game_look(game, network, &lookahead);
    lookahead.depth = (Depth){3, 0.02, 1, .replies = 3, .reply_window = 0.94};
    int count = lesson->click_count = 0;
    for (int c = 0; c < clicks->count; c++) {
        int site = draft->sites[c] = clicks->list[c].site;
        int most = AROUND_COUNT[game->engine.constraints.sites[site].unknown];
        if (count + most >= LESSON_OUTCOMES)
            break;
        lesson->clicks[c].first = count;
        for (int mines = 0; mines <= most; mines++) {
            ClickOutcome *outcome = &lesson->outcomes[count];
            outcome->seen = outcome->value = 0;
            outcome->chance = (float)lookahead_glimpse(&lookahead, &game->probabilities, site,
                                                       mines, &outcome->evaluation);
            outcome->searched =
                (float)(draft->deeper && outcome->chance > LIKELY
                            ? lookahead_follow(&lookahead, &game->probabilities, site, mines,
                                               network_judge(network, &outcome->evaluation))
                            : NOT_SEARCHED);
            draft->outcomes[c][mines] = outcome->chance > RARE ? outcome : NULL;
            count += outcome->chance > RARE;
        }
        lesson->clicks[lesson->click_count++].end = count;
    }
}

static uint64_t key_since_saved(const OpenGame *game)
{
    const Constraints *constraints = &game->engine.constraints;
    uint64_t key = 0;
    for (int i = game->saved.settled.count; i < constraints->settled.count; i++) {
        int site = constraints->settled.sites[i];
        key += random_mix((uint64_t)site << 16 | constraints->sites[site].state << 8 |
                          (uint8_t)constraints->sites[site].need);
    }
    return key;
}

static double try_click(OpenGame *game, const Network *network, int site, GuessDraft *draft)
{
    Evaluation evaluation;
    constraints_settle(&game->engine.constraints, site, false);
    if (game_pause_after(game, 1 + HORIZON, &evaluation))
        return network_judge(network, &evaluation).value;
    uint64_t key = draft->keys[draft->known] = key_since_saved(game);
    int same = 0;
    while (draft->keys[same] != key)
        same++;
    if (same == draft->known)
        draft->values[draft->known++] = game_appraise(game, network).score;
    return draft->values[same];
}

static void try_clicks(OpenGame *game, const Network *network, GuessDraft *draft)
{
    for (int c = 0; c < draft->lesson->click_count; c++) {
        int mines = game_peek(game, draft->sites[c]);
        ClickOutcome *outcome = mines < 0 ? NULL : draft->outcomes[c][mines];
        if (!outcome)
            continue;
        outcome->seen += 1.0F / BOARDS;
        outcome->value += (float)try_click(game, network, draft->sites[c], draft) / BOARDS;
        game_restore(game);
    }
}

/* Tries the clicks that the network likes best among many, so that it is cured of any that it
 * overrates. Returns the best. Leaves another board under the position. */
static int give_lesson(Optimiser *optimiser, OpenGame *game, bool deeper, Random *random)
{
    const Network *network = optimiser_network(optimiser);
    GuessDraft draft = {.lesson = optimiser_next_lesson(optimiser), .deeper = deeper};
    Candidates clicks = {.list[0].site = guesser_forced_site(&game->guesser, &game->probabilities),
                         .count = 1};
    game_recount(game);
    if (clicks.list[0].site == NO_CELL)
        game_shortlist(game, network, LESSON_CLICKS, CLOSEST, &clicks);
    note_outcomes(game, network, &clicks, &draft);
    game_save(game);
    for (int board = 0; board < BOARDS; board++) {
        game_recount(game);
        game_redeal(game, random);
        try_clicks(game, network, &draft);
    }
    return clicks.list[0].site;
}

/* Opens all that a safe click leads to, stopping at ever longer strides for a remark. Each is worth
 * a mean of the later ones, in which those near the horizon count most. Returns as appraise. */
static Candidate follow_click(Optimiser *optimiser, OpenGame *game, int site)
{
    Remark *stops[MAX_STOPS];
    int strides[MAX_STOPS + 1] = {1}, count = 0;
    Evaluation evaluation;
    constraints_settle(&game->engine.constraints, site, false);
    while (count < MAX_STOPS && game_pause_after(game, strides[count], &evaluation)) {
        stops[count] = optimiser_next_remark(optimiser);
        stops[count++]->evaluation = evaluation;
        strides[count] = count < 3 ? 1 : min_int(3 * strides[count - 1], LONGEST_STRIDE);
    }
    if (count == MAX_STOPS)
        game_open_all(game);
    Candidate next = game_appraise(game, optimiser_network(optimiser));
    double value = next.score;
    for (int i = count - 1; i >= 0; i--) {
        stops[i]->value = (float)value;
        double share = strides[i] / (double)(strides[i] + HORIZON);
        value += share *
                 (network_judge(optimiser_network(optimiser), &stops[i]->evaluation).value - value);
    }
    return next;
}

void self_play(Optimiser *optimiser, OpenGame *game, Random deal, bool deeper)
{
    const Network *network = optimiser_network(optimiser);
    game_deal(game, deal);
    Random dice = random_seeded(deal.state, 0);
    for (int site = game_appraise(game, network).site; site != NO_CELL;) {
        if (game->engine.constraints.settled.count > BARE_CELLS ||
            random_below(&dice, BARE_ONE_IN) == 0)
            site = give_lesson(optimiser, game, deeper, &dice);
        site = game_peek(game, site) < 0 ? NO_CELL : follow_click(optimiser, game, site).site;
    }
}
