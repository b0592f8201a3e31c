/* Splits a file into lines. */
#include "notation/lines.h"

#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static const char byte_order_mark[] = "\xef\xbb\xbf";

/* Names the encoding for iconv, by a byte-order mark or the zero half of an ASCII character. */
static const char *wide_encoding(int first, int second)
{
    if ((first == 0xff && second == 0xfe) || (first > 0 && second == 0))
        return "UTF-16LE";
    return (first == 0xfe && second == 0xff) || (first == 0 && second > 0) ? "UTF-16BE" : NULL;
}

static bool begin(LineSource *source, Error *error)
{
    source->begun = true;
    int first = getc(source->file), second = getc(source->file);
    if (first == EOF)
        return true;
    ungetc(second, source->file);
    const char *encoding = wide_encoding(first, second);
    if (!encoding) {
        source->decoded[source->decoded_count++] = (char)first;
        return true;
    }
    source->raw[source->raw_count++] = (char)first;
    iconv_t decoder = iconv_open("UTF-8", encoding);
    if ((intptr_t)decoder == -1)
        return FAIL(error, "cannot decode %s: %s", encoding, strerror(errno));
    source->decoder = decoder;
    return true;
}

void line_source_free(LineSource *source)
{
    if (source->decoder)
        iconv_close(source->decoder);
    source->decoder = NULL;
}

/* iconv gets one byte at a time, since a pipe may hold no more. What it refuses becomes a 0. */
static int next_byte(LineSource *source)
{
    while (source->decoded_used == source->decoded_count) {
        int byte = getc_unlocked(source->file);
        if (!source->decoder || (byte == EOF && source->raw_count == 0))
            return byte;
        source->raw[source->raw_count++] = (char)byte;
        char *in = source->raw, *out = source->decoded;
        size_t room = sizeof source->decoded;
        if (byte == EOF ||
            (iconv(source->decoder, &in, &source->raw_count, &out, &room) == (size_t)-1 &&
             errno != EINVAL)) {
            source->raw_count = 0;
            return 0;
        }
        source->decoded_used = 0;
        source->decoded_count = out - source->decoded;
    }
    return (unsigned char)source->decoded[source->decoded_used++];
}

static bool ends_line(LineSource *source, int byte)
{
    source->after_cr = byte == '\r';
    return byte == EOF || byte == '\n' || byte == '\r';
}

static LineResult copy_line(LineSource *source, size_t room, FILE *out, Error *error)
{
    while (source->in_bad_line)
        source->in_bad_line = !ends_line(source, next_byte(source));
    int byte = next_byte(source);
    if (source->after_cr && byte == '\n')
        byte = next_byte(source);
    LineResult result = byte == EOF ? LINE_END : LINE_READ;
    source->lines_read += byte != EOF;
    for (size_t length = 0; !ends_line(source, byte); length++, byte = next_byte(source)) {
        source->in_bad_line = byte == 0 || length >= room;
        if (byte == 0)
            error_set(error, ERROR_INVALID,
                      "line %d: this is not text, nor a PNG, JPEG, WebP, GIF, BMP or TIFF picture",
                      source->lines_read);
        else if (length >= room)
            error_set(error, ERROR_INVALID, "line %d: the text is past the limit of %d MB",
                      source->lines_read, MAX_TEXT_MEGABYTES);
        if (source->in_bad_line)
            return LINE_FAILED;
        putc_unlocked(byte, out);
    }
    if (ferror(source->file)) {
        error_set(error, ERROR_INVALID, "%s", strerror(errno));
        return LINE_FAILED;
    }
    return result;
}

LineResult lines_read(TextLines *lines, LineSource *source, Error *error)
{
    if (!source->begun && !begin(source, error))
        return LINE_FAILED;
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    size_t room = lines->bytes < MAX_TEXT_BYTES ? MAX_TEXT_BYTES - lines->bytes : 0;
    LineResult result = out ? copy_line(source, room, out, error) : LINE_FAILED;
    if (!out || fclose(out) != 0 || !text) {
        error_set(error, ERROR_FAILED, "out of memory");
        result = LINE_FAILED;
    }
    if (result == LINE_READ) {
        /* On any line, since files joined by cat keep their marks. */
        size_t mark = text_starts_with(text, byte_order_mark) ? strlen(byte_order_mark) : 0;
        if (!lines_add(lines, &(Line){.number = source->lines_read}, text + mark, length - mark,
                       error))
            result = LINE_FAILED;
    }
    free(text);
    return result;
}

bool lines_add(TextLines *lines, const Line *model, const char *text, size_t length, Error *error)
{
    if (lines->count == MAX_TEXT_LINES)
        return INVALID(error, "line %d: the text is past the limit of %d lines", model->number,
                       MAX_TEXT_LINES);
    Line line = *model;
    Line *grown = realloc(lines->line, (lines->count + 1) * sizeof *grown);
    if (!grown)
        return OUT_OF_MEMORY(error);
    lines->line = grown;
    line.text = strndup(text, length);
    if (!line.text)
        return OUT_OF_MEMORY(error);
    lines->line[lines->count++] = line;
    lines->bytes += length;
    return true;
}

static void remove_range(TextLines *lines, int first, int end)
{
    if (first >= end)
        return;
    for (int i = first; i < end; i++)
        free(lines->line[i].text);
    memmove(&lines->line[first], &lines->line[end], (lines->count - end) * sizeof(Line));
    lines->count -= end - first;
}

void lines_keep(TextLines *lines, int first, int end)
{
    remove_range(lines, end, lines->count);
    remove_range(lines, 0, first);
}

void lines_remove(TextLines *lines, int index)
{
    remove_range(lines, index, index + 1);
}

void lines_free(TextLines *lines)
{
    remove_range(lines, 0, lines->count);
    free(lines->line);
    *lines = (TextLines){0};
}

void line_cut(Line *line, size_t count)
{
    memmove(line->text, line->text + count, strlen(line->text + count) + 1);
}
