/* Written by scripts/tune-solver. */
/* In 1.3% of games; gained 0.86 +-0.41 points. */
{{{30, 16, 99}, 5, {{0, 0, 0}, {1, 0, 1}, {0, 1, 1}, {1, 1, 2}, {2, 2, 1}}}, 2, 3},
