/* Decodes a file into lines. */
#include "notation/lines.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

enum { HIGH_SURROGATE = 0xd800, LOW_SURROGATE = 0xdc00 };
static const char utf8_mark[] = "\xef\xbb\xbf";

/* Tells the encoding from the first two bytes, and returns the first code unit. Without a mark,
 * UTF-16 shows by the zero half of an ASCII character. */
static int first_unit(LineSource *source)
{
    int first = getc(source->file);
    int second = first == EOF ? EOF : getc(source->file);
    if ((first == 0xff && second == 0xfe) || (first > 0 && second == 0)) {
        source->encoding = ENCODING_UTF16_LE;
        return second << 8 | first;
    }
    if ((first == 0xfe && second == 0xff) || (first == 0 && second > 0)) {
        source->encoding = ENCODING_UTF16_BE;
        return first << 8 | second;
    }
    source->encoding = ENCODING_BYTES;
    ungetc(second, source->file);
    return first;
}

static int next_unit(LineSource *source)
{
    if (source->encoding == ENCODING_UNSEEN)
        return first_unit(source);
    int first = getc(source->file);
    if (source->encoding == ENCODING_BYTES || first == EOF)
        return first;
    int second = getc(source->file);
    if (second == EOF)
        return 0; /* half a character: refused like any other byte that is not text */
    return source->encoding == ENCODING_UTF16_LE ? second << 8 | first : first << 8 | second;
}

static void put_unit(LineSource *source, int unit, FILE *out)
{
    if (source->encoding == ENCODING_BYTES) {
        putc(unit, out);
        return;
    }
    if (unit >= HIGH_SURROGATE && unit < LOW_SURROGATE)
        unit = 0x10000 + ((unit - HIGH_SURROGATE) << 10) + (next_unit(source) & 0x3ff);
    char bytes[TEXT_CHARACTER_SIZE];
    fwrite(bytes, 1, text_put_character(unit, bytes), out);
}

static LineResult decode_line(LineSource *source, size_t room, FILE *out, Error *error)
{
    int unit = next_unit(source);
    if (source->after_cr && unit == '\n')
        unit = next_unit(source);
    LineResult result = unit == EOF ? LINE_END : LINE_READ;
    for (size_t length = 0; unit != EOF && unit != '\n' && unit != '\r'; length++) {
        if (unit == 0) {
            error_set(error, ERROR_INVALID, "line %d: this is not text, nor a PNG or JPEG picture",
                      source->lines_read + 1);
            return LINE_FAILED;
        }
        if (length >= room) {
            error_set(error, ERROR_INVALID, "line %d: the text is past the limit of %d MB",
                      source->lines_read + 1, MAX_TEXT_MEGABYTES);
            return LINE_FAILED;
        }
        put_unit(source, unit, out);
        unit = next_unit(source);
    }
    source->after_cr = unit == '\r';
    if (ferror(source->file)) {
        error_set(error, ERROR_INVALID, "%s", strerror(errno));
        return LINE_FAILED;
    }
    return result;
}

LineResult lines_read(Lines *lines, LineSource *source, Error *error)
{
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    size_t room = lines->bytes < MAX_TEXT_BYTES ? MAX_TEXT_BYTES - lines->bytes : 0;
    LineResult result = out ? decode_line(source, room, out, error) : LINE_FAILED;
    if (!out || fclose(out) != 0 || !text) {
        error_set(error, ERROR_FAILED, "out of memory");
        result = LINE_FAILED;
    }
    if (result == LINE_READ) {
        /* On any line, since files joined by cat keep their marks. */
        size_t mark = strncmp(text, utf8_mark, strlen(utf8_mark)) == 0 ? strlen(utf8_mark) : 0;
        if (!lines_add(lines, text + mark, length - mark, ++source->lines_read, error))
            result = LINE_FAILED;
    }
    free(text);
    return result;
}

bool lines_add(Lines *lines, const char *text, size_t length, int number, Error *error)
{
    if (lines->count == MAX_TEXT_LINES)
        return INVALID(error, "line %d: the text is past the limit of %d lines", number,
                       MAX_TEXT_LINES);
    Line *grown = realloc(lines->line, (lines->count + 1) * sizeof *grown);
    if (!grown)
        return OUT_OF_MEMORY(error);
    lines->line = grown;
    char *copy = strndup(text, length);
    if (!copy)
        return OUT_OF_MEMORY(error);
    lines->line[lines->count++] = (Line){copy, number};
    lines->bytes += length;
    return true;
}

void lines_free(Lines *lines)
{
    for (int i = 0; i < lines->count; i++)
        free(lines->line[i].text);
    free(lines->line);
    *lines = (Lines){0};
}
