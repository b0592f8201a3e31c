/* A review as one HTML page that needs no other file. */
#ifndef XSAPPER_REVIEW_PAGE_H
#define XSAPPER_REVIEW_PAGE_H

#include "review/review.h"

/* page.html, which the build turns into a string. */
extern const char page_template[];

/* For the caller to free; NULL for a lack of memory. The recording is NULL for a screenshot. */
char *page_of_review(const Review *review, const Recording *recording);

#endif
