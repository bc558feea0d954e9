/* Taking saved agents apart, and making sure that they are sound. */

#include "game-saved-agents-private.h"

#include "tree/game-diagnostics-private.h"

/* @tuple must be serialised, so that its children lie in its own memory. */
gconstpointer
game_variant_peek_array (GVariant *tuple, gsize index, gsize item_size, gsize *n_items)
{
  g_autoptr (GVariant) array = g_variant_get_child_value (tuple, index);

  return g_variant_get_fixed_array (array, n_items, item_size);
}

static const char **
read_strings (GVariant *tuple, gsize index, gsize *n_strings)
{
  g_autoptr (GVariant) array = g_variant_get_child_value (tuple, index);

  return g_variant_get_strv (array, n_strings);
}

static GameCohort
read_cohort (GVariant *cohorts, gsize index)
{
  g_autoptr (GVariant) value = g_variant_get_child_value (cohorts, index);
  g_autoptr (GVariant) columns = g_variant_get_child_value (value, 5);
  GameCohort self = { .columns = g_array_new (FALSE, FALSE, sizeof (GameSavedColumn)) };

  self.agents = game_variant_peek_array (value, 0, sizeof (guint), &self.n_agents);
  g_variant_get_child (value, 1, "i", &self.goal);
  self.frames = game_variant_peek_array (value, 2, sizeof (GameSavedFrame), &self.n_frames);
  self.remembered = game_variant_peek_array (value, 3, sizeof (guint), &self.n_remembered);
  self.fired = game_variant_peek_array (value, 4, sizeof (guint), &self.n_fired);

  for (gsize i = 0; i < g_variant_n_children (columns); i++)
    {
      g_autoptr (GVariant) saved = g_variant_get_child_value (columns, i);
      GameSavedColumn column;
      guint8 kind;

      g_variant_get (saved, "(yu@ad)", &kind, &column.owner, NULL);
      column.kind = kind;
      column.values = game_variant_peek_array (saved, 2, sizeof (double), &column.n_values);
      g_array_append_val (self.columns, column);
    }

  return self;
}

static GameSavedAgents *
read_agents (GVariant *value)
{
  GameSavedAgents *self = g_new0 (GameSavedAgents, 1);
  g_autoptr (GVariant) cohorts = NULL;

  self->value = g_variant_ref (value);
  g_variant_get_data (value);

  g_variant_get_child (value, 0, "d", &self->clock);
  self->free = game_variant_peek_array (value, 1, sizeof (guint), &self->n_free);
  self->paths = read_strings (value, 2, &self->n_states);
  self->arrows = game_variant_peek_array (value, 3, sizeof (GameSavedArrow), &self->n_arrows);
  cohorts = g_variant_get_child_value (value, 4);
  self->kept = g_variant_get_child_value (value, 5);
  self->events = read_strings (value, 6, &self->n_events);
  self->timers = game_variant_peek_array (value, 7, sizeof (GameSavedAgentTimer), &self->n_timers);
  if (g_variant_n_children (value) > 8)
    self->delays = game_variant_peek_array (value, 8, sizeof (GameSavedDelay), &self->n_delays);

  self->n_states++;
  self->n_numbers = self->n_free;
  self->cohorts = g_array_new (FALSE, FALSE, sizeof (GameCohort));
  for (gsize i = 0; i < g_variant_n_children (cohorts); i++)
    {
      GameCohort cohort = read_cohort (cohorts, i);

      g_array_append_val (self->cohorts, cohort);
      self->n_numbers += cohort.n_agents;
    }

  self->heirs = g_new0 (GameNode *, self->n_states);
  self->is_merged = g_new0 (gboolean, self->n_states);
  self->transitions = g_new0 (GameTransition *, self->n_arrows);

  return self;
}

void
game_saved_agents_free (GameSavedAgents *self)
{
  for (guint i = 0; i < self->cohorts->len; i++)
    g_array_unref (g_array_index (self->cohorts, GameCohort, i).columns);

  g_array_unref (self->cohorts);
  g_variant_unref (self->kept);
  g_variant_unref (self->value);
  g_free (self->paths);
  g_free (self->events);
  g_free (self->heirs);
  g_free (self->durations);
  g_free (self->is_merged);
  g_free (self->transitions);
  g_free (self);
}

/* What the check has seen of a number. */
typedef enum
{
  UNSEEN,
  IS_FREE,
  IS_AGENT,
} Seen;

static gboolean
see_once (const GameSavedAgents *self, guint8 *seen, const guint *numbers, gsize n_numbers, Seen as)
{
  for (gsize i = 0; i < n_numbers; i++)
    {
      if (numbers[i] >= self->n_numbers || seen[numbers[i]] != UNSEEN)
        return FALSE;
      seen[numbers[i]] = as;
    }

  return TRUE;
}

static gboolean
are_below (const guint *numbers, gsize n_numbers, gsize limit)
{
  for (gsize i = 0; i < n_numbers; i++)
    if (numbers[i] >= limit)
      return FALSE;

  return TRUE;
}

static gboolean
is_state_or_none (const GameSavedAgents *self, gint32 state)
{
  return state >= -1 && state < (gssize) self->n_states;
}

static gboolean
has_sound_states (const GameSavedAgents *self, const GameCohort *cohort)
{
  for (gsize i = 0; i < cohort->n_frames; i++)
    if (cohort->frames[i].state >= self->n_states || (cohort->frames[i].state == 0) != (i == 0))
      return FALSE;

  return cohort->n_agents > 0 && is_state_or_none (self, cohort->goal) &&
         are_below (cohort->remembered, cohort->n_remembered, self->n_states) &&
         are_below (cohort->fired, cohort->n_fired, self->n_arrows);
}

static gboolean
has_sound_columns (const GameSavedAgents *self, const GameCohort *cohort)
{
  for (guint i = 0; i < cohort->columns->len; i++)
    {
      const GameSavedColumn *column = &g_array_index (cohort->columns, GameSavedColumn, i);

      if (column->kind > GAME_COLUMN_COUNT || column->n_values != cohort->n_agents ||
          column->owner >= (column->kind < GAME_COLUMN_LENGTH ? self->n_states : self->n_arrows))
        return FALSE;

      /* A clock that has been frozen or restored may be a little below 0. */
      for (gsize j = 0; j < column->n_values; j++)
        if (!game_is_time (column->kind < GAME_COLUMN_WAIT ? ABS (column->values[j])
                                                           : column->values[j]))
          return FALSE;
    }

  return TRUE;
}

static gboolean
has_sound_arrows (const GameSavedAgents *self)
{
  for (gsize i = 0; i < self->n_arrows; i++)
    if (self->arrows[i].source >= self->n_states ||
        !is_state_or_none (self, self->arrows[i].target) || !game_is_time (self->arrows[i].length))
      return FALSE;

  return TRUE;
}

static gboolean
has_sound_delays (const GameSavedAgents *self)
{
  for (gsize i = 0; i < self->n_delays; i++)
    if (self->delays[i].state >= self->n_states || !game_is_time (self->delays[i].duration))
      return FALSE;

  return TRUE;
}

static gboolean
has_sound_kept (const GameSavedAgents *self, const guint8 *seen)
{
  for (gsize i = 0; i < g_variant_n_children (self->kept); i++)
    {
      g_autoptr (GVariant) message = g_variant_get_child_value (self->kept, i);
      gsize n_agents;
      const guint *agents = game_variant_peek_array (message, 4, sizeof (guint), &n_agents);
      const char *event;
      guint32 state;
      guint8 verb;

      g_variant_get (message, "(uy&smv@au)", &state, &verb, &event, NULL, NULL);
      if (state >= self->n_states || verb >= GAME_N_KEPT_VERBS ||
          (verb < GAME_KEPT_COMPLETE ? !game_is_event_name (event) : *event != '\0'))
        return FALSE;

      for (gsize j = 0; j < n_agents; j++)
        if (agents[j] >= self->n_numbers || seen[agents[j]] != IS_AGENT)
          return FALSE;
    }

  return TRUE;
}

static gboolean
has_sound_timers (const GameSavedAgents *self, const guint8 *seen)
{
  for (gsize i = 0; i < self->n_events; i++)
    if (!game_is_event_name (self->events[i]))
      return FALSE;

  for (gsize i = 0; i < self->n_timers; i++)
    {
      const GameSavedAgentTimer *timer = &self->timers[i];

      if (timer->agent >= self->n_numbers || seen[timer->agent] != IS_AGENT ||
          !is_state_or_none (self, timer->state) || timer->event >= self->n_events ||
          !game_is_time (timer->seconds))
        return FALSE;
    }

  return TRUE;
}

static const char *
find_damage (const GameSavedAgents *self)
{
  static const char bad_number[] = "an agent is missing, or there twice";
  g_autofree guint8 *seen = g_new0 (guint8, self->n_numbers + 1);

  if (!game_is_time (self->clock))
    return "their clock tells no time";
  if (self->n_numbers > G_MAXINT || !see_once (self, seen, self->free, self->n_free, IS_FREE))
    return bad_number;
  if (self->cohorts->len > GAME_MAX_CONFIGURATIONS + 1)
    return "they have too many configurations";

  for (guint i = 0; i < self->cohorts->len; i++)
    {
      const GameCohort *cohort = &g_array_index (self->cohorts, GameCohort, i);

      if (!see_once (self, seen, cohort->agents, cohort->n_agents, IS_AGENT))
        return bad_number;
      if (!has_sound_states (self, cohort))
        return "an agent's states or spent timeouts are wrong";
      if (!has_sound_columns (self, cohort))
        return "an agent's clocks are wrong";
    }

  if (!has_sound_arrows (self))
    return "a timeout is wrong";
  if (!has_sound_delays (self))
    return "a delay is wrong";

  return has_sound_kept (self, seen) && has_sound_timers (self, seen)
             ? NULL
             : "a waiting event has no name, state or agent";
}

static gboolean
has_present_form (GVariant *value)
{
  return g_variant_is_of_type (value, G_VARIANT_TYPE ("(" GAME_AGENTS_FIELDS ")")) ||
         g_variant_is_of_type (value, G_VARIANT_TYPE ("(" GAME_AGENTS_FIELDS "a(ud))"));
}

/* @value may be any at all. */
GameSavedAgents *
game_saved_agents_new (GVariant *value, GError **error)
{
  g_autoptr (GVariant) present = NULL;
  g_autoptr (GameSavedAgents) self = NULL;
  const char *damage = "they have the wrong form";

  if (g_variant_is_normal_form (value))
    present = has_present_form (value) ? g_variant_ref (value) : game_saved_agents_upgrade (value);

  if (present)
    {
      self = read_agents (present);
      damage = find_damage (self);
    }

  if (!damage)
    return g_steal_pointer (&self);

  g_set_error (error, GAME_FLOW_ERROR, GAME_FLOW_ERROR_DAMAGED, "the saved agents are damaged: %s",
               damage);
  return NULL;
}
