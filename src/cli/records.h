/* What is kept of the games on screen: --record, the history, and the last one for review. */
#ifndef XSAPPER_CLI_RECORDS_H
#define XSAPPER_CLI_RECORDS_H

#include "review/chronicle.h"
#include "review/review.h"

/* The file in the user's data folder that holds the last game that the overlay watched. */
#define LAST_GAME_FILE "last-game.rawvf"

/* A row for a command's table of options. */
#define RECORD_OPTION(path)                                                                        \
    {                                                                                              \
        "record", "FILE", "save each game as a RAWVF replay: FILE, then FILE-2...", .text = (path) \
    }

typedef struct {
    Chronicle chronicle;
    const char *path; /* --record, or NULL */
    bool by_bot;
    int games_saved;
} Records;

/* Refuses a path that cannot be written. */
bool records_open(Records *records, const char *path, bool by_bot, Error *error);
/* Keeps the game in the chronicle, which the caller then clears. Only a --record file that cannot
 * be written is a failure; the rest are notes. `review` gets the review if one could be made, for
 * review_free. */
bool records_keep(Records *records, const char *clone, Review *review, Error *error);
/* The same for the bot, which knows better than the last picture how its game ended. It also clears
 * the chronicle. */
bool records_keep_played(Records *records, const char *clone, bool won, bool lost, Error *error);

#endif
