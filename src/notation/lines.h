/* Lines of text, whatever wrote them: UTF-8, Latin-1 or UTF-16, ended by LF, CRLF or CR. */
#ifndef XSAPPER_NOTATION_LINES_H
#define XSAPPER_NOTATION_LINES_H

#include <stdio.h>

#include "base/error.h"

/* Limits for one position. The largest board, spaced out and in UTF-16, is within them. */
enum { MAX_TEXT_MEGABYTES = 16, MAX_TEXT_BYTES = MAX_TEXT_MEGABYTES << 20, MAX_TEXT_LINES = 10000 };

typedef enum { ENCODING_UNSEEN, ENCODING_BYTES, ENCODING_UTF16_LE, ENCODING_UTF16_BE } Encoding;

/* Start one as {.file = file}. It never reads past a line's end, so it suits a live pipe. */
typedef struct {
    FILE *file;
    Encoding encoding;
    int lines_read;
    bool after_cr;
} LineSource;

typedef struct {
    char *text; /* without its line end; decode it with text_next_character */
    int number; /* in the file, from 1 */
} Line;

/* Starts zeroed, and owns its lines. */
typedef struct {
    Line *line;
    int count;
    size_t bytes;
} Lines;

typedef enum { LINE_READ, LINE_END, LINE_FAILED } LineResult;

/* Appends the source's next line. */
LineResult lines_read(Lines *lines, LineSource *source, Error *error);
/* Appends a copy of `length` bytes. */
bool lines_add(Lines *lines, const char *text, size_t length, int number, Error *error);
void lines_free(Lines *lines);

#endif
