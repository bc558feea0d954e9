/* A restore and a reload both put saved agents into a chart. They differ in how they know which state
 * and which transition takes the place of each saved one: by paths and lengths, or as the same. */

#include "game-saved-agents-private.h"

#include "save/game-save-private.h"
#include "states/game-delay.h"

/* Of two places in the list of paths. A path is followed directly by those inside it. */
static int
compare_paths (gconstpointer first, gconstpointer second, gpointer paths)
{
  const guchar *a = ((const guchar **) paths)[*(const guint *) first];
  const guchar *b = ((const guchar **) paths)[*(const guint *) second];

  while (*a && *a == *b)
    a++, b++;

  return (*a == '/' ? 1 : *a * 2) - (*b == '/' ? 1 : *b * 2);
}

static void
find_heirs (GameCrowdNode *self, GameSavedAgents *saved)
{
  guint n_paths = saved->n_states - 1;
  g_autoptr (GArray) order = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autofree const char **sorted = g_new0 (const char *, n_paths + 1);
  g_autofree GameHeir *heirs = NULL;

  for (guint i = 0; i < n_paths; i++)
    g_array_append_val (order, i);
  g_array_sort_with_data (order, compare_paths, saved->paths);
  for (guint i = 0; i < n_paths; i++)
    sorted[i] = saved->paths[g_array_index (order, guint, i)];

  heirs = game_find_heirs (self->chart, sorted);
  saved->heirs[0] = self->chart;
  for (guint i = 0; i < n_paths; i++)
    {
      saved->heirs[g_array_index (order, guint, i) + 1] = heirs[i].node;
      saved->is_merged[g_array_index (order, guint, i) + 1] = heirs[i].is_merged;
    }
}

/* For the saved arrows from @first to @end, which have one source. */
static void
pair_arrows (GameCrowdNode *self, GameSavedAgents *saved, gsize first, gsize end,
             gboolean are_whens)
{
  const GameSharedState *source =
      game_shared_find (self, saved->heirs[saved->arrows[first].source]);
  g_autoptr (GArray) old = g_array_new (FALSE, FALSE, sizeof (GameTimeoutKey));
  g_autoptr (GArray) live = g_array_new (FALSE, FALSE, sizeof (GameTimeoutKey));
  g_autoptr (GPtrArray) transitions = g_ptr_array_new ();

  if (!source || saved->is_merged[saved->arrows[first].source])
    return;

  for (gsize i = first; i < end; i++)
    {
      const GameSavedArrow *arrow = &saved->arrows[i];
      GameTimeoutKey key = { arrow->target < 0 ? NULL : saved->heirs[arrow->target],
                             arrow->length };

      /* No transition has such a target, so it pairs with none. */
      if (!arrow->is_when != !are_whens || (arrow->target >= 0 && !key.target))
        key.target = saved;
      g_array_append_val (old, key);
    }

  for (const GameArrow *arrow = source->arrows; arrow < source->arrows + source->n_arrows; arrow++)
    if (game_arrow_is_saved (arrow) && (arrow->trigger == GAME_TRIGGER_WHEN) == are_whens)
      {
        GameTimeoutKey key = { arrow->transition->target, game_arrow_get_saved_length (arrow) };

        g_array_append_val (live, key);
        g_ptr_array_add (transitions, arrow->transition);
      }

  game_pair_timeouts ((GameTimeoutKey *) old->data, old->len, (GameTimeoutKey *) live->data,
                      live->len);
  for (guint i = 0; i < old->len; i++)
    if (g_array_index (old, GameTimeoutKey, i).partner >= 0)
      saved->transitions[first + i] =
          transitions->pdata[g_array_index (old, GameTimeoutKey, i).partner];
}

static void
find_transitions (GameCrowdNode *self, GameSavedAgents *saved)
{
  for (gsize first = 0, end = 0; first < saved->n_arrows; first = end)
    {
      while (end < saved->n_arrows && saved->arrows[end].source == saved->arrows[first].source)
        end++;

      pair_arrows (self, saved, first, end, FALSE);
      pair_arrows (self, saved, first, end, TRUE);
    }
}

/* The children of a machine that has become a plain state are let go. */
static const char *
find_lost_state (const GameSavedAgents *saved, const GameCohort *cohort)
{
  const char *plain = NULL;

  for (gsize i = 1; i < cohort->n_frames; i++)
    {
      const GameNode *heir = saved->heirs[cohort->frames[i].state];
      const char *path = saved->paths[cohort->frames[i].state - 1];

      if (heir)
        plain =
            game_node_is_machine (heir) && !saved->is_merged[cohort->frames[i].state] ? NULL : path;
      else if (!plain || !g_str_has_prefix (path, plain) || path[strlen (plain)] != '/')
        return path;
    }

  return cohort->goal > 0 && !saved->heirs[cohort->goal] ? saved->paths[cohort->goal - 1] : NULL;
}

gboolean
game_crowd_check_save (GameNode *node, GVariant *value, GError **error)
{
  g_autoptr (GameSavedAgents) saved = game_saved_agents_new (value, error);

  if (!saved)
    return FALSE;

  if (!crowd_of (node)->chart)
    {
      g_set_error (error, GAME_FLOW_ERROR, GAME_FLOW_ERROR_MISMATCH, "the crowd has no chart");
      return FALSE;
    }

  find_heirs (crowd_of (node), saved);

  for (guint i = 0; i < saved->cohorts->len; i++)
    {
      const char *lost = find_lost_state (saved, &g_array_index (saved->cohorts, GameCohort, i));

      if (lost)
        {
          g_set_error (error, GAME_FLOW_ERROR, GAME_FLOW_ERROR_MISMATCH,
                       "the save has agents in the state \"%s\", which the crowd's chart lacks. "
                       "Give that as a former path to the state that takes its place",
                       lost);
          return FALSE;
        }
    }

  return TRUE;
}

/* A delay that the save does not list is as it was built, so that an update can change it. */
static void
put_durations (GameCrowdNode *self, const GameSavedAgents *saved)
{
  g_autofree const GameSavedDelay **listed = g_new0 (const GameSavedDelay *, self->n_states);

  for (gsize i = 0; i < saved->n_delays; i++)
    {
      guint state = saved->delays[i].state;

      if (saved->heirs[state] && !saved->is_merged[state])
        listed[game_shared_find (self, saved->heirs[state])->index] = &saved->delays[i];
    }

  for (guint i = 0; i < self->n_states; i++)
    if (self->states[i].node->sort == GAME_SORT_DELAY)
      {
        GameDelay *delay = state_of (self->states[i].node);
        double built = game_get_built_duration (delay, game_delay_get_duration (delay));

        game_delay_set_duration (delay, listed[i] ? listed[i]->duration : built);
      }
}

/* @value has passed the check, and no agent has entered. */
void
game_crowd_restore (GameNode *node, GVariant *value)
{
  g_autoptr (GameSavedAgents) saved = game_saved_agents_new (value, NULL);
  GameCrowdNode *self = crowd_of (node);
  GameTree *tree = game_node_get_tree (node);
  GameMute outer = tree->mute;

  find_heirs (self, saved);
  find_transitions (self, saved);

  game_crowd_forget_requests (self);
  game_configurations_clear (self);
  game_configurations_init (self);

  /* The save has what the hooks of the pairs would request, and the durations that they would set. */
  tree->mute = (GameMute){ node, g_main_depth () };
  put_durations (self, saved);
  game_crowd_place (tree, self, saved, TRUE);
  put_durations (self, saved);
  tree->mute = outer;
}

static void
exit_all (GameTree *tree, GameCrowdNode *self, const GameSharedState *state)
{
  const GPtrArray *frames = game_population_list_occupied (self, state);

  for (guint i = 0; i < frames->len; i++)
    {
      const GameAgents *agents = &((GameFrame *) frames->pdata[i])->configuration->agents;

      game_crowd_call (tree, self, GAME_STEP_KIND_EXIT, GAME_HOOK (exit),
                       (GameFocus){ state->node, agents->items, agents->len });
    }
}

/* Until the reload ends the crowd has no agents, and its chart is an ordinary machine. @gone has
 * parents before their children. */
void
game_crowd_begin_reload (GameTree *tree, GameNode *node, GPtrArray *gone)
{
  g_autoptr (GVariant) value = NULL;
  GameCrowdNode *self = crowd_of (node);
  GameSavedAgents *saved;

  for (guint i = gone->len; i-- > 0;)
    exit_all (tree, self, game_shared_find (self, gone->pdata[i]));

  value = g_variant_ref_sink (game_crowd_save (node));
  saved = self->reloading = game_saved_agents_new (value, NULL);
  saved->durations = g_new0 (double, self->n_states);

  for (guint i = 0; i < self->n_states; i++)
    {
      saved->heirs[i] = self->states[i].node;
      if (saved->heirs[i]->sort == GAME_SORT_DELAY)
        saved->durations[i] = game_delay_get_duration (state_of (saved->heirs[i]));
    }

  for (guint i = 0; i < gone->len; i++)
    saved->heirs[game_shared_find (self, gone->pdata[i])->index] = NULL;
  for (guint i = 0, n_saved = 0; i < self->arrows->len; i++)
    if (game_arrow_is_saved (self->arrows->pdata[i]))
      saved->transitions[n_saved++] = ((GameArrow *) self->arrows->pdata[i])->transition;

  game_population_reset (self, 0);
  game_shared_clear (self);
}

void
game_crowd_end_reload (GameTree *tree, GameNode *node)
{
  GameCrowdNode *self = crowd_of (node);
  g_autoptr (GameSavedAgents) saved = g_steal_pointer (&self->reloading);

  game_shared_init (self);
  game_node_update_keeps_root (node);
  game_crowd_place (tree, self, saved, FALSE);
  game_crowd_ask_all (tree, self, NULL);
}
