#include "game-delay.h"

#include "tree/game-diagnostics-private.h"
#include "step/game-change-private.h"
#include "time/game-timer-private.h"

/**
 * GameDelay:
 *
 * A state that waits for a while, and then completes.
 *
 * It is the pause between two steps of a [class@Sequence], or the back-off before a retry. The wait
 * counts on the state's own clock, as a timeout does.
 *
 * Since: 1.1
 */

struct _GameDelay
{
  GameState parent_instance;

  double duration;
};

enum
{
  PROP_DURATION = 1,
  N_PROPS,
};

static GParamSpec *props[N_PROPS];

G_DEFINE_FINAL_TYPE (GameDelay, game_delay, GAME_TYPE_STATE)

static void
game_delay_enter (GameState *state)
{
  GameTimer timer = { game_deadline_new (GAME_DELAY (state)->duration), GAME_TIMER_WAIT };

  /* A crowd keeps the wait of each agent. */
  if (!game_node_is_in_chart (node_of (state)))
    game_timers_add (node_of (state), &timer);
}

static void
wake (GameTree *tree, GameNode *node)
{
  game_queue_request ((GameRequest){ &game_complete_verb, node });
}

static void
game_delay_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  if (id == PROP_DURATION)
    g_value_set_double (value, game_delay_get_duration (GAME_DELAY (object)));
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
game_delay_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  if (id == PROP_DURATION)
    game_delay_set_duration (GAME_DELAY (object), g_value_get_double (value));
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
game_delay_class_init (GameDelayClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = game_delay_get_property;
  object_class->set_property = game_delay_set_property;

  GAME_STATE_CLASS (klass)->enter = game_delay_enter;
  game_types.ops[GAME_SORT_DELAY].wake = wake;

  /**
   * GameDelay:duration:
   *
   * The seconds to wait.
   *
   * It is read as the state enters, so a change applies from the next entry on. The action of a
   * transition that leads to the state is in time to set it.
   *
   * Since: 1.1
   */
  props[PROP_DURATION] =
      g_param_spec_double ("duration", NULL, NULL, 0, G_MAXDOUBLE, 0, GAME_PARAM_WRITE);

  g_object_class_install_properties (object_class, N_PROPS, props);
}

static void
game_delay_init (GameDelay *self)
{
  node_of (self)->sort = GAME_SORT_DELAY;
}

/**
 * game_delay_new:
 * @duration: the seconds to wait
 *
 * Creates a state that completes after a while.
 *
 * Returns: (transfer full): the state
 *
 * Since: 1.1
 */
GameState *
game_delay_new (double duration)
{
  GameDelay *self = g_object_new (GAME_TYPE_DELAY, NULL);

  game_delay_set_duration (self, duration);

  return GAME_STATE (self);
}

/**
 * game_delay_get_duration:
 * @self: a delay
 *
 * Gets how long the state waits when it next enters.
 *
 * Returns: the seconds
 *
 * Since: 1.1
 */
double
game_delay_get_duration (GameDelay *self)
{
  g_return_val_if_fail (GAME_IS_DELAY (self), 0);

  return self->duration;
}

/**
 * game_delay_set_duration:
 * @self: a delay
 * @duration: the seconds to wait
 *
 * Sets how long the state waits when it next enters.
 *
 * Since: 1.1
 */
void
game_delay_set_duration (GameDelay *self, double duration)
{
  g_auto (GameGate) gate = { NULL };

  g_return_if_fail (GAME_IS_DELAY (self));

  if (!game_check_time (node_of (self), "set_duration", duration) || self->duration == duration ||
      !game_gate_open (&gate, node_of (self), "set_duration", 0))
    return;

  game_node_note_duration (node_of (self), self, self->duration);
  self->duration = duration;
  game_gate_mark (&gate, GAME_DIRTY_DESIGN, props[PROP_DURATION]);
}
