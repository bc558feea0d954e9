/* The ways in which a state ends: completion, failure and a stop. */

#include "step/game-change-private.h"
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
 * This is a request of the present activation. It waits while the state is suspended, and is dropped
 * if the state is complete.
 *
 * Since: 1.1
 */
void
game_state_fail (GameState *self, const GError *error)
{
  g_return_if_fail (GAME_IS_STATE (self));
  g_return_if_fail (error != NULL && error->domain != 0 && error->message != NULL);

  game_gate_request ((GameRequest){ &game_fail_verb, node_of (self), .error = error });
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
 * A state that holds none gives that of its nearest active ancestor.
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
    if (game_node_get_own_error (holder) &&
        (holder == node || game_node_is (holder, GAME_NODE_ACTIVE)))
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
    }

  return extras->cancellable;
}

static void
perform_stop (GameTree *tree, const GameRequest *request)
{
  game_root_stop (tree);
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
  static const GameVerb stop = { "stop", perform_stop, GAME_FOR_TREE };

  g_return_if_fail (GAME_IS_STATE (self));

  if (game_gate_admits (node_of (self), stop.name, GAME_NEEDS_ROOT | GAME_NEEDS_STARTED))
    game_queue_request ((GameRequest){ &stop, node_of (self) });
}
