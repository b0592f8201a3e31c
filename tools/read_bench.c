/* Times the reader on the frames of one game, for tools/bench-read:
 *     read-bench CLONE FRAME...
 * Prints milliseconds of processor time: to load the themes, for a first read of the first frame
 * and of the last, and the median and the worst of the later reads.  Each is a median of runs.
 *     read-bench PICTURE
 * Prints those to decode a screenshot and to read it with every theme at hand, and its state. */
#include <stdio.h>
#include <stdlib.h>

#include "base/clock.h"
#include "clone/catalogue.h"
#include "vision/reader.h"

enum { RUNS = 7, MAX_FRAMES = 256 };

static void stop(const char *reason)
{
    fprintf(stderr, "read-bench: %s\n", reason);
    exit(EXIT_FAILURE);
}

static double now(void)
{
    return 1000 * clock_thread_seconds();
}

static int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Leaves the times sorted. */
static double median(double *times, int count)
{
    qsort(times, count, sizeof *times, compare_times);
    return times[count / 2];
}

/* Reads the frames with a new reader, each from the one buffer that a grab would fill. */
static double time_frames(const Profile *profile, const Image *frames, int count, int run,
                          double times[][RUNS])
{
    Error error;
    Image grabbed = {0};
    double start = now();
    Reader *reader = reader_new(profile, 1, &error);
    double loading = now() - start;
    for (int i = 0; i < count; i++) {
        if (!reader || !image_copy(&grabbed, &frames[i], &error))
            stop(error.message);
        start = now();
        const Reading *reading = reader_read(reader, &grabbed, &error);
        times[i][run] = now() - start;
        if (!reading || reading->sight != SIGHT_PLAYING)
            stop(reading ? reading->trouble : error.message);
    }
    reader_free(reader);
    image_free(&grabbed);
    return loading;
}

static void time_screenshot(const char *path)
{
    Error error;
    Catalogue catalogue;
    double decoding[RUNS], reading[RUNS];
    Sight sight = SIGHT_NO_BOARD;
    if (!catalogue_load(&catalogue, &error))
        stop(error.message);
    for (int run = 0; run < RUNS; run++) {
        Reader *reader = reader_new(catalogue.profiles, catalogue.count, &error);
        Image picture;
        double start = now();
        if (!reader || !image_load(&picture, path, &error))
            stop(error.message);
        decoding[run] = now() - start;
        reader_expect_screenshots(reader);
        const Reading *result = reader_read(reader, &picture, &error);
        reading[run] = now() - start - decoding[run];
        if (!result)
            stop(error.message);
        sight = result->sight;
        image_free(&picture);
        reader_free(reader);
    }
    printf("%.0f %.0f %s\n", median(decoding, RUNS), median(reading, RUNS), sight_name(sight));
    catalogue_free(&catalogue);
}

int main(int argc, char **argv)
{
    static Image frames[MAX_FRAMES];
    static double times[MAX_FRAMES][RUNS], later[MAX_FRAMES], last[1][RUNS], loading[RUNS];
    if (argc == 2) {
        time_screenshot(argv[1]);
        return EXIT_SUCCESS;
    }
    int count = argc - 2;
    if (count < 2 || count > MAX_FRAMES)
        stop("usage: read-bench CLONE FRAME FRAME..., or read-bench PICTURE");
    Error error;
    Catalogue catalogue;
    const Profile *profile =
        catalogue_load(&catalogue, &error) ? catalogue_find(&catalogue, argv[1], &error) : NULL;
    for (int i = 0; i < count; i++)
        if (!profile || !image_load(&frames[i], argv[i + 2], &error))
            stop(error.message);
    for (int run = 0; run < RUNS; run++) {
        loading[run] = time_frames(profile, frames, count, run, times);
        time_frames(profile, &frames[count - 1], 1, run, last);
    }
    for (int i = 1; i < count; i++)
        later[i - 1] = median(times[i], RUNS);
    double typical = median(later, count - 1);
    printf("%.1f %.1f %.1f %.2f %.2f\n", median(loading, RUNS), median(times[0], RUNS),
           median(last[0], RUNS), typical, later[count - 2]);
    catalogue_free(&catalogue);
    return EXIT_SUCCESS;
}
