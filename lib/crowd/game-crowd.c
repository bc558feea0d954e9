#include "game-crowd-private.h"

#include "build/game-chart.h"
#include "tree/game-diagnostics-private.h"

/**
 * GameCrowd:
 *
 * A state that runs one chart for a great many agents.
 *
 * The chart is an ordinary [class@Machine], which is never started. An agent is only a number,
 * with which you index your own arrays. The crowd keeps the agents of each state together, and calls
 * that state's hooks once for all of them; [method@State.get_agents] tells a hook which they are. Each
 * agent meets the hooks that a machine of its own would.
 *
 * To its tree a crowd is one state: it pauses, slows, draws and saves with it, and passes an event
 * that reaches it on to every agent.
 *
 * See [Crowds](crowds.html).
 *
 * Since: 1.1
 */

enum
{
  PROP_CHART = 1,
};

typedef GameCrowdNode GameCrowdPrivate;

G_DEFINE_TYPE_WITH_PRIVATE (GameCrowd, game_crowd, GAME_TYPE_STATE)

static GameNode *
get_chart (GameNode *node)
{
  return crowd_of (node)->chart;
}

/* A subclass's hooks need not chain up, so the agents follow the crowd from here. */
static void
follow (GameTree *tree, GameNode *node, GameNotice notice, gpointer user_data)
{
  GameCrowdNode *self = crowd_of (node);

  if (!self->chart)
    return;

  if (notice == GAME_NOTICE_RESTORE)
    game_crowd_announce_restore (tree, self);
  else if (notice == GAME_NOTICE_RESUME)
    game_crowd_resume (tree, self);
  else if (notice == GAME_NOTICE_STOP)
    game_population_forget_history (self);

  if (notice == GAME_NOTICE_ENTER || notice == GAME_NOTICE_RESTORE)
    game_crowd_admit (tree, self, notice == GAME_NOTICE_ENTER);
  if (notice == GAME_NOTICE_RESUME)
    game_crowd_ask_all (tree, self, NULL);
  else if (notice == GAME_NOTICE_RESTORE)
    game_crowd_ask_all_soon (self, NULL);
}

/* The agents go with it. */
static GameState *
steal_chart (GameCrowdNode *self)
{
  if (!self->chart)
    return NULL;

  game_crowd_forget_requests (self);
  game_population_reset (self, self->n_numbers);
  for (guint agent = 0; agent < self->n_numbers; agent++)
    game_population_free_number (self, agent);

  game_shared_clear (self);
  self->chart->parent = NULL;

  return state_of (g_steal_pointer (&self->chart));
}

static void
destroy_chart (GameNode *node)
{
  g_autoptr (GameState) chart = steal_chart (crowd_of (node));

  node->flags |= GAME_NODE_DESTROYED;
  if (chart)
    game_state_destroy (chart);
}

static gboolean
check_chart (GameNode *node, GameNode *trial, GError **error)
{
  GameNode *culprit;
  g_autofree char *fault = game_shared_find_fault (trial, &culprit);

  if (fault)
    g_set_error_literal (error, GAME_CHART_ERROR, GAME_CHART_ERROR_MISMATCH, fault);

  return fault == NULL;
}

static gboolean
can_run (GameNode *chart)
{
  GameNode *culprit;
  g_autofree char *fault = game_shared_find_fault (chart, &culprit);

  if (fault)
    game_report (culprit, "GameCrowd", "%s", fault);

  return fault == NULL;
}

static void
adopt (GameCrowdNode *self, GameMachine *chart)
{
  if (!chart)
    g_critical ("GameCrowd: there is no chart to run. Give it the property \"chart\"");
  if (!chart || !can_run (node_of (chart)))
    return;

  self->chart = game_node_ref (node_of (chart));
  if (!game_node_is (self->chart, GAME_NODE_NAMED))
    game_state_set_name (state_of (self->chart), "chart");
  game_tree_tell_edit (game_node_peek_tree (self->chart), GAME_EDIT_LOSE_TRACK, self->chart, NULL);
  self->chart->parent = self->node;

  game_shared_init (self);
  game_node_notify (self->chart, GAME_STATE_PROP_PARENT);
}

static void
game_crowd_finalize (GObject *object)
{
  GameCrowdNode *self = crowd_of (node_of (object));
  g_autoptr (GameState) chart = steal_chart (self);
  GameAgents *lists[] = { &self->named, &self->concerned, &self->cut,
                          &self->due,   &self->addressed, &self->gathered };

  game_population_clear (self);
  for (guint i = 0; i < G_N_ELEMENTS (lists); i++)
    game_agents_clear (lists[i]);

  g_hash_table_unref (self->by_node);
  g_hash_table_unref (self->kept);
  g_array_unref (self->requests);
  g_ptr_array_unref (self->chosen);
  g_array_unref (self->route_lists);
  g_array_unref (self->concerns);
  g_ptr_array_unref (self->occupied);
  g_array_unref (self->turns);
  g_clear_object (&chart);

  G_OBJECT_CLASS (game_crowd_parent_class)->finalize (object);
}

static void
game_crowd_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  if (id == PROP_CHART)
    g_value_set_object (value, game_crowd_get_chart (GAME_CROWD (object)));
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
game_crowd_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  if (id == PROP_CHART)
    adopt (crowd_of (node_of (object)), g_value_get_object (value));
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
game_crowd_class_init (GameCrowdClass *klass)
{
  static const GameSortOps ops = {
    .drop_funcs = destroy_chart,
    .save_agents = game_crowd_save,
    .check_agents = game_crowd_check_save,
    .restore_agents = game_crowd_restore,
    .take_request = game_crowd_take_request,
    .read_flags = game_crowd_read_flags,
    .check_chart = check_chart,
    .begin_reload = game_crowd_begin_reload,
    .end_reload = game_crowd_end_reload,
    .get_chart = get_chart,
    .read_elapsed = game_crowd_read_elapsed,
    .tick_agents = game_crowd_tick,
    .offer_to_agents = game_crowd_offer,
    .change_agents = game_crowd_change,
    .rehearse_agents = game_crowd_rehearse,
    .draw_agents = game_crowd_draw,
    .suspend_agents = game_crowd_suspend,
    .exit_agents = game_crowd_exit,
  };
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  game_crowd_offset = GameCrowd_private_offset;

  object_class->finalize = game_crowd_finalize;
  object_class->get_property = game_crowd_get_property;
  object_class->set_property = game_crowd_set_property;

  game_types.ops[GAME_SORT_CROWD] = ops;

  /**
   * GameCrowd:chart:
   *
   * The machine whose states and transitions all the agents share.
   *
   * The crowd becomes its parent, and from then on only a reload can edit it. It is %NULL if the
   * crowd was given one that it cannot run, or has been destroyed.
   *
   * Since: 1.1
   */
  g_object_class_install_property (
      object_class, PROP_CHART,
      g_param_spec_object ("chart", NULL, NULL, GAME_TYPE_MACHINE,
                           G_PARAM_READWRITE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS));
}

static void
game_crowd_init (GameCrowd *self)
{
  GameNode *node = node_of (self);

  *crowd_of (node) = (GameCrowdNode){
    .node = node,
    .by_node = g_hash_table_new (NULL, NULL),
    .kept = game_kept_table_new (),
    .requests = game_crowd_requests_new (),
    .chosen = g_ptr_array_new (),
    .route_lists = g_array_new (FALSE, TRUE, sizeof (GameAgents)),
    .concerns = g_array_new (FALSE, TRUE, 1),
    .occupied = g_ptr_array_new (),
    .turns = g_array_new (FALSE, FALSE, sizeof (GameTurn)),
  };
  g_array_set_clear_func (crowd_of (node)->route_lists, (GDestroyNotify) game_agents_clear);

  node->sort = GAME_SORT_CROWD;
  game_node_add_listener (node, follow, NULL, NULL);
}

/**
 * game_crowd_new:
 * @chart: (transfer full): a machine, with all its states and transitions, that is not in use
 *
 * Creates a crowd with no agents.
 *
 * The chart may have machines, sequences, delays and plain states to any depth, with history and
 * stacks. It is a mistake if it has any of these, which no agent can run:
 *
 * - a group, a crowd, an async state, a retry, a run or an engine;
 * - `next_state`, `save_data`, a kept property, a clean-up step, or a handler of `entered` or `exited`;
 * - a state that is disabled, or has a rate, a setter, a `GAction` or a signal link;
 * - a transition that takes an error, fails, cancels or postpones, or a `when` with a duration.
 *
 * Returns: (transfer full) (nullable): the crowd, or %NULL after a mistake
 *
 * Since: 1.1
 */
GameState *
game_crowd_new (GameMachine *chart)
{
  GameState *self;

  g_return_val_if_fail (GAME_IS_MACHINE (chart), NULL);

  if (!can_run (node_of (chart)))
    {
      game_release_refused (node_of (chart));
      return NULL;
    }

  self = g_object_new (GAME_TYPE_CROWD, "chart", chart, NULL);
  g_object_unref (chart);

  return self;
}

/**
 * game_crowd_get_chart:
 * @self: a crowd
 *
 * Gets the machine whose states and transitions all the agents share.
 *
 * Returns: (transfer none) (nullable): the chart
 *
 * Since: 1.1
 */
GameMachine *
game_crowd_get_chart (GameCrowd *self)
{
  g_return_val_if_fail (GAME_IS_CROWD (self), NULL);

  return state_or_null (crowd_of (node_of (self))->chart);
}

/**
 * game_state_get_crowd:
 * @self: a state
 *
 * Gets the crowd whose chart this state is, or is in.
 *
 * Returns: (transfer none) (nullable): the crowd, or %NULL for any other state
 *
 * Since: 1.1
 */
GameCrowd *
game_state_get_crowd (GameState *self)
{
  g_return_val_if_fail (GAME_IS_STATE (self), NULL);

  return state_or_null (game_node_get_crowd (node_of (self)));
}
