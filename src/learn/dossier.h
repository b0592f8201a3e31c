/* Writes what a lesson has taught as the files of an ordinary profile. */
#ifndef XSAPPER_LEARN_DOSSIER_H
#define XSAPPER_LEARN_DOSSIER_H

#include "learn/lesson.h"

#define CONTACT_SHEET_FILE "contact-sheet.png"

/* What the lesson itself cannot know. The texts are the window's own, and may be empty. */
typedef struct {
    const char *window_class, *window_title;
    Action new_game;
} Identity;

/* Fills an existing, empty folder: clone.ini, one theme, and a contact sheet of the tiles.
 * The theme matches by MATCH_GLYPH or MATCH_PICTURE. */
bool dossier_write(const Lesson *lesson, const Identity *identity, MatchMode match,
                   const char *folder, Error *error);

#endif
