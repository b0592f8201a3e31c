/* Puts the game into the template as JSON, from which the page's script draws everything. */
#include "review/page.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "replay/playback.h"
#include "review/review_json.h"

#define PLACEHOLDER "@GAME@"

static void add_change(json_t *changes, const Position *position, int cell)
{
    json_array_append_new(changes, json_integer(cell));
    json_array_append_new(changes, json_integer(position->cells[cell]));
}

/* For each move, and then for the end: the cells that have changed since the move before. */
static json_t *changes_of_recording(const Review *review, const Recording *recording)
{
    Playback playback;
    json_t *steps = playback_init(&playback, recording, NULL) ? json_array() : NULL;
    for (int step = 0, next = 0, told = 0; steps && step <= review->move_count; step++) {
        json_t *changes = json_array();
        int end = step < review->move_count ? review->moves[step].input : recording->input_count;
        for (; next < end && !playback_is_over(&playback); next++) {
            PlayerInput input = recording->inputs[next];
            if (playback_apply(&playback, input) && input.kind == INPUT_MARK)
                add_change(changes, &playback.position, input.cell);
        }
        for (; told < playback.opened_count; told++)
            add_change(changes, &playback.position, playback.opened[told]);
        json_array_append_new(steps, changes);
    }
    playback_free(&playback);
    return steps;
}

static json_t *changes_of_screenshot(const Review *review)
{
    json_t *changes = json_array();
    for (int cell = 0; cell < position_size(&review->position); cell++)
        add_change(changes, &review->position, cell);
    return json_pack("[o[]]", changes);
}

static json_t *json_of_percents(const Review *review)
{
    json_t *moves = json_array();
    for (int i = 0; i < review->move_count; i++) {
        const uint8_t *percents = review->moves[i].grade.percents;
        json_t *cells = percents ? json_array() : json_null();
        for (int cell = 0; percents && cell < position_size(&review->position); cell++)
            json_array_append_new(cells, json_integer(percents[cell]));
        json_array_append_new(moves, cells);
    }
    return moves;
}

static json_t *json_of_game(const Review *review, const Recording *recording)
{
    json_t *mined = json_array();
    if (recording && !recording->layout_inferred)
        for (int cell = 0; cell < position_size(&review->position); cell++)
            if (recording->mined[cell])
                json_array_append_new(mined, json_integer(cell));
    return json_pack(
        "{so so so so si}", "review", json_of_review(review, recording), "changes",
        recording ? changes_of_recording(review, recording) : changes_of_screenshot(review),
        "percents", json_of_percents(review), "mined", mined, "exploded", review->exploded);
}

char *page_of_review(const Review *review, const Recording *recording)
{
    json_t *game = json_of_game(review, recording);
    char *data = json_dumps(game, JSON_COMPACT | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(8));
    json_decref(game);
    char *page = NULL;
    size_t size;
    FILE *file = data ? open_memstream(&page, &size) : NULL;
    if (file) {
        const char *place = strstr(page_template, PLACEHOLDER);
        fwrite(page_template, 1, place - page_template, file);
        /* With no '<' in it, no name can end the element that holds it. */
        for (const char *at = data; *at; at++)
            *at == '<' ? fputs("\\u003c", file) : fputc(*at, file);
        fputs(place + strlen(PLACEHOLDER), file);
    }
    free(data);
    if (file && fclose(file) == 0)
        return page;
    free(page);
    return NULL;
}
