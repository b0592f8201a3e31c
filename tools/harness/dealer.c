/* Preloaded into a real game, this answers the game's requests for random numbers with those in
 * the file $DEALER_NUMBERS, so that a test chooses where the mines lie. A new file starts a new
 * deal. The game's libraries still get true random numbers. */
#include <dlfcn.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <sys/stat.h>

#define CALLED_BY_GAME() is_in_program(__builtin_return_address(0))

static bool is_in_program(const void *address)
{
    Dl_info caller, program;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): getauxval gives addresses as integers */
    return dladdr(address, &caller) && dladdr((void *)getauxval(AT_ENTRY), &program) &&
           caller.dli_fbase == program.dli_fbase;
}

static uint32_t next_number(void)
{
    static FILE *file;
    static ino_t inode;
    const char *path = getenv("DEALER_NUMBERS");
    struct stat status;
    if (!path || stat(path, &status) != 0)
        abort();
    if (!file || status.st_ino != inode) {
        if (file)
            fclose(file);
        file = fopen(path, "re");
        inode = status.st_ino;
    }
    unsigned number;
    for (int attempt = 0; file && attempt < 2; attempt++) {
        if (fscanf(file, "%u", &number) == 1)
            return number;
        rewind(file);
    }
    abort();
}

long random(void)
{
    return CALLED_BY_GAME() ? (long)next_number() : lrand48();
}

int rand(void)
{
    return CALLED_BY_GAME() ? (int)next_number() : (int)random();
}

int32_t g_random_int_range(int32_t begin, int32_t end)
{
    return CALLED_BY_GAME() ? (int32_t)next_number() : begin + (int32_t)(random() % (end - begin));
}

void qt_fill(void *, uint32_t *, uint32_t *) __asm__("_ZN16QRandomGenerator10_fillRangeEPvS0_");
void qt_fill(void *generator, uint32_t *begin, uint32_t *end)
{
    (void)generator;
    while (begin < end)
        *begin++ = CALLED_BY_GAME() ? next_number() : (uint32_t)mrand48();
}

/* Qt 6 returns a single number, and fills no buffer with it. */
uint64_t qt6_fill(void *, uint32_t *, ptrdiff_t) __asm__("_ZN16QRandomGenerator10_fillRangeEPvx");
uint64_t qt6_fill(void *generator, uint32_t *buffer, ptrdiff_t count)
{
    (void)generator;
    bool dealt = CALLED_BY_GAME();
    for (ptrdiff_t i = 0; buffer && i < count; i++)
        buffer[i] = dealt ? next_number() : (uint32_t)mrand48();
    return dealt && !buffer ? next_number() : (uint64_t)mrand48() << 32 ^ (uint32_t)mrand48();
}
