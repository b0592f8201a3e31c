/* What the desktop does for us over D-Bus. */
#ifndef XSAPPER_DESKTOP_SESSION_BUS_H
#define XSAPPER_DESKTOP_SESSION_BUS_H

#include "desktop/file_bytes.h"

/* Both are plain text in UTF-8. */
bool bus_notify(const char *title, const char *text, Error *error);
/* A picture of the whole desktop from the screenshot portal, which may ask the user first. */
bool bus_take_screenshot(FileBytes *picture, Error *error);

#endif
