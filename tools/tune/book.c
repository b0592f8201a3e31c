/* Finds the opening positions that come up most, and notes the style's own guess in each. The book
 * is grown a guess at a time, since each entry decides which positions come after it. */
#include "tune/tune.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sim/tally.h"
#include "tune/open_game.h"

enum {
    ROUNDS = 5,
    LEAST_TIMES = 8, /* in a survey, to get into the book */
    MAX_PAGES = 16384,
};

typedef struct {
    BookPosition opening;
    int times; /* in the latest survey */
    int site;  /* or NO_CELL */
} BookPage;

typedef struct {
    BookPage pages[MAX_PAGES];
    int count;
} Book;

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
static void survey(OpenGame *game, const Job *job, Book *book)
{
    int kept = 0;
    for (int i = 0; i < book->count; i++) {
        book->pages[kept] = book->pages[i];
        book->pages[kept].times = 0;
        kept += book->pages[i].site != NO_CELL;
    }
    book->count = kept;
    for (int number = 0; number < job->games; number++) {
        game_deal(game, random_seeded(job->seed, number));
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

static void print_page(const BookPage *page, const Constraints *constraints, int games)
{
    const BookPosition *opening = &page->opening;
    printf("{{{%d, %d, %d}, %d, {", opening->size.width, opening->size.height, opening->size.mines,
           opening->count);
    for (int i = 0; i < opening->count; i++)
        printf("%s{%d, %d, %d}", i > 0 ? ", " : "", opening->open[i].x, opening->open[i].y,
               opening->open[i].number);
    int cell = constraints->cell_of[page->site];
    printf("}}, %d, %d}, /* %.2f%% */\n", cell % constraints->width, cell / constraints->width,
           100.0 * page->times / games);
}

int tune_book(const Job *job)
{
    Style style = job->style;
    style.book = false;
    OpenGame *game = game_new(job->size, job->rule, style);
    Book *book = tune_allocate(sizeof *book);
    for (int round = 0; round < ROUNDS; round++) {
        survey(game, job, book);
        for (BookPage *page = book->pages; page < book->pages + book->count; page++) {
            if (page->site != NO_CELL || page->times < LEAST_TIMES)
                continue;
            game_set_opening(game, &page->opening);
            game_guess(game, &page->site);
            print_page(page, &game->engine.constraints, job->games);
        }
    }
    free(book);
    game_free(game);
    return EXIT_SUCCESS;
}
