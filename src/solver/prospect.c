/* Weighs up one cell. */
#include "solver/prospect.h"

#include <math.h>

/* The unknown neighbours, less any set of them whose count of mines a number gives already. */
static Around open_questions(const Chart *chart, int site)
{
    unsigned within = 0; /* numbers that have no unknown cell beyond this one's neighbours */
#pragma GCC unroll 24
    for (int i = 0; i < NEARBY; i++) {
        Site other = chart->sites[site + chart->nearby_step[i]];
        Around beyond = other.unknown & ~chart->nearby_shared[NEARBY - 1 - i];
        within |= ((other.state == SITE_NUMBER) & !beyond & (other.unknown != 0)) << i;
    }
    Around unknown = chart->sites[site].unknown, open = unknown;
    FOR_EACH_BIT (i, within) {
        Around its = unknown & chart->nearby_shared[i];
        open ^= its & ~open ? 0 : its;
    }
    return open;
}

Prospect prospect_of(const Engine *engine, const Census *census, int site)
{
    const double tolerance = 1e-9;
    const Chart *chart = &engine->chart;
    Prospect prospect = {.all_clear = 1, .all_mined = 1};
    Around open = open_questions(chart, site);
    FOR_EACH_BIT (d, chart->sites[site].unknown) {
        int neighbour = site + chart->step[d];
        double risk = census_wall_chance(engine, census, neighbour);
        bool in_question = (open >> d & 1) & (risk < 1) & (risk > 0);
        prospect.mines += risk;
        risk *= in_question;
        prospect.all_clear *= 1 - risk;
        prospect.all_mined *= risk + !in_question;
        prospect.doubt += risk * (1 - risk);
        prospect.outside += in_question & !chart->sites[neighbour].numbers;
    }
    /* A count that never varies has a whole number as its mean; few others do. */
    double mean = prospect.mines + census_wall_chance(engine, census, site);
    prospect.dead = prospect.doubt == 0 || (fabs(mean - (int)(mean + 0.5)) < tolerance &&
                                            prospect.doubt > 0.25 && prospect.outside == 0);
    return prospect;
}
