/* Positions written as JSON: an array of rows, or an object with "rows" as we print it. */
#ifndef XSAPPER_NOTATION_JSON_ROWS_H
#define XSAPPER_NOTATION_JSON_ROWS_H

#include "notation/lines.h"

/* If the lines are such JSON, replaces them by a header and a line for each row. */
bool json_rows_unfold(Lines *lines, Error *error);

#endif
