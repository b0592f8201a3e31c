/* A review, printed for people. */
#ifndef XSAPPER_CLI_REVIEW_TEXT_H
#define XSAPPER_CLI_REVIEW_TEXT_H

#include "review/review.h"

/* The recording is NULL for a screenshot. */
void print_review(const Review *review, const Recording *recording);

#endif
