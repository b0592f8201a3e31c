/* A game that is known only by its pictures is reviewed as it was played. */
#include "unit.h"

#include <stdlib.h>
#include <string.h>

#include "replay/replay_file.h"
#include "review/reenact.h"
#include "review/review.h"
#include "sim/dealer.h"

enum {
    SIDE = 9,
    SIZE = SIDE * SIDE,
    MINES = 12,
    GAMES = 150 / UNIT_THINNING,
    FEW = 10 / UNIT_THINNING
};

typedef struct {
    int moves_to_a_picture;
    bool shows_mines; /* after a loss; else just the fatal one */
    int missed_moves; /* before the first picture */
    bool banner;      /* a win hides the cells round the last click */
} Viewing;

typedef struct {
    Dealer dealer;
    Chronicle chronicle;
    int last, moves, pictures;
    bool last_was_fault;
} WatchedGame;

static void take_picture(WatchedGame *game, Viewing viewing)
{
    const Dealer *dealer = &game->dealer;
    bool lost = dealer->state == DEAL_LOST;
    uint8_t tiles[SIZE];
    for (int cell = 0; cell < SIZE; cell++) {
        Cell seen = dealer->position.cells[cell];
        tiles[cell] = cell_is_number(seen)                                          ? seen
                      : lost && cell == game->last                                  ? TILE_EXPLODED
                      : seen == CELL_FLAGGED                                        ? TILE_FLAG
                      : lost && viewing.shows_mines && dealer_is_mine(dealer, cell) ? TILE_MINE
                                                                                    : TILE_COVERED;
    }
    Reading reading = {.sight = lost                        ? SIGHT_LOST
                                : dealer->state == DEAL_WON ? SIGHT_WON
                                                            : SIGHT_PLAYING,
                       .position = dealer->position,
                       .tiles = tiles};
    int around[MAX_NEIGHBOURS];
    if (viewing.banner && dealer->state == DEAL_WON) {
        tiles[game->last] = TILE_UNREADABLE;
        for (int i = position_neighbours(&dealer->position, game->last, around); i-- > 0;)
            tiles[around[i]] = TILE_UNREADABLE;
    }
    chronicle_see(&game->chronicle, &reading, MINES_UNKNOWN, game->last, game->pictures++);
}

/* Flags some mines, and errs only by opening one that is proved. */
static void make_move(WatchedGame *game, Solver *solver, Random *random)
{
    Dealer *dealer = &game->dealer;
    const Analysis *analysis = solver_analyse(solver, &dealer->position, NULL);
    int other = random_below(random, SIZE);
    bool mine =
        analysis->verdicts[other] == VERDICT_MINED && dealer->position.cells[other] == CELL_COVERED;
    game->last_was_fault = mine && random_below(random, 3) == 0;
    if (mine && !game->last_was_fault)
        dealer_flag(dealer, other);
    dealer_open(dealer, game->last = game->last_was_fault ? other : analysis->move.cell);
    game->moves++;
}

static void watch_a_game(WatchedGame *game, Viewing viewing, int number)
{
    Random random = random_seeded(177, number);
    Solver *solver = solver_new(&(SolverSettings){.effort = EFFORT_FAST, .brisk = true}, NULL);
    *game = (WatchedGame){.last = NO_CELL};
    ck_assert(dealer_init(&game->dealer, (BoardSize){SIDE, SIDE, MINES}, FIRST_CLICK_SAFE, NULL));
    dealer_start(&game->dealer, random_seeded(178, number));
    for (; game->dealer.state == DEAL_PLAYING; make_move(game, solver, &random))
        if (game->moves >= viewing.missed_moves && game->moves % viewing.moves_to_a_picture == 0)
            take_picture(game, viewing);
    take_picture(game, viewing);
    solver_free(solver);
}

/* By way of RAWVF, as `review --last` has it. */
static Review review_of(const Chronicle *chronicle)
{
    Recording made, read;
    Review review;
    Error error;
    REQUIRE(reenact_game(chronicle, &made, &error), "%s", error.message);
    char *text = replay_to_rawvf(&made);
    REQUIRE(replay_decode(&read, text, strlen(text), NULL, &error), "%s", error.message);
    REQUIRE(review_recording(&review, &read, &error), "%s", error.message);
    free(text);
    recording_free(&made);
    recording_free(&read);
    return review;
}

static void check_review(const WatchedGame *game, Viewing viewing, int number)
{
    Review review = review_of(&game->chronicle);
    bool lost = game->dealer.state == DEAL_LOST;
    REQUIRE(review.outcome == (lost ? OUTCOME_LOST : OUTCOME_WON), "game %d: outcome", number);
    REQUIRE(review.exploded == (lost ? game->last : NO_CELL), "game %d: fatal cell", number);
    REQUIRE(review.from_start == (viewing.missed_moves == 0), "game %d: start", number);
    for (int cell = 0; cell < SIZE; cell++)
        REQUIRE(review.position.cells[cell] == game->dealer.position.cells[cell] ||
                    game->dealer.position.cells[cell] == CELL_FLAGGED,
                "game %d: cell %d", number, cell);
    if (lost)
        REQUIRE(strcmp(review_verdict(&review), game->last_was_fault ? "fault" : "luck") == 0,
                "game %d: verdict", number);
    /* Otherwise a click on the rim of an opening that followed it leaves no trace. */
    if (viewing.moves_to_a_picture == 1) {
        REQUIRE(review_faults(&review) == game->last_was_fault, "game %d: faults", number);
        REQUIRE(review.move_count == game->moves - viewing.missed_moves, "game %d: moves", number);
    }
    review_free(&review);
}

static const Viewing viewings[] = {
    {1, true, 0, false}, {1, false, 0, false}, {1, true, 3, false}, {3, true, 0, false}};

START_TEST(watched_games_get_their_true_review)
{
    int faults = 0;
    for (int number = 0; number < GAMES; number++) {
        WatchedGame game;
        watch_a_game(&game, viewings[_i], number);
        if (game.moves > viewings[_i].missed_moves)
            check_review(&game, viewings[_i], number);
        faults += game.last_was_fault;
        chronicle_clear(&game.chronicle);
        dealer_free(&game.dealer);
    }
    ck_assert(faults > FEW && faults < GAMES - FEW);
}

START_TEST(a_win_whose_last_move_is_hidden_is_still_a_win)
{
    int wins = 0;
    for (int number = 0; number < GAMES; number++) {
        WatchedGame game;
        watch_a_game(&game, (Viewing){1, .banner = true}, number);
        Review review = review_of(&game.chronicle);
        bool won = game.dealer.state == DEAL_WON;
        REQUIRE((review.outcome == OUTCOME_WON) == won, "game %d: outcome", number);
        REQUIRE(review_faults(&review) == game.last_was_fault, "game %d: faults", number);
        wins += won;
        review_free(&review);
        chronicle_clear(&game.chronicle);
        dealer_free(&game.dealer);
    }
    ck_assert_int_gt(wins, FEW);
}

UNIT_SUITE(chronicle)
{
    tcase_add_test(tests, a_win_whose_last_move_is_hidden_is_still_a_win);
    tcase_add_loop_test(tests, watched_games_get_their_true_review, 0,
                        sizeof viewings / sizeof *viewings);
}
