#include "game-transition.h"

#include "tree/game-diagnostics-private.h"
#include "step/game-gate-private.h"
#include "time/game-timer-private.h"

/**
 * GameTransition:
 *
 * An arrow from one state to another, with what triggers it.
 *
 * A machine makes and owns its transitions: see [method@Machine.on_event],
 * [method@Machine.on_timeout], [method@Machine.on_condition], [method@Machine.on_complete],
 * [method@Machine.on_error] and
 * [method@Machine.declare]. [method@Machine.remove_transition] removes one, and removing a state
 * removes those from and to it.
 *
 * When the trigger comes, a transition that could not act is passed over: one that goes to a state
 * that already runs, say. Otherwise its condition is asked, and then its guard. If it is taken,
 * states exit, then its action runs, then states enter.
 *
 * See [Events and transitions](events.html).
 */

enum
{
  PROP_KIND = 1,
  PROP_LABEL,
  PROP_SOURCE,
  PROP_TARGET,
  PROP_COUNT,
  PROP_TRIGGER,
  PROP_EVENT,
  PROP_DURATION,
  PROP_MACHINE,
  PROP_GUARDED,
  PROP_REPEATS,
  PROP_ERROR,
  N_PROPS,
};

static GParamSpec *props[N_PROPS];

G_DEFINE_FINAL_TYPE (GameTransition, game_transition, G_TYPE_OBJECT)

static gboolean
may_edit (GameGate *gate, GameTransition *self, const char *verb)
{
  return !self->source || game_gate_open (gate, self->source, verb, GAME_NEEDS_NO_CROWD);
}

/* Consumes @closure even if it is refused. */
static gboolean
may_take (GameGate *gate, GameTransition *self, const char *verb, GameClosure closure)
{
  if (may_edit (gate, self, verb))
    return TRUE;

  game_closure_replace (&closure, self->source, (GameClosure){ NULL });
  return FALSE;
}

static void
game_transition_finalize (GObject *object)
{
  GameTransition *self = GAME_TRANSITION (object);

  if (self->trigger == GAME_TRIGGER_EVENT)
    game_text_clear (&self->event);

  if (self->extras)
    {
      game_transition_drop_funcs (self);
      g_free (self->extras->label);
      g_clear_error (&self->extras->error);
      g_free (self->extras);
    }

  G_OBJECT_CLASS (game_transition_parent_class)->finalize (object);
}

static void
game_transition_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  GameTransition *self = GAME_TRANSITION (object);

  switch (id)
    {
    case PROP_KIND:
      g_value_set_enum (value, game_transition_get_kind (self));
      break;
    case PROP_LABEL:
      g_value_set_string (value, game_transition_get_label (self));
      break;
    case PROP_SOURCE:
      g_value_set_object (value, game_transition_get_source (self));
      break;
    case PROP_TARGET:
      g_value_set_object (value, game_transition_get_target (self));
      break;
    case PROP_COUNT:
      g_value_set_uint64 (value, game_transition_get_count (self));
      break;
    case PROP_TRIGGER:
      g_value_set_enum (value, game_transition_get_trigger (self));
      break;
    case PROP_EVENT:
      g_value_set_string (value, game_transition_get_event (self));
      break;
    case PROP_DURATION:
      g_value_set_double (value, game_transition_get_duration (self));
      break;
    case PROP_MACHINE:
      g_value_set_object (value, game_transition_get_machine (self));
      break;
    case PROP_GUARDED:
      g_value_set_boolean (value, game_transition_get_guarded (self));
      break;
    case PROP_REPEATS:
      g_value_set_boolean (value, game_transition_get_repeats (self));
      break;
    case PROP_ERROR:
      g_value_set_boxed (value, game_transition_get_error (self));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
game_transition_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  GameTransition *self = GAME_TRANSITION (object);

  switch (id)
    {
    case PROP_KIND:
      game_transition_set_kind (self, g_value_get_enum (value));
      break;
    case PROP_LABEL:
      game_transition_set_label (self, g_value_get_string (value));
      break;
    case PROP_DURATION:
      game_transition_set_duration (self, g_value_get_double (value));
      break;
    case PROP_REPEATS:
      game_transition_set_repeats (self, g_value_get_boolean (value));
      break;
    case PROP_ERROR:
      game_transition_set_error (self, g_value_get_boxed (value));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
game_transition_class_init (GameTransitionClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->finalize = game_transition_finalize;
  object_class->get_property = game_transition_get_property;
  object_class->set_property = game_transition_set_property;

  /**
   * GameTransition:kind:
   *
   * What the transition does when it is taken.
   */
  props[PROP_KIND] = g_param_spec_enum ("kind", NULL, NULL, GAME_TYPE_TRANSITION_KIND,
                                        GAME_TRANSITION_KIND_GO, GAME_PARAM_WRITE);

  /**
   * GameTransition:label:
   *
   * The text that diagrams show in place of the trigger.
   */
  props[PROP_LABEL] = g_param_spec_string ("label", NULL, NULL, NULL, GAME_PARAM_WRITE);

  /**
   * GameTransition:source:
   *
   * The state that the transition leaves: the machine itself, for one from any child.
   */
  props[PROP_SOURCE] = g_param_spec_object ("source", NULL, NULL, GAME_TYPE_STATE, GAME_PARAM_READ);

  /**
   * GameTransition:target:
   *
   * The state that the transition leads to, if it has one.
   */
  props[PROP_TARGET] = g_param_spec_object ("target", NULL, NULL, GAME_TYPE_STATE, GAME_PARAM_READ);

  /**
   * GameTransition:count:
   *
   * The number of times that the transition has been taken. It is never notified.
   */
  props[PROP_COUNT] = g_param_spec_uint64 ("count", NULL, NULL, 0, G_MAXUINT64, 0, GAME_PARAM_READ);

  /**
   * GameTransition:trigger:
   *
   * What sets the transition off.
   *
   * Since: 1.1
   */
  props[PROP_TRIGGER] = g_param_spec_enum ("trigger", NULL, NULL, GAME_TYPE_TRIGGER,
                                           GAME_TRIGGER_DECLARED, GAME_PARAM_READ);

  /**
   * GameTransition:event:
   *
   * The event that sets the transition off, or %NULL if it has another trigger.
   *
   * Since: 1.1
   */
  props[PROP_EVENT] = g_param_spec_string ("event", NULL, NULL, NULL, GAME_PARAM_READ);

  /**
   * GameTransition:duration:
   *
   * The length of a timeout, or how long the guard of a `when` must agree, in seconds. It is -1 if the
   * transition has another trigger.
   *
   * A change applies at once to a wait that is under way.
   *
   * Since: 1.1
   */
  props[PROP_DURATION] =
      g_param_spec_double ("duration", NULL, NULL, -1, G_MAXDOUBLE, -1, GAME_PARAM_WRITE);

  /**
   * GameTransition:machine:
   *
   * The machine that the transition was added to, until it is removed.
   *
   * Since: 1.1
   */
  props[PROP_MACHINE] =
      g_param_spec_object ("machine", NULL, NULL, GAME_TYPE_MACHINE, GAME_PARAM_READ);

  /**
   * GameTransition:guarded:
   *
   * Whether the transition has a guard.
   *
   * Since: 1.1
   */
  props[PROP_GUARDED] = g_param_spec_boolean ("guarded", NULL, NULL, FALSE, GAME_PARAM_READ);

  /**
   * GameTransition:repeats:
   *
   * Whether a timeout that has no target comes at each multiple of its duration.
   *
   * Since: 1.2
   */
  props[PROP_REPEATS] = g_param_spec_boolean ("repeats", NULL, NULL, FALSE, GAME_PARAM_WRITE);

  /**
   * GameTransition:error:
   *
   * The error of a transition that refuses or fails, in place of one that GameFlow words.
   *
   * A refusal gives it to the caller of [method@State.call_async].
   *
   * Since: 1.2
   */
  props[PROP_ERROR] = g_param_spec_boxed ("error", NULL, NULL, G_TYPE_ERROR, GAME_PARAM_WRITE);

  g_object_class_install_properties (object_class, N_PROPS, props);
  game_types.transition_place_props[0] = props[PROP_SOURCE];
  game_types.transition_place_props[1] = props[PROP_TARGET];
  game_types.transition_place_props[2] = props[PROP_MACHINE];
}

static void
game_transition_init (GameTransition *self)
{
}

/**
 * game_transition_set_guard:
 * @self: a transition
 * @func: (nullable) (scope notified) (closure user_data) (destroy destroy): the guard, or %NULL for none
 * @user_data: data for @func
 * @destroy: (nullable): frees @user_data
 *
 * Sets a function that can refuse the transition when its trigger comes.
 *
 * A refused event goes on to the next transition, and then outwards. A refused timeout is spent.
 */
void
game_transition_set_guard (GameTransition *self, GameGuardFunc func, gpointer user_data,
                           GDestroyNotify destroy)
{
  GameClosure guard = { G_CALLBACK (func), user_data, destroy };
  g_autoptr (GameTransition) held = NULL;
  g_auto (GameGate) gate = { NULL };
  gboolean was_guarded;

  g_return_if_fail (GAME_IS_TRANSITION (self));

  if (!may_take (&gate, self, "set_guard", guard))
    return;

  /* The old guard's data may hold the last reference to the machine. */
  held = g_object_ref (self);
  was_guarded = game_transition_is_guarded (self);
  game_closure_replace (&game_transition_ensure_extras (self)->guard, self->source, guard);
  game_gate_mark_transition (
      &gate, self, was_guarded != game_transition_is_guarded (self) ? props[PROP_GUARDED] : NULL);
}

/**
 * game_transition_set_action:
 * @self: a transition
 * @func: (nullable) (scope notified) (closure user_data) (destroy destroy): the action, or %NULL for none
 * @user_data: data for @func
 * @destroy: (nullable): frees @user_data
 *
 * Sets a function that runs when the transition is taken, after the exits and before the entries.
 */
void
game_transition_set_action (GameTransition *self, GameStateFunc func, gpointer user_data,
                            GDestroyNotify destroy)
{
  GameClosure action = { G_CALLBACK (func), user_data, destroy };
  g_auto (GameGate) gate = { NULL };

  g_return_if_fail (GAME_IS_TRANSITION (self));

  if (may_take (&gate, self, "set_action", action))
    game_closure_replace (&game_transition_ensure_extras (self)->action, self->source, action);
}

/**
 * game_transition_get_kind:
 * @self: a transition
 *
 * Gets what the transition does when it is taken.
 *
 * Returns: the kind
 */
GameTransitionKind
game_transition_get_kind (GameTransition *self)
{
  g_return_val_if_fail (GAME_IS_TRANSITION (self), GAME_TRANSITION_KIND_GO);

  return self->kind;
}

/**
 * game_transition_set_kind:
 * @self: a transition
 * @kind: the kind
 *
 * Sets what the transition does when it is taken.
 *
 * Only the kinds go, re-enter and push have a target, and without one they only run the action.
 */
void
game_transition_set_kind (GameTransition *self, GameTransitionKind kind)
{
  g_auto (GameGate) gate = { NULL };

  g_return_if_fail (GAME_IS_TRANSITION (self));
  g_return_if_fail ((guint) kind <= GAME_TRANSITION_KIND_REFUSE);

  if (self->kind == kind || !may_edit (&gate, self, "set_kind"))
    return;

  self->kind = kind;
  game_gate_mark_transition (&gate, self, props[PROP_KIND]);
}

/**
 * game_transition_get_label:
 * @self: a transition
 *
 * Gets the text that diagrams show in place of the trigger.
 *
 * Returns: (nullable): the label
 */
const char *
game_transition_get_label (GameTransition *self)
{
  g_return_val_if_fail (GAME_IS_TRANSITION (self), NULL);

  return self->extras ? self->extras->label : NULL;
}

/**
 * game_transition_set_label:
 * @self: a transition
 * @label: (nullable): the label, or %NULL to show the trigger
 *
 * Sets the text that diagrams show in place of the trigger.
 */
void
game_transition_set_label (GameTransition *self, const char *label)
{
  g_autofree char *old = NULL;
  g_auto (GameGate) gate = { NULL };

  g_return_if_fail (GAME_IS_TRANSITION (self));

  if (g_strcmp0 (game_transition_get_label (self), label) == 0)
    return;

  if (self->source)
    game_gate_open (&gate, self->source, "set_label", 0);
  old = game_transition_ensure_extras (self)->label;
  self->extras->label = g_strdup (label);
  game_gate_mark_transition (&gate, self, props[PROP_LABEL]);
}

/**
 * game_transition_get_source:
 * @self: a transition
 *
 * Gets the state that the transition leaves: the machine itself, for one from any child.
 *
 * Returns: (transfer none) (nullable): the state, or %NULL once the transition has been removed
 */
GameState *
game_transition_get_source (GameTransition *self)
{
  g_return_val_if_fail (GAME_IS_TRANSITION (self), NULL);

  return state_or_null (self->source);
}

/**
 * game_transition_get_target:
 * @self: a transition
 *
 * Gets the state that the transition leads to.
 *
 * Returns: (transfer none) (nullable): the state, or %NULL if the transition has no target or has
 *   been removed
 */
GameState *
game_transition_get_target (GameTransition *self)
{
  g_return_val_if_fail (GAME_IS_TRANSITION (self), NULL);

  return state_or_null (self->target);
}

/**
 * game_transition_get_count:
 * @self: a transition
 *
 * Gets the number of times that the transition has been taken.
 *
 * The count runs on when the tree is stopped and started. That of a declared transition stays 0.
 *
 * Returns: the count
 */
guint64
game_transition_get_count (GameTransition *self)
{
  g_return_val_if_fail (GAME_IS_TRANSITION (self), 0);

  return self->count;
}

/**
 * game_transition_get_trigger:
 * @self: a transition
 *
 * Gets what sets the transition off.
 *
 * Returns: the trigger
 *
 * Since: 1.1
 */
GameTrigger
game_transition_get_trigger (GameTransition *self)
{
  g_return_val_if_fail (GAME_IS_TRANSITION (self), GAME_TRIGGER_DECLARED);

  return self->trigger;
}

/**
 * game_transition_get_event:
 * @self: a transition
 *
 * Gets the event that sets the transition off.
 *
 * Returns: (nullable): the name of the event, or %NULL if the transition has another trigger
 *
 * Since: 1.1
 */
const char *
game_transition_get_event (GameTransition *self)
{
  g_return_val_if_fail (GAME_IS_TRANSITION (self), NULL);

  return self->trigger == GAME_TRIGGER_EVENT ? game_text_get (&self->event) : NULL;
}

/**
 * game_transition_get_duration:
 * @self: a transition
 *
 * Gets the length of a timeout, or how long the guard of a `when` must agree.
 *
 * Returns: the seconds, or -1 if the transition has another trigger
 *
 * Since: 1.1
 */
double
game_transition_get_duration (GameTransition *self)
{
  g_return_val_if_fail (GAME_IS_TRANSITION (self), -1);

  return game_transition_has_duration (self) ? self->deadline.seconds : -1;
}

/**
 * game_transition_get_machine:
 * @self: a transition
 *
 * Gets the machine that the transition was added to.
 *
 * Returns: (transfer none) (nullable): the machine, or %NULL once the transition has been removed
 *
 * Since: 1.1
 */
GameMachine *
game_transition_get_machine (GameTransition *self)
{
  GameNode *owner;

  g_return_val_if_fail (GAME_IS_TRANSITION (self), NULL);

  owner = self->source ? game_transition_get_owner (self) : NULL;
  return owner && game_node_is_machine (owner) ? state_of (owner) : NULL;
}

/**
 * game_transition_get_guarded:
 * @self: a transition
 *
 * Gets whether the transition has a guard.
 *
 * Returns: %TRUE if one is set
 *
 * Since: 1.1
 */
gboolean
game_transition_get_guarded (GameTransition *self)
{
  g_return_val_if_fail (GAME_IS_TRANSITION (self), FALSE);

  return game_transition_is_guarded (self);
}

/**
 * game_transition_get_remaining:
 * @self: a transition
 *
 * Gets the time that a timeout has left, on its source's clock.
 *
 * Returns: the seconds, or -1 unless this is a timeout that has yet to fire and whose source is active
 *
 * Since: 1.1
 */
double
game_transition_get_remaining (GameTransition *self)
{
  const GameDeadline *deadline;
  double remaining;

  g_return_val_if_fail (GAME_IS_TRANSITION (self), -1);

  deadline = game_timers_get_deadline (self);
  if (!deadline)
    return -1;

  remaining = deadline->seconds - game_clock_read (self->source);
  return MAX (remaining, 0);
}

/**
 * game_transition_get_error:
 * @self: a transition
 *
 * Gets the error that the transition refuses or fails with.
 *
 * Returns: (transfer none) (nullable): the error, or %NULL if GameFlow words one
 *
 * Since: 1.2
 */
const GError *
game_transition_get_error (GameTransition *self)
{
  g_return_val_if_fail (GAME_IS_TRANSITION (self), NULL);

  return self->extras ? self->extras->error : NULL;
}

/**
 * game_transition_set_error:
 * @self: a transition
 * @error: (nullable): the error, which is copied
 *
 * Sets the error that the transition refuses or fails with.
 *
 * Since: 1.2
 */
void
game_transition_set_error (GameTransition *self, const GError *error)
{
  g_autoptr (GError) old = NULL;
  g_auto (GameGate) gate = { NULL };

  g_return_if_fail (GAME_IS_TRANSITION (self));

  if (error == game_transition_get_error (self) || !may_edit (&gate, self, "set_error"))
    return;

  old = game_transition_ensure_extras (self)->error;
  self->extras->error = error ? g_error_copy (error) : NULL;
  game_gate_mark_transition (&gate, self, props[PROP_ERROR]);
}

/**
 * game_transition_set_error_literal:
 * @self: a transition
 * @domain: the domain of the error
 * @code: its code
 * @message: its message
 *
 * Sets the error that the transition refuses or fails with, from its parts.
 *
 * Since: 1.2
 */
void
game_transition_set_error_literal (GameTransition *self, GQuark domain, int code,
                                   const char *message)
{
  g_autoptr (GError) error = NULL;

  g_return_if_fail (domain != 0);
  g_return_if_fail (message != NULL);

  error = g_error_new_literal (domain, code, message);
  game_transition_set_error (self, error);
}
