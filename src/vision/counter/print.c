/* The print network gives a character or none for every second column of the line. */
#include "vision/counter/print.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "vision/network.h"

enum { HIGH = 16, LONGEST = 16 * MAX_RESAMPLED_SIDE, CHOICES = sizeof PRINT_ALPHABET };

static void take_strip(const Image *image, Box window, int width, Colour *strip)
{
    Box whole = {0, 0, image->width, image->height};
    float step = window.width / width;
    for (int first = 0; first < width; first += MAX_RESAMPLED_SIDE) {
        int count = min_int(width - first, MAX_RESAMPLED_SIDE);
        Colour part[HIGH * MAX_RESAMPLED_SIDE];
        Box piece = {window.x + first * step, window.y, count * step, window.height};
        resample(image, &(Resampling){piece, count, HIGH, 1, whole, NULL}, part);
        for (int y = 0; y < HIGH; y++)
            memcpy(&strip[y * width + first], &part[y * count], count * sizeof *part);
    }
}

/* A character may take several columns, and is as sure as the surest of them. Whatever the network
 * half saw between two characters makes the one before less sure. */
static void decode(const Tensor *answers, Box window, Print *print)
{
    const float widest_digit = 1.25F; /* heights */
    for (int column = 0, length = 0, last = 0;
         column < answers->width && length < LONGEST_PRINT - 1; column++) {
        float odds[CHOICES];
        int best = 0, x = (int)(window.x + (column + 0.5F) * window.width / answers->width);
        network_softmax(&answers->values[column * answers->channels], CHOICES, odds);
        for (int choice = 1; choice < CHOICES; choice++)
            best = odds[choice] > odds[best] ? choice : best;
        char character = best ? PRINT_ALPHABET[best - 1] : '\0';
        bool is_within = abs(2 * (x - print->box.x) - print->box.width) <
                         print->box.width + print->box.height / 2;
        if (best && best != last && (is_within || !isdigit(character))) {
            /* Two boxes of digits side by side make one line. */
            if (length && isdigit(print->text[length - 1]) &&
                x - print->x[length - 1] > widest_digit * print->box.height) {
                print->x[length] = x;
                print->text[length++] = ' ';
            }
            print->x[length] = x;
            print->text[length++] = character;
        }
        if (best && length && print->text[length - 1] == character)
            print->sureness[length - 1] =
                fmaxf(print->sureness[length - 1], odds[best] / (1 - odds[0]));
        last = best;
    }
}

/* An "o" or a first "s" that touches a digit, and no letter, is more likely a digit too. */
static void mend_digits(Print *print)
{
    const float sureness = 0.6F;
    for (char *at = print->text; *at; at++) {
        int before = at > print->text ? at[-1] : ' ';
        bool is_zero = *at == 'o' && (isdigit(before) || isdigit(at[1]));
        if ((is_zero || (*at == 's' && isdigit(at[1]))) && !islower(before) && !islower(at[1])) {
            *at = is_zero ? '0' : '5';
            print->sureness[at - print->text] = sureness;
        }
    }
}

/* `above` is the margin, in heights of the line. */
static void read_once(const Image *image, Rect line, float above, Print *print)
{
    const float beside = 2.2F;
    Box window = {line.x + 0.5F - beside * line.height, line.y + 0.5F - above * line.height,
                  line.width + 2 * beside * line.height, (1 + 2 * above) * line.height};
    int width = min_int((int)(window.width * HIGH / window.height), LONGEST);
    Colour *strip = malloc((size_t)HIGH * width * sizeof *strip);
    Tensor input = {1, HIGH, width, CHANNELS, malloc(sizeof(float) * HIGH * width * CHANNELS)};
    Tensor answers = {0};
    *print = (Print){.box = line};
    if (strip && input.values) {
        take_strip(image, window, width, strip);
        network_normalise(strip, HIGH * width, input.values);
        answers = network_run(NETWORK_PRINT, &input);
    }
    if (answers.values)
        decode(&answers, window, print);

    mend_digits(print);
    free(answers.values);
    free(input.values);
    free(strip);
}

/* How sure the other reading is of the same digit in the same place. */
static float second_opinion(const Print *print, int i, const Print *other)
{
    float sureness = 0;
    for (int k = 0; other->text[k]; k++)
        if (other->text[k] == print->text[i] &&
            3 * abs(other->x[k] - print->x[i]) < print->box.height)
            sureness = fmaxf(sureness, other->sureness[k]);
    return sureness;
}

/* The network can be sure of a wrong digit, but seldom at two sizes. */
void print_read(const Image *image, Rect line, Print *print)
{
    const float usual_margin = 0.17F, other_margin = 0.11F;
    read_once(image, line, usual_margin, print);
    if (!strpbrk(print->text, "0123456789"))
        return;
    Print other;
    read_once(image, line, other_margin, &other);
    for (int i = 0; print->text[i]; i++)
        if (isdigit(print->text[i]))
            print->sureness[i] = sqrtf(print->sureness[i] * second_opinion(print, i, &other));
}
