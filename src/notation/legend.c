/* The symbols that people and programs write for cells. */
#include "notation/legend.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "base/util.h"

static const char *const meaning_names[] = {"0", "1", "2", "3",    "4",       "5",
                                            "6", "7", "8", "open", "covered", "flag"};
static const char space_name[] = "space";

static void assign(Legend *legend, const char *symbols, int meaning)
{
    for (; *symbols; symbols++)
        legend->meaning[(int)*symbols] = meaning;
}

Legend legend_usual(void)
{
    Legend legend;
    memset(legend.meaning, MEANING_NONE, sizeof legend.meaning);
    for (int number = 0; number <= MAX_NEIGHBOURS; number++)
        legend.meaning['0' + number] = number;
    assign(&legend, "U", CELL_OPEN_UNKNOWN);
    assign(&legend, "H?", CELL_COVERED);
    assign(&legend, "FM!", CELL_FLAGGED);
    assign(&legend, ". -_", MEANING_BLANK);
    assign(&legend, "#X*", MEANING_MARK);
    return legend;
}

char legend_symbol(uint32_t character)
{
    static const struct {
        uint32_t character;
        char symbol;
    } stand_ins[] = {
        {U'\u00a0', ' '}, {U'\u2007', ' '}, {U'\u2009', ' '}, {U'\u202f', ' '}, {U'\u3000', ' '},
        {U'×', 'X'},      {U'·', '.'},      {U'•', '.'},      {U'–', '-'},      {U'—', '-'},
        {U'−', '-'},      {U'■', '#'},      {U'█', '#'},      {U'□', '_'},      {U'⚑', 'F'},
        {U'🚩', 'F'},      {U'💣', '*'},      {U'“', '"'},      {U'”', '"'},
    };
    if (character >= U'！' && character <= U'～') /* full-width forms */
        character -= U'！' - '!';
    if (character < SYMBOL_COUNT)
        return (char)toupper((int)character);
    for (int i = 0; i < COUNT_OF(stand_ins); i++)
        if (stand_ins[i].character == character)
            return stand_ins[i].symbol;
    return 0;
}

static bool override_one(Legend *legend, const char *entry, size_t length)
{
    bool space = strncasecmp(entry, space_name, strlen(space_name)) == 0;
    size_t key = space ? strlen(space_name) : 1;
    unsigned char symbol = space ? ' ' : entry[0];
    if (length <= key || entry[key] != '=' || symbol >= SYMBOL_COUNT)
        return false;
    for (int meaning = 0; meaning < COUNT_OF(meaning_names); meaning++) {
        const char *name = meaning_names[meaning];
        if (strlen(name) == length - key - 1 && !strncasecmp(entry + key + 1, name, strlen(name))) {
            legend->meaning[toupper(symbol)] = meaning;
            return true;
        }
    }
    return false;
}

bool legend_override(Legend *legend, const char *text, Error *error)
{
    do {
        size_t length = strcspn(text, ",");
        if (!override_one(legend, text, length))
            return INVALID(error,
                           "'%.*s' is no notation: give SYMBOL=covered, flag, open or a digit, "
                           "as in '.=covered,space=0,x=flag'",
                           (int)length, text);
        text += length;
    } while (*text++);
    return true;
}

char *legend_spell(const Legend *legend, const char *symbols, char text[LEGEND_TEXT_SIZE])
{
    text[0] = '\0';
    for (; *symbols; symbols++) {
        char symbol[] = {(char)tolower(*symbols), '\0'};
        size_t used = strlen(text);
        snprintf(text + used, LEGEND_TEXT_SIZE - used, "%s%s=%s", used ? "," : "",
                 *symbols == ' ' ? space_name : symbol,
                 meaning_names[legend->meaning[(int)*symbols]]);
    }
    return text;
}
