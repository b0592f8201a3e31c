/* Measures the hints and the grades on Expert boards:
 *     coach-bench hints GAMES SEED       for a player who flags, and one who does not
 *     coach-bench mistakes COUNT SEED    plays until so many are planted
 *     coach-bench own GAMES SEED         the solver's own games, in each effort and style
 * Exits with 1 if a hint is unsound or a grade is wrong. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/util.h"
#include "coach/trials.h"

static void stop(const char *reason)
{
    fprintf(stderr, "coach-bench: %s\n", reason);
    exit(2);
}

static int measure_hints(int games, uint64_t seed)
{
    int unsound = 0;
    for (int flags = 0; flags <= 1; flags++) {
        HintTally tally = {0};
        Error error;
        for (int game = 0; game < games; game++)
            if (!trial_of_hints(level_size(LEVEL_EXPERT), flags, seed, game, &tally, &error))
                stop(error.message);
        printf("%s: %d hints, %d unsound; %.2f%% of at most %d characters, the longest %d; "
               "%d name a pattern, %d a wrong flag, %d a guess\n",
               flags ? "flags" : "no flags", tally.hints, tally.unsound,
               100.0 * tally.short_ones / tally.hints, SHORT_HINT, tally.longest, tally.named,
               tally.wrong_flags, tally.guesses);
        unsound += tally.unsound;
    }
    return unsound;
}

static int count_planted(const GradeTally *tally)
{
    return tally->planted[GRADE_POOR] + tally->planted[GRADE_NEEDLESS] + tally->planted[GRADE_MINE];
}

static int measure_grades(SolverSettings settings, int games, int mistakes, uint64_t seed)
{
    GradeTally tally = {0};
    Error error;
    while (tally.games < games || count_planted(&tally) < mistakes) {
        int wrong = tally.missed + tally.false_faults;
        if (!trial_of_grades(level_size(LEVEL_EXPERT), settings, mistakes > 0, seed, tally.games,
                             &tally, &error))
            stop(error.message);
        if (tally.missed + tally.false_faults > wrong)
            printf("game %d has a wrong grade\n", tally.games - 1);
    }
    printf("%s, %s: %d games, %d moves; planted %d poor, %d needless, %d mine; %d missed, %d false "
           "faults; a review takes %.0f ms, at worst %.0f\n",
           effort_name(settings.effort), style_name(settings.style), tally.games, tally.moves,
           tally.planted[GRADE_POOR], tally.planted[GRADE_NEEDLESS], tally.planted[GRADE_MINE],
           tally.missed, tally.false_faults, 1e3 * tally.seconds / tally.games,
           1e3 * tally.worst_seconds);
    fflush(stdout);
    return tally.missed + tally.false_faults;
}

static int measure_own_games(int games, uint64_t seed)
{
    static const SolverSettings players[] = {{.effort = EFFORT_FAST},
                                             {.effort = EFFORT_STRONG},
                                             {.effort = EFFORT_STRONG, .style = STYLE_EFFICIENT},
                                             {.effort = EFFORT_MAX}};
    int wrong = 0;
    for (int i = 0; i < COUNT_OF(players); i++)
        wrong += measure_grades(players[i], games, 0, seed + i);
    return wrong;
}

int main(int argc, char **argv)
{
    int count = argc == 4 ? (int)strtol(argv[2], NULL, 10) : 0;
    uint64_t seed = argc == 4 ? strtoull(argv[3], NULL, 10) : 0;
    if (count > 0 && strcmp(argv[1], "hints") == 0)
        return measure_hints(count, seed) > 0;
    if (count > 0 && strcmp(argv[1], "mistakes") == 0)
        return measure_grades((SolverSettings){.effort = EFFORT_STRONG}, 0, count, seed) > 0;
    if (count > 0 && strcmp(argv[1], "own") == 0)
        return measure_own_games(count, seed) > 0;
    stop("usage: coach-bench hints|mistakes|own COUNT SEED");
}
