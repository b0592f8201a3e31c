/* A review as JSON. The caller owns each object, and NULL is a lack of memory. */
#ifndef XSAPPER_REVIEW_REVIEW_JSON_H
#define XSAPPER_REVIEW_REVIEW_JSON_H

#include <jansson.h>

#include "review/review.h"

/* The result and the figures, as the history keeps them. */
json_t *json_of_figures(const Review *review);
/* Those and the moves. The recording is NULL for a screenshot. */
json_t *json_of_review(const Review *review, const Recording *recording);
/* null for NAN. */
json_t *json_of_real(double value);

#endif
