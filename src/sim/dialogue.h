/* A child process that is sent text, and answers with lines. Every wait for it is bounded. */
#ifndef XSAPPER_SIM_DIALOGUE_H
#define XSAPPER_SIM_DIALOGUE_H

#include <stddef.h>

#include "base/error.h"

typedef struct {
    const char *command; /* for the shell */
    int seconds;         /* for each answer */
    size_t longest_line;
    bool (*interrupted)(void *context); /* unless NULL, asked while waiting */
    void *context;
} DialogueSettings;

typedef struct Dialogue Dialogue;

Dialogue *dialogue_begin(const DialogueSettings *settings, Error *error);
/* Returns the next line that is not blank, which lasts until the next call. The error, unless it is
 * ERROR_STOPPED, says what the child did, and lacks a subject: "ended with status 3". */
const char *dialogue_ask(Dialogue *dialogue, const char *question, size_t length,
                         size_t *answer_length, Error *error);
/* Ends the child and all that it has started, and returns its CPU seconds. Harmless on NULL. */
double dialogue_end(Dialogue *dialogue);

#endif
