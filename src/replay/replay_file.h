/* Replay files: RAWVF, AVF, RMV, EVF and MVF, and MBF boards, are read; RAWVF is written. */
#ifndef XSAPPER_REPLAY_REPLAY_FILE_H
#define XSAPPER_REPLAY_REPLAY_FILE_H

#include "replay/recording.h"

enum { MAX_REPLAY_MEGABYTES = 16 };
/* The version of the options that we add to RAWVF. */
enum { RECORDING_FORMAT = 1 };

/* The content tells the format; the file's name only helps to say what is wrong with a damaged
 * one, and may be NULL. The recording is to be freed whatever the result. */
bool replay_decode(Recording *recording, const void *data, size_t size, const char *name,
                   Error *error);

/* The recording as RAWVF, for the caller to free; NULL for a lack of memory. */
char *replay_to_rawvf(const Recording *recording);

#endif
