/* A sheet: the rectangle of symbols found in a text, before they are given a meaning. */
#ifndef XSAPPER_NOTATION_SHEET_H
#define XSAPPER_NOTATION_SHEET_H

#include "notation/legend.h"
#include "notation/lines.h"

/* Finds the board among titles and blank lines. The sheet is a position whose cells are still
 * symbols; the caller frees it. */
bool sheet_find(Position *sheet, const Lines *lines, const Legend *legend, Error *error);

#endif
