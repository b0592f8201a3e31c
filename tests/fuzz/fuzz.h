/* What libFuzzer asks of a target. */
#ifndef XSAPPER_TESTS_FUZZ_H
#define XSAPPER_TESTS_FUZZ_H

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
