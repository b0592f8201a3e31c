/* Measures a style on numbered boards, so that two trials with one seed are paired. */
#include "tune/tune.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/clock.h"
#include "sim/tally.h"
#include "tune/trial_score.h"

enum { GAMES_BETWEEN_REPORTS = 5000 };

static void print_result(FILE *file, Mean score, Mean difference, double seconds)
{
    fprintf(file, "%d games: %.3f%% +-%.3f, %.3f ms a game", (int)score.count,
            100 * mean_value(score), 100 * Z_95 * mean_error(score),
            1000 * seconds / (double)score.count);
    if (difference.count > 0)
        fprintf(file, "; paired difference %+.3f +-%.3f over %d", 100 * mean_value(difference),
                100 * Z_95 * mean_error(difference), (int)difference.count);
    fputc('\n', file);
}

static void run(const Job *job, FILE *against, FILE *save)
{
    OpenGame *game = game_new(job->size, job->rule, job->style);
    Mean score = {0}, difference = {0};
    double start = clock_thread_seconds();
    for (int number = 0; number < job->games; number++) {
        if (number > 0 && number % GAMES_BETWEEN_REPORTS == 0)
            print_result(stderr, score, difference, clock_thread_seconds() - start);
        float ours = (float)trial_score(game, random_seeded(job->seed, number), job->boards);
        float theirs;
        mean_add(&score, ours);
        if (save)
            fwrite(&ours, sizeof ours, 1, save);
        if (against && fread(&theirs, sizeof theirs, 1, against) == 1)
            mean_add(&difference, ours - theirs);
    }
    print_result(stdout, score, difference, clock_thread_seconds() - start);
    game_free(game);
}

int tune_trial(const Job *job)
{
    FILE *against = job->against ? fopen(job->against, "rb") : NULL;
    if (job->against && !against) {
        perror(job->against);
        return EXIT_FAILURE;
    }
    FILE *save = job->save ? fopen(job->save, "wb") : NULL;
    bool done = save || !job->save;
    if (done)
        run(job, against, save);
    if (against)
        fclose(against);
    if (!done || (save && fclose(save) != 0)) {
        perror(job->save);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
