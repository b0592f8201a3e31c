/* What play has found out about how a game takes input, from which clicks it answered. */
#ifndef XSAPPER_DRIVER_HABITS_H
#define XSAPPER_DRIVER_HABITS_H

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    MARKS_UNTRIED,
    MARKS_APPEAR, /* but none was seen to come off */
    MARKS_WORK,
    MARKS_FAIL,
} Marks;

/* Starts zeroed, which is the quickest way to click. */
typedef struct {
    double press_seconds; /* for a game that looks at the buttons once a frame */
    bool one_at_a_time;   /* of clicks that come together it takes only one */
    Marks marks;          /* whether a right click sets one */
    bool has_menu;        /* a right click has been followed by something in the way */
    uint64_t zero_look;   /* the pixels of a 0 that the reader takes for covered; else 0 */
    bool wins_without_flags;

    int instant_answers; /* batches that were answered with no button held */
    int silences;        /* batches in a row that opened nothing */
    bool has_answered;
} Habits;

/* Of a batch of `sent` left clicks, `missed` have left their cell covered. */
void habits_note_opening(Habits *habits, int sent, int missed);
/* Whether so many clicks have all gone unanswered that no more should be sent. */
bool habits_show_deafness(const Habits *habits);

#endif
