/* A small Minesweeper for tests: any look, any rules, and a log that serves as a witness. */
#include "cli/command.h"
#include "cli/report.h"
#include "clone/folders.h"
#include "learn/profile_writer.h"
#include "window.h"

/* Fontconfig reaches its live settings through offsets, which LeakSanitizer takes for leaks. */
const char *__lsan_default_suppressions(void); /* NOLINT(bugprone-reserved-identifier) */
const char *__lsan_default_suppressions(void)  /* NOLINT(bugprone-reserved-identifier) */
{
    return "leak:libfontconfig";
}

static const Command COMMAND = {
    .name = "test-game",
    .operands = "",
    .description =
        "A Minesweeper for xsapper's tests. It prints one JSON line for each event:\n"
        "ready, click, dropped, stray, key, result, new, menu, dialog, paused and resumed,\n"
        "each with the game's number, its state and the position after it.\n"
        "q and Escape quit.",
    .examples = "test-game --skin 7 --board expert --lag 1000",
};

enum { PAGE_SIDE = 760 };

typedef struct {
    FieldRules rules;
    Manners manners;
    uint64_t skin;
    bool chequered, oblong, no_lines, status_bar, dice;
    int moves, flag_percent;
    const char *png, *profile;
} Request;

static bool parse(Request *request, int argc, char **argv, Error *error)
{
    FieldRules *rules = &request->rules;
    Manners *manners = &request->manners;
    const char *board = "beginner";
    int first_click = FIRST_CLICK_SAFE;
    const Option options[] = {
        {"board", "WxHxM", "the size, or a level's name (default beginner)", .text = &board},
        {"layout", "ROWS", "the mines of every game, such as '*../...'", .text = &rules->layout},
        {"seed", "S", "chooses the layouts", .seed = &rules->seed},
        {"first-click", FIRST_CLICK_CHOICES, "default safe", .choice = &first_click},
        {"needs-flags", NULL, "a win needs every flag", .on = &rules->win_needs_flags},
        {"questions", NULL, "a flag turns into a question mark", .on = &rules->questions},
        {"hide-mines", NULL, "a loss shows one mine only", .on = &rules->hide_mines},
        {"starts-open", NULL, "the game makes the first click", .on = &rules->starts_open},
        {"shut-zeros", NULL, "a 0 opens no neighbour", .on = &rules->zeros_stay_shut},
        {"win-shows-mines", NULL, "as a loss does", .on = &rules->win_shows_mines},
        {"loss-opens-all", NULL, "and marks no mine as hit", .on = &rules->loss_opens_all},
        {"any-button", NULL, "a right click opens a cell too", .on = &rules->any_button},
        {"flags-stick", NULL, "only opening its cell takes one off", .on = &rules->flags_stick},
        {"skin", "S", "chooses the look; 0 is classic", .seed = &request->skin},
        {"chequered", NULL, "shade every other cell", .on = &request->chequered},
        {"oblong", NULL, "cells are wider than high", .on = &request->oblong},
        {"no-lines", NULL, "bare glyphs, as in a terminal", .on = &request->no_lines},
        {"status-bar", NULL, "one that continues the grid", .on = &request->status_bar},
        {"dice", NULL, "pips in place of digits", .on = &request->dice},
        {"title", "TEXT", "the window's title", .text = &manners->title},
        {"restart-key", "KEYSYM", "default F2", .text = &manners->restart_key},
        {"drop", "N", "ignore every Nth click", .number = &manners->drop},
        {"astray", "N", "each click lands N cells further on", .number = &manners->astray},
        {"lag", "MS", "act on input this late", .number = &manners->lag_ms},
        {"animate", "MS", "fade each change", .number = &manners->fade_ms},
        {"hover", NULL, "lighten the cell under the pointer", .on = &manners->hover},
        {"sample", "MS", "look at the buttons only this often", .number = &manners->frame_ms},
        {"last-click", NULL, "take only the last of quick clicks", .on = &manners->last_click},
        {"label", NULL, "one follows the pointer", .on = &manners->label},
        {"cursor", NULL, "one inverts the cell that was clicked last", .on = &manners->cursor},
        {"menu", NULL, "a right click opens one", .on = &manners->menu},
        {"dialog", NULL, "Return in it is the only way to a new game", .on = &manners->dialog},
        {"banner", NULL, "one covers a finished board", .on = &manners->banner},
        {"zoom", NULL, "zoom and scroll after each first click", .on = &manners->zoom},
        {"pause-unfocused", NULL, "pause on losing the focus", .on = &manners->pause_unfocused},
        {"moves", "N", "start N safe moves into the game", .number = &request->moves},
        {"flagged", "PERCENT", "with --moves: flag this share of the mines in sight",
         .number = &request->flag_percent, .max = 100},
        {"png", "FILE", "write a picture instead of opening a window", .text = &request->png},
        {"profile", "FOLDER", "write a profile of this game instead", .text = &request->profile},
        {0},
    };
    command_parse(&COMMAND, options, argc, argv);
    rules->first_click = first_click;
    return board_size_parse(board, &rules->size, error);
}

static bool write_picture(const Field *field, const Skin *skin, const char *path, Error *error)
{
    Image image = {0};
    bool ok = skin_picture(skin, field, &image, error) && image_save_png(&image, path, error);
    image_free(&image);
    if (ok)
        window_log_ready(field, skin, 0);
    return ok;
}

static void name_tile(Clusters *clusters, const Skin *skin, Tile tile, bool shaded)
{
    Image picture;
    if (!skin_tile_picture(skin, tile, shaded, &picture, NULL))
        return;
    int look = clusters_find(clusters, &picture, (Rect){0, 0, picture.width, picture.height}, NULL);
    if (look != NO_LOOK)
        clusters_name(clusters, look, tile);
    image_free(&picture);
}

/* What a perfect lesson would have taught. */
static bool write_profile(const Request *request, const Field *field, const Skin *skin,
                          Error *error)
{
    Lesson lesson = {.board = field->rules.size,
                     .knows_first_click = true,
                     .knows_win = true,
                     .new_game.kind = ACTION_KEY,
                     .first_click = field->rules.first_click,
                     .win_needs_flags = field->rules.win_needs_flags};
    Identity identity = {"test-game", ""};
    snprintf(lesson.new_game.key, MAX_KEY_NAME, "%s", request->manners.restart_key);
    for (int tile = 0; tile < TILE_UNREADABLE; tile++)
        for (int shaded = 0; shaded <= skin->chequered && tile != TILE_OPEN_UNKNOWN; shaded++)
            name_tile(&lesson.clusters, skin, tile, shaded);
    bool ok = folders_create(request->profile, error) &&
              profile_write(&lesson, &identity, (ThemeStyle){MATCH_GLYPH, 18, false},
                            request->profile, error);
    lesson_free(&lesson);
    return ok;
}

static Skin make_skin(const Request *request)
{
    Skin skin = skin_from_seed(request->skin);
    skin.chequered = request->chequered;
    skin.stretch = request->oblong ? skin.pitch / 2 : 0;
    skin.no_lines = request->no_lines;
    skin.status_bar = request->status_bar;
    skin.dice = request->dice;
    skin.page = request->manners.zoom ? PAGE_SIDE : 0;
    return skin;
}

int main(int argc, char **argv)
{
    Request request = {.manners = {.restart_key = "F2", .title = "Test game"}};
    Field field;
    Error error;
    if (!parse(&request, argc, argv, &error) || !field_init(&field, &request.rules, &error))
        return report_error(&error);
    Skin skin = make_skin(&request);
    if (request.moves)
        field_advance(&field, request.moves - 1, request.flag_percent / 100.0);
    bool ok = request.profile ? write_profile(&request, &field, &skin, &error)
              : request.png   ? write_picture(&field, &skin, request.png, &error)
                              : window_run(&field, &skin, &request.manners, &error);
    field_free(&field);
    return ok ? STATUS_DONE : report_error(&error);
}
