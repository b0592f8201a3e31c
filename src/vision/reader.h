/* The reader: from a picture of a game, in any look, to its position. It never settles for the
 * likeliest tile: a cell that stays in doubt is unreadable. */
#ifndef XSAPPER_VISION_READER_H
#define XSAPPER_VISION_READER_H

#include "image/image.h"
#include "vision/reading.h"

/* A reader remembers the last frame, and decodes only what has changed since. */
typedef struct Reader Reader;

/* Knows the themes of the given clones, if any, whose profiles must outlive it. A damaged theme is
 * ERROR_INVALID. */
Reader *reader_new(const Profile *profiles, int count, Error *error);
void reader_free(Reader *reader);

/* A 0 that cannot be true is taken for a pressed cell, and read as covered. This turns that off,
 * for a caller that has a surer way to tell. */
void reader_believe_zeros(Reader *reader);

/* The window may be any game's, so a theme counts only where its pixels fit; but for those of
 * `exempt`, which may be NULL. */
void reader_doubt_themes(Reader *reader, const Profile *exempt);

/* A known clone's board with cells that cannot be read is SIGHT_UNREADABLE, since a popup or an
 * animation soon passes. With this it is answered, as that of an unknown look always is. */
void reader_allow_unknown_cells(Reader *reader);
/* The pictures are not frames of a window, and may be cropped: a cut board is answered too. */
void reader_expect_screenshots(Reader *reader);

/* `interrupted` is asked every few milliseconds of a search for the board. */
void reader_set_interrupt(Reader *reader, bool (*interrupted)(void *), void *context);

/* The reading lasts until the next call. NULL when memory ran out, or with ERROR_STOPPED when
 * interrupted; the reader can be used again after either. */
const Reading *reader_read(Reader *reader, const Image *frame, Error *error);

#endif
