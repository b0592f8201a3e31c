/* The board with rulers, and the summary below it. */
#include "cli/analysis_text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "board/mine_text.h"
#include "explain/neighbours.h"
#include "explain/odds.h"
#include "explain/reason.h"
#include "solver/clicks_text.h"

enum { MAX_LISTED_CELLS = 60, CELLS_PER_LINE = 12, HEADING_WIDTH = 13, SYMBOL_SIZE = 16 };

/* Select Graphic Rendition codes. */
#define STYLE_DIM "2"
#define STYLE_SAFE "1;30;42"
#define STYLE_MINE "1;31"
#define STYLE_WRONG_FLAG "1;37;45"
#define STYLE_GUESS "1;37;44"
#define STYLE_RISK "33"

typedef struct {
    const Position *position;
    const Analysis *analysis;
    bool coloured;
    bool risks; /* shown only when there is nothing safe to open */
    int cell_width;
} Printout;

static bool wants_colour(void)
{
    const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return isatty(STDOUT_FILENO) && !(refusal && *refusal) &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}

static void print_styled(const Printout *sheet, const char *style, int width, const char *text)
{
    for (int padding = width - (int)strlen(text); padding > 0; padding--)
        putchar_unlocked(' ');
    if (sheet->coloured && style)
        printf("\033[%sm%s\033[0m", style, text);
    else
        fputs_unlocked(text, stdout);
}

static const char *spell_uncertain(const Printout *sheet, int cell, char text[SYMBOL_SIZE])
{
    const Move *move = &sheet->analysis->move;
    bool guess = move->kind == MOVE_GUESS && move->cell == cell;

    if (sheet->position->cells[cell] == CELL_UNKNOWN) {
        text[0] = 'X';
        return STYLE_DIM;
    }
    if (guess) {
        text[0] = '?';
        return STYLE_GUESS;
    }
    if (sheet->risks && cell_on_frontier(sheet->position, cell)) {
        int percent = whole_percent(sheet->analysis->probability[cell]);
        bool exact = sheet->analysis->exact;
        char *end = text_put_number(stpcpy(text, exact ? "" : "~"), percent);
        stpcpy(end, exact ? "%" : "");
        return STYLE_RISK;
    }
    text[0] = sheet->position->cells[cell] == CELL_FLAGGED ? 'F' : '#';
    return STYLE_DIM;
}

/* Returns the style. */
static const char *spell_cell(const Printout *sheet, int cell, char text[SYMBOL_SIZE])
{
    static const char *const number_styles[] = {STYLE_DIM, "94", "32", "31", "35",
                                                "33",      "36", NULL, NULL, STYLE_DIM};
    Cell shown = sheet->position->cells[cell];
    text[1] = '\0';
    switch (sheet->analysis->verdicts[cell]) {
    case VERDICT_OPEN:
        text[0] = shown == 0 ? '.' : mine_text_symbol(shown);
        return number_styles[shown];
    case VERDICT_SAFE:
        text[0] = shown == CELL_FLAGGED ? '!' : 'S';
        return shown == CELL_FLAGGED ? STYLE_WRONG_FLAG : STYLE_SAFE;
    case VERDICT_MINED:
        text[0] = '*';
        return STYLE_MINE;
    default:
        return spell_uncertain(sheet, cell, text);
    }
}

static int digits_of(int number)
{
    return snprintf(NULL, 0, "%d", number);
}

static void print_ruler_mark(const Printout *sheet, int width, int number)
{
    char text[SYMBOL_SIZE];
    snprintf(text, sizeof text, "%d", number);
    print_styled(sheet, STYLE_DIM, width, text);
}

/* Column numbers too wide for a cell are written downwards. */
static void print_column_ruler(const Printout *sheet, int margin)
{
    int last = sheet->position->width - 1, unit = 1;
    bool downwards = digits_of(last) >= sheet->cell_width;
    while (downwards && 10 * unit <= last)
        unit *= 10;
    for (; unit > 0; unit /= 10) {
        printf("%*s", margin, "");
        for (int x = 0; x <= last; x++)
            if (x < unit && unit > 1)
                printf("%*s", sheet->cell_width, "");
            else
                print_ruler_mark(sheet, sheet->cell_width, downwards ? x / unit % 10 : x);
        putchar('\n');
    }
}

static void print_board(const Printout *sheet)
{
    const Position *position = sheet->position;
    int margin = digits_of(position->height - 1);
    print_column_ruler(sheet, margin + 1);
    for (int y = 0; y < position->height; y++) {
        print_ruler_mark(sheet, margin, y);
        putchar(' ');
        for (int x = 0; x < position->width; x++) {
            char text[SYMBOL_SIZE];
            const char *style = spell_cell(sheet, y * position->width + x, text);
            print_styled(sheet, style, sheet->cell_width, text);
        }
        putchar('\n');
    }
    putchar('\n');
}

/* The summary doubles as the board's legend: each line starts with its symbol. */
static void print_heading(const Printout *sheet, const char *style, char symbol,
                          const char *heading)
{
    print_styled(sheet, style, 1, (char[]){symbol, '\0'});
    printf(" %-*s", HEADING_WIDTH, heading);
}

static void print_cells_shown_as(const Printout *sheet, char symbol, const char *heading)
{
    int width = sheet->position->width, count = 0;
    for (int cell = 0; cell < position_size(sheet->position); cell++) {
        char text[SYMBOL_SIZE];
        const char *style = spell_cell(sheet, cell, text);
        if (text[0] != symbol || count++ >= MAX_LISTED_CELLS)
            continue;
        if (count == 1)
            print_heading(sheet, style, symbol, heading);
        else if (count % CELLS_PER_LINE == 1)
            printf("\n  %*s", HEADING_WIDTH, "");
        printf(" %d,%d", cell % width, cell / width);
    }
    if (count > MAX_LISTED_CELLS)
        printf(" and %d more", count - MAX_LISTED_CELLS);
    if (count)
        putchar('\n');
}

static void print_covered(const Printout *sheet)
{
    for (int cell = 0; cell < position_size(sheet->position); cell++) {
        char text[SYMBOL_SIZE];
        spell_cell(sheet, cell, text);
        if (text[0] != '#')
            continue;
        print_heading(sheet, STYLE_DIM, '#', "Uncertain");
        if (sheet->risks)
            printf(" %s%s each\n", sheet->analysis->exact ? "" : "about ",
                   percent_text(sheet->analysis->probability[cell], (char[PERCENT_SIZE]){0}));
        else
            puts(" the other covered cells");
        return;
    }
}

static void print_move(const Printout *sheet)
{
    const Move *move = &sheet->analysis->move;
    int x = move->cell % sheet->position->width, y = move->cell / sheet->position->width;
    char percent[PERCENT_SIZE];
    if (move->kind == MOVE_NONE) {
        puts(position_is_partial(sheet->position) ? "\nNothing in view is left to open."
                                                  : "\nNothing is left to open: the game is won.");
        return;
    }
    char clicks[CLICKS_TEXT_SIZE];
    if (clicks_end_in_chord(&sheet->analysis->clicks)) {
        printf("\n%s.", clicks_text(&sheet->analysis->clicks, sheet->position->width, clicks));
    } else if (move->kind == MOVE_SAFE) {
        printf("\nOpen %d,%d: it is safe.", x, y);
    } else {
        print_heading(sheet, STYLE_GUESS, '?', "Best guess");
        printf(" %d,%d\n\nOpen %d,%d: its %srisk is %s.", x, y, x, y,
               sheet->analysis->exact ? "" : "estimated ", percent_text(move->risk, percent));
    }
    if (move->win_probability != NOT_SEARCHED)
        printf(" The best play wins %s of games from here.",
               percent_text(move->win_probability, percent));
    putchar('\n');
}

void print_analysis(const Position *position, const Analysis *analysis)
{
    bool risks = analysis->move.kind == MOVE_GUESS && analysis->move.reason != GUESS_FIRST_CLICK;
    const Printout sheet = {position, analysis, wants_colour(), risks, risks ? 4 : 2};
    print_board(&sheet);
    print_cells_shown_as(&sheet, 'S', "Safe");
    print_cells_shown_as(&sheet, '!', "Wrong flags");
    print_cells_shown_as(&sheet, '*', "Mines");
    print_cells_shown_as(&sheet, 'X', "Not readable");
    print_covered(&sheet);
    print_move(&sheet);
    if (!analysis->exact)
        printf("Risks are estimates, and more may be provable: %s.\n", why_inexact(position));
}
