/* What comes between games: the dialogs of the last one, and the start of the next. */
#ifndef XSAPPER_DRIVER_RESTART_H
#define XSAPPER_DRIVER_RESTART_H

#include "driver/recovery.h"

/* From a finished game to a fresh board. For a careful profile the new-game key is first tried in
 * the game's dialog, and with no key or button, that dialog's default button is pressed.
 * `in_mid_game`, it fails as soon as the game draws a dialog to ask whether that is meant. */
bool restart_game(Recovery *recovery, const Profile *profile, bool in_mid_game, Error *error);
/* Closes the dialogs that follow a finished game; some clones record a win only then. */
void restart_clear_dialogs(Recovery *recovery, const Profile *profile);

#endif
