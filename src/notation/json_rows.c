/* Turns JSON into lines, so that one reader serves every notation. */
#include "notation/json_rows.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "board/position.h"

/* jansson spends some 50 bytes on each value, so a text full of them is refused unparsed. */
enum { MAX_JSON_VALUES = MAX_BOARD_SIDE * (MAX_BOARD_SIDE + 10) };

static const Line *first_filled(const Lines *lines)
{
    for (int i = 0; i < lines->count; i++)
        if (lines->line[i].text[strspn(lines->line[i].text, " \t")])
            return &lines->line[i];
    return NULL;
}

static bool check_values(const Lines *lines, Error *error)
{
    int values = 0;
    for (int i = 0; i < lines->count; i++)
        for (const char *c = lines->line[i].text; *c; c++)
            if (strchr(",[{", *c) && ++values > MAX_JSON_VALUES)
                return INVALID(error, "line %d: the board is past the limit of %d cells a side",
                               lines->line[i].number, MAX_BOARD_SIDE);
    return true;
}

static json_t *parse(const Lines *lines, json_error_t *fault)
{
    char *text = malloc(lines->bytes + lines->count + 1), *end = text;
    *fault = (json_error_t){.line = 1, .text = "out of memory"};
    if (!text)
        return NULL;
    for (int i = 0; i < lines->count; i++)
        end = stpcpy(stpcpy(end, lines->line[i].text), "\n");
    json_t *root = json_loadb(text, end - text, 0, fault);
    free(text);
    return root;
}

static bool add_header(Lines *lines, const json_t *root, int number, Error *error)
{
    const json_t *width = json_object_get(root, "width"), *height = json_object_get(root, "height");
    const json_t *mines = json_object_get(root, "mines");
    if (!json_is_integer(width) || !json_is_integer(height))
        return true;
    char text[80];
    int length = snprintf(text, sizeof text, "%lldx%lld", json_integer_value(width),
                          json_integer_value(height));
    if (json_is_integer(mines))
        length += snprintf(text + length, sizeof text - length, "x%lld", json_integer_value(mines));
    return lines_add(lines, text, length, number, error);
}

static bool add_rows(Lines *unfolded, const json_t *root, int number, Error *error)
{
    const json_t *rows = json_is_object(root) ? json_object_get(root, "rows") : root;
    if (!json_is_array(rows))
        return INVALID(error, "line %d: this JSON has no \"rows\"", number);
    for (size_t y = 0; y < json_array_size(rows); y++) {
        char *text = json_dumps(json_array_get(rows, y), JSON_COMPACT | JSON_ENCODE_ANY);
        bool ok =
            text ? lines_add(unfolded, text, strlen(text), number, error) : OUT_OF_MEMORY(error);
        free(text);
        if (!ok)
            return false;
    }
    return true;
}

static bool unfold_json(const Lines *lines, int number, Lines *unfolded, Error *error)
{
    if (!check_values(lines, error))
        return false;
    json_error_t fault;
    json_t *root = parse(lines, &fault);
    if (!root)
        return INVALID(error, "line %d: damaged JSON: %s", lines->line[0].number + fault.line - 1,
                       fault.text);
    bool ok = add_header(unfolded, root, number, error) && add_rows(unfolded, root, number, error);
    json_decref(root);
    return ok;
}

/* Whether the first bracket is followed, perhaps on a later line, by `next`. */
static bool first_bracket_precedes(const Lines *lines, char next)
{
    bool seen = false;
    for (int i = 0; i < lines->count; i++) {
        for (const char *c = lines->line[i].text; *c; c++) {
            if (seen && *c != ' ' && *c != '\t')
                return *c == next;
            seen |= *c == '[';
        }
    }
    return false;
}

/* Each innermost pair of brackets is a row. Unlike a JSON parser this keeps the line numbers, and
 * also takes what Python and NumPy print, with any text around it. */
static bool unfold_arrays(const Lines *lines, Lines *unfolded, Error *error)
{
    char *row = malloc(lines->bytes + lines->count);
    if (!row)
        return OUT_OF_MEMORY(error);
    size_t length = 0;
    int opened_on = 0;
    bool ok = true;
    for (int i = 0; ok && i < lines->count; i++) {
        for (const char *c = lines->line[i].text; ok && *c; c++) {
            if (*c == ']' && opened_on)
                ok = lines_add(unfolded, row, length, opened_on, error);
            row[length++] = *c;
            if (*c == '[' || *c == ']') {
                opened_on = *c == '[' ? lines->line[i].number : 0;
                length = 0;
            }
        }
        row[length++] = ' ';
    }
    free(row);
    return ok &&
           (!opened_on || INVALID(error, "line %d: this row's bracket is never closed", opened_on));
}

bool json_rows_unfold(Lines *lines, Error *error)
{
    const Line *first = first_filled(lines);
    if (!first)
        return true;
    char opening = first->text[strspn(first->text, " \t")];
    bool json = opening == '{' || (opening == '[' && first_bracket_precedes(lines, '"'));
    if (!json && !first_bracket_precedes(lines, '['))
        return true;
    Lines unfolded = {0};
    bool ok = json ? unfold_json(lines, first->number, &unfolded, error)
                   : unfold_arrays(lines, &unfolded, error);
    lines_free(lines);
    *lines = unfolded;
    return ok;
}
