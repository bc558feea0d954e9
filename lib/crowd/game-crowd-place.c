/* Putting saved agents into a chart that may have changed since, for a restore or a reload. What
 * remains goes on as it was. What is lacking enters once the crowd next admits agents. */

#include "game-saved-agents-private.h"

/* A hook that is called once all the agents are in place. */
typedef struct
{
  GameStepKind kind;
  gsize hook;
  GameFocus who;
} Call;

typedef struct
{
  GameCrowdNode *crowd;
  const GameSavedAgents *saved;
  gboolean is_restore;
  double now;
  GArray *calls;

  const GameCohort *cohort;
  GHashTable *origins; /* from each state that goes on to its saved frame */
} Placing;

static GameSharedState *
get_heir (const Placing *self, gint32 state)
{
  return state < 0 ? NULL : game_shared_find (self->crowd, self->saved->heirs[state]);
}

static void
plan_call (Placing *self, GameStepKind kind, gsize hook, GameNode *node)
{
  Call call = { kind, hook, { node, self->cohort->agents, self->cohort->n_agents } };

  g_array_append_val (self->calls, call);
}

/* Whether @node can become active without displacing a state that runs. */
static gboolean
fits (GameNode *node)
{
  if (game_node_is (node, GAME_NODE_ACTIVE))
    return FALSE;

  while (node->parent && !game_node_is (node->parent, GAME_NODE_ACTIVE))
    node = node->parent;

  return !node->parent || !node->parent->current ||
         game_node_is (node->parent->current, GAME_NODE_SUSPENDED);
}

static void
activate (GameTree *tree, GameNode *node, gboolean is_suspended)
{
  if (node->parent && !game_node_is (node->parent, GAME_NODE_ACTIVE))
    activate (tree, node->parent, is_suspended);

  game_activate_silently (tree, node);
  game_node_set_flag (node, GAME_NODE_SUSPENDED, is_suspended);
}

/* Returns the state that is to enter afresh, if there is one. */
static GameSharedState *
pose (Placing *self, GameTree *tree)
{
  const GameCohort *cohort = self->cohort;
  GameSharedState *goal = get_heir (self, cohort->goal);

  for (gsize i = 0; i < cohort->n_frames; i++)
    {
      const GameSavedFrame *frame = &cohort->frames[i];
      GameSharedState *heir = get_heir (self, (gint32) frame->state);

      if (!heir || !fits (heir->stand_in) ||
          (goal && game_node_holds (goal->node, heir->node) &&
           !game_node_is (goal->stand_in, GAME_NODE_ACTIVE)))
        continue;

      if (self->saved->is_merged[frame->state] && !frame->is_suspended)
        {
          goal = heir;
          continue;
        }

      activate (tree, heir->stand_in, frame->is_suspended);
      if (!self->saved->is_merged[frame->state])
        g_hash_table_insert (self->origins, heir, (gpointer) frame);
    }

  /* Each entry has cleared that of the states around it. */
  for (gsize i = 0; i < cohort->n_frames; i++)
    {
      GameSharedState *heir = get_heir (self, (gint32) cohort->frames[i].state);

      if (g_hash_table_lookup (self->origins, heir) == &cohort->frames[i])
        game_set_complete (heir->stand_in, cohort->frames[i].is_complete);
    }

  return goal && fits (goal->stand_in) ? goal : NULL;
}

static const GameArrow *
find_arrow (const Placing *self, guint saved)
{
  const GameSharedState *source = get_heir (self, (gint32) self->saved->arrows[saved].source);
  const GameTransition *transition = self->saved->transitions[saved];

  for (guint i = 0; transition && source && i < source->n_arrows; i++)
    if (source->arrows[i].transition == transition && game_arrow_is_saved (&source->arrows[i]))
      return &source->arrows[i];

  return NULL;
}

static GameConfiguration *
find_configuration (Placing *self)
{
  g_autoptr (GArray) marks = g_array_new (FALSE, FALSE, sizeof (guint));
  const GameCohort *cohort = self->cohort;
  GameTree *tree = game_stand_in_begin (self->crowd);
  GameSharedState *goal = NULL;
  GameConfiguration *found;

  g_hash_table_remove_all (self->origins);
  if (game_node_is (self->crowd->node, GAME_NODE_ACTIVE) || cohort->n_frames == 0)
    goal = pose (self, tree);

  for (gsize i = 0; i < cohort->n_remembered; i++)
    {
      const GameSharedState *heir = get_heir (self, (gint32) cohort->remembered[i]);

      if (heir && heir->parent)
        machine_of (heir->parent->stand_in)->remembered = heir->stand_in;
    }

  for (gsize i = 0; i < cohort->n_fired; i++)
    {
      const GameArrow *arrow = find_arrow (self, cohort->fired[i]);

      if (arrow && g_hash_table_contains (self->origins, arrow->source))
        g_array_append_val (marks, arrow->mark);
    }

  found = game_stand_in_end (self->crowd, marks, goal);

  return found ? found : self->crowd->configurations[0];
}

static const double *
find_column (const Placing *self, GameColumn kind, guint owner)
{
  for (guint i = 0; i < self->cohort->columns->len; i++)
    {
      const GameSavedColumn *column = &g_array_index (self->cohort->columns, GameSavedColumn, i);

      if (column->kind == kind && column->owner == owner)
        return column->values;
    }

  return NULL;
}

static double *
get_cells (const Placing *self, const GameFrame *frame, gsize row)
{
  return game_agent_get (self->crowd, self->cohort->agents[row])->cells + frame->cell;
}

/* A machine that had no use for a clock takes that of the oldest state inside it. */
static void
put_clocks (const Placing *self, const GameFrame *frame, const GameSavedFrame *origin)
{
  const GameSavedFrame *end = origin ? self->cohort->frames + self->cohort->n_frames : NULL;
  const double *entries = NULL;
  const double *elapsed = NULL;

  for (; origin != end && !entries && !elapsed; origin++)
    {
      entries = find_column (self, GAME_COLUMN_ENTRY, origin->state);
      elapsed = find_column (self, GAME_COLUMN_ELAPSED, origin->state);
    }

  for (gsize i = 0; i < self->cohort->n_agents; i++)
    {
      double seconds = entries ? self->saved->clock - entries[i] : elapsed ? elapsed[i] : 0;

      /* An entry stays as it is, to the bit, if the crowd's clock has. */
      if (entries && !frame->is_frozen && self->now == self->saved->clock)
        *get_cells (self, frame, i) = entries[i];
      else
        *get_cells (self, frame, i) = frame->is_frozen ? seconds : self->now - seconds;
    }
}

/* A timeout that repeats, and has a new period, fires once if it never has and is overdue. Otherwise
 * it waits for its next multiple. */
static double
count_periods (const Placing *self, const GameFrame *frame, const GameArrow *arrow, gsize row)
{
  const double *cells = get_cells (self, frame, row);
  double length = arrow->length_cell == GAME_NO_CELL ? arrow->transition->deadline.seconds
                                                     : cells[arrow->length_cell];
  double horizon = game_clock_get_horizon (frame->is_frozen ? cells[0] : self->now - cells[0]);
  double n_ended = (double) (gint64) CLAMP (horizon / MAX (length, GAME_MIN_PERIOD), 0, 0x1p53);

  return game_configuration_has_mark (frame->configuration, arrow->mark) ? n_ended
                                                                         : MAX (n_ended - 1, 0);
}

static void
put_arrow (const Placing *self, const GameFrame *frame, const GameSavedFrame *origin,
           const GameArrow *arrow)
{
  double length = game_arrow_read_length (arrow);
  const double *lengths = NULL;
  const double *counts = NULL;

  /* The new duration that a reload brings applies at once. */
  if (origin && !arrow->transition &&
      (self->is_restore || self->saved->durations[origin->state] == length))
    lengths = find_column (self, GAME_COLUMN_WAIT, origin->state);

  for (guint i = 0; origin && arrow->transition && i < self->cohort->columns->len; i++)
    {
      const GameSavedColumn *column = &g_array_index (self->cohort->columns, GameSavedColumn, i);

      if (column->kind < GAME_COLUMN_LENGTH ||
          self->saved->transitions[column->owner] != arrow->transition)
        continue;

      if (column->kind == GAME_COLUMN_LENGTH)
        lengths = column->values;
      else if (self->saved->arrows[column->owner].length == game_arrow_get_saved_length (arrow))
        counts = column->values;
    }

  for (gsize i = 0; i < self->cohort->n_agents; i++)
    {
      if (arrow->length_cell != GAME_NO_CELL)
        get_cells (self, frame, i)[arrow->length_cell] = lengths ? lengths[i] : length;
      if (arrow->count_cell != GAME_NO_CELL)
        get_cells (self, frame, i)[arrow->count_cell] =
            counts ? counts[i] : count_periods (self, frame, arrow, i);
    }
}

/* A state that is new enters. One that is restored gets what pairs with the hooks that are to come. */
static void
plan_calls (Placing *self, const GameConfiguration *configuration)
{
  for (gsize i = self->cohort->n_frames; !self->is_restore && i-- > 0;)
    {
      const GameSharedState *heir = get_heir (self, (gint32) self->cohort->frames[i].state);

      if (heir && !g_hash_table_contains (self->origins, heir))
        plan_call (self, GAME_STEP_KIND_EXIT, GAME_HOOK (exit), heir->node);
    }

  for (guint i = 0; i < configuration->n_frames; i++)
    {
      GameNode *node = configuration->frames[i].state->node;

      if (!g_hash_table_contains (self->origins, configuration->frames[i].state) ||
          (self->is_restore && game_node_has_hook (node, GAME_HOOK (exit)) &&
           !game_node_has_hook (node, GAME_HOOK (restore_data))))
        plan_call (self, GAME_STEP_KIND_ENTER, GAME_HOOK (enter), node);
    }

  for (guint i = configuration->n_frames; self->is_restore && i-- > 0;)
    {
      const GameFrame *frame = &configuration->frames[i];

      if ((frame->flags | self->crowd->node->flags) & GAME_NODE_SUSPENDED &&
          game_node_has_hook (frame->state->node, GAME_HOOK (resume)))
        plan_call (self, GAME_STEP_KIND_SUSPEND, GAME_HOOK (suspend), frame->state->node);
    }
}

static void
place_cohort (Placing *self)
{
  GameConfiguration *configuration = find_configuration (self);
  const GameCohort *cohort = self->cohort;

  game_agents_grow (&configuration->agents, cohort->n_agents);
  for (gsize i = 0; i < cohort->n_agents; i++)
    game_population_put (self->crowd, cohort->agents[i], configuration);

  for (guint i = 0; i < configuration->n_frames; i++)
    {
      const GameFrame *frame = &configuration->frames[i];
      const GameSavedFrame *origin = g_hash_table_lookup (self->origins, frame->state);

      if (frame->state->n_cells > 0)
        put_clocks (self, frame, origin);
      for (guint j = 0; j < frame->state->n_arrows; j++)
        if (frame->state->arrows[j].trigger == GAME_TRIGGER_TIMEOUT)
          put_arrow (self, frame, origin, &frame->state->arrows[j]);
    }

  for (gsize i = 0; self->crowd->alarms && i < cohort->n_agents; i++)
    game_agent_set_alarm (self->crowd, cohort->agents[i]);
  plan_calls (self, configuration);
}

/* NULL unless the heir of @state is active for the agent. */
static const GameFrame *
find_frame (const Placing *self, guint agent, gint32 state)
{
  return game_configuration_find_frame (game_agent_locate (self->crowd, agent),
                                        self->saved->is_merged[state] ? NULL
                                                                      : self->saved->heirs[state]);
}

static void
put_kept (const Placing *self, gsize index)
{
  g_autoptr (GVariant) saved = g_variant_get_child_value (self->saved->kept, index);
  g_autoptr (GameMessage) message = NULL;
  g_autoptr (GVariant) data = NULL;
  gsize n_agents;
  const guint *agents = game_variant_peek_array (saved, 4, sizeof (guint), &n_agents);
  const char *event;
  guint32 state;
  guint8 verb;

  g_variant_get (saved, "(uy&smv@au)", &state, &verb, &event, &data, NULL);
  message = game_message_new (game_kept_verbs[verb], *event ? event : NULL, data,
                              ++self->crowd->n_messages);

  for (gsize i = 0; i < n_agents; i++)
    if (state == 0 || find_frame (self, agents[i], (gint32) state))
      game_agent_keep (self->crowd, agents[i], self->saved->heirs[state], message);
}

static void
put_timers (const Placing *self)
{
  g_autoptr (GPtrArray) messages =
      g_ptr_array_new_with_free_func ((GDestroyNotify) game_message_unref);
  const GameSavedAgents *saved = self->saved;

  for (gsize i = 0; i < saved->n_events; i++)
    g_ptr_array_add (messages,
                     game_message_new (&game_agents_send_verb, saved->events[i], NULL, 0));

  for (gsize i = 0; i < saved->n_timers; i++)
    {
      const GameSavedAgentTimer *timer = &saved->timers[i];
      const GameFrame *frame =
          timer->state < 0 ? NULL : find_frame (self, timer->agent, timer->state);

      if ((timer->state < 0 || (frame && frame->state->n_cells > 0)) &&
          !game_agent_add_timer (self->crowd, timer->agent, frame ? frame->state->node : NULL,
                                 messages->pdata[timer->event], timer->seconds))
        break;
    }
}

/* The crowd must have no configuration but the first, and @saved its heirs. */
void
game_crowd_place (GameTree *tree, GameCrowdNode *self, const GameSavedAgents *saved,
                  gboolean is_restore)
{
  g_autoptr (GArray) calls = g_array_new (FALSE, FALSE, sizeof (Call));
  g_autoptr (GHashTable) origins = g_hash_table_new (NULL, NULL);
  Placing placing = { self, saved, is_restore, game_clock_read (self->node), calls, NULL, origins };

  game_population_reset (self, saved->n_numbers);
  for (gsize i = 0; i < saved->n_free; i++)
    game_population_free_number (self, saved->free[i]);

  for (guint i = 0; i < saved->cohorts->len; i++)
    {
      placing.cohort = &g_array_index (saved->cohorts, GameCohort, i);
      place_cohort (&placing);
    }

  for (gsize i = 0;
       game_node_is (self->node, GAME_NODE_ACTIVE) && i < g_variant_n_children (saved->kept); i++)
    put_kept (&placing, i);
  put_timers (&placing);

  for (guint i = 0; i < calls->len; i++)
    {
      const Call *call = &g_array_index (calls, Call, i);

      game_crowd_call (tree, self, call->kind, call->hook, call->who);
    }
}
