/* Writes what a lesson has taught as the files of an ordinary profile. */
#ifndef XSAPPER_LEARN_PROFILE_WRITER_H
#define XSAPPER_LEARN_PROFILE_WRITER_H

#include "learn/lesson.h"

#define CONTACT_SHEET_FILE "contact-sheet.png"

/* What the lesson itself cannot know. The texts are the window's own, and may be empty. */
typedef struct {
    const char *window_class, *window_title;
} Identity;

typedef struct {
    MatchMode match;
    int inset; /* the percentage of a cell, at each side, that does not tell tiles apart */
    bool bare_zeros;
} ThemeStyle;

/* Fills an existing, empty folder: clone.ini, one theme, and a contact sheet of the tiles. */
bool profile_write(const Lesson *lesson, const Identity *identity, ThemeStyle style,
                   const char *folder, Error *error);

#endif
