/* Writing a crowd's agents as a value. */

#include "game-saved-agents-private.h"

#include "states/game-delay.h"

const GameVerb *const game_kept_verbs[GAME_N_KEPT_VERBS] = {
  [GAME_KEPT_SEND] = &game_agents_send_verb,
  [GAME_KEPT_PASS_UP] = &game_agents_pass_up_verb,
  [GAME_KEPT_COMPLETE] = &game_complete_verb,
  [GAME_KEPT_MOVE_ON] = &game_move_on_verb,
};

/* Whether an agent may hold something about it. */
gboolean
game_arrow_is_saved (const GameArrow *self)
{
  return self->transition &&
         (self->trigger == GAME_TRIGGER_TIMEOUT || self->trigger == GAME_TRIGGER_WHEN);
}

double
game_arrow_get_saved_length (const GameArrow *self)
{
  return self->length_cell == GAME_NO_CELL ? self->transition->deadline.seconds : 0;
}

static GVariant *
pack (const GameAgents *agents)
{
  return g_variant_new_fixed_array (G_VARIANT_TYPE_UINT32, agents->items, agents->len,
                                    sizeof (guint));
}

static GVariant *
save_free_numbers (GameCrowdNode *self)
{
  GameAgents numbers = { NULL };
  GVariant *saved;

  for (guint agent = 0; agent < self->n_numbers; agent++)
    if (!game_agent_exists (self, agent))
      game_agents_add (&numbers, agent);

  saved = pack (&numbers);
  game_agents_clear (&numbers);

  return saved;
}

static GVariant *
save_paths (GameCrowdNode *self)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 1; i < self->n_states; i++)
    {
      const GameSharedState *parent = self->states[i].parent;
      const char *name = game_node_get_name (self->states[i].node);

      g_ptr_array_add (paths, parent->parent
                                  ? g_strconcat (paths->pdata[parent->index - 1], "/", name, NULL)
                                  : g_strdup (name));
    }

  return g_variant_new_strv ((const char *const *) paths->pdata, paths->len);
}

static int
get_index (GameCrowdNode *self, const GameNode *node)
{
  return node ? (int) game_shared_find (self, node)->index : -1;
}

/* Fills @places, by the arrows' marks. */
static GVariant *
save_arrows (GameCrowdNode *self, GArray *places)
{
  GVariantBuilder arrows;
  guint n_saved = 0;

  g_variant_builder_init (&arrows, G_VARIANT_TYPE ("a(uibd)"));
  g_array_set_size (places, self->n_states);

  for (guint i = 0; self->arrows && i < self->arrows->len; i++)
    {
      const GameArrow *arrow = self->arrows->pdata[i];

      g_array_append_val (places, n_saved);
      if (!game_arrow_is_saved (arrow))
        continue;

      n_saved++;
      g_variant_builder_add (
          &arrows, "(uibd)", arrow->source->index, get_index (self, arrow->transition->target),
          arrow->trigger == GAME_TRIGGER_WHEN, game_arrow_get_saved_length (arrow));
    }

  return g_variant_builder_end (&arrows);
}

static void
add_column (GameCrowdNode *self, GVariantBuilder *columns, GameColumn kind, guint owner,
            const GameFrame *frame, int cell)
{
  const GameAgents *agents = &frame->configuration->agents;
  double *values;

  if (cell == GAME_NO_CELL || frame->state->n_cells == 0)
    return;

  values = g_new (double, agents->len);
  for (guint i = 0; i < agents->len; i++)
    values[i] = game_agent_get (self, agents->items[i])->cells[frame->cell + cell];

  g_variant_builder_add (columns, "(yu@ad)", kind, owner,
                         g_variant_new_from_data (G_VARIANT_TYPE ("ad"), values,
                                                  agents->len * sizeof *values, TRUE, g_free,
                                                  values));
}

static void
add_columns (GameCrowdNode *self, GVariantBuilder *columns, const GameFrame *frame,
             const guint *places)
{
  const GameSharedState *state = frame->state;

  add_column (self, columns, frame->is_frozen ? GAME_COLUMN_ELAPSED : GAME_COLUMN_ENTRY,
              state->index, frame, 0);

  for (const GameArrow *arrow = state->arrows; arrow < state->arrows + state->n_arrows; arrow++)
    {
      add_column (self, columns, arrow->transition ? GAME_COLUMN_LENGTH : GAME_COLUMN_WAIT,
                  arrow->transition ? places[arrow->mark] : state->index, frame,
                  arrow->length_cell);
      add_column (self, columns, GAME_COLUMN_COUNT, places[arrow->mark], frame, arrow->count_cell);
    }
}

static void
add_cohort (GameCrowdNode *self, GVariantBuilder *cohorts, const GameConfiguration *configuration,
            const guint *places)
{
  GVariantBuilder frames, remembered, fired, columns;

  if (configuration->agents.len == 0)
    return;

  g_variant_builder_init (&frames, G_VARIANT_TYPE ("a(ubb)"));
  g_variant_builder_init (&remembered, G_VARIANT_TYPE ("au"));
  g_variant_builder_init (&fired, G_VARIANT_TYPE ("au"));
  g_variant_builder_init (&columns, G_VARIANT_TYPE ("a(yuad)"));

  for (guint i = 0; i < configuration->n_frames; i++)
    {
      const GameFrame *frame = &configuration->frames[i];

      g_variant_builder_add (&frames, "(ubb)", frame->state->index,
                             (frame->flags & GAME_NODE_SUSPENDED) != 0,
                             (frame->flags & GAME_NODE_COMPLETE) != 0);
      add_columns (self, &columns, frame, places);
    }

  for (guint i = 0; i < configuration->marks->len; i++)
    {
      guint mark = g_array_index (configuration->marks, guint, i);

      if (mark < self->n_states)
        g_variant_builder_add (&remembered, "u", mark);
      else
        g_variant_builder_add (&fired, "u", places[mark]);
    }

  g_variant_builder_add (cohorts, "(@auia(ubb)auaua(yuad))", pack (&configuration->agents),
                         configuration->goal ? (int) configuration->goal->index : -1, &frames,
                         &remembered, &fired, &columns);
}

static GVariant *
save_cohorts (GameCrowdNode *self, const guint *places)
{
  GVariantBuilder cohorts;

  g_variant_builder_init (&cohorts, G_VARIANT_TYPE ("a" GAME_COHORT_FORMAT));

  for (guint i = 0; self->states && i < self->unfinished->len; i++)
    if (((GameConfiguration *) self->unfinished->pdata[i])->n_frames == 0)
      add_cohort (self, &cohorts, self->unfinished->pdata[i], places);
  for (guint i = 0; self->states && i < self->states->frames->len; i++)
    add_cohort (self, &cohorts, ((GameFrame *) self->states->frames->pdata[i])->configuration,
                places);

  return g_variant_builder_end (&cohorts);
}

/* One message, as one agent keeps it. */
typedef struct
{
  const GameMessage *message;
  const GameKeptMessages *kept;
} Copy;

static int
compare_copies (gconstpointer first, gconstpointer second)
{
  const Copy *a = first;
  const Copy *b = second;

  if (a->message != b->message)
    return a->message->serial < b->message->serial ? -1 : 1;

  return (a->kept->agent > b->kept->agent) - (a->kept->agent < b->kept->agent);
}

static GArray *
list_copies (GameCrowdNode *self)
{
  GArray *copies = g_array_new (FALSE, FALSE, sizeof (Copy));
  GameKeptMessages *kept;
  GHashTableIter iter;

  g_hash_table_iter_init (&iter, self->kept);
  while (g_hash_table_iter_next (&iter, (gpointer *) &kept, NULL))
    for (GList *l = kept->messages.head; l; l = l->next)
      g_array_append_vals (copies, &(Copy){ l->data, kept }, 1);

  g_array_sort (copies, compare_copies);

  return copies;
}

static GVariant *
save_kept (GameCrowdNode *self)
{
  g_autoptr (GArray) list = list_copies (self);
  const Copy *copies = (const Copy *) list->data;
  GameAgents agents = { NULL };
  GVariantBuilder saved;

  g_variant_builder_init (&saved, G_VARIANT_TYPE ("a(uysmvau)"));

  for (guint first = 0; first < list->len; first += agents.len)
    {
      const GameMessage *message = copies[first].message;
      GameKeptVerb verb = 0;

      agents.len = 0;
      for (guint i = first; i < list->len && copies[i].message == message; i++)
        game_agents_add (&agents, copies[i].kept->agent);
      while (game_kept_verbs[verb] != message->verb)
        verb++;

      g_variant_builder_add (&saved, "(uysmv@au)", get_index (self, copies[first].kept->node), verb,
                             message->event ? message->event : "", message->data, pack (&agents));
    }

  game_agents_clear (&agents);

  return g_variant_builder_end (&saved);
}

/* Fills @events. */
static GVariant *
save_timers (GameCrowdNode *self, GPtrArray *events)
{
  g_autoptr (GHashTable) places = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GArray) timers = g_array_new (FALSE, TRUE, sizeof (GameSavedAgentTimer));

  for (guint agent = 0; self->timers && agent < self->n_numbers; agent++)
    for (const GameAgentTimer *timer = self->timers[agent]; timer; timer = timer->next)
      {
        char *event = timer->message->event;
        GameSavedAgentTimer *saved;

        if (!g_hash_table_contains (places, event))
          {
            g_hash_table_insert (places, event, GUINT_TO_POINTER (events->len));
            g_ptr_array_add (events, event);
          }

        /* Field by field, so that the padding stays zero. */
        g_array_set_size (timers, timers->len + 1);
        saved = &g_array_index (timers, GameSavedAgentTimer, timers->len - 1);
        saved->agent = agent;
        saved->state = get_index (self, timer->node);
        saved->event = GPOINTER_TO_UINT (g_hash_table_lookup (places, event));
        saved->seconds = timer->seconds;
      }

  return g_variant_new_fixed_array (G_VARIANT_TYPE ("(uiud)"), timers->data, timers->len,
                                    sizeof (GameSavedAgentTimer));
}

/* NULL if all are as they were built. */
static GVariant *
save_delays (GameCrowdNode *self)
{
  g_autoptr (GPtrArray) delays = g_ptr_array_new ();

  for (guint i = 0; i < self->n_states; i++)
    if (self->states[i].node->sort == GAME_SORT_DELAY)
      {
        GameDelay *delay = state_of (self->states[i].node);
        double duration = game_delay_get_duration (delay);

        if (duration != game_get_built_duration (delay, duration))
          g_ptr_array_add (delays, g_variant_new ("(ud)", i, duration));
      }

  return delays->len > 0 ? g_variant_new_array (NULL, (GVariant **) delays->pdata, delays->len)
                         : NULL;
}

GVariant *
game_crowd_save (GameNode *node)
{
  GameCrowdNode *self = crowd_of (node);
  g_autoptr (GArray) places = g_array_new (FALSE, TRUE, sizeof (guint));
  g_autoptr (GPtrArray) events = g_ptr_array_new ();
  GVariant *arrows = save_arrows (self, places);
  GVariant *timers = save_timers (self, events);
  GVariant *delays = save_delays (self);
  GVariant *parts[] = {
    g_variant_new_double (game_node_is (node, GAME_NODE_ACTIVE) ? game_clock_read (node) : 0),
    save_free_numbers (self),
    save_paths (self),
    arrows,
    save_cohorts (self, (const guint *) places->data),
    save_kept (self),
    g_variant_new_strv ((const char *const *) events->pdata, events->len),
    timers,
    delays,
  };

  return g_variant_new_tuple (parts, G_N_ELEMENTS (parts) - (delays ? 0 : 1));
}
