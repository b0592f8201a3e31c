/* Replays of every format. Whatever is read must be the same game once we write it as RAWVF. */
#include "fuzz.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "replay/replay_file.h"
#include "review/page.h"

/* Grading is spared the larger boards, which would take all the time. */
enum { LARGEST_GRADED = 12 };

static void check_round_trip(const Recording *recording, const Review *review)
{
    char *text = replay_to_rawvf(recording);
    Recording again;
    Review same;
    assert(text && replay_decode(&again, text, strlen(text), NULL, &(Error){0}));
    assert(review_figures(&same, &again, NULL));
    assert(position_equal(&same.position, &review->position) && same.outcome == review->outcome);
    assert(same.move_count == review->move_count && same.three_bv == review->three_bv);
    review_free(&same);
    recording_free(&again);
    free(text);
}

static void check_review(Recording *recording)
{
    bool small = recording->width * recording->height <= LARGEST_GRADED;
    recording->only_board &= small;
    Review review;
    assert((small ? review_recording : review_figures)(&review, recording, NULL));
    check_round_trip(recording, &review);
    char *page = small ? page_of_review(&review, recording) : NULL;
    assert(page || !small);
    free(page);
    review_free(&review);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* A name has its format tried on any content. */
    static const char *const names[] = {NULL, ".avf", ".evf", ".mbf", ".mvf", ".rawvf", ".rmv"};
    Recording recording;
    Error error = {0};
    if (replay_decode(&recording, data, size, names[size % (sizeof names / sizeof *names)], &error))
        check_review(&recording);
    else
        assert(error.kind == ERROR_INVALID && error.message[0] && !strchr(error.message, '\n'));
    recording_free(&recording);
    return 0;
}
