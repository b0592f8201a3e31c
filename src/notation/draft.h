/* A draft: a text on its way to becoming a board. Each stage, in the order of notation.c, takes
 * away lines or symbols that are not cells, and records what they told of the board. */
#ifndef XSAPPER_NOTATION_DRAFT_H
#define XSAPPER_NOTATION_DRAFT_H

#include "notation/row.h"
#include "notation/view_notes.h"

/* How well the text shows where the board ends, should its outer cells be blank. */
typedef enum {
    EDGES_LOOSE,  /* plain lines, which gain indents and lose trailing spaces */
    EDGES_FIELDS, /* a spreadsheet's, which may have spare rows and columns */
    EDGES_EXACT,  /* an array's or a table's */
} EdgeKind;

typedef struct {
    TextLines lines;
    Legend legend;
    BoardSize size;  /* as far as the text states it; a side is 0 where it does not */
    int header_line; /* 0 without a header */
    int last_line;
    ViewNotes notes;
    EdgeKind edges;
    bool only_rows;   /* nothing but the board's rows is left */
    bool labelled;    /* the rows had labels */
    bool listed;      /* the rows are lists of values, so that 10 is one cell */
    bool under_title; /* an empty first row may only set a title apart, or head a table */
} Draft;

static inline RowKind draft_kind(const Draft *draft, int index)
{
    return row_kind(draft->lines.line[index].text, &draft->legend);
}

#define SECOND_POSITION "line %d: a second position; --stream reads one after another"
#define UNKNOWN_CHARACTER                                                                          \
    "line %d: unknown character '%s' in cell %d of the row; --notation can say what it means"

/* json_rows.c. If the text holds a JSON object, leaves its rows as an array. Before tokenise. */
bool json_rows_unfold(Draft *draft, Error *error);
/* metasweeper.c. If the text is in Metasweeper's .board form, leaves the rows of its view. */
bool metasweeper_unfold(Draft *draft, Error *error);
/* arrays.c. If the text holds a nested array or a list of strings, leaves a line for each row. */
bool arrays_unfold(Draft *draft, Error *error);
/* block.c. Takes the header, and leaves the board's lines with the blank ones around them. */
bool block_find(Draft *draft, Error *error);
/* labels.c, for block_find. If rows or columns are labelled, takes the labels off. */
bool labels_strip(Draft *draft, Error *error);
/* dashes.c, for block_find. Removes the lines of dashes that are rules and not rows. */
bool dashes_drop_rules(Draft *draft, Error *error);
/* fields.c. Rewrites "[ ][1]" as cells that spaces set apart. */
void fields_open_boxes(Draft *draft);
/* fields.c. Rewrites each line as one symbol for each cell, a space for a blank one. */
bool fields_split(Draft *draft, Error *error);

#endif
