/* A JSON object with a board in it, such as we print ourselves. */
#include <jansson.h>
#include <stdlib.h>

#include "notation/draft.h"

/* jansson spends some 50 bytes on each value, so a text full of them is refused unparsed. */
enum { MAX_JSON_VALUES = MAX_BOARD_SIDE * (MAX_BOARD_SIDE + 10), LARGEST_SIZE = 1000000000 };

static bool check_values(const TextLines *lines, Error *error)
{
    int values = 0;
    for (int i = 0; i < lines->count; i++)
        if ((values += row_count(lines->line[i].text, ",[{")) > MAX_JSON_VALUES)
            return INVALID(error, "line %d: the board is past the limit of %d cells a side",
                           lines->line[i].number, MAX_BOARD_SIDE);
    return true;
}

/* The index of the line on which a brace, a key and a colon begin; or -1. */
static int find_object(const TextLines *lines)
{
    for (int i = 0; i < lines->count; i++) {
        const char *text = row_skip(lines->line[i].text, " \t");
        if (*text != '{')
            continue;
        text = row_skip(text + 1, " \t");
        for (int next = i + 1; !*text && next < lines->count; next++)
            text = row_skip(lines->line[next].text, " \t");
        const char *close = *text == '"' ? strchr(text + 1, '"') : NULL;
        return close && *row_skip(close + 1, " \t") == ':' ? i : -1;
    }
    return -1;
}

static json_t *parse(const TextLines *lines, Error *error)
{
    char *text = calloc(lines->bytes + lines->count + 1, 1), *end = text;
    if (!text) {
        (void)OUT_OF_MEMORY(error);
        return NULL;
    }
    for (int i = 0; i < lines->count; i++)
        end = stpcpy(stpcpy(end, lines->line[i].text), "\n");
    json_error_t fault;
    json_t *root = json_loadb(text, end - text, JSON_DISABLE_EOF_CHECK, &fault);
    int number = lines->line[0].number;
    const char *second =
        root ? memchr(text + fault.position, '{', end - text - fault.position) : NULL;
    if (!root) {
        error_set(error, ERROR_INVALID, "line %d: damaged JSON: %s", number + fault.line - 1,
                  fault.text);
    } else if (second) {
        for (const char *c = text; c < second; c++)
            number += *c == '\n';
        error_set(error, ERROR_INVALID, SECOND_POSITION, number);
        json_decref(root);
        root = NULL;
    }
    free(text);
    return root;
}

/* "rows", or else the only member that could be rows. A list of "mines" holds coordinates. */
static const json_t *find_rows(json_t *root)
{
    const json_t *found = json_object_get(root, "rows");
    if (json_is_array(found))
        return found;
    int count = 0;
    for (void *at = json_object_iter(root); at; at = json_object_iter_next(root, at)) {
        const json_t *value = json_object_iter_value(at), *first = json_array_get(value, 0);
        if ((json_is_array(first) || json_is_string(first)) &&
            strcasecmp(json_object_iter_key(at), "mines") != 0 &&
            strcmp(json_object_iter_key(at), "cut") != 0 &&
            strcmp(json_object_iter_key(at), "unknown") != 0) {
            found = value;
            count++;
        }
    }
    return count == 1 ? found : NULL;
}

static int read_size(const json_t *root, const char *key, int otherwise)
{
    const json_t *value = json_object_get(root, key);
    if (!json_is_integer(value) || json_integer_value(value) < 0)
        return otherwise;
    return json_integer_value(value) < LARGEST_SIZE ? (int)json_integer_value(value) : LARGEST_SIZE;
}

static bool take_notes(ViewNotes *notes, const json_t *root, int line, Error *error)
{
    char *cut = json_dumps(json_object_get(root, "cut"), JSON_COMPACT);
    char *unknown = json_dumps(json_object_get(root, "unknown"), JSON_COMPACT);
    notes->line = line;
    if (asprintf(&notes->text, "cut:%s unknown:%s", cut ? cut : "", unknown ? unknown : "") < 0)
        notes->text = NULL;
    free(cut);
    free(unknown);
    return notes->text || OUT_OF_MEMORY(error);
}

static bool take_object(Draft *draft, json_t *root, Error *error)
{
    Line first = {.number = draft->lines.line[0].number};
    const json_t *rows = find_rows(root);
    if (!rows)
        return INVALID(error, "line %d: this JSON has no \"rows\"", first.number);
    draft->size = (BoardSize){read_size(root, "width", 0), read_size(root, "height", 0),
                              read_size(root, "mines", MINES_UNKNOWN)};
    if (draft->size.width && draft->size.height)
        draft->header_line = first.number;
    lines_free(&draft->lines);
    char *text = json_dumps(rows, JSON_COMPACT);
    bool ok =
        text ? lines_add(&draft->lines, &first, text, strlen(text), error) : OUT_OF_MEMORY(error);
    free(text);
    return ok && take_notes(&draft->notes, root, first.number, error);
}

bool json_rows_unfold(Draft *draft, Error *error)
{
    int first = find_object(&draft->lines);
    if (first < 0)
        return true;
    lines_keep(&draft->lines, first, draft->lines.count);
    json_t *root = check_values(&draft->lines, error) ? parse(&draft->lines, error) : NULL;
    bool ok = root && take_object(draft, root, error);
    json_decref(root);
    return ok;
}
