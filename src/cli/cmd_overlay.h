/* The overlay command, for `play --dry-run` to call. */
#ifndef XSAPPER_CLI_CMD_OVERLAY_H
#define XSAPPER_CLI_CMD_OVERLAY_H

#include "cli/target.h"

typedef struct {
    int effort; /* an Effort */
    int style;  /* a PlayStyle */
    const char *record, *key;
    bool hint, explain, json;
} OverlayFlags;

/* Returns the exit status. */
int overlay_run(const TargetFlags *target_flags, const OverlayFlags *flags);

#endif
