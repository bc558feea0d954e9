#include "game-engine.h"

#include "tree/game-diagnostics-private.h"
#include "game-driver-private.h"

/**
 * GameEngine:
 *
 * A sequence that gives itself time from the main loop.
 *
 * An engine is always a root. On [method@State.start] it attaches a source, at the default
 * priority, to the thread-default main context. It is a mistake to start it while another thread runs
 * that context. [method@Engine.play] also iterates the context until the engine stops, which it does
 * when its last child completes.
 *
 * A game's engine takes fixed steps. Every tick is [property@Engine:interval] long, and ticks fall due
 * at absolute times, so they do not drift. After a stall the engine runs at most
 * [property@Engine:max-catch-up] ticks and forgets the rest. It sleeps in whole milliseconds, so
 * shorter ticks come in batches. Any other engine is [property@Engine:tickless], and sleeps until its
 * next timer is due.
 *
 * Ticks and posts come before redraws and idles, but cannot starve them: when the loop has gone a while
 * without idling, its engines rest until it has. Timers rest only if they are what keeps it busy.
 *
 * A [property@Engine:manual] engine has no source. Feed it time with [method@Engine.advance], from a
 * frame clock, say.
 *
 * See [Time](time.html).
 */

#define MIN_INTERVAL 1e-6
#define DEFAULT_INTERVAL 0.025

typedef GameDriver GameEnginePrivate;

enum
{
  PROP_INTERVAL = 1,
  PROP_TIME_SCALE,
  PROP_MAX_CATCH_UP,
  PROP_MANUAL,
  PROP_ALPHA,
  PROP_TICKLESS,
  N_PROPS,
};

static GParamSpec *props[N_PROPS];
static guint frame_signal;

G_DEFINE_TYPE_WITH_PRIVATE (GameEngine, game_engine, GAME_TYPE_SEQUENCE)

static GameDriver *
driver_of (gpointer self)
{
  return game_engine_get_instance_private (self);
}

GameDriver *
game_engine_get_driver (GameEngine *self)
{
  return driver_of (self);
}

static gboolean
check_start (GameNode *node, const char *verb)
{
  GameDriver *driver = driver_of (state_of (node));
  g_autoptr (GMainContext) context = g_main_context_ref_thread_default ();

  if (driver->manual)
    return TRUE;
  if (!game_driver_acquire (driver, context, verb))
    return FALSE;

  g_main_context_release (context);
  return TRUE;
}

static void
starting (GameNode *node)
{
  game_driver_start (driver_of (state_of (node)));
}

static void
stopped (GameNode *node)
{
  game_driver_stop (driver_of (state_of (node)));
}

static void
before_tick (GameNode *node)
{
  game_driver_take_steps (driver_of (state_of (node)));
  game_driver_deliver (driver_of (state_of (node)));
}

static void
game_engine_finalize (GObject *object)
{
  game_inbox_clear (&driver_of (object)->inbox);
  game_tickless_clear (&driver_of (object)->tickless);

  G_OBJECT_CLASS (game_engine_parent_class)->finalize (object);
}

static void
game_engine_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  GameEngine *self = GAME_ENGINE (object);

  switch (id)
    {
    case PROP_INTERVAL:
      g_value_set_double (value, game_engine_get_interval (self));
      break;
    case PROP_TIME_SCALE:
      g_value_set_double (value, game_engine_get_time_scale (self));
      break;
    case PROP_MAX_CATCH_UP:
      g_value_set_uint (value, game_engine_get_max_catch_up (self));
      break;
    case PROP_MANUAL:
      g_value_set_boolean (value, game_engine_get_manual (self));
      break;
    case PROP_ALPHA:
      g_value_set_double (value, game_engine_get_alpha (self));
      break;
    case PROP_TICKLESS:
      g_value_set_boolean (value, game_engine_get_tickless (self));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
game_engine_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  GameEngine *self = GAME_ENGINE (object);

  switch (id)
    {
    case PROP_INTERVAL:
      game_engine_set_interval (self, g_value_get_double (value));
      break;
    case PROP_TIME_SCALE:
      game_engine_set_time_scale (self, g_value_get_double (value));
      break;
    case PROP_MAX_CATCH_UP:
      game_engine_set_max_catch_up (self, g_value_get_uint (value));
      break;
    case PROP_MANUAL:
      game_engine_set_manual (self, g_value_get_boolean (value));
      break;
    case PROP_TICKLESS:
      game_engine_set_tickless (self, g_value_get_boolean (value));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
game_engine_class_init (GameEngineClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  game_types.ops[GAME_SORT_ENGINE] = (GameSortOps){
    .check_start = check_start, .starting = starting, .stopped = stopped, .before_tick = before_tick
  };

  object_class->finalize = game_engine_finalize;
  object_class->get_property = game_engine_get_property;
  object_class->set_property = game_engine_set_property;

  /**
   * GameEngine:interval:
   *
   * The length of a tick, in seconds: the `delta` that every `run` gets.
   *
   * Setting it, to any value, gives the engine fixed steps unless [property@Engine:tickless] is set.
   */
  props[PROP_INTERVAL] = g_param_spec_double ("interval", NULL, NULL, MIN_INTERVAL, G_MAXDOUBLE,
                                              DEFAULT_INTERVAL, GAME_PARAM_WRITE);

  /**
   * GameEngine:time-scale:
   *
   * How fast the game goes beside real time: 0.5 is slow motion, and 0 freezes it.
   *
   * It changes how often ticks fall due, and never their length.
   */
  props[PROP_TIME_SCALE] =
      g_param_spec_double ("time-scale", NULL, NULL, 0, G_MAXDOUBLE, 1, GAME_PARAM_WRITE);

  /**
   * GameEngine:max-catch-up:
   *
   * The most ticks in one batch. Any more that have fallen due are forgotten.
   *
   * With 0, that is as many as fall due in an eighth of a second of real time: 5 at least, and a
   * million at most. A tickless engine has no batches, and ignores this.
   */
  props[PROP_MAX_CATCH_UP] =
      g_param_spec_uint ("max-catch-up", NULL, NULL, 0, G_MAXUINT, 0, GAME_PARAM_WRITE);

  /**
   * GameEngine:manual:
   *
   * Whether time comes from [method@Engine.advance] alone, with no timer.
   */
  props[PROP_MANUAL] = g_param_spec_boolean ("manual", NULL, NULL, FALSE, GAME_PARAM_WRITE);

  /**
   * GameEngine:alpha:
   *
   * The part of an interval that the last batch left over, from 0 up to 1. It is never notified.
   *
   * Draw things this far from their previous place to their present one, and they move smoothly at
   * any frame rate. On a tickless engine it stays 0.
   */
  props[PROP_ALPHA] = g_param_spec_double ("alpha", NULL, NULL, 0, 1, 0, GAME_PARAM_READ);

  /**
   * GameEngine:tickless:
   *
   * Whether the engine sleeps until its next timer, for a program that mostly waits.
   *
   * Unless you set this, the engine chooses at each start, and this tells what it is until it stops.
   * It takes fixed steps if [property@Engine:interval] has been set, if [signal@Engine::frame] has a
   * handler, or if it holds a `run` or `draw` hook, a condition, a [class@Run] or a [class@Crowd].
   * Otherwise it is tickless, until one of those comes or you call [method@State.tick].
   *
   * Its clocks follow the monotonic clock, and a timer is never early. With [property@Engine:manual]
   * as well, [method@Engine.advance] is fake time for tests.
   *
   * It ticks only while a state that a tick would reach has a `run`, a condition or a buffered event.
   * The first tick comes one interval after that need arises, or on the old beat if the last was less
   * than two intervals ago. Missed ticks are not made up, and `delta` is the time that has passed on
   * the state's clock. Of a timer and a tick at one instant, the timer goes first.
   *
   * Once it has been set, it can only be changed while the engine is stopped.
   *
   * Since: 1.1
   */
  props[PROP_TICKLESS] = g_param_spec_boolean ("tickless", NULL, NULL, FALSE, GAME_PARAM_WRITE);

  g_object_class_install_properties (object_class, N_PROPS, props);

  /**
   * GameEngine::frame:
   * @self: the engine
   *
   * Emitted after each batch of one or more ticks.
   *
   * A handler is not a callback of the tree, so it may call [method@State.draw], and its requests are
   * carried out at once. The last batch may have stopped the engine.
   */
  frame_signal = g_signal_new ("frame", GAME_TYPE_ENGINE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 0);
}

static void
game_engine_init (GameEngine *self)
{
  GameDriver *driver = driver_of (self);

  node_of (self)->sort = GAME_SORT_ENGINE;

  game_driver_init (driver, GAME_STATE (self));
  driver->frame_signal = frame_signal;
  driver->tickless_pspec = props[PROP_TICKLESS];
  driver->pacer = (GamePacer){ DEFAULT_INTERVAL, 1 };
}

/**
 * game_engine_new:
 *
 * Creates an empty engine.
 *
 * Returns: (transfer full): the engine
 */
GameEngine *
game_engine_new (void)
{
  return g_object_new (GAME_TYPE_ENGINE, NULL);
}

/* The time until now counts at the old pace. */
static void
set_pace (GameEngine *self, double *field, double value, guint prop)
{
  if (*field == value)
    return;

  game_driver_feed (driver_of (self));
  *field = value;
  game_driver_schedule (driver_of (self));
  g_object_notify_by_pspec (G_OBJECT (self), props[prop]);
}

/**
 * game_engine_get_interval:
 * @self: an engine
 *
 * Gets the length of a tick.
 *
 * Returns: the interval, in seconds
 */
double
game_engine_get_interval (GameEngine *self)
{
  g_return_val_if_fail (GAME_IS_ENGINE (self), DEFAULT_INTERVAL);

  return driver_of (self)->pacer.interval;
}

/**
 * game_engine_set_interval:
 * @self: an engine
 * @interval: the interval in seconds, a microsecond at least
 *
 * Sets the length of a tick. It may be changed while the engine runs.
 */
void
game_engine_set_interval (GameEngine *self, double interval)
{
  g_return_if_fail (GAME_IS_ENGINE (self));

  if (!(interval >= MIN_INTERVAL && interval <= G_MAXDOUBLE))
    {
      game_report (node_of (self), "set_interval",
                   "%g is not an interval. Give a finite number of seconds, %g or more", interval,
                   MIN_INTERVAL);
      return;
    }

  driver_of (self)->has_interval = TRUE;
  game_driver_take_steps (driver_of (self));
  set_pace (self, &driver_of (self)->pacer.interval, interval, PROP_INTERVAL);
}

/**
 * game_engine_get_time_scale:
 * @self: an engine
 *
 * Gets how fast the game goes beside real time.
 *
 * Returns: the scale
 */
double
game_engine_get_time_scale (GameEngine *self)
{
  g_return_val_if_fail (GAME_IS_ENGINE (self), 1);

  return driver_of (self)->pacer.time_scale;
}

/**
 * game_engine_set_time_scale:
 * @self: an engine
 * @time_scale: 1 for real time, less for slow motion, 0 to freeze
 *
 * Sets how fast the game goes beside real time.
 */
void
game_engine_set_time_scale (GameEngine *self, double time_scale)
{
  g_return_if_fail (GAME_IS_ENGINE (self));

  if (time_scale >= 0 && time_scale <= G_MAXDOUBLE)
    set_pace (self, &driver_of (self)->pacer.time_scale, time_scale, PROP_TIME_SCALE);
  else
    game_report (node_of (self), "set_time_scale",
                 "%g is not a time scale. Give a finite number, 0 or more", time_scale);
}

/**
 * game_engine_get_max_catch_up:
 * @self: an engine
 *
 * Gets the most ticks that the engine runs in one batch.
 *
 * Returns: the number of ticks, or 0 if that follows from the interval and the time scale
 */
guint
game_engine_get_max_catch_up (GameEngine *self)
{
  g_return_val_if_fail (GAME_IS_ENGINE (self), 0);

  return driver_of (self)->pacer.max_catch_up;
}

/**
 * game_engine_set_max_catch_up:
 * @self: an engine
 * @max_catch_up: the number of ticks, or 0 for those of an eighth of a second
 *
 * Sets the most ticks that the engine runs in one batch.
 */
void
game_engine_set_max_catch_up (GameEngine *self, guint max_catch_up)
{
  g_return_if_fail (GAME_IS_ENGINE (self));

  if (driver_of (self)->pacer.max_catch_up != max_catch_up)
    {
      driver_of (self)->pacer.max_catch_up = max_catch_up;
      g_object_notify_by_pspec (G_OBJECT (self), props[PROP_MAX_CATCH_UP]);
    }
}

/**
 * game_engine_get_manual:
 * @self: an engine
 *
 * Gets whether time comes from [method@Engine.advance] alone.
 *
 * Returns: %TRUE if the engine has no timer
 */
gboolean
game_engine_get_manual (GameEngine *self)
{
  g_return_val_if_fail (GAME_IS_ENGINE (self), FALSE);

  return driver_of (self)->manual;
}

/**
 * game_engine_set_manual:
 * @self: an engine
 * @manual: %TRUE to do without the timer
 *
 * Sets whether time comes from [method@Engine.advance] alone. It may be changed while the engine runs.
 */
void
game_engine_set_manual (GameEngine *self, gboolean manual)
{
  g_return_if_fail (GAME_IS_ENGINE (self));

  if (driver_of (self)->manual == !!manual)
    return;

  game_driver_feed (driver_of (self));
  driver_of (self)->manual = !!manual;
  game_driver_schedule (driver_of (self));
  g_object_notify_by_pspec (G_OBJECT (self), props[PROP_MANUAL]);
}

/**
 * game_engine_get_tickless:
 * @self: an engine
 *
 * Gets whether the engine sleeps until its next timer.
 *
 * Returns: %TRUE if it is tickless
 *
 * Since: 1.1
 */
gboolean
game_engine_get_tickless (GameEngine *self)
{
  g_return_val_if_fail (GAME_IS_ENGINE (self), FALSE);

  return driver_of (self)->is_tickless;
}

/**
 * game_engine_set_tickless:
 * @self: an engine that is stopped
 * @tickless: %TRUE to follow the monotonic clock, %FALSE for fixed steps
 *
 * Sets whether the engine sleeps until its next timer, so that it no longer chooses for itself.
 *
 * Since: 1.1
 */
void
game_engine_set_tickless (GameEngine *self, gboolean tickless)
{
  GameDriver *driver;

  g_return_if_fail (GAME_IS_ENGINE (self));

  driver = driver_of (self);
  if (driver->watcher && !tickless)
    {
      driver->is_chosen = TRUE;
      game_driver_take_steps (driver);
    }
  else if (driver->is_tickless == !!tickless)
    {
      driver->is_chosen = TRUE;
      driver->needs_steps = FALSE;
      game_driver_stop_choosing (driver);
    }
  else if (driver->context)
    {
      game_report (node_of (self), "set_tickless",
                   "the engine is started. Set this before start, or stop it first");
    }
  else
    {
      driver->is_chosen = TRUE;
      driver->is_tickless = !!tickless;
      driver->pacer.owed = 0;
      g_object_notify_by_pspec (G_OBJECT (self), props[PROP_TICKLESS]);
    }
}

/**
 * game_engine_get_alpha:
 * @self: an engine
 *
 * Gets the part of an interval that the last batch left over.
 *
 * Returns: a number from 0 up to, but not including, 1
 */
double
game_engine_get_alpha (GameEngine *self)
{
  g_return_val_if_fail (GAME_IS_ENGINE (self), 0);

  return game_pacer_get_alpha (&driver_of (self)->pacer);
}

/**
 * game_state_get_engine:
 * @self: a state
 *
 * Gets the engine that the state is in.
 *
 * Returns: (transfer none) (nullable): the root of the tree, or %NULL if that is no engine
 */
GameEngine *
game_state_get_engine (GameState *self)
{
  GameNode *root;

  g_return_val_if_fail (GAME_IS_STATE (self), NULL);

  root = game_node_get_root (node_of (self));
  return game_node_is_engine (root) ? state_of (root) : NULL;
}
