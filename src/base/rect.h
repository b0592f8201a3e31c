/* Arithmetic on rectangles. One with no width or no height is empty, wherever it lies. */
#ifndef XSAPPER_BASE_RECT_H
#define XSAPPER_BASE_RECT_H

#include <stdbool.h>

#include "base/util.h"

typedef struct {
    int x, y, width, height;
} Rect;

static inline bool rect_is_empty(Rect rect)
{
    return rect.width <= 0 || rect.height <= 0;
}

static inline bool rect_equal(Rect a, Rect b)
{
    return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

static inline bool rect_holds(Rect rect, int x, int y)
{
    return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

static inline Rect rect_moved(Rect rect, int dx, int dy)
{
    return (Rect){rect.x + dx, rect.y + dy, rect.width, rect.height};
}

static inline Rect rect_intersection(Rect a, Rect b)
{
    int x = max_int(a.x, b.x), y = max_int(a.y, b.y);
    Rect both = {x, y, min_int(a.x + a.width, b.x + b.width) - x,
                 min_int(a.y + a.height, b.y + b.height) - y};
    return rect_is_empty(both) ? (Rect){0} : both;
}

static inline Rect rect_union(Rect a, Rect b)
{
    if (rect_is_empty(a) || rect_is_empty(b))
        return rect_is_empty(a) ? b : a;
    int x = min_int(a.x, b.x), y = min_int(a.y, b.y);
    return (Rect){x, y, max_int(a.x + a.width, b.x + b.width) - x,
                  max_int(a.y + a.height, b.y + b.height) - y};
}

#endif
