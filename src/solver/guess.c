/* Chooses a cell when none is safe. */
#include "solver/guess.h"

#include <stdlib.h>

#include "base/util.h"

struct Guesser {
    SolverSettings settings;
};

Guesser *guesser_new(const SolverSettings *settings)
{
    Guesser *guesser = calloc(1, sizeof *guesser);
    if (guesser)
        guesser->settings = *settings;
    return guesser;
}

void guesser_free(Guesser *guesser)
{
    free(guesser);
}

Move guesser_choose(Guesser *guesser, Engine *engine, const Census *census,
                    const Position *position, bool thorough)
{
    (void)thorough;
    const Chart *chart = &engine->chart;
    Move move = {MOVE_GUESS, NO_CELL, 1, NOT_SEARCHED, GUESS_SAFEST};
    for (int cell = 0; cell < position_size(position); cell++) {
        double risk = census_risk(engine, census, chart->site_of[cell]);
        if (chart->sites[chart->site_of[cell]].state == SITE_UNKNOWN && risk < move.risk) {
            move.cell = cell;
            move.risk = risk;
        }
    }
    if (chart->settled.count == 0) {
        FirstClick rule = guesser->settings.first_click;
        int inset = rule == FIRST_CLICK_OPENING ? 3 : 0;
        move.cell =
            min_int(inset, chart->height / 3) * chart->width + min_int(inset, chart->width / 3);
        move.risk = rule == FIRST_CLICK_NONE ? move.risk : 0;
        move.reason = GUESS_FIRST_CLICK;
    }
    return move;
}
