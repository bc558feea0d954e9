/* The ways in which a state ends: completion, failure, cancellation and a stop. */

#include "step/game-failure-private.h"
#include "tree/game-diagnostics-private.h"

/**
 * game_state_complete:
 * @self: an active state
 *
 * Says that the state has finished its work, so that its parent moves on.
 *
 * [property@State:is-complete] is set and [signal@State::completed] is emitted. Then the first of
 * these that applies happens:
 *
 * 1. an `on_complete` transition is taken;
 * 2. a state that was pushed is popped;
 * 3. the machine goes to the child that [vfunc@Machine.next_state] returns;
 * 4. a sequence goes to its next child;
 * 5. the machine completes in turn, and the child stays active.
 *
 * A group completes once all its children have, and a root that completes stops. Ticks skip a state
 * that is complete.
 *
 * This is a request of the present activation, so a second call does no harm. It waits while the
 * state is suspended.
 */
void
game_state_complete (GameState *self)
{
  g_return_if_fail (GAME_IS_STATE (self));

  game_gate_request ((GameRequest){ &game_complete_verb, node_of (self) });
}

/**
 * game_state_fail:
 * @self: an active state
 * @error: what went wrong, which is copied
 *
 * Says that the state cannot finish its work.
 *
 * The error is offered to the state's [method@Machine.on_error] transitions, and then to those of each
 * ancestor, until one is taken. If none is, the tree stops, with a warning unless its root is
 * supervised. Failure is not completion: a sequence does not go on.
 *
 * From one of the state's own callbacks this is a *raise*, which goes ahead of all requests and is
 * never dropped. The source of a transition owns its guard, its condition and its action. After a
 * raise no fallback is taken, the target of the change does not enter, and nothing enters inside
 * the state.
 *
 * Anywhere else it is a request of the present activation. It waits while the state is suspended,
 * and is dropped if the state is complete.
 *
 * Since: 1.1
 */
void
game_state_fail (GameState *self, const GError *error)
{
  GameNode *node;
  GameNode *crowd;

  g_return_if_fail (GAME_IS_STATE (self));
  g_return_if_fail (error != NULL && error->domain != 0 && error->message != NULL);

  /* No agent can fail by itself, so the crowd does. */
  crowd = game_node_get_crowd (node_of (self));
  node = crowd ? crowd : node_of (self);

  if (game_node_is_busy (node) && (crowd || game_node_get_tree (node)->caller == node))
    game_raise (game_node_get_tree (node), node, error);
  else
    game_gate_request ((GameRequest){ &game_fail_verb, node, .error = error });
}

/**
 * game_state_fail_literal:
 * @self: an active state
 * @domain: the domain of the error
 * @code: its code
 * @message: its message
 *
 * Fails the state as [method@State.fail] does, with an error that is made from its parts.
 *
 * Since: 1.1
 */
void
game_state_fail_literal (GameState *self, GQuark domain, int code, const char *message)
{
  g_autoptr (GError) error = NULL;

  g_return_if_fail (domain != 0);
  g_return_if_fail (message != NULL);

  error = g_error_new_literal (domain, code, message);
  game_state_fail (self, error);
}

/**
 * game_state_get_error:
 * @self: a state
 *
 * Gets the error that is being handled, or else the one that the state holds.
 *
 * An error is being handled in the guards, actions, exits and entries that it causes. Afterwards the
 * state that failed holds it, and so does each ancestor that exited because of it, until they next
 * enter. The target of the `on_error` transition holds it for that activation.
 *
 * A cancelled state holds `G_IO_ERROR_CANCELLED`. A state that holds no error gives that of its
 * nearest active ancestor, and the action of a transition reads what its guard did.
 *
 * Returns: (transfer none) (nullable): the error, which is good until the tree next changes, or %NULL
 *
 * Since: 1.1
 */
const GError *
game_state_get_error (GameState *self)
{
  GameNode *node;
  GameTree *tree;

  g_return_val_if_fail (GAME_IS_STATE (self), NULL);

  node = node_of (self);
  tree = game_node_peek_tree (node);
  if (tree && tree->error)
    return tree->error;

  for (GameNode *holder = node; holder; holder = holder->parent)
    if (holder->extras && holder->extras->error &&
        (game_node_is (holder,
                       holder == node ? GAME_NODE_ACTIVE | GAME_NODE_FAILED : GAME_NODE_ACTIVE) ||
         (tree && game_node_holds (holder, tree->acting))))
      return holder->extras->error;

  return NULL;
}

/**
 * game_state_get_cancellable:
 * @self: a state
 *
 * Gets a cancellable that is cancelled just before this activation's `exit`.
 *
 * Pass it to the async calls that the state makes. An inactive state gives a cancellable that is
 * already cancelled.
 *
 * A cancelled call may still return its result, or an error of its own, after the state has been
 * entered again or freed. So its callback must hold this cancellable and ask that, not the error,
 * before it touches the state. An [class@AsyncState] does all this for you.
 *
 * Returns: (transfer none): the cancellable, which the state holds until it next enters
 */
GCancellable *
game_state_get_cancellable (GameState *self)
{
  GameNode *node;
  GameExtras *extras;

  g_return_val_if_fail (GAME_IS_STATE (self), NULL);

  node = node_of (self);
  extras = game_node_ensure_extras (node);

  if (!extras->cancellable)
    {
      extras->cancellable = g_cancellable_new ();
      if (!game_node_is (node, GAME_NODE_ACTIVE) || game_node_is (node, GAME_NODE_EXITING))
        g_cancellable_cancel (extras->cancellable);
      else
        game_node_get_tree (node)->expects_replies = TRUE;
      game_node_update_keeps_root (node);
    }

  return extras->cancellable;
}

/**
 * game_state_stop:
 * @self: a root
 *
 * Exits every state in the tree, and clears all history.
 *
 * This is a request. Stopping a stopped tree is harmless, and the tree can be started again.
 */
void
game_state_stop (GameState *self)
{
  g_return_if_fail (GAME_IS_STATE (self));

  if (game_gate_admits (node_of (self), "stop", GAME_NEEDS_ROOT | GAME_NEEDS_STARTED))
    game_queue_request ((GameRequest){ &game_stop_verb, node_of (self) });
}

/**
 * game_state_get_error_message:
 * @self: a state
 *
 * Gets the message of the error that the state itself holds.
 *
 * Returns: (nullable): the message, or %NULL
 *
 * Since: 1.2
 */
const char *
game_state_get_error_message (GameState *self)
{
  const GError *error;

  g_return_val_if_fail (GAME_IS_STATE (self), NULL);

  error = game_node_get_own_error (node_of (self));
  return error ? error->message : NULL;
}

/**
 * game_state_cancel:
 * @self: an active state
 *
 * Ends the state early, with its clean-up.
 *
 * From this call on, no work starts inside the state but clean-up. The event `cancel` is offered to
 * the running states in it. The cancellation waits for those that take that event with no target, and
 * for clean-up steps, and stops all the others. If it has stopped anything, the state then fails with
 * `G_IO_ERROR_CANCELLED`, which only a transition to a state outside it can take.
 *
 * This is a request of the present activation, and waits while the state is suspended. A second call
 * does nothing. See [Async work and errors](async.html).
 *
 * Since: 1.2
 */
void
game_state_cancel (GameState *self)
{
  g_return_if_fail (GAME_IS_STATE (self));

  if (game_gate_admits (node_of (self), "cancel", GAME_NEEDS_STARTED | GAME_NEEDS_NO_CROWD))
    game_cancel (node_of (self));
}

/**
 * game_state_get_clean_up:
 * @self: a state
 *
 * Gets whether the state is a clean-up step, and when it runs.
 *
 * Returns: the kind of step
 *
 * Since: 1.2
 */
GameCleanUp
game_state_get_clean_up (GameState *self)
{
  g_return_val_if_fail (GAME_IS_STATE (self), GAME_CLEAN_UP_NONE);

  return node_of (self)->clean_up;
}

/**
 * game_state_set_clean_up:
 * @self: a step of a sequence
 * @clean_up: the kind of step
 *
 * Sets whether the state is a clean-up step, and when it runs.
 *
 * Since: 1.2
 */
void
game_state_set_clean_up (GameState *self, GameCleanUp clean_up)
{
  g_auto (GameGate) gate = { NULL };

  g_return_if_fail (GAME_IS_STATE (self));
  g_return_if_fail ((guint) clean_up <= GAME_CLEAN_UP_ON_FAILURE);

  if (node_of (self)->clean_up == clean_up ||
      !game_gate_open (&gate, node_of (self), "set_clean_up", GAME_NEEDS_NO_CROWD))
    return;

  node_of (self)->clean_up = clean_up;
  game_gate_mark (&gate, GAME_DIRTY_DESIGN, game_types.state_props[GAME_STATE_PROP_CLEAN_UP]);
}
