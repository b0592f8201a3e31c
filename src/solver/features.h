/* The figures by which the network judges a position. Changing one means fitting it again. */
#ifndef XSAPPER_SOLVER_FEATURES_H
#define XSAPPER_SOLVER_FEATURES_H

enum {
    RANKED = 3,
    RISK_BANDS = 5,
    ROOM_BANDS = 5,
    NEED_BANDS = 4,
    REACH_BANDS = 5,
    GROUP_BANDS = 4,
    AREA_BANDS = 3,
    EXIT_BANDS = 4,
    OVERLAP_NEEDS = 3,
    OVERLAP_SIZES = 4,
    OVERLAP_SHAPES = OVERLAP_NEEDS * OVERLAP_SIZES * OVERLAP_SIZES,
};

typedef enum {
    CONSTANT,

    /* What is left. */
    UNKNOWN_CELLS,
    FEW_UNKNOWN_CELLS,
    OUTSIDE_CELLS,
    FEW_OUTSIDE_CELLS,
    EDGE_CELLS,
    DENSITY,
    OUTSIDE_RISK,
    OUTSIDE_BURDEN,
    FEW_MINES,
    BITS_LEFT,
    FEW_BITS_LEFT,

    /* The frontier. */
    FRONTIER_CELLS,
    FEW_FRONTIER_CELLS,
    COMPONENTS,
    MINE_SPREAD,
    COMPONENT_RISKS, /* the sum of each one's least */
    SEALED_COMPONENTS,
    SEALED_BITS,
    ENCLOSED_COMPONENTS, /* sealed but for the count of mines */
    ENCLOSED_BITS,
    LOW_RISK_CELLS,
    HIGH_RISK_CELLS,

    /* 50/50s. */
    PAIR_FIFTY_FIFTIES,
    BLOCK_FIFTY_FIFTIES,
    CERTAIN_FIFTY_FIFTIES,
    NOOK_FIFTY_FIFTIES,

    /* Safe cells in hand. */
    HAS_SAFE_CELL,
    HAS_TWO_SAFE_CELLS,
    HAS_THREE_SAFE_CELLS,
    SAFE_CELLS,
    SAFE_CELLS_STALL,
    SAFE_CELLS_DOUBT,
    SAFE_CELLS_OUTSIDE,
    SAFE_CELLS_TOGETHER,
    SAFE_CELLS_SPREAD,
    BEST_SAFE_CLEAR,
    BEST_SAFE_MINED,
    BEST_SAFE_DOUBT,
    BEST_SAFE_OUTSIDE,
    STALLED_RISK,

    /* The next guess. */
    NOOKS,
    BEST_NOOK_CLEAR,
    LEAST_RISK,
    SECOND_LEAST_RISK,
    RISK_NOW,
    BEST_GUESS_IS_OUTSIDE,
    BEST_GUESS_FIFTY_FIFTY,

    /* Areas, and the one in which the next click lies. */
    AREAS,
    POCKETS,
    DEAD_AREAS,
    LARGEST_AREA_RISK,
    LEAD_IN_POCKET,
    LEAD_AREA_SMALL,
    LEAD_AREA_SHARE,
    LEAD_AREA_THIN,

    AREA_RISKS,                           /* the sum of each one's least, by its size */
    GUESS_RISK = AREA_RISKS + AREA_BANDS, /* of the most promising living cells, in order */
    GUESS_CLEAR = GUESS_RISK + RANKED,
    GUESS_MINED = GUESS_CLEAR + RANKED,
    GUESS_FREES = GUESS_MINED + RANKED,
    GUESS_DOUBT = GUESS_FREES + RANKED,
    GUESS_OUTSIDE = GUESS_DOUBT + RANKED,

    /* The numbers that share cells with the next click, and what subtracting them may settle. */
    SAFE_SUBTRACTION = GUESS_OUTSIDE + RANKED,
    SAFE_SUBTRACTIONS_STALL,
    GUESS_SUBTRACTION,
    SAFE_OVERLAP,
    GUESS_OVERLAP = SAFE_OVERLAP + OVERLAP_SHAPES,

    /* Guesses that may become forced, by their exits: the cells outside that could settle them. */
    EVEN_GROUPS = GUESS_OVERLAP + OVERLAP_SHAPES,
    NEARLY_ENCLOSED = EVEN_GROUPS + EXIT_BANDS, /* the sum of such components' least risks */

    /* Counts along the frontier, which come last. */
    GROUP_DOUBT = NEARLY_ENCLOSED + EXIT_BANDS,          /* by size */
    NUMBER_SHAPE = GROUP_DOUBT + GROUP_BANDS,            /* by need and unknown neighbours */
    CELL_SHAPE = NUMBER_SHAPE + NEED_BANDS * ROOM_BANDS, /* by risk and unknown neighbours */
    CELL_REACH = CELL_SHAPE + RISK_BANDS * ROOM_BANDS,   /* by edge and neighbours outside */
    MINE_REACH = CELL_REACH + 2 * REACH_BANDS,           /* the same, times the risk */
    FEATURE_COUNT = (MINE_REACH + 2 * REACH_BANDS + 127) / 128 * 128, /* padded for vectors */
} Feature;

/* 1 for none, a half at `half`, and on towards 0. */
static inline float fewness(double value, double half)
{
    return (float)(half / (half + value));
}

#endif
