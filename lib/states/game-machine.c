#include "game-machine.h"

#include "tree/game-children-private.h"
#include "tree/game-diagnostics-private.h"
#include "step/game-change-private.h"

/**
 * GameMachine:
 *
 * A state that runs one of its children at a time.
 *
 * The machine changes children when a [class@Transition] is taken, when code calls
 * [method@State.go_to], and when a child completes. [method@State.push] suspends the current child
 * under another, so the active children form a stack, of which only the top runs.
 *
 * A machine is itself a state, so machines nest. One at the root needs no [class@Engine]: call
 * [method@State.start], then [method@State.send] events to it, or [method@State.tick] it from your
 * own loop.
 *
 * See [States and machines](states.html).
 */

/**
 * GameMachineClass::next_state:
 * @self: a machine
 * @completed: the child that has completed
 *
 * Chooses the child that follows a completed one.
 *
 * It is asked when no `on_complete` transition applies and the child was not pushed. Returning
 * @completed restarts it. With no opinion, a sequence goes on to its next child and any other
 * machine completes in turn.
 *
 * Returns: (transfer none) (nullable): a child of @self, or %NULL for no opinion
 */

typedef GameMachineNode GameMachinePrivate;

G_DEFINE_TYPE_WITH_PRIVATE (GameMachine, game_machine, GAME_TYPE_STATE)

static GameState *
have_no_opinion (GameMachine *self, GameState *completed)
{
  return NULL;
}

static void
game_machine_finalize (GObject *object)
{
  GameMachinePrivate *priv = game_machine_get_instance_private (GAME_MACHINE (object));

  g_clear_pointer (&priv->initial, g_free);
  g_clear_pointer (&priv->covered, g_ptr_array_unref);

  G_OBJECT_CLASS (game_machine_parent_class)->finalize (object);
}

static void
game_machine_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  GameMachine *self = GAME_MACHINE (object);

  switch (id)
    {
    case GAME_MACHINE_PROP_INITIAL:
      g_value_set_string (value, game_machine_get_initial (self));
      break;
    case GAME_MACHINE_PROP_HISTORY:
      g_value_set_enum (value, game_machine_get_history (self));
      break;
    case GAME_MACHINE_PROP_CURRENT:
      g_value_set_object (value, game_machine_get_current (self));
      break;
    case GAME_MACHINE_PROP_PREVIOUS:
      g_value_set_object (value, game_machine_get_previous (self));
      break;
    case GAME_MACHINE_PROP_DEPTH:
      g_value_set_uint (value, game_machine_get_depth (self));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
game_machine_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  GameMachine *self = GAME_MACHINE (object);

  switch (id)
    {
    case GAME_MACHINE_PROP_INITIAL:
      game_machine_set_initial (self, g_value_get_string (value));
      break;
    case GAME_MACHINE_PROP_HISTORY:
      game_machine_set_history (self, g_value_get_enum (value));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
game_machine_class_init (GameMachineClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GParamSpec **props = game_types.machine_props;

  game_types.machine_offset = GameMachine_private_offset;

  object_class->finalize = game_machine_finalize;
  object_class->get_property = game_machine_get_property;
  object_class->set_property = game_machine_set_property;

  klass->next_state = have_no_opinion;

  /**
   * GameMachine:initial:
   *
   * The name of the child that the machine begins with, or the path of a state inside one; %NULL for
   * the first child.
   *
   * It is read after the machine's [signal@State::entered]. Removing the child unsets it.
   */
  props[GAME_MACHINE_PROP_INITIAL] =
      g_param_spec_string ("initial", NULL, NULL, NULL, GAME_PARAM_WRITE);

  /**
   * GameMachine:history:
   *
   * Whether the machine, when it enters again, returns to the child that it was in.
   *
   * It remembers the bottom of its stack. Stopping the tree clears what it remembers.
   */
  props[GAME_MACHINE_PROP_HISTORY] = g_param_spec_enum ("history", NULL, NULL, GAME_TYPE_HISTORY,
                                                        GAME_HISTORY_NONE, GAME_PARAM_WRITE);

  /**
   * GameMachine:current:
   *
   * The child on top of the stack.
   *
   * A change notifies it once, when the new child has entered or resumed.
   */
  props[GAME_MACHINE_PROP_CURRENT] =
      g_param_spec_object ("current", NULL, NULL, GAME_TYPE_STATE, GAME_PARAM_READ);

  /**
   * GameMachine:previous:
   *
   * The last child to exit. It is never notified.
   */
  props[GAME_MACHINE_PROP_PREVIOUS] =
      g_param_spec_object ("previous", NULL, NULL, GAME_TYPE_STATE, GAME_PARAM_READ);

  /**
   * GameMachine:depth:
   *
   * The number of children on the stack: 1 with nothing pushed, and 0 with no active child.
   */
  props[GAME_MACHINE_PROP_DEPTH] =
      g_param_spec_uint ("depth", NULL, NULL, 0, G_MAXUINT, 0, GAME_PARAM_READ);

  g_object_class_install_properties (object_class, GAME_MACHINE_N_PROPS, props);
}

static void
game_machine_init (GameMachine *self)
{
  node_of (self)->sort = GAME_SORT_MACHINE;
}

/**
 * game_machine_new:
 *
 * Creates an empty machine.
 *
 * Returns: (transfer full): the machine
 */
GameState *
game_machine_new (void)
{
  return g_object_new (GAME_TYPE_MACHINE, NULL);
}

static void
forget (GameNode *node, gboolean deep)
{
  if (game_node_is_machine (node))
    machine_of (node)->remembered = NULL;

  if (deep)
    GAME_FOR_EACH_CHILD (child, node)
      forget (child, deep);
}

/**
 * game_machine_forget:
 * @self: a machine
 *
 * Clears the machine's history, so that it next begins with its initial child.
 *
 * With deep history, the machines inside it forget too. An active machine remembers anew when it
 * exits, so call this once it has.
 */
void
game_machine_forget (GameMachine *self)
{
  g_return_if_fail (GAME_IS_MACHINE (self));

  if (game_gate_admits (node_of (self), "forget", GAME_NEEDS_NO_CROWD))
    forget (node_of (self), game_machine_get_history (self) == GAME_HISTORY_DEEP);
}

/**
 * game_machine_get_initial:
 * @self: a machine
 *
 * Gets the name of the child that the machine begins with.
 *
 * Returns: (nullable): the name, or %NULL if it begins with the first
 */
const char *
game_machine_get_initial (GameMachine *self)
{
  g_return_val_if_fail (GAME_IS_MACHINE (self), NULL);

  return machine_of (node_of (self))->initial;
}

/**
 * game_machine_set_initial:
 * @self: a machine
 * @initial: (nullable): a child's name, a path down from the machine, or %NULL for the first child
 *
 * Sets the child that the machine begins with.
 *
 * The child may be added later. If it is missing when the machine needs it, that is reported and the
 * first child is used.
 */
void
game_machine_set_initial (GameMachine *self, const char *initial)
{
  g_auto (GameGate) gate = { NULL };
  GameMachinePrivate *priv = game_machine_get_instance_private (self);

  g_return_if_fail (GAME_IS_MACHINE (self));

  if (g_strcmp0 (priv->initial, initial) == 0 ||
      !game_gate_open (&gate, node_of (self), "set_initial", GAME_NEEDS_NO_CROWD))
    return;

  g_free (priv->initial);
  priv->initial = g_strdup (initial);
  game_gate_mark (&gate, GAME_DIRTY_DESIGN, game_types.machine_props[GAME_MACHINE_PROP_INITIAL]);
}

/**
 * game_machine_get_history:
 * @self: a machine
 *
 * Gets what the machine remembers from one activation to the next.
 *
 * Returns: its own setting, whatever a deep machine around it adds
 */
GameHistory
game_machine_get_history (GameMachine *self)
{
  g_return_val_if_fail (GAME_IS_MACHINE (self), GAME_HISTORY_NONE);

  return machine_of (node_of (self))->history;
}

/**
 * game_machine_set_history:
 * @self: a machine
 * @history: the kind of history
 *
 * Sets what the machine remembers from one activation to the next.
 */
void
game_machine_set_history (GameMachine *self, GameHistory history)
{
  g_auto (GameGate) gate = { NULL };
  GameMachinePrivate *priv = game_machine_get_instance_private (self);

  g_return_if_fail (GAME_IS_MACHINE (self));
  g_return_if_fail ((guint) history <= GAME_HISTORY_DEEP);

  if (priv->history == history ||
      !game_gate_open (&gate, node_of (self), "set_history", GAME_NEEDS_NO_CROWD))
    return;

  priv->history = history;
  game_gate_mark (&gate, GAME_DIRTY_DESIGN, game_types.machine_props[GAME_MACHINE_PROP_HISTORY]);
}

/**
 * game_machine_get_current:
 * @self: a machine
 *
 * Gets the child on top of the stack.
 *
 * Returns: (transfer none) (nullable): the child, or %NULL if none is active
 */
GameState *
game_machine_get_current (GameMachine *self)
{
  g_return_val_if_fail (GAME_IS_MACHINE (self), NULL);

  return state_or_null (node_of (self)->current);
}

/**
 * game_machine_get_previous:
 * @self: a machine
 *
 * Gets the last child to exit.
 *
 * Returns: (transfer none) (nullable): the child, or %NULL if none has exited since the tree
 *   started, or it has been removed
 */
GameState *
game_machine_get_previous (GameMachine *self)
{
  g_return_val_if_fail (GAME_IS_MACHINE (self), NULL);

  return state_or_null (machine_of (node_of (self))->previous);
}

/**
 * game_machine_get_depth:
 * @self: a machine
 *
 * Gets the number of children on the stack.
 *
 * Returns: 1 with nothing pushed, and 0 with no active child
 */
guint
game_machine_get_depth (GameMachine *self)
{
  g_return_val_if_fail (GAME_IS_MACHINE (self), 0);

  return machine_of (node_of (self))->depth;
}

/**
 * game_machine_get_stacked:
 * @self: a machine
 * @level: a place on the stack, where 0 is the bottom
 *
 * Gets one of the children on the stack.
 *
 * The one at [property@Machine:depth] less 1 is the current child.
 *
 * Returns: (transfer none) (nullable): the child, or %NULL if the stack is not that high
 *
 * Since: 1.1
 */
GameState *
game_machine_get_stacked (GameMachine *self, guint level)
{
  g_return_val_if_fail (GAME_IS_MACHINE (self), NULL);

  return state_or_null (game_node_get_stacked (node_of (self), level));
}

/**
 * game_machine_add:
 * @self: a machine
 * @name: (nullable): a name for the child, or %NULL to keep its own
 * @child: (transfer full): an inactive state that has no parent
 *
 * Adds a child to the machine.
 *
 * It is a mistake to give a name that is taken; a default name that is taken gets a suffix. The child
 * is linked at once. If the machine is running and was empty, the child's entry is a request.
 *
 * @child is consumed even if it is refused, unless it has a parent.
 *
 * Returns: (type GameState) (transfer none) (nullable): @child, or %NULL if it was refused, or has
 *   already been removed again and freed
 */
gpointer
game_machine_add (GameMachine *self, const char *name, GameState *child)
{
  g_return_val_if_fail (GAME_IS_STATE (child), NULL);

  if (!GAME_IS_MACHINE (self))
    game_release_refused (node_of (child));
  g_return_val_if_fail (GAME_IS_MACHINE (self), NULL);

  return game_add (node_of (self), name, child);
}

/**
 * game_machine_remove:
 * @self: a machine
 * @child: one of its children
 *
 * Exits a child and unlinks it, with the transitions from and to it.
 *
 * If that leaves nothing running, the machine resumes the state underneath or enters its initial
 * child.
 *
 * This is a request, so a state may remove itself from any of its hooks. The machine drops its
 * reference once no callback is running.
 */
void
game_machine_remove (GameMachine *self, GameState *child)
{
  g_return_if_fail (GAME_IS_MACHINE (self));
  g_return_if_fail (GAME_IS_STATE (child));

  game_request_removal (node_of (self), node_of (child));
}
