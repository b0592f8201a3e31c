/* An analysis as the JSON object that solve and overlay print. */
#ifndef XSAPPER_CLI_ANALYSIS_JSON_H
#define XSAPPER_CLI_ANALYSIS_JSON_H

#include <jansson.h>

#include "explain/proof.h"

/* With proofs, adds the reasons; they may be NULL. The caller owns the object. */
json_t *json_of_analysis(const Position *position, const Analysis *analysis, Proofs *proofs);

#endif
