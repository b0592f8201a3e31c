/* One line of text, seen as a header, a row of cells, or neither. */
#ifndef XSAPPER_NOTATION_ROW_H
#define XSAPPER_NOTATION_ROW_H

#include "board/rules.h"
#include "notation/legend.h"
#include "notation/lines.h"

typedef enum {
    ROW_BLANK,
    ROW_CELLS,      /* cells, perhaps with a mistake among them */
    ROW_PROSE,      /* a title or a remark */
    ROW_DECORATION, /* a code fence, a table's rule, a lone bracket */
} RowKind;

/* How the cells of a row are set apart: by one of ",;|\t", or like this. */
enum { SEPARATOR_NONE = 0, SEPARATOR_SPACES = ' ', SEPARATOR_EVERY_OTHER_COLUMN = '2' };

RowKind row_kind(const char *text, const Legend *legend);
/* Reads WxH or WxHxM. The numbers are not checked, only kept from overflowing. */
bool row_read_header(const char *text, BoardSize *size);

/* The separator that these rows share. */
char row_separator(const Line *rows, int count);
/* Rewrites a line in place as one symbol for each cell, with no spaces at its end. */
bool row_to_symbols(Line *row, char separator, const Legend *legend, Error *error);

#endif
