/* Position text, whole and as a stream. Whatever is read must read the same once we write it. */
#include "fuzz.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "board/mine_text.h"
#include "board/rules.h"
#include "notation/notation.h"

static LineSource source_of(const void *data, size_t size)
{
    LineSource source = {.file = fmemopen((void *)data, size, "rb")};
    assert(source.file);
    return source;
}

static void check_round_trip(Position *position)
{
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    mine_text_write(position, out);
    fclose(out);

    LineSource source = source_of(text, size);
    Written again;
    bool read =
        notation_read(&source, &(NotationSettings){legend_usual(), MINES_UNKNOWN}, &again, NULL);
    assert(read && position_equal(position, &again.position));
    fclose(source.file);
    free(text);
    position_free(&again.position);
    position_free(position);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0)
        return 0;
    /* The first line doubles as the text of --notation and of --board. */
    NotationSettings settings = {legend_usual(), MINES_UNKNOWN};
    char *flag = strndup((const char *)data, size);
    flag[strcspn(flag, "\n")] = '\0';
    legend_override(&settings.legend, flag, NULL);
    board_size_parse(flag, &(BoardSize){0}, NULL);
    free(flag);

    Written written;
    Error error = {0};
    LineSource source = source_of(data, size);
    if (notation_read(&source, &settings, &written, &error))
        check_round_trip(&written.position);
    else
        assert(error.kind == ERROR_INVALID && error.message[0]);
    fclose(source.file);

    source = source_of(data, size);
    while (notation_read_next(&source, &settings, &written, &error) == LINE_READ)
        check_round_trip(&written.position);
    fclose(source.file);
    return 0;
}
