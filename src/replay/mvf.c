/* MVF, of Minesweeper Clone: versions 0.97, 2006 and 2007, whose events have their bits shuffled,
 * and the earlier ones, which have no header. Each event is a sample of the mouse's state. */
#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "replay/formats.h"
#include "replay/mouse.h"

enum { SIGNATURE = 0x114D, YEAR_AT = 27, DATA_OF_097 = 74, DATA_OF_2006 = 71, DATE_AND_LEVEL = 9 };
enum { MAX_EVENT_BITS = 48, OLD_EVENT_SIZE = 8, OLD_NAME_SIZE = 100 };

static bool has_header(Cursor file)
{
    return cursor_number(&file, 2) == SIGNATURE;
}

/* The earlier versions saved only the three standard levels. */
bool mvf_fits(Cursor file)
{
    if (has_header(file))
        return true;
    uint32_t board = cursor_number(&file, 4);
    return board == 0x0808000A || board == 0x10100028 || board == 0x1E100063;
}

/* The key gives a string of digits, one for each bit; sorting that gives the order of the bits. */
static void find_bit_order(int key, int event_size, int order[MAX_EVENT_BITS])
{
    double a = sqrt(key), b = sqrt(key + 1000.0), c = sqrt(a + 1000), d = sqrt(b + 1000);
    const double terms[] = {cos(c + 1000),       sin(sqrt(b)), cos(c),
                            sin(sqrt(a) + 1000), cos(d),       sin(d)};
    char digits[MAX_EVENT_BITS + 1];
    for (int i = 0; i < event_size; i++)
        snprintf(digits + 8 * i, 8 + 1, "%08lu",
                 (unsigned long)lround(fabs(terms[i]) * 1e8) % 100000000);
    for (int digit = '0', count = 0; digit <= '9'; digit++)
        for (int bit = 0; bit < 8 * event_size; bit++)
            if (digits[bit] == digit)
                order[count++] = bit;
}

/* Takes the lowest bits off an event. */
static int take_bits(uint64_t *bits, int count)
{
    int field = (int)(*bits & ((1U << count) - 1));
    *bits >>= count;
    return field;
}

static bool feed_event(Mouse *mouse, uint64_t bits, bool is_097, Error *error)
{
    int place_bits = is_097 ? 9 : 11, margin = is_097 ? 0 : 32;
    bool right = take_bits(&bits, 1), middle = take_bits(&bits, 1), left = take_bits(&bits, 1);
    int y = take_bits(&bits, place_bits) - margin, x = take_bits(&bits, place_bits) - margin;
    int ms = is_097 ? 10 * take_bits(&bits, 7) : take_bits(&bits, 22);
    ms += is_097 ? 1000 * take_bits(&bits, 10) : 0;
    return mouse_feed_state(mouse, left, right, middle, ms, x, y, error);
}

static bool read_shuffled_events(Cursor *file, bool is_097, Mouse *mouse, Error *error)
{
    int size = is_097 ? 5 : 6, order[MAX_EVENT_BITS] = {0};
    find_bit_order((int)cursor_number(file, 2), size, order);
    Cursor events = cursor_take(file, (size_t)size * cursor_number(file, 3));
    for (; events.at < events.end; events.at += size) {
        uint64_t bits = 0;
        for (int i = 0; i < 8 * size; i++)
            bits |= (uint64_t)(events.at[order[i] / 8] >> order[i] % 8 & 1) << i;
        if (!feed_event(mouse, bits, is_097, error))
            return false;
    }
    return cursor_check(file, "events", error);
}

static int read_seconds_and_hundredths(Cursor *file)
{
    int seconds = (int)cursor_number(file, 2);
    return 1000 * seconds + 10 * cursor_byte(file);
}

static bool read_with_header(Cursor file, Mouse *mouse, Error *error)
{
    enum { STATISTICS_OF_097 = 10 };
    Recording *recording = mouse->recording;
    int year = cursor_left(&file) > YEAR_AT ? file.at[YEAR_AT] : 0;
    bool is_097 = year != '6' && year != '7';
    cursor_take(&file, (is_097 ? DATA_OF_097 : DATA_OF_2006) + DATE_AND_LEVEL);
    int ms = is_097 ? read_seconds_and_hundredths(&file) : (int)cursor_number(&file, 3);
    cursor_take(&file, is_097 ? STATISTICS_OF_097 : 0);
    recording->question_marks = cursor_byte(&file);
    if (!cursor_board(&file, 1, recording, error))
        return false;
    recording->stated_ms = ms;
    cursor_to_name(cursor_take(&file, cursor_byte(&file)), recording->player);
    return read_shuffled_events(&file, is_097, mouse, error);
}

/* The file ends with the time, the name (from 0.76) and a checksum (of digits before 0.8). */
static bool read_old_ending(Cursor *file, Recording *recording, Error *error)
{
    enum { TIME_SIZE = 3, CHECKSUM_SIZE = 22, DIGITS_SIZE = 10 };
    size_t left = cursor_left(file);
    bool digits = left > DIGITS_SIZE + TIME_SIZE && isdigit(file->end[-1]);
    bool named = !digits || memcmp(file->end - DIGITS_SIZE - 3, "   ", 3) == 0;
    size_t size = TIME_SIZE + named * OLD_NAME_SIZE + (digits ? DIGITS_SIZE : CHECKSUM_SIZE);
    if (left < size + OLD_EVENT_SIZE || (!digits && (file->end[-1] || file->end[-CHECKSUM_SIZE])))
        return INVALID(error, "it is cut short, in its events");
    Cursor ending = {file->end - size, file->end, false};
    file->end = ending.at;
    recording->stated_ms = read_seconds_and_hundredths(&ending);
    cursor_to_name(cursor_take(&ending, named * OLD_NAME_SIZE), recording->player);
    return true;
}

static bool read_old(Cursor file, Mouse *mouse, Error *error)
{
    Recording *recording = mouse->recording;
    if (!cursor_board(&file, 0, recording, error))
        return false;
    recording->question_marks = cursor_byte(&file);
    cursor_take(&file, 1);
    if (!read_old_ending(&file, recording, error))
        return false;
    int last_ms = 0, x = 0, y = 0;
    for (const uint8_t *event = file.at; file.end - event >= OLD_EVENT_SIZE;
         event += OLD_EVENT_SIZE) {
        int ms = 1000 * event[0] + 10 * event[1];
        if (ms < last_ms || ms > recording->stated_ms)
            break;
        last_ms = ms;
        x = event[3] << 8 | event[4];
        y = event[5] << 8 | event[6];
        if (!mouse_feed_state(mouse, event[2] & 1, event[2] & 4, event[2] & 2, ms, x, y, error))
            return false;
    }
    /* The rise that ends the game is not always saved. */
    return mouse_feed_state(mouse, false, false, false, last_ms, x, y, error);
}

bool mvf_read(Cursor file, Recording *recording, Error *error)
{
    Mouse mouse = {recording, .cell_pixels = USUAL_CELL_PIXELS};
    strcpy(recording->program, "Minesweeper Clone");
    return has_header(file) ? read_with_header(file, &mouse, error) : read_old(file, &mouse, error);
}
