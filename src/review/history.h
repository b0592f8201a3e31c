/* The history of finished games: a JSON object to a line, in the user's data folder. */
#ifndef XSAPPER_REVIEW_HISTORY_H
#define XSAPPER_REVIEW_HISTORY_H

#include <jansson.h>

#include "review/review.h"

enum { HISTORY_FORMAT = 1 };

bool history_is_on(void);
bool history_switch(bool on, Error *error);

/* `clone` may be NULL. Any number of processes may add at once, and any may be killed. */
bool history_add(const Review *review, bool by_bot, const char *clone, Error *error);

typedef struct {
    int damaged, newer; /* lines that were passed over */
} HistoryGaps;

/* Hands over each game, the oldest first. No history is an empty one. */
bool history_read(bool (*take)(const json_t *game, void *context), void *context, HistoryGaps *gaps,
                  Error *error);

#endif
