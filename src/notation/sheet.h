/* A sheet: the rectangle of symbols found in a text, before they are given a meaning. */
#ifndef XSAPPER_NOTATION_SHEET_H
#define XSAPPER_NOTATION_SHEET_H

#include "notation/legend.h"
#include "notation/lines.h"

typedef struct {
    Position symbols; /* its cells are still symbols; the caller frees it */
    int first_line;   /* the header's, or else the first row's */
    int row_line[MAX_BOARD_SIDE];
} SymbolSheet;

/* Finds the board among titles and blank lines. */
bool sheet_find(SymbolSheet *sheet, const Lines *lines, const Legend *legend, Error *error);

#endif
