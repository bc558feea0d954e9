#include "game-explorer-private.h"

#include "tree/game-diagnostics-private.h"

/**
 * GameExplorer:
 *
 * Finds the order of events, timers and replies that breaks a program, or shows that there is none.
 *
 * It drives the program's real tree, with its real hooks and guards, on fake time and a main context
 * of its own. See [Testing](testing.html). These are the moves:
 *
 * | Move | What happens |
 * |---|---|
 * | `send edit` | The root gets an event. By default these are all that transitions name, less patterns, `cancel`, those that a chart file sends, and those that are waiting twice already |
 * | `wait 2 s` | Time passes until the next timer or, once in a list, until 1 ms before it |
 * | `reply /saving` | That state's work succeeds |
 * | `fail /saving with timed-out` | It fails: with `failed`, an error that a chart's `catch` names, or one that you have added |
 * | `late reply /saving`, `late cancel /saving` | Work that has been abandoned returns, having got through or not. Of one state's detached work at most two are left out, and any older returns as cancelled |
 * | `cancel` | The root is cancelled, if it is one that can complete |
 * | `tick 30` | So many ticks pass, in a wander |
 * | any other | One of your own |
 *
 * Conditions are asked after each move, by a tick of no length.
 *
 * A fault is a broken invariant, a goal out of reach while the root runs, a mistake, a runaway, or an
 * error that nothing takes. But a root that can complete may end with a cancellation, an error of
 * work, or one that a transition gives, such as a time limit's.
 *
 * Since: 1.2
 */

enum
{
  PROP_MAX_CONFIGURATIONS = 1,
  PROP_N_CONFIGURATIONS,
  PROP_RUN_WORK,
  N_PROPS,
};

#define DEFAULT_MAX_CONFIGURATIONS 100000
#define MOST_CONFIGURATIONS 10000000

static GParamSpec *props[N_PROPS];
static guint started_signal;
static guint returned_signal;

/* clang-format off */
G_DEFINE_ENUM_TYPE (GameExplorerError, game_explorer_error,
                    G_DEFINE_ENUM_VALUE (GAME_EXPLORER_ERROR_INVARIANT, "invariant"),
                    G_DEFINE_ENUM_VALUE (GAME_EXPLORER_ERROR_GOAL, "goal"),
                    G_DEFINE_ENUM_VALUE (GAME_EXPLORER_ERROR_MISTAKE, "mistake"),
                    G_DEFINE_ENUM_VALUE (GAME_EXPLORER_ERROR_UNCAUGHT, "uncaught"),
                    G_DEFINE_ENUM_VALUE (GAME_EXPLORER_ERROR_NOT_KEPT, "not-kept"),
                    G_DEFINE_ENUM_VALUE (GAME_EXPLORER_ERROR_TOO_MANY, "too-many"),
                    G_DEFINE_ENUM_VALUE (GAME_EXPLORER_ERROR_IMPOSSIBLE, "impossible"))

/**
 * game_explorer_error_quark:
 *
 * Gets the domain of [error@ExplorerError].
 *
 * Returns: the domain
 *
 * Since: 1.2
 */
G_DEFINE_QUARK (game-explorer-error-quark, game_explorer_error)
/* clang-format on */

G_DEFINE_FINAL_TYPE (GameExplorer, game_explorer, G_TYPE_OBJECT)

static void
named_func_free (gpointer data)
{
  GameNamedFunc *self = data;

  game_closure_replace (&self->closure, NULL, (GameClosure){ NULL });
  g_free (self->name);
  g_free (self);
}

static void
game_explorer_finalize (GObject *object)
{
  GameExplorer *self = GAME_EXPLORER (object);

  g_main_context_unref (self->context);
  game_closure_replace (&self->build, NULL, (GameClosure){ NULL });
  g_ptr_array_unref (self->events);
  g_hash_table_unref (self->ignored);
  g_ptr_array_unref (self->errors);
  g_ptr_array_unref (self->own_moves);
  g_ptr_array_unref (self->invariants);
  g_ptr_array_unref (self->goals);
  g_hash_table_unref (self->moves_by_name);
  g_ptr_array_unref (self->moves);
  g_hash_table_unref (self->properties);
  g_string_free (self->scratch, TRUE);
  g_checksum_free (self->checksum);
  g_strfreev (self->path);
  g_hash_table_unref (self->seen_by_key);
  g_ptr_array_unref (self->seen);

  G_OBJECT_CLASS (game_explorer_parent_class)->finalize (object);
}

static void
game_explorer_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  GameExplorer *self = GAME_EXPLORER (object);

  if (id == PROP_MAX_CONFIGURATIONS)
    g_value_set_uint (value, self->max_configurations);
  else if (id == PROP_N_CONFIGURATIONS)
    g_value_set_uint (value, self->n_configurations);
  else if (id == PROP_RUN_WORK)
    g_value_set_boolean (value, self->run_work);
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
game_explorer_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  if (id == PROP_MAX_CONFIGURATIONS)
    game_explorer_set_max_configurations (GAME_EXPLORER (object), g_value_get_uint (value));
  else if (id == PROP_RUN_WORK)
    game_explorer_set_run_work (GAME_EXPLORER (object), g_value_get_boolean (value));
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
game_explorer_class_init (GameExplorerClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->finalize = game_explorer_finalize;
  object_class->get_property = game_explorer_get_property;
  object_class->set_property = game_explorer_set_property;

  /**
   * GameExplorer:max-configurations:
   *
   * How many configurations a search may find. One more is an error.
   *
   * Since: 1.2
   */
  props[PROP_MAX_CONFIGURATIONS] =
      g_param_spec_uint ("max-configurations", NULL, NULL, 1, MOST_CONFIGURATIONS,
                         DEFAULT_MAX_CONFIGURATIONS, GAME_PARAM_WRITE);

  /**
   * GameExplorer:n-configurations:
   *
   * How many configurations the last search found.
   *
   * Since: 1.2
   */
  props[PROP_N_CONFIGURATIONS] =
      g_param_spec_uint ("n-configurations", NULL, NULL, 0, G_MAXUINT, 0, GAME_PARAM_READ);

  /**
   * GameExplorer:run-work:
   *
   * Whether the real work of async states is started.
   *
   * It should then run against mocks, whose replies are [your own moves][method@Explorer.add_move].
   * Otherwise no hook of the work is called: not `start_task`, `work_finish` or `work_discard`.
   *
   * Since: 1.2
   */
  props[PROP_RUN_WORK] = g_param_spec_boolean ("run-work", NULL, NULL, FALSE, GAME_PARAM_WRITE);

  g_object_class_install_properties (object_class, N_PROPS, props);

  /**
   * GameExplorer::work-started:
   * @self: the explorer
   * @object: what has been built
   * @state: the async state
   *
   * Emitted in place of starting a state's work, so that a test can act out its effects.
   *
   * Since: 1.2
   */
  started_signal = g_signal_new ("work-started", GAME_TYPE_EXPLORER, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 2, G_TYPE_OBJECT, GAME_TYPE_STATE);

  /**
   * GameExplorer::work-returned:
   * @self: the explorer
   * @object: what has been built
   * @state: the async state, which is no longer active if the work was abandoned
   * @error: (nullable): what the work fails with, or %NULL if it succeeds
   *
   * Emitted when such work returns, before the tree hears of it.
   *
   * Since: 1.2
   */
  returned_signal =
      g_signal_new ("work-returned", GAME_TYPE_EXPLORER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                    G_TYPE_NONE, 3, G_TYPE_OBJECT, GAME_TYPE_STATE, G_TYPE_ERROR);
}

static void
game_explorer_init (GameExplorer *self)
{
  self->events = g_ptr_array_new ();
  self->ignored = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->errors = g_ptr_array_new_with_free_func ((GDestroyNotify) g_error_free);
  self->own_moves = g_ptr_array_new_with_free_func (named_func_free);
  self->invariants = g_ptr_array_new_with_free_func (named_func_free);
  self->goals = g_ptr_array_new_with_free_func (named_func_free);
  self->max_configurations = DEFAULT_MAX_CONFIGURATIONS;

  self->context = g_main_context_new ();
  self->moves = g_ptr_array_new_with_free_func (game_move_free);
  self->moves_by_name = g_hash_table_new (g_str_hash, g_str_equal);
  self->properties = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
  self->scratch = g_string_new (NULL);
  self->checksum = g_checksum_new (G_CHECKSUM_MD5);
  self->seen = g_ptr_array_new_with_free_func (game_seen_transition_free);
  self->seen_by_key = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

void
game_explorer_begin (GameExplorer *self)
{
  g_object_ref (self);
  self->is_busy = TRUE;
  self->n_configurations = 0;
  self->n_tried = 0;
  g_clear_pointer (&self->path, g_strfreev);
  g_hash_table_remove_all (self->seen_by_key);
  g_ptr_array_set_size (self->seen, 0);
  g_main_context_push_thread_default (self->context);
}

void
game_explorer_end (GameExplorer *self)
{
  g_main_context_pop_thread_default (self->context);
  self->is_busy = FALSE;
  g_object_notify_by_pspec (G_OBJECT (self), props[PROP_N_CONFIGURATIONS]);
  g_object_unref (self);
}

void
game_explorer_emit_started (GameExplorer *self, GObject *object, GameNode *node)
{
  g_signal_emit (self, started_signal, 0, object, state_of (node));
}

void
game_explorer_emit_returned (GameExplorer *self, GObject *object, GameNode *node,
                             const GError *error)
{
  g_signal_emit (self, returned_signal, 0, object, state_of (node), error);
}

/**
 * game_explorer_new:
 * @func: (scope notified) (closure user_data) (destroy destroy): builds the program
 * @user_data: data for @func
 * @destroy: (nullable): frees @user_data
 *
 * Creates an explorer for the program that @func builds.
 *
 * That is called many times, and must give the same program each time. The explorer starts the tree,
 * unless the function or an owner's constructor has. A program may have only one.
 *
 * Returns: (transfer full): the explorer
 *
 * Since: 1.2
 */
GameExplorer *
game_explorer_new (GameBuildFunc func, gpointer user_data, GDestroyNotify destroy)
{
  GameExplorer *self;

  g_return_val_if_fail (func != NULL, NULL);

  self = g_object_new (GAME_TYPE_EXPLORER, NULL);
  self->build = (GameClosure){ G_CALLBACK (func), user_data, destroy };

  return self;
}

/**
 * game_explorer_add_event:
 * @self: an explorer
 * @event: the name of an event
 * @data: (nullable): its payload, which is consumed if it is floating
 *
 * Adds an event to the moves, beside those that transitions name.
 *
 * Use it for one that only a pattern or a `handle_event` takes, and for one that needs a payload. An
 * event that has been added is sent only with the payloads that it was added with.
 *
 * Since: 1.2
 */
void
game_explorer_add_event (GameExplorer *self, const char *event, GVariant *data)
{
  g_autoptr (GVariant) held = data ? g_variant_ref_sink (data) : NULL;

  g_return_if_fail (GAME_IS_EXPLORER (self) && !self->is_busy);
  g_return_if_fail (event != NULL && game_is_event_name (event));

  g_ptr_array_add (self->events, game_explorer_add_event_move (self, event, data));
}

/**
 * game_explorer_ignore_event:
 * @self: an explorer
 * @event: the name of an event
 *
 * Keeps an event out of the moves, because only the program itself sends it.
 *
 * Since: 1.2
 */
void
game_explorer_ignore_event (GameExplorer *self, const char *event)
{
  g_return_if_fail (GAME_IS_EXPLORER (self) && !self->is_busy);
  g_return_if_fail (event != NULL);

  g_hash_table_add (self->ignored, g_strdup (event));
}

static const GameNamedFunc *
add_named_func (GPtrArray *all, const char *name, GameExploreFunc func, gpointer user_data,
                GDestroyNotify destroy)
{
  GameNamedFunc named = { g_strdup (name), { G_CALLBACK (func), user_data, destroy } };

  g_ptr_array_add (all, g_memdup2 (&named, sizeof named));

  return all->pdata[all->len - 1];
}

/**
 * game_explorer_add_move:
 * @self: an explorer
 * @name: its name in a list of moves, where it replaces any other of that name
 * @func: (scope notified) (closure user_data) (destroy destroy): makes it. If it cannot be made now,
 *   that must return %FALSE and change nothing
 * @user_data: data for @func
 * @destroy: (nullable): frees @user_data
 *
 * Adds something else that the outside can do, such as calling a method or changing a property.
 *
 * It is tried after the root has stopped too, so it may start the tree again.
 *
 * Since: 1.2
 */
void
game_explorer_add_move (GameExplorer *self, const char *name, GameExploreFunc func,
                        gpointer user_data, GDestroyNotify destroy)
{
  g_return_if_fail (GAME_IS_EXPLORER (self) && !self->is_busy);
  g_return_if_fail (name != NULL && func != NULL);

  game_explorer_add_own_move (self,
                              add_named_func (self->own_moves, name, func, user_data, destroy));
}

/**
 * game_explorer_add_error:
 * @self: an explorer
 * @error: an error, whose message is its name in a list of moves
 *
 * Adds an error that any work may fail with.
 *
 * Since: 1.2
 */
void
game_explorer_add_error (GameExplorer *self, const GError *error)
{
  g_return_if_fail (error != NULL);

  game_explorer_add_error_literal (self, error->domain, error->code, error->message);
}

/**
 * game_explorer_add_error_literal:
 * @self: an explorer
 * @domain: the error's domain
 * @code: its code
 * @message: its message, which no other of the explorer's errors may have
 *
 * As [method@Explorer.add_error], for a language that cannot pass an error.
 *
 * Since: 1.2
 */
void
game_explorer_add_error_literal (GameExplorer *self, GQuark domain, int code, const char *message)
{
  g_return_if_fail (GAME_IS_EXPLORER (self) && !self->is_busy);
  g_return_if_fail (domain != 0 && message != NULL);

  for (guint i = 0; i < self->errors->len; i++)
    g_return_if_fail (!g_str_equal (((GError *) self->errors->pdata[i])->message, message));

  g_ptr_array_add (self->errors, g_error_new_literal (domain, code, message));
}

/**
 * game_explorer_add_invariant:
 * @self: an explorer
 * @name: what it says, for the message
 * @func: (scope notified) (closure user_data) (destroy destroy): tells whether it holds
 * @user_data: data for @func
 * @destroy: (nullable): frees @user_data
 *
 * Adds something that must hold at the start and after every move, even once the root has stopped.
 *
 * Since: 1.2
 */
void
game_explorer_add_invariant (GameExplorer *self, const char *name, GameExploreFunc func,
                             gpointer user_data, GDestroyNotify destroy)
{
  g_return_if_fail (GAME_IS_EXPLORER (self) && !self->is_busy);
  g_return_if_fail (name != NULL && func != NULL);

  add_named_func (self->invariants, name, func, user_data, destroy);
}

/**
 * game_explorer_add_goal:
 * @self: an explorer
 * @name: what it says, for the message
 * @func: (scope notified) (closure user_data) (destroy destroy): tells whether it holds
 * @user_data: data for @func
 * @destroy: (nullable): frees @user_data
 *
 * Adds something that some further moves must always be able to bring about, while the root runs.
 *
 * Since: 1.2
 */
void
game_explorer_add_goal (GameExplorer *self, const char *name, GameExploreFunc func,
                        gpointer user_data, GDestroyNotify destroy)
{
  g_return_if_fail (GAME_IS_EXPLORER (self) && !self->is_busy);
  g_return_if_fail (name != NULL && func != NULL);

  add_named_func (self->goals, name, func, user_data, destroy);
}

/**
 * game_explorer_get_n_configurations:
 * @self: an explorer
 *
 * Gets [property@Explorer:n-configurations].
 *
 * Returns: the count
 *
 * Since: 1.2
 */
guint
game_explorer_get_n_configurations (GameExplorer *self)
{
  g_return_val_if_fail (GAME_IS_EXPLORER (self), 0);

  return self->n_configurations;
}

/**
 * game_explorer_get_max_configurations:
 * @self: an explorer
 *
 * Gets [property@Explorer:max-configurations].
 *
 * Returns: the limit
 *
 * Since: 1.2
 */
guint
game_explorer_get_max_configurations (GameExplorer *self)
{
  g_return_val_if_fail (GAME_IS_EXPLORER (self), 0);

  return self->max_configurations;
}

/**
 * game_explorer_set_max_configurations:
 * @self: an explorer
 * @max_configurations: from 1 to 10,000,000
 *
 * Sets [property@Explorer:max-configurations].
 *
 * Since: 1.2
 */
void
game_explorer_set_max_configurations (GameExplorer *self, guint max_configurations)
{
  g_return_if_fail (GAME_IS_EXPLORER (self));
  g_return_if_fail (max_configurations >= 1 && max_configurations <= MOST_CONFIGURATIONS);

  if (self->max_configurations == max_configurations)
    return;

  self->max_configurations = max_configurations;
  g_object_notify_by_pspec (G_OBJECT (self), props[PROP_MAX_CONFIGURATIONS]);
}

/**
 * game_explorer_get_run_work:
 * @self: an explorer
 *
 * Gets [property@Explorer:run-work].
 *
 * Returns: whether the real work is started
 *
 * Since: 1.2
 */
gboolean
game_explorer_get_run_work (GameExplorer *self)
{
  g_return_val_if_fail (GAME_IS_EXPLORER (self), FALSE);

  return self->run_work;
}

/**
 * game_explorer_set_run_work:
 * @self: an explorer
 * @run_work: whether the real work is started
 *
 * Sets [property@Explorer:run-work].
 *
 * Since: 1.2
 */
void
game_explorer_set_run_work (GameExplorer *self, gboolean run_work)
{
  g_return_if_fail (GAME_IS_EXPLORER (self) && !self->is_busy);

  if (self->run_work == !!run_work)
    return;

  self->run_work = !!run_work;
  g_object_notify_by_pspec (G_OBJECT (self), props[PROP_RUN_WORK]);
}
