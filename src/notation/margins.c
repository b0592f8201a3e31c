/* Blank margins are cells, as written, unless they clash with the cells beside them. A stated size
 * overrules that, and a standard size settles what is left in doubt. */
#include "notation/margins.h"

#include <stdlib.h>

#include "base/util.h"

enum { LEFT, RIGHT, TOP, BOTTOM, SIDES };
static const char *const side_names[SIDES] = {"left", "right", "top", "bottom"};

typedef struct {
    int written, kept;
    bool clashes; /* with the cells beside it, were it to have any */
    bool closed;  /* for that reason the board ends short of it */
    bool doubtful;
} Margin;

typedef struct {
    const SymbolSheet *sheet;
    const Legend *legend;
    Cell blank;
    Margin sides[SIDES];
    bool spacer[MAX_BOARD_SIDE]; /* for each row of the core: it only sets other rows apart */
    int core_height;             /* without those */
    bool opened_fully;           /* no cells of the core clash */
    bool blanks_within;
} Crop;

static Symbol symbol_at(const Crop *crop, int x, int y)
{
    const SymbolSheet *sheet = crop->sheet;
    return sheet->symbols.cells[(sheet->core.y + y) * sheet->symbols.width + sheet->core.x + x];
}

static Cell cell_at(const Crop *crop, int x, int y)
{
    return crop->legend->meaning[symbol_at(crop, x, y)];
}

static bool clashes_with_blank(const Crop *crop, Rect part)
{
    for (int y = part.y; y < part.y + part.height; y++)
        for (int x = part.x; x < part.x + part.width; x++)
            if (cells_clash(crop->blank, cell_at(crop, x, y)))
                return true;
    return false;
}

static bool rows_clash(const Crop *crop, int above, int below)
{
    int width = crop->sheet->core.width;
    for (int x = 0; x < width; x++)
        for (int near = max_int(x - 1, 0); near <= min_int(x + 1, width - 1); near++)
            if (cells_clash(cell_at(crop, x, above), cell_at(crop, near, below)))
                return true;
    return false;
}

static void survey_core(Crop *crop)
{
    Rect core = crop->sheet->core;
    bool empty[MAX_BOARD_SIDE] = {0};
    for (int y = 0; y < core.height; y++) {
        int blanks = 0;
        for (int x = 0; x < core.width; x++)
            blanks += symbol_at(crop, x, y) == ' ';
        empty[y] = blanks == core.width;
        crop->blanks_within |= blanks > 0 && !empty[y];
    }
    crop->opened_fully = true;
    for (int y = 0; y < core.height && crop->opened_fully; y++)
        crop->opened_fully = empty[y] || !(rows_clash(crop, y, y) ||
                                           (y > 0 && !empty[y - 1] && rows_clash(crop, y - 1, y)));
    const Draft *draft = crop->sheet->draft;
    bool may_drop = crop->opened_fully && draft->edges == EDGES_FIELDS && !draft->only_rows;
    crop->core_height = core.height;
    for (int y = 1, top = 1; may_drop && y < core.height; y++) {
        bool clash =
            !empty[y] && top < y && (rows_clash(crop, top - 1, top) || rows_clash(crop, y - 1, y));
        for (; clash && top < y; top++, crop->core_height--)
            crop->spacer[top] = true;
        top = empty[y] ? top : y + 1;
    }
}

static void survey_sides(Crop *crop)
{
    const SymbolSheet *sheet = crop->sheet;
    const Draft *draft = sheet->draft;
    Rect core = sheet->core;
    const int written[SIDES] = {core.x, sheet->symbols.width - core.x - core.width, core.y,
                                sheet->symbols.height - core.y - core.height};
    const Rect edges[SIDES] = {{0, 0, 1, core.height},
                               {core.width - 1, 0, 1, core.height},
                               {0, 0, core.width, 1},
                               {0, core.height - 1, core.width, 1}};
    for (int side = 0; side < SIDES; side++) {
        Margin *margin = &crop->sides[side];
        bool stated = side < TOP ? draft->size.width : draft->size.height;
        bool firm = (side >= TOP && draft->only_rows) ||
                    (draft->edges == EDGES_EXACT && !(side == TOP && draft->under_title));
        /* Spaces that the text does not have, or that may be an indent, need less to refute. */
        bool flimsy = draft->edges == EDGES_LOOSE && crop->blank == 0 &&
                      (!stated || (side == BOTTOM && draft->lines.count < draft->size.height));
        margin->written = written[side];
        margin->clashes = !firm && clashes_with_blank(crop, edges[side]);
        margin->closed = margin->clashes && (crop->opened_fully || flimsy);
        margin->kept = margin->closed ? 0 : margin->written;
    }
}

/* `before` is the left or the top margin, and the one after it is its opposite. */
static bool fit_to_size(const Crop *crop, Margin *before, int needed)
{
    Margin *after = before + 1;
    if (crop->sheet->draft->edges != EDGES_LOOSE && before->written + after->written == needed) {
        before->kept = before->written;
        after->kept = after->written;
        return true;
    }
    needed = max_int(needed, 0);
    before->kept = min_int(before->kept, needed);
    after->kept = min_int(after->kept, needed - before->kept);
    return before->kept + after->kept == needed;
}

static void fit_to_stated_size(Crop *crop, Error *doubt)
{
    const SymbolSheet *sheet = crop->sheet;
    BoardSize size = sheet->draft->size;
    Margin *sides = crop->sides;
    int last = sheet->core.y + sheet->core.height - 1, below = sides[BOTTOM].kept;
    if (size.width && !fit_to_size(crop, &sides[LEFT], size.width - sheet->core.width))
        error_set(doubt, ERROR_INVALID, "line %d: ragged row: the rows are not %d cells wide",
                  sheet_line(sheet, sheet->core.y), size.width);
    if (!size.height)
        return;
    if (!fit_to_size(crop, &sides[TOP], size.height - crop->core_height))
        error_set(doubt, ERROR_INVALID, TOO_FEW_ROWS, sheet_line(sheet, last),
                  sides[TOP].kept + crop->core_height + sides[BOTTOM].kept, size.height);
    if (crop->core_height > size.height)
        error_set(doubt, ERROR_INVALID, TOO_MANY_ROWS, sheet_line(sheet, last), size.height);
    if (sheet->draft->edges == EDGES_FIELDS && sides[TOP].kept > 0 && sides[BOTTOM].kept < below)
        error_set(doubt, ERROR_INVALID,
                  "line %d: two readings fit: the empty rows above and below are more than the "
                  "board has; remove the spare ones",
                  sheet_line(sheet, 0));
}

static bool is_doubtful(const Crop *crop, int side)
{
    const SymbolSheet *sheet = crop->sheet;
    const Draft *draft = sheet->draft;
    const Margin *margin = &crop->sides[side];
    if (margin->closed || (side < TOP ? draft->size.width : draft->size.height) ||
        (side >= TOP && draft->only_rows))
        return false;
    /* Covered cells that were trimmed away cannot be seen, and to miss them is unsound. */
    if (sheet->trimmed && cell_is_covered(crop->blank) &&
        (side == RIGHT || (draft->edges == EDGES_LOOSE && (side != LEFT || margin->kept))))
        return true;
    if (margin->kept == 0 || (side == TOP && draft->under_title))
        return margin->kept > 0;
    if (draft->edges != EDGES_FIELDS)
        return false;
    /* Where one margin is known to be spare, any may be; but rows below say nothing of columns. */
    bool padded = false, blanks_elsewhere = crop->blanks_within || draft->legend.settled[' '];
    for (int other = 0; other < SIDES; other++) {
        const Margin *rest = &crop->sides[other];
        padded |= (other != BOTTOM || side == TOP) && rest->closed &&
                  rest->written > (other == TOP && draft->under_title);
        blanks_elsewhere |= other != side && rest->kept > 0;
    }
    bool zeros_unproved = margin->clashes || !blanks_elsewhere;
    return padded || (side == RIGHT && sheet->trimmed) || (crop->blank == 0 && zeros_unproved);
}

static bool is_standard(const Crop *crop, const int kept[SIDES])
{
    return standard_mines(kept[LEFT] + crop->sheet->core.width + kept[RIGHT],
                          kept[TOP] + crop->core_height + kept[BOTTOM]) != MINES_UNKNOWN;
}

/* How many of these a margin may be: whole, less one, and nothing. A title has one empty row below
 * it at most; and no other covered cell is dropped on a guess. */
static int count_ways(const Crop *crop, int side)
{
    if (!crop->sides[side].doubtful)
        return 1;
    if (side == TOP && crop->sheet->draft->under_title)
        return 2;
    return cell_is_covered(crop->blank) ? 1 : 3;
}

/* True if one way alone gives a standard size. */
static bool fit_to_standard_size(Crop *crop)
{
    enum { WAYS = 3, ALL_WAYS = WAYS * WAYS * WAYS * WAYS };
    int found[SIDES] = {-1};
    for (int ways = 0; ways < ALL_WAYS; ways++) {
        int kept[SIDES];
        for (int side = 0, rest = ways; side < SIDES; side++, rest /= WAYS) {
            const Margin *margin = &crop->sides[side];
            const int choices[WAYS] = {margin->kept, max_int(margin->kept - 1, 0), 0};
            kept[side] = choices[rest % WAYS % count_ways(crop, side)];
        }
        if (!is_standard(crop, kept))
            continue;
        if (found[0] >= 0 && memcmp(found, kept, sizeof kept) != 0)
            return false;
        memcpy(found, kept, sizeof kept);
    }
    for (int side = 0; side < SIDES && found[0] >= 0; side++)
        crop->sides[side].kept = found[side];
    return found[0] >= 0;
}

static void refuse_side(const Crop *crop, int side, Error *doubt)
{
    error_set(doubt, ERROR_INVALID,
              "line %d: two readings fit: blank cells at the %s may or may not belong to the "
              "board; a first line WxH settles it",
              crop->sheet->first_line, side_names[side]);
}

static void settle_doubts(Crop *crop, Error *doubt)
{
    const Draft *draft = crop->sheet->draft;
    Margin *sides = crop->sides;
    int doubtful = -1, kept[SIDES];
    for (int side = 0; side < SIDES; side++) {
        sides[side].doubtful = is_doubtful(crop, side);
        doubtful = sides[side].doubtful ? side : doubtful;
        kept[side] = sides[side].kept;
    }
    if (doubtful >= 0 && !fit_to_standard_size(crop))
        refuse_side(crop, doubtful, doubt);
    if (doubtful >= 0 || draft->size.width || is_standard(crop, kept))
        return;
    /* The board might be of a standard size, with an indent or with something after each row. */
    bool spaces = draft->edges == EDGES_LOOSE;
    for (int side = LEFT; side <= RIGHT && draft->edges != EDGES_EXACT; side++) {
        kept[side] = spaces || (side == RIGHT && kept[side] == 1) ? 0 : kept[side];
        if (is_standard(crop, kept))
            refuse_side(crop, side, doubt);
        kept[side] = sides[side].kept;
    }
}

static bool cut_out(const Crop *crop, Position *board)
{
    const Margin *sides = crop->sides;
    Rect core = crop->sheet->core;
    int width = sides[LEFT].kept + core.width + sides[RIGHT].kept;
    int height = sides[TOP].kept + crop->core_height + sides[BOTTOM].kept;
    Cell *out = malloc(width * height);
    *board = (Position){width, height, crop->sheet->symbols.mines, out, crop->sheet->symbols.cut};
    for (int y = -sides[TOP].kept; out && y < core.height + sides[BOTTOM].kept; y++) {
        if (y >= 0 && y < core.height && crop->spacer[y])
            continue;
        for (int x = -sides[LEFT].kept; x < core.width + sides[RIGHT].kept; x++)
            *out++ = cell_at(crop, x, y);
    }
    return out != NULL;
}

bool margins_crop(const SymbolSheet *sheet, const Legend *legend, Position *board, Error *doubt)
{
    Crop crop = {sheet, legend, legend->meaning[' '], .core_height = sheet->core.height};
    doubt->kind = ERROR_NONE;
    if (sheet->blanks) {
        survey_core(&crop);
        survey_sides(&crop);
        fit_to_stated_size(&crop, doubt);
        settle_doubts(&crop, doubt);
    }
    return cut_out(&crop, board);
}
