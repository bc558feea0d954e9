#include "game-retry.h"

#include "step/game-failure-private.h"

/**
 * GameRetry:
 *
 * A machine with one child, which it enters again whenever that fails.
 *
 * An error that the child's own `on_error` transitions leave comes to the retry. If an attempt is
 * left and [the filter](method.Retry.set_filter.html) agrees, the child cleans up and exits, and enters
 * again after a wait. Otherwise the error goes on. A cancellation is never retried.
 *
 * The retry holds the error while it waits, and completes when its child does.
 *
 * See [Async work and errors](async.html).
 *
 * Since: 1.2
 */

struct _GameRetry
{
  GameMachine parent_instance;

  guint attempts;
  double delay;
  double factor;
  GameClosure filter;
};

enum
{
  PROP_ATTEMPTS = 1,
  PROP_DELAY,
  PROP_FACTOR,
  PROP_ATTEMPT,
  N_PROPS,
};

static GParamSpec *props[N_PROPS];

G_DEFINE_FINAL_TYPE (GameRetry, game_retry, GAME_TYPE_MACHINE)

static void
set_attempt (GameNode *node, guint attempt)
{
  if (node->extras->attempt == attempt)
    return;

  node->extras->attempt = attempt;
  g_object_notify_by_pspec (state_of (node), props[PROP_ATTEMPT]);
}

static void
follow_state (GameTree *tree, GameNode *node, GameNotice notice, gpointer unused)
{
  if (notice == GAME_NOTICE_ENTER)
    set_attempt (node, 1);
  else if (notice == GAME_NOTICE_RESTORE)
    g_object_notify_by_pspec (state_of (node), props[PROP_ATTEMPT]);
}

static gboolean
takes_error (GameTree *tree, GameNode *node)
{
  GameRetry *self = state_of (node);

  if (node->extras->attempt >= self->attempts || game_is_cancellation (tree->error) ||
      !game_node_is_running (node))
    return FALSE;

  return game_plan_ask (tree, &self->filter, node);
}

static double
find_wait (GameRetry *self, guint attempt)
{
  double wait = self->delay;
  double factor = self->factor;

  /* By squaring, since the library does without libm. */
  for (guint n = attempt - 1; n > 0; n /= 2)
    {
      if (n % 2)
        wait = MIN (wait * factor, G_MAXDOUBLE);
      factor = MIN (factor * factor, G_MAXDOUBLE);
    }

  return wait;
}

static void
wake (GameTree *tree, GameNode *node)
{
  game_node_set_error (node, NULL);
  set_attempt (node, node->extras->attempt + 1);
  game_fill_machine (tree, node);
}

static void
trace_retry (GameTree *tree, GameRetry *self, double wait)
{
  char seconds[G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *detail =
      g_strdup_printf ("attempt %u of %u in %s s", node_of (self)->extras->attempt + 1,
                       self->attempts, g_ascii_formatd (seconds, sizeof seconds, "%g", wait));

  game_tree_trace (tree, GAME_STEP_KIND_RETRY, node_of (self), detail);
}

static void
retry (GameTree *tree, GameNode *node)
{
  double wait = find_wait (state_of (node), node->extras->attempt);
  const GError *error = tree->error;

  trace_retry (tree, state_of (node), wait);
  while (node->current)
    game_exit_for_good (tree, node->current);
  game_node_set_error (node, error);

  if (wait > 0)
    {
      game_timers_set_wait (node, wait);
      game_notify_stack (node);
      game_look_again (node);
      return;
    }

  tree->error = NULL;
  wake (tree, node);
  tree->error = error;
}

static void
drop_filter (GameNode *node)
{
  game_closure_replace (&GAME_RETRY (state_of (node))->filter, NULL, (GameClosure){ NULL });
}

static void
game_retry_finalize (GObject *object)
{
  drop_filter (node_of (object));

  G_OBJECT_CLASS (game_retry_parent_class)->finalize (object);
}

static void
game_retry_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  GameRetry *self = GAME_RETRY (object);

  switch (id)
    {
    case PROP_ATTEMPTS:
      g_value_set_uint (value, self->attempts);
      break;
    case PROP_DELAY:
      g_value_set_double (value, self->delay);
      break;
    case PROP_FACTOR:
      g_value_set_double (value, self->factor);
      break;
    case PROP_ATTEMPT:
      g_value_set_uint (value, game_retry_get_attempt (self));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
game_retry_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  GameRetry *self = GAME_RETRY (object);

  switch (id)
    {
    case PROP_ATTEMPTS:
      game_retry_set_attempts (self, g_value_get_uint (value));
      break;
    case PROP_DELAY:
      game_retry_set_delay (self, g_value_get_double (value));
      break;
    case PROP_FACTOR:
      game_retry_set_factor (self, g_value_get_double (value));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
game_retry_class_init (GameRetryClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->finalize = game_retry_finalize;
  object_class->get_property = game_retry_get_property;
  object_class->set_property = game_retry_set_property;

  game_types.ops[GAME_SORT_RETRY] = (GameSortOps){
    .drop_funcs = drop_filter, .wake = wake, .takes_error = takes_error, .retry = retry
  };

  /**
   * GameRetry:attempts:
   *
   * How many times in all the child may enter, the first included.
   *
   * Since: 1.2
   */
  props[PROP_ATTEMPTS] =
      g_param_spec_uint ("attempts", NULL, NULL, 1, G_MAXUINT, 3, GAME_PARAM_WRITE);

  /**
   * GameRetry:delay:
   *
   * The seconds between the first failure and the second attempt, on the retry's own clock.
   *
   * Since: 1.2
   */
  props[PROP_DELAY] =
      g_param_spec_double ("delay", NULL, NULL, 0, G_MAXDOUBLE, 0, GAME_PARAM_WRITE);

  /**
   * GameRetry:factor:
   *
   * How many times as long each wait is as the one before.
   *
   * Since: 1.2
   */
  props[PROP_FACTOR] =
      g_param_spec_double ("factor", NULL, NULL, 0, G_MAXDOUBLE, 2, GAME_PARAM_WRITE);

  /**
   * GameRetry:attempt:
   *
   * The number of the attempt that is under way, or has just failed. It is 1 on each entry.
   *
   * Since: 1.2
   */
  props[PROP_ATTEMPT] = g_param_spec_uint ("attempt", NULL, NULL, 1, G_MAXUINT, 1, GAME_PARAM_READ);

  g_object_class_install_properties (object_class, N_PROPS, props);
}

static void
game_retry_init (GameRetry *self)
{
  GameNode *node = node_of (self);

  self->attempts = 3;
  self->factor = 2;
  node->sort = GAME_SORT_RETRY;
  game_node_ensure_extras (node)->attempt = 1;
  game_node_add_listener (node, follow_state, NULL, NULL);
}

/**
 * game_retry_new:
 * @attempts: how many times in all the child may enter
 * @delay: the seconds before the second attempt
 *
 * Creates a retry, to which you add one child.
 *
 * Returns: (transfer full): the retry
 *
 * Since: 1.2
 */
GameState *
game_retry_new (guint attempts, double delay)
{
  GameRetry *self = g_object_new (GAME_TYPE_RETRY, NULL);

  game_retry_set_attempts (self, attempts);
  game_retry_set_delay (self, delay);

  return GAME_STATE (self);
}

/**
 * game_retry_set_filter:
 * @self: a retry
 * @func: (nullable) (scope notified) (closure user_data) (destroy destroy): the filter, or %NULL to retry every error
 * @user_data: data for @func
 * @destroy: (nullable): frees @user_data
 *
 * Sets a function that says which errors are worth another attempt.
 *
 * It gets the retry, and reads the error with [method@State.get_error].
 *
 * Since: 1.2
 */
void
game_retry_set_filter (GameRetry *self, GameGuardFunc func, gpointer user_data,
                       GDestroyNotify destroy)
{
  g_return_if_fail (GAME_IS_RETRY (self));

  game_closure_replace (&self->filter, node_of (self),
                        (GameClosure){ G_CALLBACK (func), user_data, destroy });
}

/**
 * game_retry_get_attempt:
 * @self: a retry
 *
 * Gets the number of the attempt that is under way, or has just failed.
 *
 * Returns: the number, from 1
 *
 * Since: 1.2
 */
guint
game_retry_get_attempt (GameRetry *self)
{
  g_return_val_if_fail (GAME_IS_RETRY (self), 1);

  return node_of (self)->extras->attempt;
}

static void
announce (GameRetry *self, guint prop)
{
  g_auto (GameGate) gate = { NULL };

  game_gate_open (&gate, node_of (self), NULL, 0);
  game_gate_mark (&gate, GAME_DIRTY_DESIGN, props[prop]);
}

/**
 * game_retry_get_attempts:
 * @self: a retry
 *
 * Gets how many times in all the child may enter.
 *
 * Returns: the attempts
 *
 * Since: 1.2
 */
guint
game_retry_get_attempts (GameRetry *self)
{
  g_return_val_if_fail (GAME_IS_RETRY (self), 0);

  return self->attempts;
}

/**
 * game_retry_set_attempts:
 * @self: a retry
 * @attempts: 1 or more
 *
 * Sets how many times in all the child may enter.
 *
 * Since: 1.2
 */
void
game_retry_set_attempts (GameRetry *self, guint attempts)
{
  g_return_if_fail (GAME_IS_RETRY (self));

  if (attempts == 0)
    {
      game_report (node_of (self), "set_attempts", "the first attempt counts too. Give 1 or more");
    }
  else if (self->attempts != attempts)
    {
      self->attempts = attempts;
      announce (self, PROP_ATTEMPTS);
    }
}

/**
 * game_retry_get_delay:
 * @self: a retry
 *
 * Gets the seconds before the second attempt.
 *
 * Returns: the delay
 *
 * Since: 1.2
 */
double
game_retry_get_delay (GameRetry *self)
{
  g_return_val_if_fail (GAME_IS_RETRY (self), 0);

  return self->delay;
}

/**
 * game_retry_set_delay:
 * @self: a retry
 * @delay: 0 or more
 *
 * Sets the seconds before the second attempt.
 *
 * Since: 1.2
 */
void
game_retry_set_delay (GameRetry *self, double delay)
{
  g_return_if_fail (GAME_IS_RETRY (self));

  if (!game_is_time (delay))
    {
      game_report_time (node_of (self), "set_delay", delay);
    }
  else if (self->delay != delay)
    {
      self->delay = delay;
      announce (self, PROP_DELAY);
    }
}

/**
 * game_retry_get_factor:
 * @self: a retry
 *
 * Gets how much longer each wait is than the one before.
 *
 * Returns: the factor
 *
 * Since: 1.2
 */
double
game_retry_get_factor (GameRetry *self)
{
  g_return_val_if_fail (GAME_IS_RETRY (self), 0);

  return self->factor;
}

/**
 * game_retry_set_factor:
 * @self: a retry
 * @factor: 0 or more
 *
 * Sets how much longer each wait is than the one before.
 *
 * Since: 1.2
 */
void
game_retry_set_factor (GameRetry *self, double factor)
{
  g_return_if_fail (GAME_IS_RETRY (self));

  if (!game_is_time (factor))
    {
      game_report (node_of (self), "set_factor",
                   "%g is not a factor. Give a finite number, 0 or more", factor);
    }
  else if (self->factor != factor)
    {
      self->factor = factor;
      announce (self, PROP_FACTOR);
    }
}
