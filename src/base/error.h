/* How a failure travels back to the caller: a kind, and a sentence that names the cause. */
#ifndef XSAPPER_BASE_ERROR_H
#define XSAPPER_BASE_ERROR_H

#include <stdbool.h>

typedef enum {
    ERROR_NONE,
    ERROR_FAILED,  /* the work could not be finished */
    ERROR_INVALID, /* bad usage or invalid input */
    ERROR_STOPPED, /* the user asked us to stop */
} ErrorKind;

enum { ERROR_MESSAGE_SIZE = 1024 };

typedef struct {
    ErrorKind kind;
    char message[ERROR_MESSAGE_SIZE]; /* one line, with no full stop at its end */
} Error;

/* Both accept a NULL error, from a caller that does not want the reason. */
void error_set(Error *error, ErrorKind kind, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* Puts the place, such as a file name, and a colon before the message. */
void error_locate(Error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* For `return FAIL(...)`. Macros, so that the static analyser sees the false. */
#define FAIL(error, ...) (error_set(error, ERROR_FAILED, __VA_ARGS__), false)
#define INVALID(error, ...) (error_set(error, ERROR_INVALID, __VA_ARGS__), false)
#define OUT_OF_MEMORY(error) FAIL(error, "out of memory")

#endif
