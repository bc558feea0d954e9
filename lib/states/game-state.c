#include "game-state.h"

#include "step/game-failure-private.h"
#include "tree/game-diagnostics-private.h"
#include "time/game-timer-private.h"

/**
 * GameState:
 *
 * One state of a program: a screen, a phase of the frame, what an enemy is doing.
 *
 * Subclass it and override the hooks that you need, or use a [class@CallbackState]. Nest states in a
 * [class@Machine], which runs one child at a time, or a [class@Group], which runs them all. The
 * library walks the tree itself, so no hook ever has to chain up.
 *
 * A state is *active* from the start of its `enter` to the end of its `exit`, and that span is one
 * *activation*. An active state is *suspended* while it or an ancestor is covered on a stack, and
 * *running* otherwise.
 *
 * A call that changes which states run is a *request*. Outside any callback it is carried out before
 * it returns. Inside a hook, a guard, an action or a handler of one of the tree's signals it is
 * queued until the present step has finished. So callbacks never nest, and any request is safe in
 * any of them.
 *
 * See [States and machines](states.html), and [Rules](rules.html) for the exact order.
 */

typedef GameNode GameStatePrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (GameState, game_state, G_TYPE_OBJECT)

/* Bindings crash when they chain up to a NULL hook, so each has a default. */

static void
do_nothing (GameState *self)
{
}

static void
run_nothing (GameState *self, double delta)
{
}

static gboolean
take_nothing (GameState *self, const char *event, GVariant *data)
{
  return FALSE;
}

static void
draw_nothing (GameState *self, GObject *canvas)
{
}

static GVariant *
save_nothing (GameState *self)
{
  return NULL;
}

static void
restore_nothing (GameState *self, GVariant *data)
{
}

static void
game_state_dispose (GObject *object)
{
  GameNode *node = node_of (object);

  if (game_node_outlives_dispose (node))
    return;

  while (game_node_is (node, GAME_NODE_ACTIVE) && g_atomic_int_get (&object->ref_count) == 1)
    game_root_stop_silently (node);

  /* g_object_run_dispose() holds a reference of its own. */
  if (g_atomic_int_get (&object->ref_count) > 1)
    game_detach_all (node);
  else
    game_detach_silently (node);

  if (node->extras)
    {
      g_clear_object (&node->extras->context);
      g_clear_pointer (&node->extras->signal_links, g_hash_table_unref);
    }

  G_OBJECT_CLASS (game_state_parent_class)->dispose (object);
}

static void
game_state_finalize (GObject *object)
{
  GameNode *node = node_of (object);

  /* A child's finalizer may have added another. */
  game_detach_silently (node);
  game_node_drop_listeners (node);
  if (node->extras)
    {
      g_clear_pointer (&node->extras->tree, game_tree_free);
      g_clear_pointer (&node->extras->timers, game_timers_free);
      g_clear_pointer (&node->extras->signal_links, g_hash_table_unref);
      g_clear_object (&node->extras->cancellable);
      g_clear_error (&node->extras->error);
      g_clear_pointer (&node->extras->removed, g_tree_unref);
      g_clear_object (&node->extras->context);
      g_clear_pointer (&node->extras, g_free);
    }
  game_text_clear (&node->name);

  G_OBJECT_CLASS (game_state_parent_class)->finalize (object);
}

static void
game_state_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  GameState *self = GAME_STATE (object);

  switch (id)
    {
    case GAME_STATE_PROP_NAME:
      g_value_set_string (value, game_state_get_name (self));
      break;
    case GAME_STATE_PROP_CONTEXT:
      g_value_set_object (value, game_state_get_context (self));
      break;
    case GAME_STATE_PROP_ENABLED:
      g_value_set_boolean (value, game_state_get_enabled (self));
      break;
    case GAME_STATE_PROP_TERMINAL:
      g_value_set_boolean (value, game_state_get_terminal (self));
      break;
    case GAME_STATE_PROP_PARENT:
      g_value_set_object (value, game_state_get_parent (self));
      break;
    case GAME_STATE_PROP_ACTIVE:
      g_value_set_boolean (value, game_state_get_active (self));
      break;
    case GAME_STATE_PROP_SUSPENDED:
      g_value_set_boolean (value, game_state_get_suspended (self));
      break;
    case GAME_STATE_PROP_IS_COMPLETE:
      g_value_set_boolean (value, game_state_get_is_complete (self));
      break;
    case GAME_STATE_PROP_TICKS:
      g_value_set_uint64 (value, game_state_get_ticks (self));
      break;
    case GAME_STATE_PROP_ELAPSED:
      g_value_set_double (value, game_state_get_elapsed (self));
      break;
    case GAME_STATE_PROP_CLOCK_RATE:
      g_value_set_double (value, game_state_get_clock_rate (self));
      break;
    case GAME_STATE_PROP_CLEAN_UP:
      g_value_set_enum (value, game_state_get_clean_up (self));
      break;
    case GAME_STATE_PROP_ERROR_MESSAGE:
      g_value_set_string (value, game_state_get_error_message (self));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
game_state_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  GameState *self = GAME_STATE (object);

  switch (id)
    {
    case GAME_STATE_PROP_NAME:
      game_state_set_name (self, g_value_get_string (value));
      break;
    case GAME_STATE_PROP_CONTEXT:
      game_state_set_context (self, g_value_get_object (value));
      break;
    case GAME_STATE_PROP_ENABLED:
      game_state_set_enabled (self, g_value_get_boolean (value));
      break;
    case GAME_STATE_PROP_TERMINAL:
      game_state_set_terminal (self, g_value_get_boolean (value));
      break;
    case GAME_STATE_PROP_CLOCK_RATE:
      game_state_set_clock_rate (self, g_value_get_double (value));
      break;
    case GAME_STATE_PROP_CLEAN_UP:
      game_state_set_clean_up (self, g_value_get_enum (value));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
install_properties (GObjectClass *object_class)
{
  GParamSpec **props = game_types.state_props;

  /**
   * GameState:name:
   *
   * The state's name, which is unique among its siblings and fixed once it has a parent.
   *
   * The default is made from the name of the class, in a way that may change: name every state that
   * you look up.
   */
  props[GAME_STATE_PROP_NAME] = g_param_spec_string ("name", NULL, NULL, NULL, GAME_PARAM_WRITE);

  /**
   * GameState:context:
   *
   * What the state acts on: the world, an entity, a window.
   *
   * If it is unset, reading it gives the nearest ancestor's; only setting it is notified. The state
   * holds its context strongly, so a context that owns the tree must unset itself when it stops it.
   */
  props[GAME_STATE_PROP_CONTEXT] =
      g_param_spec_object ("context", NULL, NULL, G_TYPE_OBJECT, GAME_PARAM_WRITE);

  /**
   * GameState:enabled:
   *
   * Whether ticks reach the state and those inside it.
   *
   * Events and drawing reach a disabled state all the same.
   */
  props[GAME_STATE_PROP_ENABLED] =
      g_param_spec_boolean ("enabled", NULL, NULL, TRUE, GAME_PARAM_WRITE);

  /**
   * GameState:terminal:
   *
   * Whether staying in this state for good is intended.
   *
   * Its machine's transitions from any child do not apply in it, and it is no dead end to the checker.
   */
  props[GAME_STATE_PROP_TERMINAL] =
      g_param_spec_boolean ("terminal", NULL, NULL, FALSE, GAME_PARAM_WRITE);

  /**
   * GameState:parent:
   *
   * The machine or group that the state was added to.
   */
  props[GAME_STATE_PROP_PARENT] =
      g_param_spec_object ("parent", NULL, NULL, GAME_TYPE_STATE, GAME_PARAM_READ);

  /**
   * GameState:active:
   *
   * Whether the state has entered and not yet exited.
   */
  props[GAME_STATE_PROP_ACTIVE] =
      g_param_spec_boolean ("active", NULL, NULL, FALSE, GAME_PARAM_READ);

  /**
   * GameState:suspended:
   *
   * Whether the state is active while it, or an ancestor, is covered on a stack.
   */
  props[GAME_STATE_PROP_SUSPENDED] =
      g_param_spec_boolean ("suspended", NULL, NULL, FALSE, GAME_PARAM_READ);

  /**
   * GameState:is-complete: (getter get_is_complete)
   *
   * Whether the state has finished its work.
   *
   * It stays set after the state exits, until the state or one inside it enters, or the tree starts.
   */
  props[GAME_STATE_PROP_IS_COMPLETE] =
      g_param_spec_boolean ("is-complete", NULL, NULL, FALSE, GAME_PARAM_READ);

  /**
   * GameState:ticks:
   *
   * The number of ticks that the state has run since it entered. It is never notified.
   */
  props[GAME_STATE_PROP_TICKS] =
      g_param_spec_uint64 ("ticks", NULL, NULL, 0, G_MAXUINT64, 0, GAME_PARAM_READ);

  /**
   * GameState:elapsed:
   *
   * The seconds that the state has run since it entered. It is never notified.
   */
  props[GAME_STATE_PROP_ELAPSED] =
      g_param_spec_double ("elapsed", NULL, NULL, 0, G_MAXDOUBLE, 0, GAME_PARAM_READ);

  /**
   * GameState:clock-rate:
   *
   * How fast time passes for the state and all inside it: 0.5 is slow motion, and 0 freezes it.
   *
   * It multiplies `delta`, [property@State:elapsed] and timers, but not [property@State:ticks], and
   * the rates of nested states multiply each other. At 0, `run` is still called, with a `delta` of 0.
   *
   * Since: 1.1
   */
  props[GAME_STATE_PROP_CLOCK_RATE] =
      g_param_spec_double ("clock-rate", NULL, NULL, 0, G_MAXDOUBLE, 1, GAME_PARAM_WRITE);

  /**
   * GameState:clean-up:
   *
   * Whether this step of a [class@Sequence] cleans up after those before it.
   *
   * Before an error or a cancellation exits the sequence, a clean-up step that is running finishes,
   * and those ahead run in order. It means nothing outside a sequence.
   *
   * Since: 1.2
   */
  props[GAME_STATE_PROP_CLEAN_UP] = g_param_spec_enum ("clean-up", NULL, NULL, GAME_TYPE_CLEAN_UP,
                                                       GAME_CLEAN_UP_NONE, GAME_PARAM_WRITE);

  /**
   * GameState:error-message:
   *
   * The message of the error that the state itself holds, or %NULL.
   *
   * Bind a label to that of the state that an `on_error` transition leads to.
   *
   * Since: 1.2
   */
  props[GAME_STATE_PROP_ERROR_MESSAGE] =
      g_param_spec_string ("error-message", NULL, NULL, NULL, GAME_PARAM_READ);

  g_object_class_install_properties (object_class, GAME_STATE_N_PROPS, props);
}

static void
game_state_class_init (GameStateClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  game_types.node_offset = GameState_private_offset;
  game_types.state_class = klass;
  game_types.state_dispose = game_state_dispose;

  object_class->dispose = game_state_dispose;
  object_class->finalize = game_state_finalize;
  object_class->get_property = game_state_get_property;
  object_class->set_property = game_state_set_property;

  klass->enter = do_nothing;
  klass->run = run_nothing;
  klass->exit = do_nothing;
  klass->completed = do_nothing;
  klass->suspend = do_nothing;
  klass->resume = do_nothing;
  klass->handle_event = take_nothing;
  klass->draw = draw_nothing;
  klass->draw_after = draw_nothing;
  klass->save_data = save_nothing;
  klass->restore_data = restore_nothing;

  install_properties (object_class);

  /**
   * GameState::entered:
   * @self: the state
   *
   * Emitted after [vfunc@State.enter], before the state's children enter.
   */
  game_types.entered_signal = g_signal_new ("entered", GAME_TYPE_STATE, G_SIGNAL_RUN_LAST, 0, NULL,
                                            NULL, NULL, G_TYPE_NONE, 0);

  /**
   * GameState::exited:
   * @self: the state
   *
   * Emitted after [vfunc@State.exit], when the state is no longer active.
   */
  game_types.exited_signal = g_signal_new ("exited", GAME_TYPE_STATE, G_SIGNAL_RUN_LAST, 0, NULL,
                                           NULL, NULL, G_TYPE_NONE, 0);

  /**
   * GameState::completed:
   * @self: the state
   *
   * Emitted when [property@State:is-complete] becomes %TRUE, before the parent moves on.
   */
  game_types.completed_signal =
      g_signal_new ("completed", GAME_TYPE_STATE, G_SIGNAL_RUN_FIRST,
                    G_STRUCT_OFFSET (GameStateClass, completed), NULL, NULL, NULL, G_TYPE_NONE, 0);

  /**
   * GameState::settled:
   * @self: a root
   *
   * Emitted after each outermost call that has changed the tree, and left it started.
   *
   * It has changed if a state has moved, completed or failed, an event or a transition was taken, or a
   * child, a timer or a setting has been changed. The mere passing of time does not count.
   *
   * A handler is no callback of the tree, so it may call [method@State.save]. If it changes the tree,
   * the signal is emitted again once it has returned.
   *
   * Since: 1.2
   */
  game_types.settled_signal =
      g_signal_new ("settled", GAME_TYPE_STATE, G_SIGNAL_RUN_LAST | G_SIGNAL_NO_RECURSE, 0, NULL,
                    NULL, NULL, G_TYPE_NONE, 0);

  /**
   * GameState::uncaught:
   * @self: the root
   * @error: the error
   *
   * Emitted on a root for an error that would otherwise reach nobody.
   *
   * That is one which nothing takes, just before it stops a tree whose root is not supervised; or
   * one that a callback raises while states exit for a stop, a removal, a restore or another error.
   *
   * Returns: %TRUE if the error has been dealt with, so that no warning is logged
   *
   * Since: 1.2
   */
  game_types.uncaught_signal =
      g_signal_new ("uncaught", GAME_TYPE_STATE, G_SIGNAL_RUN_LAST, 0,
                    g_signal_accumulator_true_handled, NULL, NULL, G_TYPE_BOOLEAN, 1, G_TYPE_ERROR);
}

static void
game_state_init (GameState *self)
{
}

/**
 * game_state_get_name:
 * @self: a state
 *
 * Gets the state's name.
 *
 * Returns: the name
 */
const char *
game_state_get_name (GameState *self)
{
  g_return_val_if_fail (GAME_IS_STATE (self), NULL);

  return game_node_get_name (node_of (self));
}

/**
 * game_state_set_name:
 * @self: a state that has no parent
 * @name: (nullable): the name, or %NULL for the default
 *
 * Names the state.
 *
 * A name is not empty, `.` or `..`, and holds no `/` or `*`.
 */
void
game_state_set_name (GameState *self, const char *name)
{
  GameNode *node;
  gboolean differs;

  g_return_if_fail (GAME_IS_STATE (self));

  node = node_of (self);
  differs = name ? !g_str_equal (name, game_text_get (&node->name))
                 : game_node_is (node, GAME_NODE_NAMED);

  if (node->parent && differs)
    {
      game_report (node, "set_name",
                   "the name is fixed once the state has a parent. Name it when you add it");
      return;
    }
  if (name && !game_check_name (node, "set_name", name))
    return;

  game_node_set_flag (node, GAME_NODE_NAMED, name != NULL);
  if (differs)
    {
      game_text_set (&node->name, name ? name : "");
      game_node_notify (node, GAME_STATE_PROP_NAME);
    }
}

/**
 * game_state_get_context:
 * @self: a state
 *
 * Gets the state's context or, if it has none, the nearest ancestor's.
 *
 * Returns: (type GObject) (transfer none) (nullable): the context
 */
gpointer
game_state_get_context (GameState *self)
{
  g_return_val_if_fail (GAME_IS_STATE (self), NULL);

  for (GameNode *node = node_of (self); node; node = node->parent)
    if (game_node_get_own_context (node))
      return node->extras->context;

  return NULL;
}

/**
 * game_state_set_context:
 * @self: a state
 * @context: (type GObject) (nullable): any object, or %NULL to use the nearest ancestor's
 *
 * Sets what the state, and those inside it, act on.
 */
void
game_state_set_context (GameState *self, gpointer context)
{
  g_autoptr (GObject) old = NULL;

  g_return_if_fail (GAME_IS_STATE (self));
  g_return_if_fail (context == NULL || G_IS_OBJECT (context));

  if (game_node_get_own_context (node_of (self)) == context)
    return;

  /* The old context goes last: it may hold the only reference to this state. */
  old = game_node_ensure_extras (node_of (self))->context;
  node_of (self)->extras->context = context ? g_object_ref (context) : NULL;
  game_node_notify (node_of (self), GAME_STATE_PROP_CONTEXT);
}

/**
 * game_state_get_terminal:
 * @self: a state
 *
 * Gets whether staying in this state for good is intended.
 *
 * Returns: %TRUE if the state is terminal
 */
gboolean
game_state_get_terminal (GameState *self)
{
  g_return_val_if_fail (GAME_IS_STATE (self), FALSE);

  return game_node_is (node_of (self), GAME_NODE_TERMINAL);
}

/**
 * game_state_set_terminal:
 * @self: a state
 * @terminal: %TRUE if the state needs no way out
 *
 * Sets whether staying in this state for good is intended.
 */
void
game_state_set_terminal (GameState *self, gboolean terminal)
{
  g_auto (GameGate) gate = { NULL };

  g_return_if_fail (GAME_IS_STATE (self));

  if (game_gate_open (&gate, node_of (self), "set_terminal", GAME_NEEDS_NO_CROWD) &&
      game_node_set_flag (node_of (self), GAME_NODE_TERMINAL, terminal))
    game_gate_mark (&gate, GAME_DIRTY_DESIGN, game_types.state_props[GAME_STATE_PROP_TERMINAL]);
}

/**
 * game_state_get_parent:
 * @self: a state
 *
 * Gets the machine or group that the state was added to.
 *
 * Returns: (transfer none) (nullable): the parent, or %NULL for a root
 */
GameState *
game_state_get_parent (GameState *self)
{
  g_return_val_if_fail (GAME_IS_STATE (self), NULL);

  return state_or_null (node_of (self)->parent);
}

/**
 * game_state_get_active:
 * @self: a state
 *
 * Gets whether the state has entered and not yet exited.
 *
 * Returns: %TRUE from the start of its `enter` to the end of its `exit`
 */
gboolean
game_state_get_active (GameState *self)
{
  g_return_val_if_fail (GAME_IS_STATE (self), FALSE);

  return game_node_reads_as (node_of (self), GAME_NODE_ACTIVE);
}

/**
 * game_state_get_suspended:
 * @self: a state
 *
 * Gets whether the state, or an ancestor, is covered on a stack.
 *
 * Returns: %TRUE if the state is active but not running
 */
gboolean
game_state_get_suspended (GameState *self)
{
  g_return_val_if_fail (GAME_IS_STATE (self), FALSE);

  return game_node_reads_as (node_of (self), GAME_NODE_SUSPENDED);
}

/**
 * game_state_get_is_complete:
 * @self: a state
 *
 * Gets whether the state has finished its work.
 *
 * Returns: %TRUE if the state is complete
 */
gboolean
game_state_get_is_complete (GameState *self)
{
  g_return_val_if_fail (GAME_IS_STATE (self), FALSE);

  return game_node_reads_as (node_of (self), GAME_NODE_COMPLETE);
}

/**
 * game_state_defer:
 * @self: a state
 * @func: (scope notified) (closure user_data) (destroy destroy): the function, which gets @self
 * @user_data: data for @func
 * @destroy: (nullable): frees @user_data
 *
 * Calls a function once, when the tree next settles.
 *
 * The tree settles as the outermost call into it ends, such as a tick or a `send`. If no call is
 * under way, @func is called at once. Deferred functions are called oldest first, whether or not
 * @self is still active.
 *
 * @func is no callback of the tree, so its requests are carried out before they return. It may do
 * what a hook may not: save, restore, move a child to another parent, or start the tree again.
 *
 * Since: 1.1
 */
void
game_state_defer (GameState *self, GameStateFunc func, gpointer user_data, GDestroyNotify destroy)
{
  g_return_if_fail (GAME_IS_STATE (self));
  g_return_if_fail (func != NULL);

  if (game_gate_admits (node_of (self), "defer", GAME_NEEDS_EARNEST))
    game_defer (node_of (self), (GameClosure){ G_CALLBACK (func), user_data, destroy });
  else if (destroy)
    destroy (user_data);
}
