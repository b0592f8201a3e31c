/* An analysis and its reasons, printed for people. */
#ifndef XSAPPER_CLI_ANALYSIS_TEXT_H
#define XSAPPER_CLI_ANALYSIS_TEXT_H

#include "explain/proof.h"

/* The board with rulers, what is proved, and the best move. Coloured on a terminal. */
void print_analysis(const Position *position, const Analysis *analysis);
bool print_reason_for_move(const Position *position, const Analysis *analysis, Proofs *proofs,
                           Error *error);
/* The reason for the move, then the proofs of the other certain cells. */
bool print_reasons(const Position *position, const Analysis *analysis, Proofs *proofs,
                   Error *error);

#endif
