/* The FILE, IMAGE or - operand of solve and read. Notes on how it was understood go to standard
 * error, and errors begin with the file's name. */
#ifndef XSAPPER_CLI_INPUT_H
#define XSAPPER_CLI_INPUT_H

#include "clone/catalogue.h"
#include "notation/stream.h"
#include "vision/reader.h"

typedef struct {
    int mines;            /* --mines, or MINES_UNKNOWN */
    const char *notation; /* --notation, or NULL */
    const char *clone;    /* --clone, or NULL */
} InputSettings;

/* Rows for a command's table of flags. */
#define INPUT_OPTIONS(settings)                                                                    \
    {"mines", "N", "all the mines on the board, flagged or not", .number = &(settings)->mines},    \
        {"notation", "LIST", "what symbols mean, as in '.=covered,space=0,x=flag'",                \
         .text = &(settings)->notation},                                                           \
    {                                                                                              \
        "clone", "NAME", "read a picture as this clone only", .text = &(settings)->clone           \
    }

typedef struct {
    const char *name; /* for messages */
    FILE *file;
    Position position;
    int line;               /* where a text position begins */
    Image image;            /* no pixels when the input was text */
    const Reading *reading; /* of the image; its profile is NULL when it was inferred */

    InputSettings settings;
    NotationSettings notation;
    PositionStream stream;
    Catalogue catalogue;
    Reader *reader;
} Input;

/* NULL or "-" is standard input. Call input_close whatever any of these returns. */
bool input_open(Input *input, const char *path, const InputSettings *settings, Error *error);
void input_close(Input *input);

/* Reads all the input, text or picture, as one position. */
bool input_read_position(Input *input, Error *error);
/* Reads the next position of a stream of text. */
LineResult input_read_next(Input *input, Error *error);

/* Reads a picture, and leaves it to the caller to judge the reading's sight. */
bool input_read_picture(Input *input, Error *error);

#endif
