/* On random charts, the explorer against a naive search and against random play. Those know nothing
 * of fingerprints: they drive the tree by its public calls, and tell configurations by their text. */

#include "dice.h"
#include "program.h"

#define DEFAULT_OPERATIONS 4000
#define OPERATIONS_PER_CHART 100
#define MAX_CONFIGURATIONS 150
#define N_EVENTS 3
#define N_PLAYS 300

static const char *const events[N_EVENTS] = { "e", "f", "g" };

static void
write_transition (GString *out, guint n_siblings, guint level)
{
  static const char *const guards[] = { "", "", " if x > 0", " if x < 1" };
  static const char *const kinds[] = { "", "", "", "push ", "reenter " };
  static const char *const actions[] = { "", "", "", " => zero_x" };

  if (one_in (4))
    g_string_append_printf (out, "after %us", 1 + roll (2));
  else
    g_string_append_printf (out, "on %s", events[roll (N_EVENTS)]);

  if (one_in (6))
    g_string_append (out, " if x < 2 => inc_x; ");
  else if (one_in (6))
    g_string_append (out, " -> pop; ");
  else
    g_string_append_printf (out, "%s -> %ss%u_%u%s; ", guards[roll (4)], kinds[roll (5)], level,
                            roll (n_siblings), actions[roll (4)]);
}

static void
write_machine (GString *out, guint level)
{
  guint n_children = 2 + roll (2);

  if (one_in (3))
    g_string_append (out, "history: shallow; ");

  for (guint i = 0; i < n_children; i++)
    {
      gboolean is_machine = level == 0 && one_in (3);

      g_string_append_printf (out, "%ss%u_%u { ", is_machine ? "Machine " : "", level, i);
      for (guint n = 1 + roll (3); n > 0; n--)
        write_transition (out, n_children, level);
      if (is_machine)
        write_machine (out, level + 1);
      g_string_append (out, "} ");
    }
}

static char *
dup_chart (void)
{
  GString *out = g_string_new ("Group top { Machine left { ");

  write_machine (out, 0);
  if (one_in (2))
    write_machine (g_string_append (out, "} Machine right { "), 1);

  return g_string_free (g_string_append (out, "} }"), FALSE);
}

static const char *
name_of (GameState *state)
{
  return state ? game_state_get_name (state) : "";
}

/* Also lowers @wait to the time that the next timer has left. */
static void
describe_state (GString *out, GameState *state, double *wait)
{
  g_autoptr (GListModel) transitions = game_state_list_transitions (state);
  gboolean is_running = game_state_get_active (state) && !game_state_get_suspended (state);

  g_string_append (out, is_running ? "+" : game_state_get_active (state) ? "~" : ".");

  for (guint i = 0; i < g_list_model_get_n_items (transitions); i++)
    {
      g_autoptr (GameTransition) t = g_list_model_get_item (transitions, i);
      double left = game_transition_get_remaining (t);

      if (left >= 0)
        g_string_append_printf (out, "%u:%.4f ", i, left);
      if (left >= 0 && is_running)
        *wait = MIN (*wait, left);
    }

  if (GAME_IS_MACHINE (state))
    {
      GameMachine *machine = GAME_MACHINE (state);

      g_string_append_printf (out, "(%s)", name_of (game_machine_get_previous (machine)));
      for (guint i = 0; i < game_machine_get_depth (machine); i++)
        g_string_append (out, name_of (game_machine_get_stacked (machine, i)));
    }

  for (GameState *c = game_state_get_first_child (state); c; c = game_state_get_next_sibling (c))
    describe_state (out, c, wait);
}

static char *
describe (Program *program, double *wait)
{
  GString *out = g_string_new (NULL);

  *wait = G_MAXDOUBLE;
  g_string_printf (out, "%d ", program->x);
  describe_state (out, program->root, wait);

  return g_string_free (out, FALSE);
}

static gboolean
note (GObject *program, gpointer seen)
{
  double wait;

  g_hash_table_add (seen, describe (TEST_PROGRAM (program), &wait));
  return TRUE;
}

/* A letter is an event, 'w' waits for the next timer, and 'n' until 1 ms before it. */
static gboolean
make (Program *program, char move)
{
  double wait;

  g_free (describe (program, &wait));
  if (move == 'w' || move == 'n')
    {
      if (wait == G_MAXDOUBLE || (move == 'n' && wait < 0.0015))
        return FALSE;
      game_state_tick (program->root, move == 'n' ? wait - 0.001 : wait);
    }
  else
    {
      game_state_send (program->root, events[move - 'e'], NULL);
    }

  return TRUE;
}

/* NULL if the last move cannot be made. */
static char *
describe_after (GameChart *chart, const char *moves)
{
  g_autoptr (Program) program = program_new (chart);
  double wait;

  game_state_start (program->root);
  for (; *moves; moves++)
    if (!make (program, *moves))
      return NULL;

  return describe (program, &wait);
}

static GHashTable *
set_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

static GHashTable *
search_naively (GameChart *chart)
{
  GHashTable *found = set_new ();
  g_autoptr (GHashTable) visited = set_new ();
  GQueue lists = G_QUEUE_INIT;

  for (char *moves = g_strdup (""); moves; g_free (moves), moves = g_queue_pop_head (&lists))
    {
      g_autofree char *text = describe_after (chart, moves);
      gboolean is_late = strchr (moves, 'n') != NULL;

      if (!text || !g_hash_table_add (visited, g_strconcat (text, is_late ? "n" : "", NULL)))
        continue;

      g_hash_table_add (found, g_steal_pointer (&text));
      for (const char *move = is_late ? "efgw" : "efgwn"; *move; move++)
        g_queue_push_tail (&lists, g_strdup_printf ("%s%c", moves, *move));
    }

  return found;
}

static void
play_randomly (GameChart *chart, GHashTable *seen)
{
  g_autoptr (Program) program = program_new (chart);

  game_state_start (program->root);
  for (guint i = 0; i < N_PLAYS; i++)
    if (make (program, "efgw"[roll (4)]))
      note (G_OBJECT (program), seen);
}

static void
assert_includes (GHashTable *whole, GHashTable *part, const char *chart)
{
  g_autoptr (GList) texts = g_hash_table_get_keys (part);

  for (GList *l = texts; l; l = l->next)
    if (!g_hash_table_contains (whole, l->data))
      g_error ("“%s” is missing, in %s", (char *) l->data, chart);
}

/* Returns the number of configurations, or 0 for a chart that is too large to compare quickly. */
static guint
compare (const char *text)
{
  g_autoptr (GameChart) chart = program_load (text);
  g_autoptr (GameExplorer) explorer = program_explore (text);
  g_autoptr (GHashTable) explored = set_new ();
  g_autoptr (GHashTable) played = set_new ();
  g_autoptr (GHashTable) naive = NULL;
  g_autoptr (GError) error = NULL;

  game_explorer_set_max_configurations (explorer, MAX_CONFIGURATIONS);
  game_explorer_add_invariant (explorer, "noted", note, explored, NULL);
  game_explorer_search (explorer, &error);
  if (g_error_matches (error, GAME_EXPLORER_ERROR, GAME_EXPLORER_ERROR_TOO_MANY))
    return 0;

  g_test_message ("%s", text);
  g_assert_no_error (error);

  naive = search_naively (chart);
  play_randomly (chart, played);
  assert_includes (explored, naive, text);
  assert_includes (naive, explored, text);
  assert_includes (explored, played, text);
  g_assert_cmpuint (game_explorer_get_n_configurations (explorer), ==, g_hash_table_size (naive));

  return g_hash_table_size (naive);
}

static void
test_it_finds_what_a_naive_search_does (void)
{
  guint64 n_charts = dice_init (DEFAULT_OPERATIONS) / OPERATIONS_PER_CHART;
  guint64 n_compared = 0;

  for (guint64 i = 0; i < n_charts; i++)
    {
      g_autofree char *text = dup_chart ();

      n_compared += compare (text);
    }

  g_test_message ("%" G_GUINT64_FORMAT " configurations", n_compared);
  g_assert_cmpuint (n_compared, >, 5 * n_charts);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("random", test_it_finds_what_a_naive_search_does);

  return g_test_run ();
}
