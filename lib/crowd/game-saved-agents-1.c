/* The agents in a save of format 1, whose charts are flat:
 *
 *   dd           the agents' clock, and what rounding has added to it
 *   au           the numbers that are free
 *   au           the agents that have yet to enter
 *   LIST         the chart's own. It is empty unless that has hooks, timeouts or conditions
 *   a{s LIST}    that of each state with agents, by its name
 *   a(ausmv)     the events that wait, oldest first: for whom, the name and the payload
 *
 * A list has three arrays of one length: the agents, when each entered, and how many of the timeouts
 * each has spent. The fourth has those in the order of firing, each by the way to its target and its
 * rank among those that go the same way. */

#include "game-saved-agents-private.h"

#define LIST "(auadaya(su))"
#define FORMAT "(ddauau" LIST "a{s" LIST "}a(ausmv))"

typedef struct
{
  const guint *agents;
  const double *entries;
  const guint8 *n_spent;
  gsize n_agents;
  guint state;
  guint n_timeouts;
  guint timeouts[G_MAXUINT8]; /* their places among the arrows, in the order of firing */
} List;

typedef struct
{
  GPtrArray *paths;
  GHashTable *states; /* their places, by name */
  GVariantBuilder arrows;
  guint n_arrows;
  GVariantBuilder cohorts;
  List chart;
  GHashTable *chart_slots; /* by agent, counted from 1 */
} Upgrade;

static guint
find_state (Upgrade *self, const char *name)
{
  if (!g_hash_table_contains (self->states, name))
    {
      char *copy = g_strdup (name);

      g_ptr_array_add (self->paths, copy);
      g_hash_table_insert (self->states, copy, GUINT_TO_POINTER (self->paths->len));
    }

  return GPOINTER_TO_UINT (g_hash_table_lookup (self->states, name));
}

/* A way is empty, or is like ".", "./..", "./idle" or "./../idle". */
static int
find_target (Upgrade *self, guint source, const char *way)
{
  const char *slash = strrchr (way, '/');

  if (!slash)
    return *way ? (int) source : -1;

  return g_str_equal (way, "./..") ? 0 : (int) find_state (self, slash + 1);
}

/* Their lengths are not known, so they are listed by rank, and matched in that order. */
static gboolean
read_timeouts (Upgrade *self, List *list, GVariant *timeouts)
{
  guint n_read = 0;

  if (g_variant_n_children (timeouts) > G_N_ELEMENTS (list->timeouts))
    return FALSE;

  list->n_timeouts = g_variant_n_children (timeouts);
  for (guint rank = 0; rank < list->n_timeouts && n_read < list->n_timeouts; rank++)
    for (guint i = 0; i < list->n_timeouts; i++)
      {
        const char *way;
        guint32 its_rank;

        g_variant_get_child (timeouts, i, "(&su)", &way, &its_rank);
        if (its_rank != rank)
          continue;

        n_read++;
        list->timeouts[i] = self->n_arrows++;
        g_variant_builder_add (&self->arrows, "(uibd)", list->state,
                               find_target (self, list->state, way), FALSE, G_MAXDOUBLE);
      }

  return n_read == list->n_timeouts;
}

static gboolean
read_list (Upgrade *self, List *list, guint state, GVariant *tuple, gsize index)
{
  g_autoptr (GVariant) value = g_variant_get_child_value (tuple, index);
  g_autoptr (GVariant) timeouts = g_variant_get_child_value (value, 3);
  gsize n_entries, n_counts;

  list->state = state;
  list->agents = game_variant_peek_array (value, 0, sizeof (guint), &list->n_agents);
  list->entries = game_variant_peek_array (value, 1, sizeof (double), &n_entries);
  list->n_spent = game_variant_peek_array (value, 2, 1, &n_counts);

  if (n_entries != list->n_agents || n_counts != list->n_agents ||
      !read_timeouts (self, list, timeouts))
    return FALSE;

  for (gsize i = 0; i < list->n_agents; i++)
    if (list->n_spent[i] > list->n_timeouts)
      return FALSE;

  return TRUE;
}

/* Where an agent stands in its state's list and in the chart's, and what it has spent in both. */
typedef struct
{
  guint slot;
  guint chart_slot;
  guint spent;
} Row;

static int
compare_rows (gconstpointer first, gconstpointer second)
{
  return (int) ((const Row *) first)->spent - (int) ((const Row *) second)->spent;
}

static void
add_cohort (Upgrade *self, const List *list, const Row *rows, guint n_rows)
{
  g_autofree guint *agents = g_new (guint, n_rows);
  g_autofree double *entries = g_new (double, n_rows);
  GVariantBuilder fired, columns;

  g_variant_builder_init (&fired, G_VARIANT_TYPE ("au"));
  for (guint i = 0; i < rows->spent >> 8; i++)
    g_variant_builder_add (&fired, "u", self->chart.timeouts[i]);
  for (guint i = 0; i < (rows->spent & G_MAXUINT8); i++)
    g_variant_builder_add (&fired, "u", list->timeouts[i]);

  g_variant_builder_init (&columns, G_VARIANT_TYPE ("a(yuad)"));
  for (guint level = self->chart.n_agents > 0 ? 0 : 1; level < 2; level++)
    {
      for (guint i = 0; i < n_rows; i++)
        {
          agents[i] = list->agents[rows[i].slot];
          entries[i] =
              level ? list->entries[rows[i].slot] : self->chart.entries[rows[i].chart_slot];
        }

      g_variant_builder_add (
          &columns, "(yu@ad)", GAME_COLUMN_ENTRY, level ? list->state : 0,
          g_variant_new_fixed_array (G_VARIANT_TYPE_DOUBLE, entries, n_rows, sizeof *entries));
    }

  g_variant_builder_add_parsed (
      &self->cohorts,
      "(%@au, -1, [(@u 0, false, false), (%u, false, false)], @au [], %@au, %@a(yuad))",
      g_variant_new_fixed_array (G_VARIANT_TYPE_UINT32, agents, n_rows, sizeof *agents),
      list->state, g_variant_builder_end (&fired), g_variant_builder_end (&columns));
}

/* Those who have spent the same timeouts are one cohort. */
static gboolean
add_state (Upgrade *self, GVariant *states, gsize index)
{
  g_autoptr (GVariant) entry = g_variant_get_child_value (states, index);
  g_autoptr (GArray) sorted = g_array_new (FALSE, FALSE, sizeof (Row));
  const char *name;
  const Row *rows;
  List list;

  g_variant_get_child (entry, 0, "&s", &name);
  if (!read_list (self, &list, find_state (self, name), entry, 1))
    return FALSE;

  for (guint i = 0; i < list.n_agents; i++)
    {
      guint found = GPOINTER_TO_UINT (
          g_hash_table_lookup (self->chart_slots, GUINT_TO_POINTER (list.agents[i])));
      Row row = { i, found - 1, list.n_spent[i] };

      if (!found && self->chart.n_agents > 0)
        return FALSE;

      row.spent |= found ? self->chart.n_spent[row.chart_slot] << 8 : 0;
      g_array_append_val (sorted, row);
    }

  g_array_sort (sorted, compare_rows);
  rows = (const Row *) sorted->data;

  for (guint first = 0, end = 0; first < sorted->len; first = end)
    {
      while (end < sorted->len && rows[end].spent == rows[first].spent)
        end++;
      add_cohort (self, &list, rows + first, end - first);
    }

  return TRUE;
}

static gboolean
add_cohorts (Upgrade *self, GVariant *value)
{
  g_autoptr (GVariant) newcomers = g_variant_get_child_value (value, 3);
  g_autoptr (GVariant) states = g_variant_get_child_value (value, 5);

  if (g_variant_n_children (newcomers) > 0)
    g_variant_builder_add (&self->cohorts, "(@auia(ubb)auaua(yuad))", newcomers, -1, NULL, NULL,
                           NULL, NULL);
  if (!read_list (self, &self->chart, 0, value, 4))
    return FALSE;

  for (guint i = 0; i < self->chart.n_agents; i++)
    g_hash_table_insert (self->chart_slots, GUINT_TO_POINTER (self->chart.agents[i]),
                         GUINT_TO_POINTER (i + 1));
  for (gsize i = 0; i < g_variant_n_children (states); i++)
    if (!add_state (self, states, i))
      return FALSE;

  return TRUE;
}

static GVariant *
upgrade_events (GVariant *value)
{
  g_autoptr (GVariantIter) events = NULL;
  GVariant *agents, *data;
  GVariantBuilder kept;
  const char *event;

  g_variant_builder_init (&kept, G_VARIANT_TYPE ("a(uysmvau)"));
  g_variant_get_child (value, 6, "a(ausmv)", &events);
  while (g_variant_iter_loop (events, "(@au&smv)", &agents, &event, &data))
    g_variant_builder_add (&kept, "(uysmv@au)", 0, GAME_KEPT_SEND, event, data, agents);

  return g_variant_builder_end (&kept);
}

/* Gives them in the present form, or NULL if @value is not of this one. */
GVariant *
game_saved_agents_upgrade (GVariant *value)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) states = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) chart_slots = g_hash_table_new (NULL, NULL);
  g_autoptr (GVariant) free_numbers = NULL;
  Upgrade self = { paths, states, .chart_slots = chart_slots };
  double clock;

  if (!g_variant_is_of_type (value, G_VARIANT_TYPE (FORMAT)))
    return NULL;

  g_variant_get_data (value);
  g_variant_builder_init (&self.arrows, G_VARIANT_TYPE ("a(uibd)"));
  g_variant_builder_init (&self.cohorts, G_VARIANT_TYPE ("a" GAME_COHORT_FORMAT));

  if (!add_cohorts (&self, value))
    {
      g_variant_builder_clear (&self.arrows);
      g_variant_builder_clear (&self.cohorts);
      return NULL;
    }

  g_variant_get_child (value, 0, "d", &clock);
  free_numbers = g_variant_get_child_value (value, 2);

  return g_variant_ref_sink (g_variant_new (
      "(d@au@asa(uibd)a" GAME_COHORT_FORMAT "@a(uysmvau)asa(uiud))", clock, free_numbers,
      g_variant_new_strv ((const char *const *) paths->pdata, paths->len), &self.arrows,
      &self.cohorts, upgrade_events (value), NULL, NULL));
}
