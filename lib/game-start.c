/* Starting a tree is where GAMEFLOW_DEBUG takes effect. Core knows nothing of inspection, so the two
 * meet here. */

#include "core/game-change-private.h"
#include "inspect/trace/game-trace-private.h"

/**
 * game_state_start:
 * @self: a state that has no parent
 *
 * Enters the state as the root of its tree, and then the states inside it.
 *
 * The root keeps itself alive until it stops, which it does on [method@State.stop] or when it
 * completes. A second start behaves as the first did. It is a mistake to start a tree that is
 * started, or from inside one of its own callbacks.
 *
 * The environment variable `GAMEFLOW_DEBUG` is read at each start: `trace` prints every step of the
 * tree to stderr, and `check` prints what [method@State.check] finds.
 */
void
game_state_start (GameState *self)
{
  g_return_if_fail (GAME_IS_STATE (self));

  if (!game_root_check_startable (node_of (self), "start"))
    return;

  game_debug_apply (self);
  game_root_start (node_of (self));
}
