/* Looks for a Minesweeper in every window on show. */
#ifndef XSAPPER_DRIVER_BOARD_SEARCH_H
#define XSAPPER_DRIVER_BOARD_SEARCH_H

#include "screen/windows.h"
#include "vision/reader.h"

/* Lists the windows whose board shows numbers or, if there are none, those with an untouched one,
 * which any blank grid resembles. The caller frees the list. */
bool board_search(Connection *connection, Reader *reader, WindowList *found, Error *error);

#endif
