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

static bool add_row(Lines *lines, const json_t *row, int number, Error *error)
{
    if (json_is_string(row))
        return lines_add(lines, json_string_value(row), strlen(json_string_value(row)), number,
                         error);
    char *text = json_dumps(row, JSON_COMPACT | JSON_ENCODE_ANY);
    bool ok = text ? lines_add(lines, text, strlen(text), number, error) : OUT_OF_MEMORY(error);
    free(text);
    return ok;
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

static bool unfold(Lines *lines, const json_t *root, int number, Error *error)
{
    const json_t *rows = json_is_object(root) ? json_object_get(root, "rows") : root;
    if (!json_is_array(rows))
        return INVALID(error, "line %d: this JSON has no \"rows\"", number);
    /* jansson keeps no line numbers, but the usual layout has a line for each row. */
    bool line_each = json_array_size(rows) <= (size_t)lines->count && rows == root;
    Lines unfolded = {0};
    bool ok = add_header(&unfolded, root, number, error);
    for (size_t y = 0; ok && y < json_array_size(rows); y++)
        ok = add_row(&unfolded, json_array_get(rows, y), number + (line_each ? (int)y : 0), error);
    lines_free(lines);
    *lines = unfolded;
    return ok;
}

bool json_rows_unfold(Lines *lines, Error *error)
{
    const Line *first = first_filled(lines);
    char opening = first ? first->text[strspn(first->text, " \t")] : '\0';
    if (opening != '{' && opening != '[')
        return true;
    if (!check_values(lines, error))
        return false;
    json_error_t fault;
    json_t *root = parse(lines, &fault);
    /* Brackets that are not JSON may still be rows, as Python and NumPy print them. */
    if (!root)
        return opening == '[' || INVALID(error, "line %d: damaged JSON: %s",
                                         lines->line[0].number + fault.line - 1, fault.text);
    bool ok = unfold(lines, root, first->number, error);
    json_decref(root);
    return ok;
}
