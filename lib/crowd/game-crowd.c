#include "game-crowd-private.h"

#include "step/game-change-private.h"
#include "tree/game-children-private.h"
#include "tree/game-diagnostics-private.h"
#include "states/game-callback-state.h"

/**
 * GameCrowd:
 *
 * A state that runs one chart for a great many agents.
 *
 * The chart is an ordinary flat [class@Machine], which is never started. An agent is only a number,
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
  GameNode *chart = crowd_of (node)->chart;

  return chart && chart->parent == node ? chart : NULL;
}

static void
take_request (GameNode *node, const GameRequest *request)
{
  game_report_in_chart (request->node, request->verb->name);
}

static GameNodeFlags
read_flags (GameNode *node, GameNode *in_chart)
{
  return in_chart->flags;
}

static void
set_parent (GameNode *chart, GameNode *crowd)
{
  chart->parent = crowd;
  game_node_set_flag (chart, GAME_NODE_IN_CHART, crowd != NULL);
  GAME_FOR_EACH_CHILD (child, chart)
    game_node_set_flag (child, GAME_NODE_IN_CHART, crowd != NULL);
}

/* As in a machine, what has waited is queued ahead of whatever the states request. */
static void
resume (GameTree *tree, GameCrowdNode *self)
{
  game_crowd_resume (tree, self, GAME_PLACE_CHART, GAME_PLACE_FIRST_STATE);
  game_crowd_resume_letters (self);
  game_crowd_resume (tree, self, GAME_PLACE_FIRST_STATE, self->n_places);
}

/* A subclass's hooks need not chain up, so the agents follow the crowd from here. */
static void
follow (GameTree *tree, GameNode *node, GameNotice notice, gpointer user_data)
{
  GameCrowdNode *self = crowd_of (node);

  if (notice == GAME_NOTICE_RESTORE)
    game_crowd_resume_letters (self);
  else if (notice == GAME_NOTICE_ENTER)
    game_crowd_admit (tree, self);
  else if (notice == GAME_NOTICE_RESUME)
    resume (tree, self);
  else if (notice == GAME_NOTICE_EXIT)
    game_crowd_drop_letters (tree, self);
}

static void
destroy_chart (GameNode *node)
{
  GameCrowdNode *self = crowd_of (node);

  if (!get_chart (node))
    return;

  node->flags |= GAME_NODE_DESTROYED;
  game_population_forget_chart (self);
  set_parent (self->chart, NULL);
  game_state_destroy (state_of (self->chart));
}

/* After a mistake, it spares every other call the case of a crowd that has no chart. */
static GameMachine *
stand_in_new (void)
{
  GameMachine *chart = GAME_MACHINE (game_machine_new ());

  game_machine_add (chart, "idle", g_object_new (GAME_TYPE_CALLBACK_STATE, NULL));

  return chart;
}

static void
adopt (GameCrowdNode *self, GameMachine *chart)
{
  if (!chart)
    g_critical ("GameCrowd: there is no chart to run. Give it the property \"chart\"");

  self->chart = node_of (chart && game_chart_check (node_of (chart)) ? g_object_ref (chart)
                                                                     : stand_in_new ());

  if (!game_node_is (self->chart, GAME_NODE_NAMED))
    game_state_set_name (state_of (self->chart), "chart");
  game_tree_tell_edit (game_node_peek_tree (self->chart), GAME_EDIT_LOSE_TRACK, self->chart, NULL);
  game_clock_reset (self->chart);
  set_parent (self->chart, self->node);

  game_population_init (self);
  game_node_notify (self->chart, GAME_STATE_PROP_PARENT);
}

static void
game_crowd_finalize (GObject *object)
{
  GameCrowdNode *self = crowd_of (node_of (object));

  game_crowd_forget_requests (self);
  game_population_clear (self);
  if (get_chart (self->node))
    set_parent (self->chart, NULL);
  g_object_unref (state_of (self->chart));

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
    .take_request = take_request,
    .read_flags = read_flags,
    .get_chart = get_chart,
    .read_elapsed = game_crowd_read_elapsed,
    .tick_agents = game_crowd_tick,
    .offer_to_agents = game_crowd_offer,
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
   * The crowd becomes its parent, and it cannot be edited from then on.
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

  crowd_of (node)->node = node;
  node->sort = GAME_SORT_CROWD;
  game_node_add_listener (node, follow, NULL, NULL);
}

/**
 * game_crowd_new:
 * @chart: (transfer full): a flat machine, with all its states and transitions, that is not in use
 *
 * Creates a crowd with no agents.
 *
 * The chart may have plain and terminal states, and transitions of the kinds `GO` and `REENTER` on
 * events, timeouts and conditions. Anything else is a mistake, after which the crowd has a chart of
 * one idle state instead.
 *
 * Returns: (transfer full): the crowd
 *
 * Since: 1.1
 */
GameState *
game_crowd_new (GameMachine *chart)
{
  GameState *self;

  g_return_val_if_fail (GAME_IS_MACHINE (chart), NULL);

  self = g_object_new (GAME_TYPE_CROWD, "chart", chart, NULL);
  if (node_of (chart)->parent == node_of (self))
    g_object_unref (chart);
  else
    game_release_refused (node_of (chart));

  return self;
}

/**
 * game_crowd_get_chart:
 * @self: a crowd
 *
 * Gets the machine whose states and transitions all the agents share.
 *
 * Returns: (transfer none): the chart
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
 * game_crowd_add:
 * @self: a crowd
 *
 * Adds an agent.
 *
 * No hook is called, so you can fill your arrays first. New agents enter the chart's initial state
 * together, when the crowd next enters, ticks or delivers an event.
 *
 * Returns: the agent's number, which is the lowest that is free, counting from 0
 *
 * Since: 1.1
 */
guint
game_crowd_add (GameCrowd *self)
{
  GameCrowdNode *crowd;

  g_return_val_if_fail (GAME_IS_CROWD (self), 0);

  crowd = crowd_of (node_of (self));
  if (GAME_UNLIKELY (!crowd->chart))
    {
      game_report (crowd->node, "add",
                   "the crowd has no chart yet. Add agents in constructed, or later");
      return 0;
    }

  /* Whatever a guard does for can_send comes to nothing. */
  if (!game_gate_admits (crowd->node, "add", GAME_NEEDS_EARNEST))
    return crowd->free_numbers.len > 0 ? crowd->free_numbers.items[0] : crowd->n_numbers;

  return game_population_add (crowd);
}

/* NULL unless the agent has entered. */
static GamePlace *
find_place (GameCrowdNode *self, const char *verb, guint agent)
{
  GamePlace *place = game_crowd_check_agent (self, verb, agent) && game_crowd_has (self, agent)
                         ? game_crowd_locate (self, agent)
                         : NULL;

  return place && place->node ? place : NULL;
}

/**
 * game_crowd_get_agent_state:
 * @self: a crowd
 * @agent: the number of an agent
 *
 * Gets the state of the chart that an agent is in.
 *
 * In the `exit` and the action of a change, that is still the state which it leaves.
 *
 * Returns: (transfer none) (nullable): the state, or %NULL if the agent has yet to enter, or has been
 *   removed
 *
 * Since: 1.1
 */
GameState *
game_crowd_get_agent_state (GameCrowd *self, guint agent)
{
  GamePlace *place;

  g_return_val_if_fail (GAME_IS_CROWD (self), NULL);

  place = find_place (crowd_of (node_of (self)), "get_agent_state", agent);

  return place ? state_of (place->node) : NULL;
}

/**
 * game_crowd_get_agent_elapsed:
 * @self: a crowd
 * @agent: the number of an agent
 *
 * Gets the time that an agent has spent in its present state.
 *
 * Returns: the seconds on the crowd's clock, or 0 if the agent is in no state
 *
 * Since: 1.1
 */
double
game_crowd_get_agent_elapsed (GameCrowd *self, guint agent)
{
  GameCrowdNode *crowd;

  g_return_val_if_fail (GAME_IS_CROWD (self), 0);

  crowd = crowd_of (node_of (self));

  return find_place (crowd, "get_agent_elapsed", agent)
             ? game_crowd_get_elapsed (crowd, &crowd->inner, agent)
             : 0;
}

/**
 * game_crowd_get_n_agents:
 * @self: a crowd
 * @state: (nullable): a state of its chart, or %NULL
 *
 * Counts the agents that are in a state, in constant time.
 *
 * With %NULL it counts all that the crowd has, and with the chart itself those that have entered.
 *
 * Returns: the number of agents
 *
 * Since: 1.1
 */
guint
game_crowd_get_n_agents (GameCrowd *self, GameState *state)
{
  g_return_val_if_fail (GAME_IS_CROWD (self), 0);
  g_return_val_if_fail (state == NULL || GAME_IS_STATE (state), 0);

  if (!state || game_node_get_crowd (node_of (state)) == node_of (self))
    return game_node_count_agents (state ? node_of (state) : node_of (self));

  game_report (node_of (self), "get_n_agents",
               "\"%s\" is not in this crowd's chart. Give a state that is, or NULL for all",
               game_state_get_name (state));
  return 0;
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
