/* A crowd's agents as a value, whose form doc/crowds.md describes. */

#include "game-crowd-private.h"

#include "tree/game-children-private.h"
#include "tree/game-diagnostics-private.h"
#include "save/game-save-private.h"

/* The agents of a place in order, when each entered, how many timeouts each has spent, and the names
 * of the timeouts in the order of firing */
#define SEATS "(auadaya(su))"
#define FORMAT "(ddauau" SEATS "a{s" SEATS "}a(ausmv))"

enum
{
  CLOCK,
  CLOCK_ERROR,
  FREE,
  LOBBY,
  CHART,
  STATES,
  LETTERS,
};

static GVariant *
pack (const GameAgents *agents)
{
  return g_variant_new_fixed_array (G_VARIANT_TYPE_UINT32, agents->items, agents->len,
                                    sizeof (guint));
}

/* In the order of firing. */
static GVariant *
name_timeouts (const GamePlace *place)
{
  g_autoptr (GHashTable) ranks = g_hash_table_new (NULL, NULL);
  GVariant *names[GAME_MAX_CHART_TIMEOUTS];

  GAME_FOR_EACH_TRANSITION (t, place->node)
    for (guint i = 0; t->trigger == GAME_TRIGGER_TIMEOUT && i < place->n_timeouts; i++)
      if (place->timeouts[i] == t)
        names[i] = game_pack_timeout (t, ranks);

  return g_variant_new_array (G_VARIANT_TYPE ("(su)"), names, place->n_timeouts);
}

static GVariant *
save_place (const GamePlace *place)
{
  guint n = place->agents.len;
  g_autofree double *since = g_new (double, n);
  g_autofree guint8 *n_spent = g_new (guint8, n);

  for (guint i = 0; i < n; i++)
    {
      since[i] = place->level->seats[place->agents.items[i]].since;
      n_spent[i] = place->level->seats[place->agents.items[i]].n_spent;
    }

  return g_variant_new ("(@au@ad@ay@a(su))", pack (&place->agents),
                        g_variant_new_fixed_array (G_VARIANT_TYPE_DOUBLE, since, n, sizeof *since),
                        g_variant_new_fixed_array (G_VARIANT_TYPE_BYTE, n_spent, n, 1),
                        name_timeouts (place));
}

/* Those that are gone will be free by the time that anything else happens. */
static GVariant *
save_free_numbers (GameCrowdNode *self)
{
  GameAgents numbers = { NULL };
  GVariant *saved;

  for (guint agent = 0; agent < self->n_numbers; agent++)
    if (!game_crowd_has (self, agent))
      game_agents_add (&numbers, agent);

  saved = pack (&numbers);
  game_agents_clear (&numbers);

  return saved;
}

GVariant *
game_crowd_save (GameNode *node)
{
  GameCrowdNode *self = crowd_of (node);
  GVariantBuilder states, letters;

  g_variant_builder_init (&states, G_VARIANT_TYPE ("a{s" SEATS "}"));
  for (guint i = GAME_PLACE_FIRST_STATE; i < self->n_places; i++)
    if (self->places[i].agents.len > 0)
      g_variant_builder_add (&states, "{s@" SEATS "}", game_node_get_name (self->places[i].node),
                             save_place (&self->places[i]));

  g_variant_builder_init (&letters, G_VARIANT_TYPE ("a(ausmv)"));
  for (GList *l = self->letters.head; l; l = l->next)
    {
      GameLetter *letter = l->data;

      game_crowd_update_letter (self, letter);
      if (letter->agents.len > 0)
        g_variant_builder_add (&letters, "(@ausmv)", pack (&letter->agents), letter->event,
                               letter->data);
    }

  return g_variant_new ("(dd@au@au@" SEATS "a{s" SEATS "}a(ausmv))", game_crowd_read_clock (self),
                        self->chart->elapsed_error, save_free_numbers (self),
                        pack (&self->places[GAME_PLACE_LOBBY].agents),
                        save_place (&self->places[GAME_PLACE_CHART]), &states, &letters);
}

/* A list of agents as it lies in a saved value, which must outlive it. */
typedef struct
{
  const char *name; /* of a state */
  const guint *agents;
  const double *since;
  const guint8 *n_spent;
  gsize n_agents;
  GVariant *timeouts;
  gboolean is_even; /* its arrays have one length */
} List;

typedef struct
{
  double clock;
  double clock_error;
  List free;
  List lobby;
  List chart;
  GArray *states;
  GVariant *letters;
  gsize n_entered;
  gsize n_numbers;
} Saved;

static void
list_clear (gpointer list)
{
  g_clear_pointer (&((List *) list)->timeouts, g_variant_unref);
}

static void
saved_clear (Saved *self)
{
  list_clear (&self->chart);
  g_clear_pointer (&self->states, g_array_unref);
  g_clear_pointer (&self->letters, g_variant_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Saved, saved_clear)

static gconstpointer
peek_array (GVariant *tuple, gsize index, gsize item_size, gsize *n_items)
{
  g_autoptr (GVariant) array = g_variant_get_child_value (tuple, index);

  return g_variant_get_fixed_array (array, n_items, item_size);
}

static List
read_numbers (GVariant *tuple, gsize index)
{
  List list = { NULL };

  list.agents = peek_array (tuple, index, sizeof (guint), &list.n_agents);

  return list;
}

static List
read_seats (GVariant *tuple, gsize index)
{
  g_autoptr (GVariant) seats = g_variant_get_child_value (tuple, index);
  List list = read_numbers (seats, 0);
  gsize n_times, n_counts;

  list.since = peek_array (seats, 1, sizeof (double), &n_times);
  list.n_spent = peek_array (seats, 2, 1, &n_counts);
  list.timeouts = g_variant_get_child_value (seats, 3);
  list.is_even = n_times == list.n_agents && n_counts == list.n_agents;

  return list;
}

/* @value has the right type, in normal form. */
static void
saved_read (Saved *self, GVariant *value)
{
  g_autoptr (GVariant) states = NULL;

  /* This serialises it, after which its children lie in its own memory. */
  g_variant_get_data (value);

  g_variant_get_child (value, CLOCK, "d", &self->clock);
  g_variant_get_child (value, CLOCK_ERROR, "d", &self->clock_error);
  self->free = read_numbers (value, FREE);
  self->lobby = read_numbers (value, LOBBY);
  self->chart = read_seats (value, CHART);
  self->letters = g_variant_get_child_value (value, LETTERS);
  self->states = g_array_new (FALSE, FALSE, sizeof (List));
  g_array_set_clear_func (self->states, list_clear);

  states = g_variant_get_child_value (value, STATES);
  for (gsize i = 0; i < g_variant_n_children (states); i++)
    {
      g_autoptr (GVariant) entry = g_variant_get_child_value (states, i);
      List list = read_seats (entry, 1);

      g_variant_get_child (entry, 0, "&s", &list.name);
      g_array_append_val (self->states, list);
      self->n_entered += list.n_agents;
    }

  self->n_numbers = self->free.n_agents + self->lobby.n_agents + self->n_entered;
}

/* What the check has seen of a number. */
typedef enum
{
  UNSEEN,
  IS_FREE,
  IN_LOBBY,
  IN_STATE,
  IN_CHART,
} Mark;

/* Fails unless each number had the mark @before. */
static gboolean
mark_all (const Saved *saved, guint8 *marks, const List *list, Mark before, Mark after)
{
  for (gsize i = 0; i < list->n_agents; i++)
    {
      if (list->agents[i] >= saved->n_numbers || marks[list->agents[i]] != before)
        return FALSE;
      marks[list->agents[i]] = after;
    }

  return TRUE;
}

static gboolean
has_sound_seats (const List *list)
{
  gsize n_timeouts = g_variant_n_children (list->timeouts);

  for (gsize i = 0; list->is_even && i < list->n_agents; i++)
    if (!game_is_time (list->since[i]) || list->n_spent[i] > n_timeouts)
      return FALSE;

  return list->is_even && n_timeouts <= GAME_MAX_CHART_TIMEOUTS;
}

static gboolean
has_sound_letters (const Saved *saved, const guint8 *marks)
{
  for (gsize i = 0; i < g_variant_n_children (saved->letters); i++)
    {
      g_autoptr (GVariant) letter = g_variant_get_child_value (saved->letters, i);
      List list = read_numbers (letter, 0);
      const char *event;

      g_variant_get_child (letter, 1, "&s", &event);
      if (!*event || strchr (event, '*') || list.n_agents == 0 || list.n_agents > G_MAXINT)
        return FALSE;

      for (gsize j = 0; j < list.n_agents; j++)
        if (list.agents[j] >= saved->n_numbers || marks[list.agents[j]] == IS_FREE)
          return FALSE;
    }

  return TRUE;
}

static const char *
find_damage (const Saved *saved)
{
  static const char bad_number[] = "an agent is missing, or there twice";
  g_autofree guint8 *marks = g_new0 (guint8, saved->n_numbers + 1);
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);

  if (!game_is_time (saved->clock) || !(ABS (saved->clock_error) <= saved->clock * DBL_EPSILON))
    return "its clock tells no time";
  if (saved->n_numbers > G_MAXINT || !mark_all (saved, marks, &saved->free, UNSEEN, IS_FREE) ||
      !mark_all (saved, marks, &saved->lobby, UNSEEN, IN_LOBBY))
    return bad_number;

  for (guint i = 0; i < saved->states->len; i++)
    {
      const List *list = &g_array_index (saved->states, List, i);

      if (!g_hash_table_add (names, (char *) list->name))
        return "a state is there twice";
      if (!mark_all (saved, marks, list, UNSEEN, IN_STATE))
        return bad_number;
      if (!has_sound_seats (list))
        return "an agent's time of entry or spent timeouts are wrong";
    }

  if ((saved->chart.n_agents > 0 && saved->chart.n_agents != saved->n_entered) ||
      !mark_all (saved, marks, &saved->chart, IN_STATE, IN_CHART) ||
      !has_sound_seats (&saved->chart))
    return "the chart's agents are not those of its states";

  return has_sound_letters (saved, marks) ? NULL : "a waiting event has no name, or no agent";
}

gboolean
game_crowd_check_save (GameNode *node, GVariant *value, GError **error)
{
  g_auto (Saved) saved = { 0 };
  const char *damage = "they have the wrong form";

  if (g_variant_is_of_type (value, G_VARIANT_TYPE (FORMAT)) && g_variant_is_normal_form (value))
    {
      saved_read (&saved, value);
      damage = find_damage (&saved);
    }

  if (damage)
    {
      g_set_error (error, GAME_FLOW_ERROR, GAME_FLOW_ERROR_DAMAGED,
                   "the saved agents are damaged: %s", damage);
      return FALSE;
    }

  for (guint i = 0; i < saved.states->len; i++)
    {
      const char *name = g_array_index (saved.states, List, i).name;

      if (!game_node_find_child (crowd_of (node)->chart, name))
        {
          g_set_error (error, GAME_FLOW_ERROR, GAME_FLOW_ERROR_MISMATCH,
                       "the save has agents in the state \"%s\", which the crowd's chart lacks",
                       name);
          return FALSE;
        }
    }

  return TRUE;
}

/* For each of the place's timeouts, its index among the saved ones, or else the number of those. */
static void
match_timeouts (const GamePlace *place, GVariant *saved, guint8 *indices)
{
  g_autoptr (GVariant) names = g_variant_ref_sink (name_timeouts (place));
  gsize n_saved = g_variant_n_children (saved);

  for (guint i = 0; i < place->n_timeouts; i++)
    {
      g_autoptr (GVariant) name = g_variant_get_child_value (names, i);

      for (indices[i] = 0; indices[i] < n_saved; indices[i]++)
        {
          g_autoptr (GVariant) other = g_variant_get_child_value (saved, indices[i]);

          if (g_variant_equal (name, other))
            break;
        }
    }
}

static void
seat_all (GamePlace *place, const List *list)
{
  game_agents_grow (&place->agents, list->n_agents);

  for (gsize i = 0; i < list->n_agents; i++)
    game_place_seat (place, list->agents[i], list->since ? list->since[i] : 0);
}

/* The chart may have changed since. Each agent goes on from the first timeout that it has not spent. */
static void
seat_and_spend (GamePlace *place, const List *list)
{
  guint8 indices[GAME_MAX_CHART_TIMEOUTS];

  seat_all (place, list);
  match_timeouts (place, list->timeouts, indices);

  for (gsize i = 0; i < list->n_agents; i++)
    {
      GameSeat *seat = &place->level->seats[list->agents[i]];

      while (seat->n_spent < place->n_timeouts && indices[seat->n_spent] < list->n_spent[i])
        seat->n_spent++;
      game_place_set_alarm (place, list->agents[i]);
    }
}

static void
restore_places (GameCrowdNode *self, const Saved *saved)
{
  GamePlace *outer = &self->places[GAME_PLACE_CHART];

  seat_all (&self->places[GAME_PLACE_LOBBY], &saved->lobby);
  if (self->chart_has_agents)
    seat_and_spend (outer, &saved->chart);

  for (guint i = 0; i < saved->states->len; i++)
    {
      const List *list = &g_array_index (saved->states, List, i);

      seat_and_spend (game_crowd_get_place (self, game_node_find_child (self->chart, list->name)),
                      list);

      /* The chart that was saved had no use for a clock of its own. */
      if (self->chart_has_agents && saved->chart.n_agents == 0)
        seat_all (outer, list);
    }
}

static void
restore_letters (GameCrowdNode *self, const Saved *saved)
{
  for (gsize i = 0; i < g_variant_n_children (saved->letters); i++)
    {
      g_autoptr (GVariant) letter = g_variant_get_child_value (saved->letters, i);
      g_autoptr (GVariant) data = NULL;
      List list = read_numbers (letter, 0);
      const char *event;

      g_variant_get (letter, "(@au&smv)", NULL, &event, &data);
      game_crowd_keep (self, list.agents, list.n_agents, event, data);
    }
}

/* @value has passed the check. No agent may have entered. In an inactive crowd, none will have. */
void
game_crowd_restore (GameNode *node, GVariant *value)
{
  GameCrowdNode *self = crowd_of (node);
  g_auto (Saved) saved = { 0 };

  saved_read (&saved, value);
  game_crowd_forget_requests (self);
  game_population_reset (self, saved.n_numbers);

  for (gsize i = 0; i < saved.free.n_agents; i++)
    game_population_free_number (self, saved.free.agents[i]);
  restore_places (self, &saved);

  if (game_node_is (node, GAME_NODE_ACTIVE))
    {
      self->chart->elapsed = saved.clock;
      self->chart->elapsed_error = saved.clock_error;
      restore_letters (self, &saved);
    }
  else if (saved.n_entered > 0)
    {
      game_population_return_to_lobby (self);
    }
}
