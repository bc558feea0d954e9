#include "game-build-private.h"

#include "game-stand-ins-private.h"
#include "tree/game-children-private.h"

/**
 * GameChart:
 *
 * A state machine that is written as text, from which any number of trees can be built.
 *
 * ```
 * door {
 *   shut { on open if not locked -> ajar; }
 *   ajar { enter => creak; after 2s -> shut; }
 * }
 * ```
 *
 * Loading a chart checks its text. Each name in it is then a property of the *owner*, the object
 * that a tree is built for, or else a function that has been bound. [method@Chart.build] checks all
 * of those before it makes anything. Nothing in the text is run as code.
 *
 * Once its names are bound, several threads may build trees from one chart. To reload it, all its
 * trees must be on the calling thread.
 *
 * See [Chart files](charts.html).
 *
 * Since: 1.2
 */

enum
{
  PROP_COLLECTED_OWNERS = 1,
  N_PROPS,
};

enum
{
  SIGNAL_RESOLVE,
  SIGNAL_FIND_OBJECT,
  N_SIGNALS,
};

static GParamSpec *props[N_PROPS];
static guint signals[N_SIGNALS];

/* clang-format off */
G_DEFINE_ENUM_TYPE (GameChartError, game_chart_error,
                    G_DEFINE_ENUM_VALUE (GAME_CHART_ERROR_SYNTAX, "syntax"),
                    G_DEFINE_ENUM_VALUE (GAME_CHART_ERROR_MISMATCH, "mismatch"))

G_DEFINE_ENUM_TYPE (GameChartRole, game_chart_role,
                    G_DEFINE_ENUM_VALUE (GAME_CHART_ROLE_ACTION, "action"),
                    G_DEFINE_ENUM_VALUE (GAME_CHART_ROLE_GUARD, "guard"),
                    G_DEFINE_ENUM_VALUE (GAME_CHART_ROLE_RUN, "run"),
                    G_DEFINE_ENUM_VALUE (GAME_CHART_ROLE_DRAW, "draw"),
                    G_DEFINE_ENUM_VALUE (GAME_CHART_ROLE_TIME, "time"),
                    G_DEFINE_ENUM_VALUE (GAME_CHART_ROLE_WORK, "work"),
                    G_DEFINE_ENUM_VALUE (GAME_CHART_ROLE_TYPE, "type"))

/**
 * game_chart_error_quark:
 *
 * Gets the domain of [error@ChartError].
 *
 * Returns: the domain
 *
 * Since: 1.2
 */
G_DEFINE_QUARK (game-chart-error-quark, game_chart_error)
/* clang-format on */

G_DEFINE_FINAL_TYPE (GameChart, game_chart, G_TYPE_OBJECT)

static void
game_chart_finalize (GObject *object)
{
  GameChart *self = GAME_CHART (object);

  if (self->monitor)
    g_file_monitor_cancel (self->monitor);

  for (guint i = 0; i < G_N_ELEMENTS (self->plans); i++)
    g_hash_table_unref (self->plans[i]);
  for (GameChartRole role = 0; role < GAME_N_CHART_ROLES; role++)
    g_hash_table_unref (self->bindings[role]);

  g_clear_object (&self->monitor);
  g_clear_object (&self->file);
  g_clear_pointer (&self->match, game_match_unref);
  g_clear_pointer (&self->source, game_source_unref);
  g_mutex_clear (&self->lock);

  G_OBJECT_CLASS (game_chart_parent_class)->finalize (object);
}

static void
game_chart_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  if (id == PROP_COLLECTED_OWNERS)
    g_value_set_boolean (value, game_chart_get_collected_owners (GAME_CHART (object)));
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
game_chart_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  if (id == PROP_COLLECTED_OWNERS)
    game_chart_set_collected_owners (GAME_CHART (object), g_value_get_boolean (value));
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static gboolean
take_first_object (GSignalInvocationHint *hint, GValue *result, const GValue *given, gpointer data)
{
  g_value_copy (given, result);
  return g_value_get_object (given) == NULL;
}

static void
game_chart_class_init (GameChartClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  game_types.end_instance = game_instance_end;

  object_class->finalize = game_chart_finalize;
  object_class->get_property = game_chart_get_property;
  object_class->set_property = game_chart_set_property;

  /**
   * GameChart:collected-owners:
   *
   * Whether owners are freed by a garbage collector, in which no callback may run.
   *
   * The tree of such an owner has no owner from then on. Unless that frees it, it is destroyed
   * when the main loop next turns. The overrides for scripts set this themselves.
   *
   * Since: 1.2
   */
  props[PROP_COLLECTED_OWNERS] =
      g_param_spec_boolean ("collected-owners", NULL, NULL, FALSE, GAME_PARAM_WRITE);
  g_object_class_install_properties (object_class, N_PROPS, props);

  /**
   * GameChart::resolve:
   * @self: the chart
   * @owner: (nullable): the owner that a tree is being built or reloaded for
   * @name: the name, as the chart writes it
   * @role: what it stands for
   *
   * Emitted for a name that is no property of the owner, and has not been bound.
   *
   * A handler may bind it, which holds for the owners of that class. That is how the overrides for
   * scripts find an owner's methods.
   *
   * Since: 1.2
   */
  signals[SIGNAL_RESOLVE] =
      g_signal_new ("resolve", GAME_TYPE_CHART, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                    3, G_TYPE_OBJECT, G_TYPE_STRING, GAME_TYPE_CHART_ROLE);

  /**
   * GameChart::find-object:
   * @self: the chart
   * @object: the owner, or an object that was reached from it
   * @name: a name before a dot, such as `entry` in `entry.text`
   *
   * Emitted for such a name, if it is no property of @object.
   *
   * Returns: (transfer full) (nullable): the object that the name stands for, or %NULL
   *
   * Since: 1.2
   */
  signals[SIGNAL_FIND_OBJECT] =
      g_signal_new ("find-object", GAME_TYPE_CHART, G_SIGNAL_RUN_LAST, 0, take_first_object, NULL,
                    NULL, G_TYPE_OBJECT, 2, G_TYPE_OBJECT, G_TYPE_STRING);
}

static void
game_chart_init (GameChart *self)
{
  g_mutex_init (&self->lock);

  for (guint i = 0; i < G_N_ELEMENTS (self->plans); i++)
    self->plans[i] = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) game_plan_unref);
  for (GameChartRole role = 0; role < GAME_N_CHART_ROLES; role++)
    self->bindings[role] = g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                                  (GDestroyNotify) game_binding_unref);
}

/* Takes what a handler binds out of the chart again, since it is for one class of owner. */
GameBinding *
game_chart_resolve (GameChart *self, GObject *owner, const char *name, GameChartRole role)
{
  g_autofree char *key = NULL;
  GameBinding *binding = NULL;

  if (!g_signal_has_handler_pending (self, signals[SIGNAL_RESOLVE], 0, FALSE))
    return NULL;

  self->n_resolving++;
  g_signal_emit (self, signals[SIGNAL_RESOLVE], 0, owner, name, role);
  self->n_resolving--;

  g_hash_table_steal_extended (self->bindings[role], name, (gpointer *) &key,
                               (gpointer *) &binding);
  return binding;
}

/* Gives a reference. */
GObject *
game_chart_find_object (GameChart *self, GObject *object, const char *name)
{
  GObject *found = NULL;

  g_signal_emit (self, signals[SIGNAL_FIND_OBJECT], 0, object, name, &found);
  return found;
}

/* Consumes @source, which may be NULL. */
static GameChart *
chart_new (GameSource *source)
{
  GameChart *self = source ? g_object_new (GAME_TYPE_CHART, NULL) : NULL;

  if (self)
    self->source = source;

  return self;
}

static void
reload_saved_file (GameChart *self, GFile *file, GFile *other, GFileMonitorEvent event)
{
  g_autoptr (GError) error = NULL;

  if (event != G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT)
    return;

  if (game_chart_reload (self, NULL, &error))
    g_message ("Reloaded %s", self->source->name);
  else
    g_message ("Kept the chart as it was:\n%s", error->message);
}

static void
follow_file_if_asked (GameChart *self)
{
  g_autoptr (GError) error = NULL;
  const char *words = g_getenv ("GAMEFLOW_DEBUG");

  if (!words || !strstr (words, "reload") || !g_file_is_native (self->file))
    return;

  self->monitor = g_file_monitor_file (self->file, G_FILE_MONITOR_NONE, NULL, &error);
  if (self->monitor)
    g_signal_connect_object (self->monitor, "changed", G_CALLBACK (reload_saved_file), self,
                             G_CONNECT_SWAPPED);
  else
    g_warning ("Cannot follow %s: %s", self->source->name, error->message);
}

GameChart *
game_chart_load (GFile *file, const char *name, GError **error)
{
  GameChart *self = chart_new (game_load_file (name, file, error));

  if (self)
    self->file = g_object_ref (file);

  return self;
}

/**
 * game_chart_new_from_file:
 * @file: a chart file, which may be a resource
 * @error: return location for an error
 *
 * Loads a chart from a file, which must be in UTF-8.
 *
 * With `GAMEFLOW_DEBUG=reload`, the chart reloads whenever the file is saved.
 *
 * Returns: (transfer full) (nullable): the chart, or %NULL if the file is wrong or cannot be read
 *
 * Since: 1.2
 */
GameChart *
game_chart_new_from_file (GFile *file, GError **error)
{
  g_autoptr (GFile) here = NULL;
  g_autofree char *path = NULL;
  g_autofree char *name = NULL;
  GameChart *self;

  g_return_val_if_fail (G_IS_FILE (file), NULL);
  g_return_val_if_fail (error == NULL || *error == NULL, NULL);

  here = g_file_new_for_path (".");
  path = g_file_get_relative_path (here, file);
  name = path ? g_filename_display_name (path) : g_file_get_parse_name (file);

  self = game_chart_load (file, name, error);
  if (self)
    follow_file_if_asked (self);

  return self;
}

/**
 * game_chart_new_from_string:
 * @text: the text of a chart
 * @error: return location for an error
 *
 * Loads a chart from text.
 *
 * Returns: (transfer full) (nullable): the chart, or %NULL if the text is wrong
 *
 * Since: 1.2
 */
GameChart *
game_chart_new_from_string (const char *text, GError **error)
{
  g_return_val_if_fail (text != NULL, NULL);
  g_return_val_if_fail (error == NULL || *error == NULL, NULL);

  return chart_new (game_load_text ("<string>", text, strlen (text), error));
}

/**
 * game_chart_build:
 * @self: a chart
 * @owner: (type GObject) (nullable): the object whose properties the chart names
 * @error: return location for an error
 *
 * Builds a tree, which is not started.
 *
 * The tree holds @owner weakly. @owner holds the tree, and destroys it when it is disposed: the
 * states that exit then can still get it with [method@State.get_owner]. If their functions need what
 * the owner lets go of in `dispose`, call [method@State.destroy] there first.
 *
 * Returns: (transfer full) (nullable): the root, or %NULL if a name is missing or of a wrong type
 *
 * Since: 1.2
 */
GameState *
game_chart_build (GameChart *self, gpointer owner, GError **error)
{
  g_autoptr (GamePlan) plan = NULL;
  GameState *root;

  g_return_val_if_fail (GAME_IS_CHART (self) && self->source, NULL);
  g_return_val_if_fail (owner == NULL || G_IS_OBJECT (owner), NULL);
  g_return_val_if_fail (error == NULL || *error == NULL, NULL);

  plan = game_chart_get_plan (self, self->source, owner, FALSE, error);
  root = plan ? game_build (self, plan, owner, NULL, error) : NULL;
  if (root && owner)
    game_instance_let_owner_hold (node_of (root)->extras->instance);

  return root;
}

static const char *
find_fault_in_root (GameNode *root)
{
  if (game_node_get_first_child (root))
    return "has children already";
  if (game_node_is (root, GAME_NODE_ACTIVE))
    return "has been started";
  if (game_node_is (root, GAME_NODE_DESTROYED))
    return "has been destroyed";

  return game_node_is_in_chart (root) ? "belongs to a crowd" : NULL;
}

/**
 * game_chart_apply:
 * @self: a chart
 * @root: an inactive state with no children, of the sort of the chart's root
 * @error: return location for an error
 *
 * Builds the chart into a state that exists already, and that becomes its owner.
 *
 * So a subclass of [class@Machine] can have its states in a file. It calls this in `constructed`.
 *
 * Returns: %FALSE if the chart does not fit @root, which is then as it was
 *
 * Since: 1.2
 */
gboolean
game_chart_apply (GameChart *self, GameState *root, GError **error)
{
  g_autoptr (GamePlan) plan = NULL;
  g_autoptr (GameState) filled = NULL;
  const char *fault;

  g_return_val_if_fail (GAME_IS_CHART (self) && self->source, FALSE);
  g_return_val_if_fail (GAME_IS_STATE (root), FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  fault = find_fault_in_root (node_of (root));
  if (fault)
    {
      g_set_error (error, GAME_CHART_ERROR, GAME_CHART_ERROR_MISMATCH,
                   "%s: its root, a %s, %s. Apply a chart to a new state", self->source->name,
                   G_OBJECT_TYPE_NAME (root), fault);
      return FALSE;
    }

  plan = game_chart_get_plan (self, self->source, G_OBJECT (root), TRUE, error);
  filled = plan ? game_build (self, plan, G_OBJECT (root), root, error) : NULL;

  return filled != NULL;
}

/**
 * game_chart_reload:
 * @self: a chart
 * @text: (nullable): the new text, or %NULL to read the chart's file again
 * @error: return location for an error
 *
 * Changes the chart, and every tree that was built from it, in place.
 *
 * A state that remains, by its path or a former path, keeps running with its clock and its data, and
 * gets no hook. One that is gone exits as if it were removed. One whose sort or class has changed is
 * made anew, and enters if the old one was running. One that has moved to another parent exits if it
 * was suspended, or if a state that remains is running in its way.
 *
 * A timeout whose length has changed counts from its state's entry, and one that has fired does not
 * fire again. States and transitions that the program has added stay, where their ends do.
 *
 * A tree that is inside a callback changes when the outermost call into it ends.
 *
 * Returns: %FALSE if the text is wrong or does not fit one of the trees. Nothing has changed then.
 *
 * Since: 1.2
 */
gboolean
game_chart_reload (GameChart *self, const char *text, GError **error)
{
  g_autoptr (GameChart) held = NULL;
  g_autoptr (GameSource) source = NULL;

  g_return_val_if_fail (GAME_IS_CHART (self) && self->source, FALSE);
  g_return_val_if_fail (text != NULL || self->file != NULL, FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  held = g_object_ref (self);
  source = text ? game_load_text (self->source->name, text, strlen (text), error)
                : game_load_file (self->source->name, self->file, error);

  return source && game_reload (self, source, error);
}

/**
 * game_chart_get_collected_owners:
 * @self: a chart
 *
 * Gets [property@Chart:collected-owners].
 *
 * Returns: whether owners are freed by a garbage collector
 *
 * Since: 1.2
 */
gboolean
game_chart_get_collected_owners (GameChart *self)
{
  g_return_val_if_fail (GAME_IS_CHART (self), FALSE);

  return self->collected_owners;
}

/**
 * game_chart_set_collected_owners:
 * @self: a chart
 * @collected_owners: whether owners are freed by a garbage collector
 *
 * Sets [property@Chart:collected-owners], for the trees that are built from now on.
 *
 * Since: 1.2
 */
void
game_chart_set_collected_owners (GameChart *self, gboolean collected_owners)
{
  g_return_if_fail (GAME_IS_CHART (self));

  if (self->collected_owners == !!collected_owners)
    return;

  self->collected_owners = !!collected_owners;
  g_object_notify_by_pspec (G_OBJECT (self), props[PROP_COLLECTED_OWNERS]);
}
