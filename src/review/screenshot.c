/* Covers again what the loss has shown, and grades the click on the mine that went off. */
#include "review/screenshot.h"

#include <stdlib.h>

#include "notation/possible.h"
#include "review/aftermath.h"

static bool check_loss(const Reading *reading, int *fatal, Error *error)
{
    if (*fatal == NO_CELL && reading->sight != SIGHT_LOST)
        return FAIL(error, "this game is %s, and a picture can be reviewed only for a loss%s",
                    reading->sight == SIGHT_WON ? "won" : "not over",
                    reading->sight == SIGHT_WON ? "" : "; 'xsapper hint' says what to do next");
    if (aftermath_uncovers_all(reading))
        return FAIL(error, "no cell is left covered, so the picture does not show what could be "
                           "known; play under 'xsapper overlay' to have a game reviewed");
    if (*fatal == NO_CELL)
        *fatal = aftermath_exploded(reading->tiles, position_size(&reading->position));
    if (*fatal == NO_CELL)
        return FAIL(error, "the picture does not show which mine went off; --at X,Y says which");
    return cell_is_covered(aftermath_cell(reading, *fatal)) ||
           INVALID(error, "the cell that --at names is open, and no mine");
}

/* From the mines that are shown, or else from the board's size. */
static void count_mines(Position *before, const bool *layout)
{
    before->mines = layout ? 0 : standard_mines(before->width, before->height);
    for (int cell = 0; layout && cell < position_size(before); cell++)
        before->mines += layout[cell];
    if (!notation_is_possible(before))
        before->mines = MINES_UNKNOWN;
}

bool review_screenshot(Review *review, const Reading *reading, int mines, int fatal, Error *error)
{
    Position before = {0};
    if (!check_loss(reading, &fatal, error) || !position_copy(&before, &reading->position, error))
        return false;
    for (int cell = 0; cell < position_size(&before); cell++)
        before.cells[cell] = cell == fatal ? CELL_COVERED : aftermath_cell(reading, cell);
    before.mines = before.cut ? MINES_UNKNOWN : mines != MINES_UNKNOWN ? mines : before.mines;
    bool *mined = calloc(position_size(&before), sizeof *mined);
    const bool *layout =
        mined && aftermath_shows_layout(&before, reading->tiles, false, mined) ? mined : NULL;
    if (before.mines == MINES_UNKNOWN && !before.cut)
        count_mines(&before, layout);
    bool done = position_check_size(before.width, before.height, before.mines, error) &&
                review_loss(review, &before, fatal, layout, error);
    free(mined);
    position_free(&before);
    return done;
}
