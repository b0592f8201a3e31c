/* Writes the files of a learned profile. */
#include "learn/profile_writer.h"

#include <cairo.h>
#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/util.h"
#include "clone/folders.h"

#define THEME_NAME "learned"

enum {
    MOST_SAMPLES = 12, /* of one tile */
    LONGEST_PATTERN = 120,
    PERCENT = 100,
    CAPTION_WIDTH = 110,
    SHEET_GAP = 8,
};

/* For each tile, the looks that were seen most often. */
typedef struct {
    const Cluster *of[TILE_UNREADABLE][MOST_SAMPLES];
    int counts[TILE_UNREADABLE];
} Samples;

static Samples choose_samples(const Clusters *clusters)
{
    Samples samples = {0};
    for (int index = 0; index < clusters->count; index++) {
        const Cluster *look = &clusters->looks[index];
        Tile tile = clusters_tile(clusters, index);
        if (tile == TILE_UNREADABLE)
            continue;
        const Cluster **row = samples.of[tile];
        int place = samples.counts[tile];
        samples.counts[tile] = min_int(place + 1, MOST_SAMPLES);
        for (; place > 0 && row[place - 1]->sightings < look->sightings; place--)
            if (place < MOST_SAMPLES)
                row[place] = row[place - 1];
        if (place < MOST_SAMPLES)
            row[place] = look;
    }
    return samples;
}

static const char *join(char path[PATH_MAX], const char *folder, const char *name)
{
    return snprintf(path, PATH_MAX, "%s/%s", folder, name) < PATH_MAX ? path : "";
}

static FILE *create(const char *folder, const char *name, Error *error)
{
    char path[PATH_MAX];
    FILE *file = fopen(join(path, folder, name), "wx");
    if (!file)
        error_set(error, ERROR_FAILED, "cannot write %s: %s", path, strerror(errno));
    return file;
}

static bool finish(FILE *file, const char *folder, Error *error)
{
    bool written = !ferror(file);
    return (fclose(file) == 0 && written) ||
           FAIL(error, "cannot write in %s: %s", folder, strerror(errno));
}

/* Only letters and inner spaces are kept. Numbers change with the level or the time, and the
 * rest could mean something to the pattern or to the file's syntax. */
static void write_pattern(FILE *file, const char *key, const char *text)
{
    int length = (int)strlen(text), written = 0;
    fprintf(file, "%s = ", key);
    for (int i = 0; i < length && i <= LONGEST_PATTERN; i++) {
        unsigned char byte = text[i];
        bool inner = i > 0 && i < length - 1 && strchr(" -._", byte);
        int symbol =
            byte < CHAR_MAX && (isalpha(byte) || inner) && i < LONGEST_PATTERN ? byte : '*';
        if (symbol != '*' || written != '*')
            fputc(written = symbol, file);
    }
    fputc('\n', file);
}

static bool has_letters(const char *text)
{
    return strpbrk(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
}

/* A browser's class says nothing of the game in it, so there the title must match too. A window
 * that has neither is found only by --window and --pick. */
static void write_window(FILE *file, const Identity *identity)
{
    bool by_class = has_letters(identity->window_class);
    bool by_title =
        has_letters(identity->window_title) && !strcasestr(identity->window_class, "mine");
    fputs("\n[window]\n", file);
    if (by_class)
        write_pattern(file, "class", identity->window_class);
    if (by_title)
        write_pattern(file, "title", identity->window_title);
    if (!by_class && !by_title)
        fputs("class = unnamed-window\n", file);
}

static void write_offset(FILE *file, Offset offset)
{
    if (offset.percent || offset.pixels < 0)
        fprintf(file, "%d%%%+d", offset.percent, offset.pixels);
    else
        fprintf(file, "%d", offset.pixels);
}

static bool write_clone(const Lesson *lesson, const Identity *identity, const char *folder,
                        Error *error)
{
    const Action *new_game = &lesson->new_game;
    FILE *file = create(folder, PROFILE_FILE, error);
    if (!file)
        return false;
    fprintf(file, "[clone]\nformat = %d\ndescription = Learned by xsapper\n", PROFILE_FORMAT);
    write_window(file, identity);
    fprintf(file, "\n[rules]\nfirst_click = %s\nwin_needs_flags = %s\n",
            lesson->knows_first_click ? first_click_name(lesson->first_click) : "unknown",
            !lesson->knows_win        ? "unknown"
            : lesson->win_needs_flags ? "yes"
                                      : "no");
    if (lesson->board.mines != MINES_UNKNOWN)
        fprintf(file, "other_board = %dx%dx%d\n", lesson->board.width, lesson->board.height,
                lesson->board.mines);
    fputs("\n[play]\ncareful = yes\nnew_game = ", file);
    if (new_game->kind == ACTION_KEY) {
        fprintf(file, "key %s", new_game->key);
    } else {
        fputs(new_game->kind == ACTION_CLICK ? "click " : "click-by-board ", file);
        write_offset(file, new_game->x);
        fputc(',', file);
        write_offset(file, new_game->y);
    }
    fputc('\n', file);
    if (lesson->drawn_dialogs)
        fputs("dismiss = key " DISMISS_KEY "\nends_with_dialogs = yes\n", file);
    return finish(file, folder, error);
}

static bool write_samples(const Samples *samples, Tile tile, FILE *list, const char *folder,
                          Error *error)
{
    for (int i = 0; i < samples->counts[tile]; i++) {
        char name[NAME_MAX], path[PATH_MAX];
        snprintf(name, sizeof name, "%s-%c.png", tile_name(tile), 'a' + i);
        fprintf(list, "%s = %s\n", name, tile_name(tile));
        if (!image_save_png(&samples->of[tile][i]->picture, join(path, folder, name), error))
            return false;
    }
    return true;
}

/* Leaves out what neighbours draw on, too. */
static void write_focus(FILE *file, const Clusters *clusters, const Image *cell, int inset)
{
    const Insets *in = &clusters->insets;

    fprintf(file, "focus = %d %d %d %d\n",
            max_int(inset, ceil((double)PERCENT * in->left / cell->width)),
            max_int(inset, ceil((double)PERCENT * in->top / cell->height)),
            PERCENT - max_int(inset, ceil((double)PERCENT * in->right / cell->width)),
            PERCENT - max_int(inset, ceil((double)PERCENT * in->bottom / cell->height)));
}

static bool write_theme(const Clusters *clusters, const Samples *samples, ThemeStyle style,
                        const char *folder, Error *error)
{
    if (!samples->of[TILE_COVERED][0])
        return FAIL(error, "no covered tile was learned");
    const Image *cell = &samples->of[TILE_COVERED][0]->picture;
    FILE *file = folders_create(folder, error) ? create(folder, THEME_FILE, error) : NULL;
    if (!file)
        return false;
    fprintf(file, "[theme]\nformat = %d\nmatch = %s\n", THEME_FORMAT,
            style.match == MATCH_GLYPH ? "glyph" : "picture");
    write_focus(file, clusters, cell, style.inset);
    /* In a whole picture, faint digits differ by less than the usual tolerance. */
    if (style.match == MATCH_PICTURE)
        fputs("tolerance = 40\n", file);
    if (style.bare_zeros)
        fputs("bare_zeros = yes\neven_cells = yes\n", file);
    fprintf(file, "translucent = %s\npressed_looks_open = yes\n\n[tiles]\n",
            clusters->translucent ? "yes" : "no");
    bool ok = true;
    for (Tile tile = 0; ok && tile < TILE_UNREADABLE; tile++)
        ok = write_samples(samples, tile, file, folder, error);
    return finish(file, folder, ok ? error : NULL) && ok;
}

static void write_caption(Image *sheet, int y, const char *name, bool met)
{
    cairo_surface_t *surface =
        cairo_image_surface_create_for_data((unsigned char *)sheet->pixels, CAIRO_FORMAT_RGB24,
                                            sheet->width, sheet->height, sheet->stride * 4);
    cairo_t *cairo = cairo_create(surface);
    cairo_select_font_face(cairo, "sans-serif", CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_NORMAL);
    cairo_set_font_size(cairo, 14);
    cairo_move_to(cairo, SHEET_GAP, y + 5);
    cairo_show_text(cairo, name);
    cairo_move_to(cairo, CAPTION_WIDTH, y + 5);
    cairo_set_source_rgb(cairo, 0.45, 0.45, 0.45);
    cairo_show_text(cairo, met ? "" : "not met");
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
}

/* One row for each tile, with its name and its samples. */
static bool write_contact_sheet(const Samples *samples, const char *path, Error *error)
{
    int step = 0, columns = 0;
    for (Tile tile = 0; tile < TILE_UNREADABLE; tile++)
        for (int i = 0; i < MOST_SAMPLES && samples->of[tile][i]; i++) {
            const Image *picture = &samples->of[tile][i]->picture;
            step = max_int(step, max_int(picture->width, picture->height) + SHEET_GAP);
            columns = max_int(columns, i + 1);
        }
    Image sheet;
    if (!image_init(&sheet, CAPTION_WIDTH + max_int(columns * step, CAPTION_WIDTH),
                    SHEET_GAP + (TILE_UNREADABLE - 1) * step, error))
        return false;
    memset(sheet.pixels, 0xff, sizeof *sheet.pixels * sheet.stride * sheet.height);
    for (int tile = 0, y = SHEET_GAP; tile < TILE_UNREADABLE; tile++) {
        if (tile == TILE_OPEN_UNKNOWN)
            continue;
        write_caption(&sheet, y + (step - SHEET_GAP) / 2, tile_name(tile), samples->counts[tile]);
        for (int i = 0; i < MOST_SAMPLES && samples->of[tile][i]; i++)
            image_paste(&sheet, CAPTION_WIDTH + i * step, y, &samples->of[tile][i]->picture);
        y += step;
    }
    bool saved = image_save_png(&sheet, path, error);
    image_free(&sheet);
    return saved;
}

bool profile_write(const Lesson *lesson, const Identity *identity, ThemeStyle style,
                   const char *folder, Error *error)
{
    char path[PATH_MAX];
    Samples samples = choose_samples(&lesson->clusters);
    return write_clone(lesson, identity, folder, error) &&
           write_theme(&lesson->clusters, &samples, style, join(path, folder, THEME_NAME), error) &&
           write_contact_sheet(&samples, join(path, folder, CONTACT_SHEET_FILE), error);
}
