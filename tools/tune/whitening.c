/* Factors the features' mean products, and solves by the factor. */
#include "tune/whitening.h"

#include <math.h>

#include "tune/rows.h"

void whitening_add(Whitening *whitening, const float features[FEATURE_COUNT])
{
    whitening->samples++;
    for (int i = 0; i < FEATURE_COUNT; i++)
        for (int j = 0; j <= i; j++)
            whitening->products[i][j] += features[i] * features[j];
}

void whitening_finish(Whitening *whitening, double least_variance)
{
    for (int i = 0; i < FEATURE_COUNT; i++) {
        for (int j = 0; j <= i; j++) {
            double rest = whitening->products[i][j] / whitening->samples;
            for (int k = 0; k < j; k++)
                rest -= (double)whitening->root[i][k] * whitening->root[j][k];
            whitening->root[i][j] =
                (float)(j < i ? rest / whitening->root[j][j] : sqrt(rest + least_variance));
        }
    }
}

WIDE_FUNCTION(solve, (const Whitening *whitening, FirstLayer layer, bool transposed),
              (whitening, layer, transposed))
{
    for (int done = 0; done < FEATURE_COUNT; done++) {
        int i = transposed ? FEATURE_COUNT - 1 - done : done;
        float row[FIRST_UNITS] = {0}, scale = 1 / whitening->root[i][i];
        for (int j = transposed ? i + 1 : 0; j < (transposed ? FEATURE_COUNT : i); j++)
            row_add(row, transposed ? whitening->root[j][i] : whitening->root[i][j], layer[j],
                    FIRST_UNITS);
        for (int unit = 0; unit < FIRST_UNITS; unit++)
            layer[i][unit] = (layer[i][unit] - row[unit]) * scale;
    }
}

void whitening_enter(const Whitening *whitening, FirstLayer gradient)
{
    solve(whitening, gradient, false);
}

void whitening_leave(const Whitening *whitening, FirstLayer step)
{
    solve(whitening, step, true);
}
