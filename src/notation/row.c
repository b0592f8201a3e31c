/* Tells headers, rows and prose apart, and splits a row into cells. */
#include "notation/row.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "base/util.h"

enum { HUGE_NUMBER = 100 * 1000 * 1000, LONGEST_FIELD = 20 };

static const char separators[] = ";,|\t";
/* What surrounds cells in spreadsheets, tables and arrays. */
static const char wrapping[] = " ;,|\t\"'[]";

static bool is_one_of(char symbol, const char *set)
{
    return symbol && strchr(set, symbol);
}

static char next_symbol(const char **text)
{
    return legend_symbol(text_next_character(text));
}

static const char *skip(const char *text, const char *symbols)
{
    for (const char *next = text; *next && is_one_of(next_symbol(&next), symbols);)
        text = next;
    return text;
}

/* The symbol for one field. Programs that write numbers use 10 or -1 for covered, 11 for a flag. */
static char field_symbol(const char *field, size_t length)
{
    char symbols[sizeof "10.0"] = "";
    int count = 0;
    for (const char *end = field + length; field < end;) {
        char symbol = next_symbol(&field);
        if (is_one_of(symbol, wrapping))
            continue;
        if (count == sizeof symbols - 1 || !symbol)
            return 0;
        symbols[count++] = symbol;
    }
    if (count > 2 && isdigit(symbols[count - 3]) && strcmp(symbols + count - 2, ".0") == 0)
        symbols[count -= 2] = '\0';
    if (count < 2)
        return count ? symbols[0] : ' ';
    if (strcmp(symbols, "10") == 0 || strcmp(symbols, "-1") == 0)
        return 'H';
    return strcmp(symbols, "11") == 0 ? 'F' : 0;
}

static size_t length_before(const char *text, const char *symbols)
{
    const char *end = text;
    for (const char *next = text; *next && !is_one_of(next_symbol(&next), symbols);)
        end = next;
    return end - text;
}

static bool is_decoration(const char *text)
{
    text = skip(text, " \t");
    if (strncmp(text, "```", 3) == 0 || strncmp(text, "~~~", 3) == 0 || *text == '=')
        return true;
    bool rule = !*skip(text, "|+-: ") && strstr(text, "--") && strpbrk(text, "|+");
    return rule || (*text && !*skip(text, "[], \t") && strpbrk(text, "[]"));
}

/* Whether most of the words are lone cells, as in a table's row with "NaN" in it. */
static bool is_mostly_cells(const char *text, const Legend *legend)
{
    int cells = 0, others = 0;
    for (text = skip(text, wrapping); *text; text = skip(text, wrapping)) {
        size_t length = length_before(text, wrapping);
        bool cell = legend->meaning[(int)field_symbol(text, length)] != MEANING_NONE;
        *(cell ? &cells : &others) += 1;
        text += length;
    }
    return cells > 2 * others;
}

RowKind row_kind(const char *text, const Legend *legend)
{
    if (is_decoration(text))
        return ROW_DECORATION;
    if (is_mostly_cells(text, legend))
        return ROW_CELLS;
    int known = 0, unknown = 0, foreign_letters = 0;
    while (*text) {
        char symbol = next_symbol(&text);
        bool foreign = legend->meaning[(int)symbol] == MEANING_NONE;
        if (!isalpha(symbol))
            foreign_letters = 0;
        /* A slip of the finger leaves one strange letter; a word has more. */
        else if (foreign && ++foreign_letters > 1)
            return ROW_PROSE;
        if (!is_one_of(symbol, wrapping))
            *(foreign ? &unknown : &known) += 1;
    }
    if (known + unknown == 0)
        return ROW_BLANK;
    return known >= unknown ? ROW_CELLS : ROW_PROSE;
}

static bool read_number(const char **text, int *number)
{
    *text = skip(*text, " \t");
    if (!isdigit((unsigned char)**text))
        return false;
    for (*number = 0; isdigit((unsigned char)**text); ++*text)
        *number = min_int(*number * 10 + (**text - '0'), HUGE_NUMBER);
    *text = skip(*text, " \t");
    return true;
}

static bool read_symbol(const char **text, const char *symbols)
{
    const char *next = *text;
    if (!*next || !is_one_of(next_symbol(&next), symbols))
        return false;
    *text = next;
    return true;
}

bool row_read_header(const char *text, BoardSize *size)
{
    BoardSize read = {.mines = MINES_UNKNOWN};
    text = skip(text, wrapping);
    if (!read_number(&text, &read.width) || !read_symbol(&text, "X") ||
        !read_number(&text, &read.height))
        return false;
    if (read_symbol(&text, "X/") && !read_number(&text, &read.mines))
        return false;
    if (*skip(text, wrapping))
        return false;
    *size = read;
    return true;
}

/* How many cells the row has if spaces set them apart; 0 if some word is no cell. */
static int count_words(const char *text)
{
    int count = 0;
    for (text = skip(text, " \t["); *skip(text, " \t]"); count++) {
        size_t length = length_before(text, " \t");
        const char *second = text;
        next_symbol(&second);
        if (second != text + length && !field_symbol(text, length))
            return 0;
        text = skip(text + length, " \t");
    }
    return count;
}

/* Bit 0 is set by a symbol in an even column, bit 1 by one in an odd column. */
static unsigned column_parities(const char *text)
{
    unsigned parities = 0;
    for (unsigned column = 0; *text; column++)
        if (next_symbol(&text) != ' ')
            parities |= 1U << (column % 2);
    return parities;
}

static bool separates(const char *text, char separator)
{
    const char *found = strchr(skip(text, " \t"), separator);
    return found && *skip(found, wrapping);
}

char row_separator(const Line *rows, int count)
{
    for (const char *separator = separators; *separator; separator++)
        for (int i = 0; i < count; i++)
            if (separates(rows[i].text, *separator))
                return *separator;
    int fewest = MAX_TEXT_BYTES, most = 0;
    unsigned parities = 0;
    bool zeros = false;
    for (int i = 0; i < count; i++) {
        if (!*skip(rows[i].text, wrapping))
            continue;
        int words = count_words(rows[i].text);
        fewest = min_int(fewest, words);
        most = max_int(most, words);
        parities |= column_parities(rows[i].text);
        zeros |= strchr(rows[i].text, '0') != NULL;
    }
    if (fewest == 0 || most < 2)
        return SEPARATOR_NONE;
    /* Rows of unequal length are ragged, unless further spaces stand for the zeros. */
    return fewest == most || zeros || parities == 3 ? SEPARATOR_SPACES
                                                    : SEPARATOR_EVERY_OTHER_COLUMN;
}

/* Steps past the next field, and returns its length. */
static size_t take_field(const char **text, char separator)
{
    const char *start = *text;
    if (separator == SEPARATOR_SPACES) {
        size_t length = length_before(start, " \t");
        *text = skip(start + length, " \t]");
        return length;
    }
    if (is_one_of(separator, separators)) {
        size_t length = strchrnul(start, separator) - start;
        *text += length + (start[length] != '\0');
        return length;
    }
    next_symbol(text);
    size_t length = *text - start;
    if (separator == SEPARATOR_EVERY_OTHER_COLUMN)
        read_symbol(text, " ");
    return length;
}

static const char *first_field(const char *text, char separator)
{
    if (separator == SEPARATOR_SPACES)
        return skip(text, " \t[");
    if (separator == SEPARATOR_EVERY_OTHER_COLUMN && column_parities(text) == 2)
        read_symbol(&text, " ");
    return text;
}

bool row_to_symbols(Line *row, char separator, const Legend *legend, Error *error)
{
    char *out = row->text;
    for (const char *text = first_field(row->text, separator); *text;) {
        const char *field = text;
        size_t length = take_field(&text, separator);
        char symbol = field_symbol(field, length);
        if (legend->meaning[(int)symbol] == MEANING_NONE)
            return INVALID(error, "line %d: unknown character '%.*s' in cell %d of the row",
                           row->number, length < LONGEST_FIELD ? (int)length : LONGEST_FIELD, field,
                           (int)(out - row->text) + 1);
        *out++ = symbol;
    }
    while (out > row->text && out[-1] == ' ')
        out--;
    *out = '\0';
    return true;
}
