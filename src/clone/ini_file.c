/* Reads an INI file into a struct, by a table of the keys that it may hold. */
#include "clone/ini_file.h"

#include <errno.h>
#include <ini.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/text.h"
#include "base/util.h"

enum { MAX_FILE_BYTES = 64 * 1024 };

bool ini_take_number(const char **text, int min, int max, int *number)
{
    char *end;
    long value = strtol(*text, &end, 10);
    if (end == *text || value < min || value > max)
        return false;
    *text = end;
    *number = (int)value;
    return true;
}

/* A value that goes on over several lines arrives line by line. */
bool ini_parse_text(const char *text, void *field, Error *error)
{
    char **stored = field, *joined;
    if (asprintf(&joined, "%s%s%s", *stored ? *stored : "", *stored ? "\n" : "", text) < 0)
        return OUT_OF_MEMORY(error);
    free(*stored);
    *stored = joined;
    return true;
}

bool ini_parse_number(const char *text, void *field, Error *error)
{
    const char *rest = text;
    if (!ini_take_number(&rest, 0, MAX_INI_NUMBER, field) || *rest)
        return INVALID(error, "expected a whole number from 0 to %d, not '%s'", MAX_INI_NUMBER,
                       text);
    return true;
}

bool ini_parse_format(const char *text, int known, int *format, Error *error)
{
    const char *rest = text;
    if (!ini_take_number(&rest, 1, INT_MAX, format) || *rest)
        return INVALID(error, "expected %d, not '%s'", known, text);
    if (*format > known)
        return INVALID(error, "%d is newer than the %d that this xsapper reads; update xsapper",
                       *format, known);
    return true;
}

int ini_find_choice(const char *text, const char *choices, Error *error)
{
    int index = 0;
    for (const char *choice = choices; *choice; index++) {
        size_t length = strcspn(choice, "|");
        if (strlen(text) == length && strncmp(text, choice, length) == 0)
            return index;
        choice += length + (choice[length] == '|');
    }
    error_set(error, ERROR_INVALID, "expected %s, not '%s'", choices, text);
    return -1;
}

bool ini_parse_switch(const char *text, void *field, Error *error)
{
    int choice = ini_find_choice(text, "no|yes", error);
    *(bool *)field = choice == 1;
    return choice >= 0;
}

typedef struct {
    const IniKey *keys;
    int key_count;
    char *target;
    FILE *file;
    int line;
    bool seen[MAX_INI_KEYS];
    int failed_line; /* of the first fault, which `fault` describes; else 0 */
    Error fault;
} Parser;

static bool refuse_key(const Parser *parser, const char *section, const char *name, Error *error)
{
    const char *names[MAX_INI_KEYS];
    int count = 0;
    for (int i = 0; i < parser->key_count; i++)
        if (strcmp(parser->keys[i].section, section) == 0)
            names[count++] = parser->keys[i].name;
    if (count == 0)
        return INVALID(error, "'%s' stands in the unknown section [%s]", name, section);
    const char *nearest = text_nearest(name, names, count);
    if (nearest)
        return INVALID(error, "unknown key '%s' in [%s]; did you mean '%s'?", name, section,
                       nearest);
    return INVALID(error, "unknown key '%s' in [%s]", name, section);
}

static bool store(Parser *parser, const char *section, const char *name, const char *value)
{
    Error *error = &parser->fault;
    for (int i = 0; i < parser->key_count; i++) {
        const IniKey *key = &parser->keys[i];
        if (strcmp(key->section, section) != 0 || (key->name && strcmp(key->name, name) != 0))
            continue;
        if (parser->seen[i] && key->use != KEY_REPEATABLE)
            return INVALID(error, "'%s' is given twice", name);
        parser->seen[i] = true;
        if (!*value)
            return INVALID(error, "'%s' has no value", name);
        void *field = parser->target + key->offset;
        if (key->name ? key->parse(value, field, error)
                      : key->parse_entry(name, value, parser->line, field, error))
            return true;
        error_locate(error, "%s", name);
        return false;
    }
    return refuse_key(parser, section, name, error);
}

static int on_value(void *context, const char *section, const char *name, const char *value)
{
    Parser *parser = context;
    if (!store(parser, section, name, value))
        parser->failed_line = parser->line;
    return !parser->failed_line;
}

/* Feeds inih, which tells its handler no line numbers and would split a long line in two. */
static char *next_line(char *line, int size, void *context)
{
    Parser *parser = context;
    if (parser->failed_line || !fgets(line, size, parser->file))
        return NULL;
    parser->line++;
    if (strchr(line, '\n') || feof(parser->file))
        return line;
    error_set(&parser->fault, ERROR_INVALID, "the line is not text, or is over %d bytes long",
              size - 2);
    parser->failed_line = parser->line;
    return NULL;
}

static bool check_complete(Parser *parser, IniCheck *check)
{
    for (int i = 0; i < parser->key_count; i++) {
        const IniKey *key = &parser->keys[i];
        if (key->use == KEY_REQUIRED && !parser->seen[i])
            return INVALID(&parser->fault, "[%s] lacks '%s'", key->section, key->name);
    }
    return !check || check(parser->target, &parser->fault);
}

bool ini_file_load(const char *path, const IniKey *keys, int key_count, void *target,
                   IniCheck *check, Error *error)
{
    struct stat status;
    if (stat(path, &status) == 0 && (!S_ISREG(status.st_mode) || status.st_size > MAX_FILE_BYTES))
        return INVALID(error, "%s: not a file of at most %d bytes", path, MAX_FILE_BYTES);
    Parser parser = {keys, key_count, target, .file = fopen(path, "re")};
    if (!parser.file)
        return INVALID(error, "%s: %s", path, strerror(errno));
    int line = ini_parse_stream(next_line, &parser, on_value, &parser);
    fclose(parser.file);
    if (line != 0 && line != parser.failed_line)
        return INVALID(error, "%s:%d: expected '[section]' or 'key = value'", path, line);
    if (!parser.failed_line && check_complete(&parser, check))
        return true;
    error_set(error, parser.fault.kind, "%s:%d: %s", path, max_int(parser.line, 1),
              parser.fault.message);
    return false;
}
