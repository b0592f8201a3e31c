/* The words of a reason, and the cells that they call by letter. */
#ifndef XSAPPER_EXPLAIN_SENTENCE_H
#define XSAPPER_EXPLAIN_SENTENCE_H

#include <stddef.h>

enum { REASON_SIZE = 512, MAX_LETTERS = 32 };

typedef enum {
    NAMING_COORDINATES, /* "the 2 at 1,0", beside a board with rulers */
    NAMING_OUTLINES,    /* "the outlined 2", over the board itself */
} Naming;

typedef struct {
    char text[REASON_SIZE];
    size_t length;             /* of the text, as far as say has written it */
    int lettered[MAX_LETTERS]; /* the cells that the text calls A, B, C ... */
    int letter_count;
    const char *pattern; /* the players' name for it, or NULL */
} Reason;

static inline char reason_letter(int index)
{
    return "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdef"[index];
}

#endif
