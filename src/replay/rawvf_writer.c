/* Writes RAWVF, with a press and a release in the middle of the cell for each click. */
#include <stdio.h>
#include <stdlib.h>

#include "board/rules.h"
#include "replay/mouse.h"
#include "replay/replay_file.h"

static const char *level_of(const Recording *recording)
{
    if (recording->mines != standard_mines(recording->width, recording->height) ||
        recording->width < recording->height || recording->width == 9)
        return "Custom";
    return recording->width == 8 ? "Beginner" : recording->width == 16 ? "Intermediate" : "Expert";
}

static void write_options(const Recording *recording, FILE *file)
{
    fprintf(file, "RawVF_Version: Rev5\nProgram: %s\nPlayer: %s\nLevel: %s\n", recording->program,
            recording->player, level_of(recording));
    fprintf(file, "Width: %d\nHeight: %d\nMines: %d\nMarks: %s\nMode: Classic\n", recording->width,
            recording->height, recording->mines, recording->question_marks ? "On" : "Off");
    fprintf(file, "%sXsapper_Format: %d\n%s%s%s",
            recording->left_click_chords ? "SuperClick: On\n" : "", RECORDING_FORMAT,
            recording->layout_inferred ? "Xsapper_LayoutInferred: On\n" : "",
            recording->count_unknown ? "Xsapper_CountUnknown: On\n" : "",
            recording->partly_seen ? "Xsapper_PartlySeen: On\n" : "");
    if (recording->given_inputs)
        fprintf(file, "Xsapper_GivenClicks: %d\n", recording->given_inputs);
}

static void write_input(const Recording *recording, PlayerInput input, FILE *file)
{
    int x = input.cell == NO_CELL ? recording->width : input.cell % recording->width;
    int y = input.cell == NO_CELL ? recording->height : input.cell / recording->width;
    for (const char *phase = "cr"; *phase; phase++)
        fprintf(file, "%.3f %c%c %d %d (%d %d)\n", input.ms / 1e3, "lrm"[input.kind], *phase, x + 1,
                y + 1, x * USUAL_CELL_PIXELS + USUAL_CELL_PIXELS / 2,
                y * USUAL_CELL_PIXELS + USUAL_CELL_PIXELS / 2);
}

char *replay_to_rawvf(const Recording *recording)
{
    char *text = NULL;
    size_t size;
    FILE *file = open_memstream(&text, &size);
    if (!file)
        return NULL;
    write_options(recording, file);
    fputs("Board:\n", file);
    for (int cell = 0; cell < recording->width * recording->height; cell++)
        fprintf(file, "%c%s", recording->mined[cell] ? '*' : '0',
                (cell + 1) % recording->width ? "" : "\n");
    fputs("Events:\n", file);
    for (int i = 0; i < recording->input_count; i++)
        write_input(recording, recording->inputs[i], file);
    if (fclose(file) == 0)
        return text;
    free(text);
    return NULL;
}
