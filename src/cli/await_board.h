/* One reading of a live window, for the commands that look only once. */
#ifndef XSAPPER_CLI_AWAIT_BOARD_H
#define XSAPPER_CLI_AWAIT_BOARD_H

#include "screen/screen.h"
#include "vision/reader.h"

/* Looks again, for a while, at a window that shows no readable board; longer if we have `launched`
 * it. Whatever then still covers some cells leaves them unknown. `frame`, unless NULL, gets the
 * picture that was read. */
const Reading *await_board(GameScreen *screen, Reader *reader, bool launched, const Image **frame,
                           Error *error);

#endif
