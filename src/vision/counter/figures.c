/* A number's label is the print before it, or else after it, or else on the nearest line. */
#include "vision/counter/figures.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "vision/counter/print.h"

#define DIGITS "0123456789"

enum { MOST_DIGITS = 6, DECIMAL = 10 };

/* The first that a label holds gives its meaning. */
static const struct {
    const char *word;
    Label label;
} WORDS[] = {
    {"sweep", LABEL_OTHER}, {"time", LABEL_TIME},   {"sec", LABEL_TIME},    {"elaps", LABEL_TIME},
    {"temp", LABEL_TIME},   {"tiemp", LABEL_TIME},  {"zeit", LABEL_TIME},   {"cell", LABEL_OTHER},
    {"tile", LABEL_OTHER},  {"found", LABEL_OTHER}, {"left", LABEL_LEFT},   {"remain", LABEL_LEFT},
    {"rest", LABEL_LEFT},   {"uxb", LABEL_LEFT},    {"total", LABEL_TOTAL}, {"flag", LABEL_FLAGS},
    {"mark", LABEL_FLAGS},  {"mine", LABEL_MINES},  {"mina", LABEL_MINES},  {"bomb", LABEL_MINES},
    {"C", LABEL_TIME},      {"F", LABEL_FLAGS},     {"M", LABEL_MINE_ICON},
};

static Label label_of(const char *from, const char *to)
{
    int letters = 0;
    for (int i = 0; i < COUNT_OF(WORDS); i++)
        if (memmem(from, to - from, WORDS[i].word, strlen(WORDS[i].word)))
            return WORDS[i].label;
    for (; from < to; from++)
        letters += islower(*from) != 0;
    return letters > 2 ? LABEL_OTHER : LABEL_NONE;
}

/* Of the lines that are nothing but a label: before the number, or over or under it. */
static Label label_nearby(const Print *prints, int count, Rect box)
{
    Label best = LABEL_NONE;
    int least = 2 * box.height;
    for (const Print *print = prints; print < prints + count; print++) {
        Rect other = print->box;
        bool is_level = abs(2 * (other.y - box.y) + other.height - box.height) <
                        max_int(box.height, other.height);
        bool is_stacked = other.x < box.x + box.width && box.x < other.x + other.width;
        int gap =
            rect_gap(box, other) * (is_level ? 2 : 3) / (other.x + other.y < box.x + box.y ? 3 : 2);
        Label label = label_of(print->text, strchr(print->text, '\0'));
        bool is_scrap =
            2 * other.height < box.height || !rect_is_empty(rect_intersection(other, box));
        if ((is_level || is_stacked) && !is_scrap && label > LABEL_OTHER &&
            !strpbrk(print->text, DIGITS) && gap < least) {
            least = gap;
            best = label;
        }
    }
    return best;
}

static int take_number(const char **text)
{
    char *end;
    long value = strtol(*text, &end, DECIMAL);
    bool is_too_long = end - *text > MOST_DIGITS;
    *text = end;
    return is_too_long ? 0 : (int)value;
}

/* Steps past the figure that begins at `*text`. */
static Figure take_figure(const Print *print, const char **text)
{
    const char *first = *text;
    bool is_negative = first > print->text && first[-1] == '-' &&
                       (first == print->text + 1 || !islower(first[-2]));
    Figure figure = {take_number(text) * (is_negative ? -1 : 1), NO_DENOMINATOR, .sureness = 1,
                     .line = print->box};
    const char *slash = *text + (**text == ' ');
    if (*slash == '/' && isdigit(slash[1 + (slash[1] == ' ')])) {
        *text = slash + 1;
        figure.denominator = take_number(text);
    }
    while ((**text == ':' || **text == '.') && isdigit((*text)[1])) {
        *text += 1 + strspn(*text + 1, DIGITS);
        figure.label = LABEL_TIME;
    }
    if (**text == 's' && !islower((*text)[1]))
        figure.label = LABEL_TIME;
    int from = (int)(first - print->text), to = (int)(*text - print->text),
        half = print->box.height / 3;
    for (int i = from; i < to; i++) {
        figure.sureness *= print->text[i] == ' ' ? 1 : print->sureness[i];
        figure.digits += isdigit(print->text[i]) != 0;
    }
    /* A letter within a word is often taken for a digit. */
    bool ends_word = from > 0 && islower(first[-1]), begins_word = islower(**text);
    if ((ends_word && begins_word) || (figure.digits == 1 && (ends_word || begins_word)))
        figure.sureness = 0;
    figure.box = (Rect){print->x[from] - half, print->box.y,
                        print->x[to - 1] - print->x[from] + 2 * half, print->box.height};
    return figure;
}

static float worth_of(const Figure *figure)
{
    return powf(figure->sureness, 3) * figure->digits;
}

/* A box and the print within it give the same figure twice; the surer stands. */
static int add_figure(Figure *figures, int count, Figure figure)
{
    for (Figure *other = figures; other < figures + count; other++)
        if (rect_holds(other->box, figure.box.x + figure.box.width / 2,
                       figure.box.y + figure.box.height / 2) ||
            rect_holds(figure.box, other->box.x + other->box.width / 2,
                       other->box.y + other->box.height / 2)) {
            bool is_better = worth_of(&figure) > worth_of(other);
            Figure worse = is_better ? *other : figure;
            *other = is_better ? figure : *other;
            other->label = other->label == LABEL_NONE && worse.value == other->value ? worse.label
                                                                                     : other->label;
            return count;
        }
    figures[count] = figure;
    return count + 1;
}

static int take_figures(const Print *prints, int line_count, Figure *figures)
{
    int count = 0;
    for (const Print *print = prints; print < prints + line_count; print++)
        for (const char *before = print->text, *text;
             (text = strpbrk(before, DIGITS)) && count < MOST_FIGURES; before = text) {
            Label label = label_of(before, text);
            Figure figure = take_figure(print, &text);
            if (label == LABEL_NONE && !strpbrk(text, DIGITS))
                label = label_of(text, strchr(text, '\0'));
            if (figure.label == LABEL_NONE)
                figure.label =
                    label != LABEL_NONE ? label : label_nearby(prints, line_count, figure.box);
            count = add_figure(figures, count, figure);
        }
    return count;
}

static bool is_about_a_win(const char *text)
{
    static const char *const words[] = {"u win", "uwin", "won", "winner", "congrat", "victor"};
    for (int i = 0; i < COUNT_OF(words); i++)
        if (strstr(text, words[i]))
            return true;
    return false;
}

int figures_read(const Image *image, const PrintSearch *search, Figure figures[MOST_FIGURES],
                 bool *tells_of_win)
{
    Rect lines[MOST_PRINT_LINES];
    Print prints[MOST_PRINT_LINES];
    int count = print_lines_find(image, search, lines);
    for (int i = 0; i < count; i++) {
        print_read(image, lines[i], &prints[i]);
        *tells_of_win |= is_about_a_win(prints[i].text);
    }
    return take_figures(prints, count, figures);
}

int figures_read_line(const Image *image, Rect line, Figure figures[MOST_FIGURES])
{
    Print print;
    print_read(image, line, &print);
    return take_figures(&print, 1, figures);
}
