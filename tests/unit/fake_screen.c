/* The fake game: time passes only while the player waits or clicks. */
#include "fake_screen.h"

#include <check.h>
#include <stdlib.h>
#include <string.h>

#define TICK 0.002

enum { PITCH = 10, RESIZED_PITCH = 13, PATIENCE = 20, MARGIN = 5 };

static bool suffers(const FakeScreen *fake, Mishap mishap)
{
    return fake->faults.mishap == mishap && fake->now < fake->mishap_until;
}

static int cell_at(const FakeScreen *fake, const FakeInput *input)
{
    const Position *position = &fake->field.position;
    int x = (input->x - MARGIN) / fake->pitch, y = (input->y - MARGIN) / fake->pitch;
    return input->x >= MARGIN && x < position->width && y < position->height
               ? y * position->width + x
               : NO_CELL;
}

static void begin_mishap(FakeScreen *fake)
{
    fake->mishap_begun = fake->changed = true;
    fake->mishap_until = fake->now + fake->faults.mishap_lasts;
    if (fake->faults.mishap == MISHAP_RESIZED) {
        fake->frame.width++;
        fake->pitch = RESIZED_PITCH;
    }
    bool explodes = fake->faults.mishap == MISHAP_PERSON_OPENS_MINE ||
                    fake->faults.mishap == MISHAP_MINE_GOES_OFF;
    for (int cell = position_size(&fake->field.position) - 1; cell >= 0; cell--)
        if (explodes && fake->field.mined[cell])
            field_click(&fake->field, cell, BUTTON_OPEN);
}

static void release(FakeScreen *fake, const FakeInput *input)
{
    int cell = cell_at(fake, input);
    bool was_playing = fake->field.state == FIELD_PLAYING;
    if (input->button == BUTTON_NONE && !fake->dialog)
        field_restart(&fake->field);
    if (input->button == BUTTON_NONE || cell == NO_CELL || cell == fake->faults.dead_cell - 1)
        return;
    cell = (cell + fake->faults.cells_astray) % position_size(&fake->field.position);
    field_click(&fake->field, cell, (FieldButton)input->button);
    fake->cursor = cell;
    fake->changed |= fake->faults.cursor;
    fake->dialog |= (fake->faults.dialogs || fake->faults.asks_again) && was_playing &&
                    fake->field.state != FIELD_PLAYING;
}

/* One in each cell is enough to tell that it has changed. */
static void paint_pixel(FakeScreen *fake, int cell)
{
    int width = fake->field.position.width;
    image_row(&fake->frame, MARGIN + cell / width * PITCH)[MARGIN + cell % width * PITCH] =
        fake->painted[cell];
}

/* Paints from the top down; returns whether it has finished. */
static bool paint(FakeScreen *fake)
{
    for (int cell = 0; cell < position_size(&fake->field.position); cell++) {
        Tile tile = field_tile(&fake->field, cell);
        if (cell == fake->pressed && tile == TILE_COVERED && fake->field.state == FIELD_PLAYING)
            tile = 0;
        if (fake->painted[cell] == tile)
            continue;
        if (fake->now < fake->painted_at + fake->faults.paint)
            return false;
        fake->painted[cell] = tile;
        paint_pixel(fake, cell);
        fake->painted_at = fake->now;
        fake->changed = true;
    }
    return true;
}

static void take_input(FakeScreen *fake)
{
    const FakeInput *input = &fake->queue[fake->taken % FAKE_QUEUE];
    if (fake->taken == fake->sent || fake->now < input->due || fake->now < fake->busy_until)
        return;
    if (input->button == BUTTON_LEFT && fake->pressed == NO_CELL && fake->faults.press > 0 &&
        cell_at(fake, input) != NO_CELL) {
        fake->pressed = cell_at(fake, input);
        fake->busy_until = fake->now + fake->faults.press;
    } else {
        fake->pressed = NO_CELL;
        release(fake, input);
        fake->taken++;
    }
    fake->needs_paint = true;
}

static void tick(FakeScreen *fake)
{
    fake->now += TICK;
    bool is_ripe =
        fake->faults.mishap != MISHAP_FROZEN || (fake->pressed != NO_CELL && !fake->needs_paint);
    if (!fake->mishap_begun && fake->taken >= fake->faults.mishap_after && is_ripe) {
        begin_mishap(fake);
        fake->needs_paint = true;
    }
    fake->changed |= fake->now >= fake->mishap_until && fake->now < fake->mishap_until + TICK;
    if (suffers(fake, MISHAP_FROZEN) || suffers(fake, MISHAP_RESIZED))
        return;
    if (fake->needs_paint)
        fake->needs_paint = !paint(fake);
    else
        take_input(fake);
}

static ScreenStatus health(const FakeScreen *fake, Error *error)
{
    if (fake->quit || (fake->mishap_begun && fake->faults.mishap == MISHAP_CLOSED))
        error_set(error, ERROR_FAILED, "the game was closed");
    else if (fake->mishap_begun && fake->faults.mishap == MISHAP_ESCAPE)
        error_set(error, ERROR_STOPPED, "stopped by Escape");
    else
        return SCREEN_DONE;
    return SCREEN_ENDED;
}

static ScreenStatus grab(GameScreen *screen, const Image **frame, Error *error)
{
    FakeScreen *fake = (FakeScreen *)screen;
    fake->changed = false;
    *frame = &fake->frame;
    return suffers(fake, MISHAP_MINIMISED) ? screen_blocked(error, "minimised")
                                           : health(fake, error);
}

static ScreenStatus wait_for_change(GameScreen *screen, double seconds, bool *changed, Error *error)
{
    FakeScreen *fake = (FakeScreen *)screen;
    for (double start = fake->now; fake->now - start < seconds && !fake->changed;)
        tick(fake);
    *changed = fake->changed;
    return health(fake, error);
}

static ScreenStatus rest(GameScreen *screen, double seconds, Error *error)
{
    FakeScreen *fake = (FakeScreen *)screen;
    for (double start = fake->now; fake->now - start < seconds;)
        tick(fake);
    return health(fake, error);
}

static void send(FakeScreen *fake, int x, int y, MouseButton button)
{
    ck_assert_int_lt(fake->sent - fake->taken, FAKE_QUEUE);
    if (fake->faults.last_click && fake->pressed == NO_CELL)
        fake->taken = fake->sent;
    fake->queue[fake->sent++ % FAKE_QUEUE] =
        (FakeInput){fake->now + fake->faults.lag, x, y, button};
}

static ScreenStatus click(GameScreen *screen, int x, int y, MouseButton button, Error *error)
{
    FakeScreen *fake = (FakeScreen *)screen;
    if (health(fake, error) == SCREEN_ENDED)
        return SCREEN_ENDED;
    if (fake->menu || suffers(fake, MISHAP_COVERED) || suffers(fake, MISHAP_MINIMISED))
        return screen_blocked(error, "covered");
    if (fake->frame.width != fake->width_read)
        return screen_blocked(error, "resized");
    fake->pointer = cell_at(fake, &(FakeInput){.x = x, .y = y});
    fake->changed |= fake->faults.label;
    fake->menu = fake->faults.menu && button == BUTTON_RIGHT;
    if (button != BUTTON_NONE && !fake->menu && screen->press_seconds >= fake->faults.frame &&
        random_below(&fake->random, 100) >= fake->faults.drop_percent)
        send(fake, x, y, button);
    fake->clicks[button]++;
    return rest(screen, button == BUTTON_NONE ? TICK / 2 : TICK / 2 + 2 * screen->press_seconds,
                NULL);
}

static ScreenStatus glide(GameScreen *screen, int x, int y, double seconds, Error *error)
{
    (void)x;
    (void)y;
    return rest(screen, seconds, error);
}

static int user_inputs(GameScreen *screen)
{
    const FakeScreen *fake = (FakeScreen *)screen;
    return fake->mishap_begun && fake->faults.mishap == MISHAP_PERSON_OPENS_MINE;
}

static ScreenStatus press_key(GameScreen *screen, const char *key, Error *error)
{
    ck_assert_str_eq(key, "F2");
    ScreenStatus status = click(screen, 0, 0, BUTTON_NONE, error);
    if (status == SCREEN_DONE)
        send((FakeScreen *)screen, 0, 0, BUTTON_NONE);
    return status;
}

static ScreenStatus answer_dialog(GameScreen *screen, const char *key, Error *error)
{
    FakeScreen *fake = (FakeScreen *)screen;
    if (fake->faults.asks_again && strcmp(key, "Return") == 0) {
        fake->dialog = false;
        send(fake, 0, 0, BUTTON_NONE);
    }
    return health(fake, error);
}

static void close_menu(GameScreen *screen)
{
    ((FakeScreen *)screen)->menu = false;
}

static bool has_dialog(GameScreen *screen)
{
    return ((FakeScreen *)screen)->dialog;
}

static void close_dialog(GameScreen *screen)
{
    FakeScreen *fake = (FakeScreen *)screen;
    fake->dialog = false;
    fake->quit |= fake->faults.asks_again;
}

static bool cure(GameScreen *screen, Mishap mishap)
{
    FakeScreen *fake = (FakeScreen *)screen;
    if (!suffers(fake, mishap))
        return false;
    fake->mishap_until = fake->now + TICK;
    return true;
}

static bool focus(GameScreen *screen)
{
    return cure(screen, MISHAP_PAUSED);
}

static bool enlarge(GameScreen *screen)
{
    return cure(screen, MISHAP_CLIPPED);
}

static double seconds_now(GameScreen *screen)
{
    return ((FakeScreen *)screen)->now;
}

/* Judges by the painted tiles alone, as a reader must. */
static Sight sight_of(const FakeScreen *fake, int covered, int flags, bool mine_shown)
{
    int mines = fake->reading.position.mines;
    if (suffers(fake, MISHAP_UNREADABLE))
        return SIGHT_UNREADABLE;
    if (suffers(fake, MISHAP_PAUSED))
        return SIGHT_PAUSED;
    if (suffers(fake, MISHAP_CLIPPED))
        return SIGHT_CLIPPED;
    if (mine_shown)
        return SIGHT_LOST;
    return covered == mines && (flags == mines || !fake->profile.win_needs_flags) ? SIGHT_WON
                                                                                  : SIGHT_PLAYING;
}

static bool is_lost_in_flash(const FakeScreen *fake, int cell)
{
    if (fake->field.state != FIELD_WON)
        return false;
    if (fake->faults.win_flash == FLASH_HIDES_MINES)
        return fake->field.mined[cell] && cell % 4 == 0;
    return fake->faults.win_flash == FLASH_HIDES_TWOS && fake->painted[cell] == 2;
}

static Tile tile_in_sight(const FakeScreen *fake, int cell)
{
    const Faults *faults = &fake->faults;
    int width = fake->field.position.width, x = cell % width, y = cell / width;
    bool under_banner =
        fake->field.state != FIELD_PLAYING && x > 1 && x < width - 2 && y > 2 && y < 6;
    bool hidden = (faults->label && fake->pointer != NO_CELL && cell == fake->pointer + 1) ||
                  (faults->banner && under_banner) || (faults->header && cell < 2) ||
                  (faults->cursor && cell == fake->cursor && fake->field.state == FIELD_PLAYING) ||
                  (faults->strange_mines && tile_means_loss(fake->painted[cell]));
    if (faults->cursor && cell == fake->cursor && fake->painted[cell] == 0 &&
        !fake->field.rules.zeros_stay_shut && fake->field.state == FIELD_PLAYING)
        return TILE_COVERED;
    if (hidden || is_lost_in_flash(fake, cell))
        return TILE_UNREADABLE;
    if (faults->icon && cell == 1 && fake->painted[cell] < TILE_COVERED)
        return TILE_FLAG;
    if (faults->false_mines && fake->painted[cell] == TILE_COVERED && fake->field.mined[cell] &&
        y > 5)
        return TILE_MINE;
    return faults->flag_look && fake->painted[cell] == TILE_FLAG ? faults->flag_look
                                                                 : fake->painted[cell];
}

static bool is_read_short(const FakeScreen *fake)
{
    return fake->field.dealt ? fake->faults.loses_last_row && fake->clicks[BUTTON_RIGHT] == 1
                             : fake->faults.short_at_first;
}

static const Reading *read_frame(void *reader, const Image *frame, Error *error)
{
    (void)error;
    FakeScreen *fake = reader;
    Reading *reading = &fake->reading;
    fake->width_read = frame->width;
    reading->position.height = reading->grid.rows =
        fake->field.position.height - is_read_short(fake);
    for (int i = 0; i <= reading->grid.columns + reading->grid.rows; i++)
        reading->grid.x[i] = reading->grid.y[i] =
            MARGIN + i * (suffers(fake, MISHAP_RESIZED) ? PITCH : fake->pitch);
    int covered = 0, flags = 0;
    bool mine_shown = false;
    for (int cell = 0; cell < position_size(&reading->position); cell++) {
        int tile = reading->tiles[cell] = tile_in_sight(fake, cell);
        reading->position.cells[cell] = tile <= MAX_NEIGHBOURS    ? (Cell)tile
                                        : tile == TILE_FLAG       ? CELL_FLAGGED
                                        : tile == TILE_UNREADABLE ? CELL_UNKNOWN
                                                                  : CELL_COVERED;
        covered +=
            (is_lost_in_flash(fake, cell) ? (int)fake->painted[cell] : tile) > MAX_NEIGHBOURS;
        flags += tile == TILE_FLAG;
        mine_shown |= tile_means_loss(tile);
    }
    reading->sight = sight_of(fake, covered, flags, mine_shown);
    return reading;
}

void fake_screen_repaint(FakeScreen *fake)
{
    for (int cell = 0; cell < position_size(&fake->field.position); cell++) {
        fake->painted[cell] = field_tile(&fake->field, cell);
        paint_pixel(fake, cell);
    }
}

FakeScreen *fake_screen_new(const FieldRules *rules, const Faults *faults)
{
    FakeScreen *fake = calloc(1, sizeof *fake);
    ck_assert_ptr_nonnull(fake);
    fake->screen = (GameScreen){.grab = grab,
                                .wait = wait_for_change,
                                .rest = rest,
                                .click = click,
                                .glide = glide,
                                .key = press_key,
                                .user_inputs = user_inputs,
                                .has_dialog = has_dialog,
                                .close_dialog = close_dialog,
                                .answer_dialog = answer_dialog,
                                .close_menu = close_menu,
                                .focus = focus,
                                .enlarge = enlarge,
                                .seconds = seconds_now};
    fake->faults = *faults;
    fake->profile = (Profile){.name = "fake",
                              .first_click = rules->first_click,
                              .win_needs_flags = rules->win_needs_flags,
                              .new_game = {.kind = ACTION_KEY, .key = "F2"},
                              .ends_with_dialogs = faults->dialogs};
    fake->random = random_seeded(rules->seed, 0);
    fake->now = 1;
    fake->pressed = fake->pointer = fake->cursor = NO_CELL;
    fake->pitch = PITCH;
    const Position *position = &fake->field.position;
    ck_assert(field_init(&fake->field, rules, NULL));
    ck_assert(image_init(&fake->frame, MARGIN + position->width * PITCH + 1,
                         MARGIN + position->height * PITCH, NULL));
    memset(fake->frame.pixels, 0,
           sizeof *fake->frame.pixels * fake->frame.stride * fake->frame.height);
    fake->frame.width--; /* room for a resize */

    fake->reading = (Reading){.profile = faults->stranger ? NULL : &fake->profile,
                              .trouble = "cannot be read",
                              .grid = {position->width, position->height, {0}, {0}},
                              .tiles = calloc(position_size(position), 1)};
    fake->painted = calloc(position_size(position), sizeof(Tile));
    ck_assert(fake->painted && position_copy(&fake->reading.position, position, NULL));
    if (faults->hides_count)
        fake->reading.position.mines = MINES_UNKNOWN;
    fake_screen_repaint(fake);
    if (faults->mishap_after == 0)
        tick(fake);
    return fake;
}

void fake_screen_free(FakeScreen *fake)
{
    field_free(&fake->field);
    image_free(&fake->frame);
    position_free(&fake->reading.position);
    free(fake->reading.tiles);
    free(fake->painted);
    free(fake);
}

PlayerSettings fake_screen_settings(FakeScreen *fake)
{
    return (PlayerSettings){.recovery = {.screen = &fake->screen,
                                         .read = read_frame,
                                         .reader = fake,
                                         .patience = PATIENCE},
                            .new_game = fake->faults.stranger && !fake->faults.asks_again
                                            ? fake->profile.new_game
                                            : (Action){0},
                            .effort = EFFORT_FAST,
                            .flags = FLAGS_AUTO,
                            .mines = MINES_UNKNOWN};
}
