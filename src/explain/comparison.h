/* Private to explain/: the sentences for two numbers compared, and for a line along a wall. They
 * need no letters, and so give no cell away. */
#ifndef XSAPPER_EXPLAIN_COMPARISON_H
#define XSAPPER_EXPLAIN_COMPARISON_H

#include "explain/wording.h"

void tell_pair(const Telling *telling);
void tell_wall(const Telling *telling);

#endif
