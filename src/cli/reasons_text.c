/* `solve --explain`: the steps, numbered in the order in which a reader needs them. */
#include "cli/reasons_text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "explain/odds.h"
#include "explain/reason.h"

enum { LINE_WIDTH = 80, INDENT = 5, MAX_CITED_STEPS = 8, WORD_SIZE = 64 };

typedef struct {
    const Position *position;
    const Analysis *analysis;
    Proofs *proofs;
    int *labels; /* for each step: the number under which it was printed, or 0 */
    int printed;
    int column;
} Page;

static void put_word(Page *page, const char *word, int length)
{
    if (page->column > INDENT && page->column + 1 + length > LINE_WIDTH) {
        putchar('\n');
        page->column = 0;
    }
    do
        putchar_unlocked(' ');
    while (++page->column < INDENT);
    for (int i = 0; i < length; i++)
        putchar_unlocked(word[i]);
    page->column += length;
}

static void put_words(Page *page, const char *text)
{
    while (*text) {
        int length = (int)(strchrnul(text, ' ') - text);
        put_word(page, text, length);
        text += length + (text[length] == ' ');
    }
}

static void put_cell(Page *page, const char *prefix, int cell)
{
    char word[WORD_SIZE];
    int width = page->position->width;
    char *end = text_put_number(stpcpy(word, prefix), cell % width);
    *end++ = ',';
    put_word(page, word, (int)(text_put_number(end, cell / width) - word));
}

static void end_line(Page *page)
{
    if (page->column)
        putchar('\n');
    page->column = 0;
}

static void put_proved(Page *page, int index, Verdict verdict, const char *heading)
{
    CellList cells = proofs_step(page->proofs, index)->conclusions;
    for (int i = 0, count = 0; i < cells.count; i++)
        if (proofs_step_of(page->proofs, cells.cells[i]) == index &&
            page->analysis->verdicts[cells.cells[i]] == verdict) {
            if (count++ == 0)
                put_words(page, heading);
            put_cell(page, "", cells.cells[i]);
        }
}

static int ascending(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

static void put_earlier_steps(Page *page, const Step *step)
{
    int labels[MAX_CITED_STEPS], count = 0;
    for (int i = 0; i < step->premises.count; i++) {
        int label = page->labels[proofs_step_of(page->proofs, step->premises.cells[i])];
        if (label == 0 || cell_list_has((CellList){labels, count}, label))
            continue;
        if (count == MAX_CITED_STEPS) {
            put_words(page, "(from the steps above)");
            return;
        }
        labels[count++] = label;
    }
    qsort(labels, count, sizeof *labels, ascending);
    if (count)
        put_words(page, count == 1 ? "(from step" : "(from steps");
    for (int i = 0; i < count; i++) {
        char word[WORD_SIZE];
        char *end = text_put_number(word, labels[i]);
        *end++ = i + 1 < count ? ',' : ')';
        put_word(page, word, (int)(end - word));
    }
}

static void put_key(Page *page, const Step *step, const Reason *reason)
{
    if (step->kind == STEP_NUMBER || step->kind == STEP_EXHAUSTIVE)
        return;
    for (int i = 0; i < reason->letter_count; i++) {
        if (i == 0)
            put_words(page, "Cells:");
        put_cell(page, (char[]){reason_letter(i), '=', '\0'}, reason->lettered[i]);
    }
    end_line(page);
    for (int i = 0; i < step->numbers.count; i++) {
        if (i == 0)
            put_words(page, "Numbers at:");
        put_cell(page, "", step->numbers.cells[i]);
    }
    end_line(page);
}

static void print_step(Page *page, int index)
{
    const Step *step = proofs_step(page->proofs, index);
    if (page->labels[index] || step->kind == STEP_FLAGS)
        return;
    Reason reason = reason_for_step(page->position, page->analysis, step, NAMING_COORDINATES);
    page->labels[index] = ++page->printed;
    page->column = printf("%3d.", page->printed);
    put_proved(page, index, VERDICT_SAFE, "Safe:");
    put_proved(page, index, VERDICT_MINED, "Mine:");
    put_earlier_steps(page, step);
    end_line(page);
    put_words(page, reason.text);
    end_line(page);
    put_key(page, step, &reason);
}

static void print_move_steps(Page *page)
{
    const Move *move = &page->analysis->move;
    if (move->kind == MOVE_NONE)
        return;
    int x = move->cell % page->position->width, y = move->cell / page->position->width;
    printf("\nWhy %d,%d%s:\n", x, y, move->kind == MOVE_SAFE ? " is safe" : "");
    Trail trail;
    if (move->kind == MOVE_GUESS) {
        Reason reason = reason_for_guess(page->position, page->analysis);
        put_words(page, reason.text);
        end_line(page);
    } else if (proofs_trace(page->proofs, proofs_step_of(page->proofs, move->cell),
                            proofs_step_count(page->proofs), &trail)) {
        for (int i = 0; i < trail.step_count; i++)
            print_step(page, trail.steps[i]);
    }
}

static bool print_page(Page page, bool every_step, Error *error)
{
    int count = proofs_step_count(page.proofs);
    page.labels = calloc(count + 1, sizeof *page.labels);
    if (!page.labels)
        return OUT_OF_MEMORY(error);
    print_move_steps(&page);
    bool has_flags = count > 0 && proofs_step(page.proofs, 0)->kind == STEP_FLAGS;
    if (every_step && page.printed < count - has_flags)
        printf("\nThe %scertain cells:\n", page.printed ? "other " : "");
    for (int index = 0; every_step && index < count; index++)
        print_step(&page, index);
    if (every_step && has_flags)
        puts("\nThe flags on proved mines are taken as known.");
    free(page.labels);
    return true;
}

bool print_reason_for_move(const Position *position, const Analysis *analysis, Proofs *proofs,
                           Error *error)
{
    return print_page((Page){.position = position, .analysis = analysis, .proofs = proofs}, false,
                      error);
}

bool print_reasons(const Position *position, const Analysis *analysis, Proofs *proofs, Error *error)
{
    return print_page((Page){.position = position, .analysis = analysis, .proofs = proofs}, true,
                      error);
}
