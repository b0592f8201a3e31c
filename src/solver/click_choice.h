/* The efficient style's choice among safe clicks. Each open, and each chord with its flags, is an
 * option, and a network scores it. The network was fitted to whole games, for fewest clicks. */
#ifndef XSAPPER_SOLVER_CLICK_CHOICE_H
#define XSAPPER_SOLVER_CLICK_CHOICE_H

#include "solver/click_network.h"
#include "solver/move.h"

/* The memory in which a choice is made. */
typedef struct ClickChooser ClickChooser;

/* NULL when out of memory. Free it with free(). */
ClickChooser *click_chooser_new(void);

/* Sets the clicks of the best option, and returns a cell that they open. The probabilities must be
 * the latest, and there must be a safe cell. */
int click_choose(ClickChooser *chooser, const Engine *engine, const Probabilities *probabilities,
                 const Position *position, SafeCells safe, MoveClicks *clicks);

/* The same for a given option. */
int click_option_spell(const ClickMap *map, const ClickNode *option, MoveClicks *clicks);

#endif
