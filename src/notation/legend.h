/* A legend says what each symbol of a notation stands for. */
#ifndef XSAPPER_NOTATION_LEGEND_H
#define XSAPPER_NOTATION_LEGEND_H

#include <stddef.h>

#include "board/position.h"

enum { SYMBOL_COUNT = 128, LEGEND_TEXT_SIZE = 160 };

/* A meaning is a Cell, or one of these. */
enum {
    MEANING_BLANK = CELL_FLAGGED + 1, /* a 0 in some notations, covered in others */
    MEANING_MARK,                     /* a flag in some notations, covered in others */
    MEANING_NONE,
};

/* Indexed by symbol: an ASCII character, letters in upper case. */
typedef struct {
    uint8_t meaning[SYMBOL_COUNT];
} Legend;

/* What symbols may mean before any file has been seen. */
Legend legend_usual(void);
/* Applies the user's word, such as ".=covered,space=0,x=flag". */
bool legend_override(Legend *legend, const char *text, Error *error);
/* Spells the meanings of `symbols` as legend_override reads them. Returns `text`. */
char *legend_spell(const Legend *legend, const char *symbols, char text[LEGEND_TEXT_SIZE]);

/* The symbol that a character stands in for, or 0 when it has none. */
char legend_symbol(uint32_t character);

#endif
