/* The symbols that people and programs write for cells, as data.
 *
 * A symbol is one byte, however it was written: an ASCII character stands for itself, and the
 * bytes above stand for other characters and for words such as "null". */
#ifndef XSAPPER_NOTATION_SYMBOLS_H
#define XSAPPER_NOTATION_SYMBOLS_H

#include <stddef.h>

#include "board/position.h"
#include "notation/lines.h"

typedef uint8_t Symbol;

enum {
    SYMBOL_NOTHING,        /* leaves no trace, as a variation selector */
    SYMBOL_UNKNOWN = 0x80, /* in no table */
    SYMBOL_EMPTY_BOX,      /* "[ ]" */
    SYMBOL_RISK,           /* "25%" or "~25" */
    SYMBOL_MINUS_ONE,
    SYMBOL_TEN,
    SYMBOL_FALSE,
    SYMBOL_TRUE,
    SYMBOL_MINUS_TWO,
    SYMBOL_FIRST_TAUGHT = 0xf0, /* from here on, what only --notation knows */
    SYMBOL_COUNT = 0x100,
};

/* A meaning is a Cell, or one of these. */
enum {
    MEANING_BLANK = CELL_UNKNOWN + 1, /* a 0 in some notations, covered in others */
    MEANING_MARK,                     /* a flag in some notations, covered in others */
    MEANING_SPARE,                    /* covered if nothing else is; otherwise a slip */
    MEANING_MINE,                     /* a flag in a position; otherwise it makes a layout */
    MEANING_LOST,                     /* shown only once the game is lost */
    MEANING_NONE,
};

/* What the symbol may mean before any file has been seen. */
int symbol_usual_meaning(Symbol symbol);
/* The ASCII character that --notation may give in its place, or SYMBOL_NOTHING. */
Symbol symbol_likeness(Symbol symbol);
/* Whether mine layouts use it for a mine. */
bool symbol_may_be_mine(Symbol symbol);
/* Not for a taught symbol. Returns `text`. */
char *symbol_spell(Symbol symbol, char text[SPELLING_SIZE]);

/* Each gives SYMBOL_UNKNOWN for what is in no table. */
Symbol symbol_of_character(uint32_t character);
Symbol symbol_of_shortcode(const char *name, size_t length);
Symbol symbol_of_word(const char *word);

#endif
