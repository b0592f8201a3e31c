/* Every look that a live game's cells have had, and what is known of each. */
#ifndef XSAPPER_LEARN_TILE_CLUSTERS_H
#define XSAPPER_LEARN_TILE_CLUSTERS_H

#include "learn/meanings.h"
#include "learn/swatch.h"
#include "vision/reader.h"

enum { NO_LOOK = -1 };

/* The pixels at each side of a cell on which its neighbours may draw. */
typedef struct {
    int left, top, right, bottom;
} Insets;

typedef struct {
    Swatch swatch;
    Image picture; /* of the whole cell where it was first seen */
    Tile shown;    /* what the game's response showed it to be, or TILE_UNREADABLE */
    int sightings; /* on boards that were certainly in play */
} Cluster;

/* Starts zeroed. */
typedef struct {
    Cluster *looks;
    int count;
    Meanings meanings;
    Insets insets;
    bool translucent;
} Clusters;

Rect clusters_focus(const Clusters *clusters, Rect cell);

/* The look of a cell. One not seen before is added, as an open cell of any number. */
int clusters_find(Clusters *clusters, const Image *frame, Rect cell, Error *error);
/* Names a look, unless it is already known as something else. */
void clusters_name(Clusters *clusters, int look, Tile tile);

/* TILE_UNREADABLE while it is not certain. */
Tile clusters_tile(const Clusters *clusters, int look);
/* Whether the look has neither a name nor been seen in play. */
bool clusters_is_strange(const Clusters *clusters, int look);
bool clusters_has(const Clusters *clusters, Tile tile);

/* Forgets the looks, and keeps the settings. */
void clusters_clear(Clusters *clusters);

#endif
