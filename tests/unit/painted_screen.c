/* The test game behind the screen interface. */
#include "painted_screen.h"

#include <check.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double CLICK_SECONDS = 0.001;

static void set_dimmed(PaintedScreen *game, bool dimmed)
{
    for (int y = 0; y < game->frame.height && dimmed != game->dimmed; y++)
        for (int x = 0; x < game->frame.width; x++)
            image_row(&game->frame, y)[x] ^= 0x404040;
    game->dimmed = dimmed;
    game->stale = true;
}

static void take_due_input(PaintedScreen *game)
{
    for (; game->taken < game->sent; game->taken++) {
        const PaintedInput *input = &game->queue[game->taken % PAINTED_QUEUE];
        if (input->due > game->now)
            return;
        bool playing = game->field.state == FIELD_PLAYING;
        if (game->dimmed)
            continue;
        if (input->cell == NO_CELL && game->quirks.asks_first && playing && game->field.dealt)
            set_dimmed(game, true);
        else if (input->cell == NO_CELL)
            field_restart(&game->field);
        else
            field_click(&game->field, input->cell,
                        input->button == BUTTON_RIGHT ? BUTTON_MARK : BUTTON_OPEN);
        game->dialog |= game->quirks.dialogs && playing && game->field.state != FIELD_PLAYING;
        game->stale = true;
    }
}

static ScreenStatus grab(GameScreen *screen, const Image **frame, Error *error)
{
    (void)error;
    PaintedScreen *game = (PaintedScreen *)screen;
    const Position *position = &game->field.position;
    take_due_input(game);
    for (int cell = 0; game->stale && !game->dimmed && cell < position_size(position); cell++) {
        Rect box = skin_cell(&game->skin, position, cell);
        Tile tile = field_tile(&game->field, cell);
        bool shaded = game->skin.chequered && (cell % position->width + cell / position->width) % 2;
        image_paste(&game->frame, box.x, box.y,
                    &game->tiles[tile == 2 && game->quirks.lying_twos ? 1 : tile][shaded]);
    }
    game->stale = false;
    *frame = &game->frame;
    return SCREEN_DONE;
}

static ScreenStatus rest(GameScreen *screen, double seconds, Error *error)
{
    (void)error;
    ((PaintedScreen *)screen)->now += fmax(seconds, CLICK_SECONDS);
    return SCREEN_DONE;
}

static ScreenStatus wait_for_change(GameScreen *screen, double seconds, bool *changed, Error *error)
{
    const PaintedScreen *game = (PaintedScreen *)screen;
    double until_due = game->taken < game->sent
                           ? game->queue[game->taken % PAINTED_QUEUE].due - game->now
                           : INFINITY;
    *changed = game->stale || until_due <= seconds;
    return rest(screen, fmin(seconds, until_due), error);
}

static ScreenStatus send(PaintedScreen *game, int cell, MouseButton button, Error *error)
{
    game->queue[game->sent++ % PAINTED_QUEUE] =
        (PaintedInput){game->now + game->quirks.lag, cell, button};
    return rest(&game->screen, CLICK_SECONDS, error);
}

static bool contains(Rect area, int x, int y)
{
    return x >= area.x && y >= area.y && x < area.x + area.width && y < area.y + area.height;
}

static ScreenStatus click(GameScreen *screen, int x, int y, MouseButton button, Error *error)
{
    PaintedScreen *game = (PaintedScreen *)screen;
    const Quirks *quirks = &game->quirks;
    take_due_input(game);
    if (quirks->stop_after && game->clicks == quirks->stop_after) {
        error_set(error, ERROR_STOPPED, "stopped by Escape");
        return SCREEN_ENDED;
    }
    if (game->dialog || game->menu_open)
        return screen_blocked(error, "another window covers the game");
    if (button == BUTTON_NONE)
        return SCREEN_DONE;
    game->clicks++;
    if ((game->menu_open = quirks->menu && button == BUTTON_RIGHT))
        return SCREEN_DONE;
    int cell = skin_cell_at(&game->skin, &game->field.position, x, y);
    if (cell == NO_CELL && !contains(skin_button(&game->skin, &game->field.position), x, y))
        game->strays++;
    else if (!quirks->deaf && !(quirks->drop && game->clicks % quirks->drop == 0))
        return send(game, cell, button, error);
    return SCREEN_DONE;
}

static ScreenStatus press(GameScreen *screen, const char *key, Error *error)
{
    PaintedScreen *game = (PaintedScreen *)screen;
    game->keys++;
    if (game->dimmed && strcmp(key, "Escape") == 0)
        set_dimmed(game, false);
    else if (game->dialog || strcmp(key, PAINTED_RESTART_KEY) != 0)
        game->strays++;
    else if (!game->quirks.deaf)
        return send(game, NO_CELL, BUTTON_NONE, error);
    return SCREEN_DONE;
}

static bool has_dialog(GameScreen *screen)
{
    take_due_input((PaintedScreen *)screen);
    return ((PaintedScreen *)screen)->dialog;
}

static void close_dialog(GameScreen *screen)
{
    ((PaintedScreen *)screen)->dialog = false;
}

static ScreenStatus answer_dialog(GameScreen *screen, const char *key, Error *error)
{
    (void)key;
    return rest(screen, CLICK_SECONDS, error);
}

static void close_menu(GameScreen *screen)
{
    ((PaintedScreen *)screen)->menu_open = false;
}

static bool keep_focus(GameScreen *screen)
{
    (void)screen;
    return false;
}

static double seconds(GameScreen *screen)
{
    return ((PaintedScreen *)screen)->now;
}

PaintedScreen *painted_screen_new(const FieldRules *rules, const Skin *skin, const Quirks *quirks)
{
    PaintedScreen *game = calloc(1, sizeof *game);
    ck_assert_ptr_nonnull(game);
    game->screen = (GameScreen){.grab = grab,
                                .wait = wait_for_change,
                                .rest = rest,
                                .click = click,
                                .key = press,
                                .has_dialog = has_dialog,
                                .close_dialog = close_dialog,
                                .answer_dialog = answer_dialog,
                                .close_menu = close_menu,
                                .focus = keep_focus,
                                .seconds = seconds};
    game->skin = *skin;
    game->quirks = *quirks;
    game->stale = true;
    ck_assert(field_init(&game->field, rules, NULL));
    ck_assert(skin_picture(skin, &game->field, &game->frame, NULL));
    for (int tile = 0; tile < TILE_UNREADABLE; tile++)
        for (int shaded = 0; shaded < 2; shaded++)
            ck_assert(skin_tile_picture(skin, tile, shaded, &game->tiles[tile][shaded], NULL));
    return game;
}

void painted_screen_free(PaintedScreen *game)
{
    for (int tile = 0; tile < TILE_UNREADABLE; tile++)
        for (int shaded = 0; shaded < 2; shaded++)
            image_free(&game->tiles[tile][shaded]);
    image_free(&game->frame);
    field_free(&game->field);
    free(game);
}
