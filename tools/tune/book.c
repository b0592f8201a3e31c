/* Finds the opening positions that come up most, and settles each by a far deeper look than a game
 * has time for, and then by a race of the best clicks on the same boards. The book is grown a guess
 * at a time, since each entry decides which positions come after it. */
#include "tune/tune.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sim/tally.h"
#include "tune/playout.h"

enum {
    ROUNDS = 5,
    SURVEY_GAMES = 30000,
    LEAST_TIMES = 8, /* in a survey, to get into the book */
    MAX_PAGES = 16384,
    RUNNERS = 5,
    BOARDS_PER_LAP = 100,
    BOARDS_IN_A_LOOK = 800, /* the deep look counts as so many boards */
};
#define BOARD_DEVIATION 0.06 /* of the difference between two clicks on one board */
#define DROPPING_ERRORS 2.0  /* a click drops out this far behind the leader */

typedef struct {
    BookPosition opening;
    int times; /* in the latest survey */
    int site;  /* or NO_CELL */
} BookPage;

typedef struct {
    BookPage pages[MAX_PAGES];
    int count;
} Book;

typedef struct {
    int site;
    double forecast;
    double total; /* over the boards so far, with the deep look's share */
} Runner;

/* NULL when the book is full. */
static BookPage *page_of(Book *book, const BookPosition *opening)
{
    for (int i = 0; i < book->count; i++)
        if (memcmp(&book->pages[i].opening, opening, sizeof *opening) == 0)
            return &book->pages[i];
    if (book->count == MAX_PAGES)
        return NULL;
    book->pages[book->count] = (BookPage){*opening, 0, NO_CELL};
    return &book->pages[book->count++];
}

/* Plays each game as far as the book goes. */
static void survey(OpenGame *game, uint64_t seed, Book *book)
{
    int kept = 0;
    for (int i = 0; i < book->count; i++) {
        book->pages[kept] = book->pages[i];
        book->pages[kept].times = 0;
        kept += book->pages[i].site != NO_CELL;
    }
    book->count = kept;
    for (int number = 0; number < SURVEY_GAMES; number++) {
        game_deal(game, random_seeded(seed, number));
        BookPosition opening;
        while (!game_is_won(game) && opening_of(&game->engine.constraints, &opening)) {
            BookPage *page = page_of(book, &opening);
            if (page)
                page->times++;
            if (!page || page->site == NO_CELL || !game_click(game, page->site))
                break;
        }
    }
}

static int line_up(OpenGame *game, Runner runners[RUNNERS])
{
    const TieBreak thorough = {
        .rivals = 10, .closest = 0.96, .doubt = 1, .rarest = 0.01, .trust = 1};
    Lookahead lookahead;
    Candidates all, best = {.count = 0};
    game_look(game, &FITTED_NETWORK, &lookahead);
    lookahead.depth = (Depth){5, 0.002, 0.015, .replies = 6, .reply_window = 0.9};
    candidates_list(&game->engine, &game->probabilities, MAX_CANDIDATES, 0.75, &all);
    tie_break_hold(&lookahead, &thorough, &game->probabilities, &all);
    for (int i = 0; i < all.count; i++)
        candidates_add(&best, RUNNERS, all.list[i]);
    for (int i = 0; i < best.count; i++)
        runners[i] = (Runner){best.list[i].site, playout_forecast(game, best.list[i].site),
                              BOARDS_IN_A_LOOK * best.list[i].score};
    return best.count;
}

static void run_lap(OpenGame *game, Runner *runners, int count, Random *random)
{
    for (int board = 0; board < BOARDS_PER_LAP; board++) {
        game_redeal(game, random);
        for (Runner *runner = runners; runner < runners + count; runner++) {
            runner->total += playout_short(game, runner->site, runner->forecast);
            game_restore(game);
            game_recount(game);
        }
    }
}

/* Puts the leader first, and returns how many are left in. */
static int drop_laggards(Runner *runners, int count, int boards)
{
    for (int i = 1; i < count; i++) {
        if (runners[i].total > runners[0].total) {
            Runner former = runners[0];
            runners[0] = runners[i];
            runners[i] = former;
        }
    }
    int kept = 1;
    for (int i = 1; i < count; i++)
        if (runners[0].total - runners[i].total < DROPPING_ERRORS * BOARD_DEVIATION * sqrt(boards))
            runners[kept++] = runners[i];
    return kept;
}

static int settle(OpenGame *game, const BookPosition *opening, int playouts, Random *random)
{
    Runner runners[RUNNERS] = {{0}};
    game_set_opening(game, opening);
    game_save(game);
    int count = line_up(game, runners);
    for (int boards = BOARDS_IN_A_LOOK;; boards += BOARDS_PER_LAP) {
        count = drop_laggards(runners, count, boards);
        playouts -= count * BOARDS_PER_LAP;
        if (count == 1 || playouts < 0)
            return runners[0].site;
        run_lap(game, runners, count, random);
    }
}

static void print_page(const BookPage *page, const Constraints *constraints)
{
    const BookPosition *opening = &page->opening;
    printf("{{{%d, %d, %d}, %d, {", opening->size.width, opening->size.height, opening->size.mines,
           opening->count);
    for (int i = 0; i < opening->count; i++)
        printf("%s{%d, %d, %d}", i > 0 ? ", " : "", opening->open[i].x, opening->open[i].y,
               opening->open[i].number);
    int cell = constraints->cell_of[page->site];
    printf("}}, %d, %d}, /* %.2f%% */\n", cell % constraints->width, cell / constraints->width,
           100.0 * page->times / SURVEY_GAMES);
}

/* `games` is the most playouts for a position that came up in every game; a rarer one gets
 * fewer. */
int tune_book(const Job *job)
{
    OpenGame *game = game_new(job->size, job->rule, style_of(EFFORT_FAST));
    Book *book = tune_allocate(sizeof *book);
    Random random = random_seeded(job->seed, UINT64_MAX);
    for (int round = 0; round < ROUNDS; round++) {
        survey(game, job->seed, book);
        for (BookPage *page = book->pages; page < book->pages + book->count; page++) {
            if (page->site != NO_CELL || page->times < LEAST_TIMES)
                continue;
            double share = page->times / (double)SURVEY_GAMES;
            page->site = settle(game, &page->opening, (int)(job->games * sqrt(share)), &random);
            print_page(page, &game->engine.constraints);
        }
    }
    free(book);
    game_free(game);
    return EXIT_SUCCESS;
}
