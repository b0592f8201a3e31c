/* The history, summed up for each board, with the bot's games apart from the player's. */
#ifndef XSAPPER_REVIEW_PROGRESS_H
#define XSAPPER_REVIEW_PROGRESS_H

#include "review/history.h"

enum { RECENT_GAMES = 20 };

/* {"player": TOTALS, "bot": TOTALS}, as docs/review.md describes them, for the caller to release.
 * NULL on failure. */
json_t *progress_of_history(HistoryGaps *gaps, Error *error);

#endif
