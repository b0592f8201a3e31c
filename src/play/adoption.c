/* Chooses the profile and the solver, and starts afresh on a new board. */
#include "play/adoption.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_BOARDS_PER_GAME = 20 };

/* A game may borrow a clone's tiles and have other rules, or be a clone in an unknown theme. */
static Profile choose_profile(const PlayerSettings *settings, const Profile *seen, bool *known)
{
    const WindowInfo *window = settings->window;
    *known = settings->named ||
             (seen && (!window || profile_matches_window(seen, window->instance, window->class_name,
                                                         window->title)));
    Profile profile = seen ? *seen : settings->named ? *settings->named : profile_stand_in();
    profile.careful |= !seen || !*known;
    if (!*known) {
        profile.first_click = FIRST_CLICK_NONE;
        profile.win_needs_flags = false;
        profile.win_rule_unknown = true;
        profile.chord = profile.chord_button = BUTTON_NONE;
    }
    return profile;
}

bool player_adopt_clone(Player *player, const Profile *seen, Error *error)
{
    bool known;
    FirstClick before = player->profile.first_click;
    player->profile = choose_profile(&player->settings, seen, &known);
    if (!known && player->settings.only_known)
        return FAIL(error,
                    "the window has a known game's title but not its looks; to play it as "
                    "an unknown game, give --window 0x%lx",
                    player->settings.window->id);
    Recovery *recovery = &player->recovery;
    recovery->quiet = player->profile.careful ? fmax(recovery->quiet, USUAL_QUIET_SECONDS) : 0;
    if (player->solver && before == player->profile.first_click)
        return true;
    SolverSettings settings = {.effort = player->settings.effort,
                               .style = player->settings.style,
                               .first_click = player->profile.first_click,
                               .interrupted = screen_has_ended,
                               .context = player->settings.recovery.screen};
    solver_free(player->solver);
    player->solver = solver_new(&settings, error);
    return player->solver;
}

bool player_adopt_board(Player *player, const Position *seen, Error *error)
{
    player->boards++;
    player->care.unread_guess = NO_CELL;
    position_free(&player->begun);
    player->report->board = (BoardSize){seen->width, seen->height, seen->mines};
    return tracker_reset(&player->tracker, seen->width, seen->height, error) &&
           batch_reset(&player->batch, position_size(seen), error);
}

void player_tie_new_game(Player *player)
{
    player->new_game = driver_tie_to_board(&player->recovery.driver, player->settings.new_game);
    player->tied_cell = grid_cell(&player->recovery.driver.board, 0);
}

Turn player_change_board(Player *player, const Position *seen, Error *error)
{
    if (player->boards >= MAX_BOARDS_PER_GAME)
        return go_on_if(
            FAIL(error, "the board keeps changing by itself: is someone else playing?"));
    Settling settling = {.quiet = STEADY_SECONDS, .longest = 4 * STEADY_SECONDS};
    player->recovery.stale = true;
    position_free(&player->planned);
    /* The page has not been zoomed, so it was the first reading of the board that was off. */
    if (!player->care.habits.has_answered && !user_took_part(player) &&
        abs(grid_cell(&player->recovery.driver.board, 0).width - player->tied_cell.width) <= 1)
        player_tie_new_game(player);
    /* Or what was read as a number was a cell in the middle of a slow animation. */
    if (!user_took_part(player))
        player->recovery.quiet = fmin(2 * player->recovery.quiet, STEADY_SECONDS);
    return go_on_if(player_adopt_board(player, seen, error) &&
                    driver_settle(&player->recovery.driver, &settling, error) != SCREEN_ENDED);
}
