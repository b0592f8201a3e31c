/* What a text says of the parts of its board that are out of view: "cut:left,bottom" and
 * "unknown:4,7;8,4" after the header, or the JSON keys of those names. */
#ifndef XSAPPER_NOTATION_VIEW_NOTES_H
#define XSAPPER_NOTATION_VIEW_NOTES_H

#include "board/position.h"
#include "notation/lines.h"

/* Starts zeroed. */
typedef struct {
    char *text; /* as it follows the header; NULL when there are none */
    int line;
} ViewNotes;

/* Cuts the notes off the first header that has any. Before tokenise. */
bool view_notes_take(ViewNotes *notes, TextLines *lines, Error *error);
/* The sides that the notes call cut. */
bool view_notes_read_cut(const ViewNotes *notes, unsigned *cut, Error *error);
bool view_notes_mark_unknown(const ViewNotes *notes, Position *position, Error *error);
void view_notes_free(ViewNotes *notes);

#endif
