/* Private to replay/: the reader of each format. Each is given the whole file. */
#ifndef XSAPPER_REPLAY_FORMATS_H
#define XSAPPER_REPLAY_FORMATS_H

#include "replay/cursor.h"

/* Whether the file begins as one of that format does. */
bool avf_fits(Cursor file);
bool evf_fits(Cursor file);
bool mvf_fits(Cursor file);
bool rmv_fits(Cursor file);
bool rawvf_fits(Cursor file);

bool avf_read(Cursor file, Recording *recording, Error *error);
bool evf_read(Cursor file, Recording *recording, Error *error);
bool mvf_read(Cursor file, Recording *recording, Error *error);
bool rmv_read(Cursor file, Recording *recording, Error *error);
bool rawvf_read(Cursor file, Recording *recording, Error *error);

#endif
