/* Reads an INI file into a struct, by a table of the keys that it may hold. */
#ifndef XSAPPER_CLONE_INI_FILE_H
#define XSAPPER_CLONE_INI_FILE_H

#include <stddef.h>

#include "base/error.h"

typedef bool ParseValue(const char *text, void *field, Error *error);
/* For a section whose keys are not fixed. */
typedef bool ParseEntry(const char *name, const char *text, int line, void *field, Error *error);

typedef enum { KEY_OPTIONAL, KEY_REQUIRED, KEY_REPEATABLE } KeyUse;

typedef struct {
    const char *section, *name; /* no name: every key of the section goes to `parse_entry` */
    ParseValue *parse;
    size_t offset;
    KeyUse use;
    ParseEntry *parse_entry;
} IniKey;

enum { MAX_INI_KEYS = 64, MAX_INI_NUMBER = 60000 };

/* Checks what no single key can; may be NULL. */
typedef bool IniCheck(const void *target, Error *error);

/* Any fault is ERROR_INVALID, with the file, the line and the cause. */
bool ini_file_load(const char *path, const IniKey *keys, int key_count, void *target,
                   IniCheck *check, Error *error);

/* Into a char * that the caller frees, an int and a bool. */
ParseValue ini_parse_text, ini_parse_number, ini_parse_switch;
/* Refuses a format version that is newer than `known`. */
bool ini_parse_format(const char *text, int known, int *format, Error *error);
/* The index of `text` among choices such as "a|b", or -1 with the error set. */
int ini_find_choice(const char *text, const char *choices, Error *error);
/* Reads a whole number within the limits, and steps past it. */
bool ini_take_number(const char **text, int min, int max, int *number);

#endif
