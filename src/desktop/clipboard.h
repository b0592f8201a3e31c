/* The clipboard, through wl-paste on Wayland and xclip on X11. */
#ifndef XSAPPER_DESKTOP_CLIPBOARD_H
#define XSAPPER_DESKTOP_CLIPBOARD_H

#include "desktop/file_bytes.h"

/* Its picture if it has one, else the file that was copied, else its text. */
bool clipboard_read(FileBytes *bytes, Error *error);

#endif
