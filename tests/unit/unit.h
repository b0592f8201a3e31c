/* What every unit test file shares. CK_RUN_SUITE=NAME ./unit-tests runs one suite. */
#ifndef XSAPPER_TESTS_UNIT_H
#define XSAPPER_TESTS_UNIT_H

#include <check.h>

#include "board/position.h"

/* Declares a suite, so that no list of suites has to be kept:
 *     UNIT_SUITE(position) { tcase_add_test(tests, corner_has_three_neighbours); } */
#define UNIT_SUITE(name)                                                                           \
    static void add_tests(TCase *tests);                                                           \
    __attribute__((constructor)) static void register_suite(void)                                  \
    {                                                                                              \
        unit_register(#name, add_tests);                                                           \
    }                                                                                              \
    static void add_tests(TCase *tests)

/* ck_assert is slow even when it holds, so long loops use this. */
#define REQUIRE(condition, ...)                                                                    \
    do {                                                                                           \
        if (!(condition))                                                                          \
            ck_abort_msg(__VA_ARGS__);                                                             \
    } while (0)

/* A sanitizer slows networks and new solvers tenfold, so there a long loop takes one case in so
 * many. The ordinary build takes them all. */
#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define UNIT_THINNING 10
#endif
#endif
#ifndef UNIT_THINNING
#define UNIT_THINNING 1
#endif

void unit_register(const char *name, void (*add_tests)(TCase *));

/* A position from rows such as "HHH/H21/H10". The caller frees it. */
Position unit_position(int mines, const char *rows);
/* The path of a file in the source tree; lasts until the next call. */
const char *unit_source_path(const char *relative);

#endif
