/* Starting a tree, afresh or from a save, is where GAMEFLOW_DEBUG and GAMEFLOW_RECORD take effect.
 * Neither core nor saving knows of inspection, so they meet here. */

#include "step/game-change-private.h"
#include "tree/game-diagnostics-private.h"
#include "tree/game-sandbox-private.h"
#include "trace/game-record-private.h"
#include "trace/game-trace-private.h"
#include "save/game-save-private.h"

static void
watch (GameState *root)
{
  GameSandbox *sandbox = game_sandbox_get ();

  if (sandbox)
    sandbox->starting (sandbox, node_of (root));
  if (sandbox && !sandbox->is_watched)
    return;

  game_debug_apply (root);
  game_record_start (root);
}

/**
 * game_state_start:
 * @self: a state that has no parent
 *
 * Enters the state as the root of its tree, and then the states inside it.
 *
 * The root stops on [method@State.stop], or when it completes. Until then it keeps itself alive only
 * while [something in it can still happen](rules.html#the-tree), so keep your reference. A second start
 * behaves as the first did. It is a mistake to start a tree that is started, or from inside one of its
 * own callbacks.
 *
 * A tree that nobody ticks keeps [real time](time.html#real-time), as a tickless [class@Engine] does.
 * Once its first timer has fired, its clocks follow `g_get_monotonic_time()`.
 *
 * - A timer is never early, whatever stalls or slow hooks came before it. It is late only by the main
 *   loop's delay.
 * - Overdue timers fire in the order in which they fell due. Ties go as in a tick: children before
 *   their parent, earlier siblings first, and within one state the older timer.
 * - An overdue periodic timer fires once, and keeps its beat.
 * - Timers wait while a callback runs a nested main loop. They go on in one that a deferred function
 *   runs.
 * - On Linux, clocks stop while the computer is suspended.
 *
 * The environment variable `GAMEFLOW_DEBUG` is read at each start: `trace` prints every step of the
 * tree to stderr, and `check` prints what [method@State.check] finds. `GAMEFLOW_RECORD` names a
 * file in which to record the tree for [the viewer](viewer.html):
 *
 * - That variable is read once, and a setuid program ignores it.
 * - Child processes are not recorded. A wrapper that starts no tree, like a shell script, is fine.
 * - A file that cannot be written, or that reaches [its limit](limits.html), costs one warning, and the
 *   program goes on.
 */
void
game_state_start (GameState *self)
{
  g_return_if_fail (GAME_IS_STATE (self));

  if (!game_root_check_startable (node_of (self), "start"))
    return;

  watch (self);
  game_root_start (node_of (self));
}

static gboolean
check_restorable (GameNode *node)
{
  if (!game_gate_admits (node, "restore", GAME_NEEDS_NO_CROWD | GAME_NEEDS_IDLE))
    return FALSE;
  if (game_node_is (game_node_get_root (node), GAME_NODE_ACTIVE))
    return TRUE;
  if (!node->parent)
    return game_root_check_startable (node, "restore");

  game_report (node, "restore",
               "the tree is stopped, and this is not its root. Start the tree first");
  return FALSE;
}

/**
 * game_state_restore:
 * @self: a stopped root, or any state of a started tree
 * @saved: what [method@State.save] gave
 * @func: (nullable) (scope call) (closure user_data): builds the children that are missing
 * @user_data: data for @func
 * @error: return location for a [error@FlowError], or for what a hook has raised
 *
 * Makes the state, and all inside it, go on from a save.
 *
 * The save is read and matched to the tree first, by the names and former paths of the states. If it is
 * damaged or too new, or if an active state or any data has nowhere to go, nothing changes.
 * `GAME_FLOW_ERROR_DAMAGED` and `GAME_FLOW_ERROR_TOO_NEW` are found before any state is matched. So to
 * learn whether a file is sound, restore it into a new plain state, and take success or
 * `GAME_FLOW_ERROR_MISMATCH` for a yes.
 *
 * Otherwise a stopped root starts, and any other state is made to run as by [method@State.go_to], after
 * exiting if it is active. What those exits request of it is dropped. A running engine emits nothing.
 * No action runs, and the states inside come back in these steps, each from parent to child:
 *
 * 1. Children are added and removed.
 * 2. Pairs stay paired. An active state gets `enter` if it has `exit` and no `restore_data`, emits
 *    [signal@State::entered] if [signal@State::exited] has a handler, and if it is suspended gets
 *    `suspend` if it has `resume`. These read the payload that it entered on, but no event. Their
 *    requests, timers, deferred functions and added children are dropped.
 * 3. Clocks, timers, agents and kept properties are put in place.
 * 4. [vfunc@State.restore_data] is called on each state that is active or saved data, and the state's
 *    properties notify.
 * 5. Children that the save does not know enter. Then come the requests that were waiting for states
 *    that now run, and those that `restore_data` made.
 *
 * If a hook raises an error in steps 2 to 4, the restore fails with that error. The tree is then restored
 * from a save that was taken just before, with the children that were removed; if that fails too, it
 * stops. If @self was not active, that save holds kept properties but calls no `save_data` inside it.
 *
 * See [Saving](saving.html).
 *
 * It is a mistake to call this inside a callback of the tree, where [method@State.defer] serves.
 *
 * Returns: %TRUE if the save was restored
 *
 * Since: 1.1
 */
gboolean
game_state_restore (GameState *self, GBytes *saved, GameRecreateFunc func, gpointer user_data,
                    GError **error)
{
  g_auto (GameGate) gate = { NULL };
  g_autoptr (GameSave) save = NULL;
  g_autoptr (GBytes) body = NULL;
  GameState *root;

  g_return_val_if_fail (GAME_IS_STATE (self), FALSE);
  g_return_val_if_fail (saved != NULL, FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  if (!check_restorable (node_of (self)))
    return FALSE;

  game_gate_open (&gate, node_of (self), "restore", GAME_RUNS_CALLBACKS);
  root = game_state_get_root (self);
  body = game_unseal (saved, error);
  save = body ? game_save_read (body, error) : NULL;
  if (!save || !game_save_match (save, node_of (self), func, user_data, error))
    return FALSE;

  if (!game_state_get_active (root))
    watch (root);

  return game_save_restore (save, error);
}
