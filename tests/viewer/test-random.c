/* Records random runs, and compares the model with the live tree each time that it has settled.
 * Afterwards it goes back to each of those moments. */

#include "dice.h"
#include "support.h"

#define DEFAULT_OPERATIONS 12000
#define OPERATIONS_PER_TREE 200
#define MAX_NAMES 4 /* few, so that states take the names of removed ones */

typedef struct
{
  ViewerState *root;
  guint position;
  char *expected;
} Moment;

static GameState *root;
static GPtrArray *spare; /* states that were removed */
static guint fuel;
static GameState *saved_state;
static GBytes *saved;
static guint n_restored;

static void request (GameState *state);

/* Any state below @state, or that itself; active ones more often than not. */
static GameState *
pick (GameState *state)
{
  GameState *chosen = NULL;
  guint n = 0;

  for (GameState *c = game_state_get_first_child (state); c; c = game_state_get_next_sibling (c))
    if ((game_state_get_active (c) || one_in (2)) && one_in (++n))
      chosen = c;

  return chosen && !one_in (4) ? pick (chosen) : state;
}

static void
on_signal (GameState *state)
{
  if (fuel > 0 && game_state_get_active (root) && one_in (6))
    {
      fuel--;
      request (one_in (2) ? state : pick (root));
    }
}

static gboolean
on_guard (GameState *state, gpointer data)
{
  return one_in (2);
}

static void
add_transition (GameState *machine)
{
  GameState *source = pick (machine);
  GameState *target = pick (machine);
  g_autofree char *from = source == machine ? NULL : game_state_dup_path (source);
  g_autofree char *to = target == machine ? NULL : game_state_dup_path (target);
  GameTransition *transition =
      one_in (4) ? game_machine_on_error (GAME_MACHINE (machine), from, to)
      : one_in (3)
          ? game_machine_on_timeout (GAME_MACHINE (machine), from, to, roll (3) * TICK)
          : game_machine_on_event (GAME_MACHINE (machine), from, to, one_in (2) ? "x" : "y");

  if (one_in (2))
    game_transition_set_kind (
        transition, roll (2) + (to ? GAME_TRANSITION_KIND_REENTER : GAME_TRANSITION_KIND_POP));
  else if (!to && one_in (2))
    game_transition_set_kind (transition, GAME_TRANSITION_KIND_FAIL);
  if (one_in (3))
    game_transition_set_guard (transition, on_guard, NULL, NULL);
}

/* Consumes @child. */
static void
add_child (GameState *parent, GameState *child)
{
  g_autofree char *name = g_strdup_printf ("s%u", roll (MAX_NAMES));

  for (GameState *c = game_state_get_first_child (parent); c; c = game_state_get_next_sibling (c))
    if (g_str_equal (game_state_get_name (c), name))
      {
        g_object_unref (child);
        return;
      }

  container_add (parent, name, child);
}

static GameState *
new_crowd (void)
{
  GameMachine *chart = GAME_MACHINE (game_machine_new ());
  GameMachine *there;

  game_machine_add (chart, "here", game_callback_state_new ());
  there = game_machine_add (chart, "there", game_machine_new ());
  game_machine_add (there, "near", game_callback_state_new ());
  game_machine_add (there, "far", game_callback_state_new ());
  game_transition_set_kind (game_machine_on_event (there, "near", "far", "y"),
                            GAME_TRANSITION_KIND_PUSH);
  game_transition_set_guard (game_machine_on_event (chart, "here", "there", "x"), on_guard, NULL,
                             NULL);
  game_machine_on_timeout (chart, "there", "here", 2 * TICK);

  return game_crowd_new (chart);
}

static GameState *
grow (guint n_levels)
{
  const GType types[] = { GAME_TYPE_MACHINE, GAME_TYPE_GROUP, GAME_TYPE_SEQUENCE };
  GameState *state = g_object_new (n_levels > 1 ? types[roll (3)] : GAME_TYPE_CALLBACK_STATE, NULL);

  g_signal_connect (state, "entered", G_CALLBACK (on_signal), NULL);
  g_signal_connect (state, "exited", G_CALLBACK (on_signal), NULL);
  g_signal_connect (state, "notify::suspended", G_CALLBACK (on_signal), NULL);

  for (guint n = n_levels > 1 ? 2 + roll (3) : 0; n > 0; n--)
    add_child (state, one_in (8) ? new_crowd () : grow (n_levels - 1));
  if (one_in (4))
    game_state_set_clean_up (state, roll (3));
  for (guint n = GAME_IS_MACHINE (state) ? roll (6) : 0; n > 0; n--)
    add_transition (state);
  if (GAME_IS_MACHINE (state))
    game_machine_set_history (GAME_MACHINE (state), roll (3));

  return state;
}

static void
edit (GameState *state)
{
  GameState *parent = game_state_get_parent (state);
  g_autoptr (GListModel) transitions = game_state_list_transitions (state);
  g_autoptr (GameTransition) first = g_list_model_get_item (transitions, 0);
  guint choice = roll (6);

  if (choice == 0 && parent)
    {
      if (!g_ptr_array_find (spare, state, NULL))
        g_ptr_array_add (spare, g_object_ref (state));
      container_remove (parent, state);
    }
  else if (choice == 1 && first)
    game_machine_remove_transition (game_transition_get_machine (first), first);
  else if (choice == 2 && GAME_IS_MACHINE (state))
    add_transition (state);
  else if (choice == 3 && parent && spare->len > 0 && !game_state_get_parent (spare->pdata[0]))
    add_child (parent, g_ptr_array_steal_index (spare, 0));
  else if (choice == 4 && parent)
    add_child (parent, grow (1 + roll (2)));
}

static void
request (GameState *state)
{
  GameState *target = pick (root);
  g_autofree char *path = game_state_dup_path (target);
  guint choice = roll (13);

  if (game_state_get_root (state) != root)
    return;

  if (GAME_IS_CROWD (state) && one_in (2))
    game_crowd_add (GAME_CROWD (state));
  else if (choice == 0)
    game_state_go_to (state, path);
  else if (choice <= 2 && GAME_IS_MACHINE (game_state_get_parent (target)))
    game_state_push (state, path);
  else if (choice == 3 && GAME_IS_MACHINE (state))
    game_machine_pop (GAME_MACHINE (state));
  else if (choice == 4)
    game_state_restart (state);
  else if (choice == 5 && one_in (2))
    game_state_complete (state);
  else if (choice == 5)
    game_state_fail_literal (state, G_IO_ERROR, G_IO_ERROR_FAILED, "bad luck");
  else if (choice <= 8)
    game_state_send (state, one_in (2) ? "x" : "y", NULL);
  else if (choice == 9)
    game_state_cancel (state);
  else
    edit (state);
}

/* Now and then it goes back to the last save, which may not fit any more. */
static void
save_or_restore (void)
{
  if (saved && one_in (2) &&
      (saved_state == root ||
       (game_state_get_active (root) && game_state_get_root (saved_state) == root)))
    {
      n_restored += game_state_restore (saved_state, saved, NULL, NULL, NULL);
    }
  else if (game_state_get_active (root))
    {
      GameState *state = pick (root);

      g_clear_object (&saved_state);
      saved_state = game_state_get_active (state) ? state : root;
      g_object_ref (saved_state);
      g_clear_pointer (&saved, g_bytes_unref);
      saved = game_state_save (saved_state);
    }
}

static void
operate (void)
{
  fuel = 6;

  if ((saved || game_state_get_active (root)) && one_in (6))
    save_or_restore ();
  else if (!game_state_get_active (root))
    game_state_start (root);
  else if (one_in (60))
    game_state_stop (root);
  else if (one_in (5))
    game_state_tick (root, TICK);
  else
    request (pick (root));
}

/* The two sides list a state's children in different orders, and so make a set of lines. */
static void
add_line (GPtrArray *lines, const char *path, ViewerStatus status, const char *top,
          guint n_transitions)
{
  g_ptr_array_add (lines, g_strdup_printf ("%s: status %u, top %s, %u transitions\n", path, status,
                                           top, n_transitions));
}

static void
add_count (GPtrArray *lines, const char *path, const char *name, guint n_agents)
{
  g_ptr_array_add (lines, g_strdup_printf ("%s: %u in %s\n", path, n_agents, name));
}

static void
list_live_counts (GPtrArray *lines, GameCrowd *crowd, GameState *parent, const char *path)
{
  for (GameState *c = game_state_get_first_child (parent); c; c = game_state_get_next_sibling (c))
    {
      add_count (lines, path, game_state_get_name (c), game_crowd_get_n_agents (crowd, c));
      list_live_counts (lines, crowd, c, path);
    }
}

static void
list_model_counts (GPtrArray *lines, const ViewerState *parent, guint position, const char *path)
{
  VIEWER_FOR_EACH_CHILD (child, parent)
    {
      add_count (lines, path, child->name, viewer_history_at (&child->agents, position).value);
      list_model_counts (lines, child, position, path);
    }
}

static void
list_live (GPtrArray *lines, GameState *state, const char *above)
{
  g_autofree char *path = g_strconcat (above, "/", game_state_get_name (state), NULL);
  g_autoptr (GListModel) transitions = game_state_list_transitions (state);
  GameState *top = GAME_IS_MACHINE (state) ? game_machine_get_current (GAME_MACHINE (state)) : NULL;
  ViewerStatus status = VIEWER_PRESENT;

  if (game_state_get_active (state))
    status |= VIEWER_ACTIVE | (game_state_get_suspended (state) ? VIEWER_SUSPENDED : 0) |
              (game_state_get_is_complete (state) ? VIEWER_COMPLETE : 0);

  add_line (lines, path, status, top ? game_state_get_name (top) : "none",
            g_list_model_get_n_items (transitions));

  for (GameState *c = game_state_get_first_child (state); c; c = game_state_get_next_sibling (c))
    list_live (lines, c, path);

  if (GAME_IS_CROWD (state))
    list_live_counts (lines, GAME_CROWD (state),
                      GAME_STATE (game_crowd_get_chart (GAME_CROWD (state))), path);
}

static void
list_model (GPtrArray *lines, const ViewerRecording *recording, ViewerState *state, guint position,
            const char *above)
{
  g_autofree char *path = g_strconcat (above, "/", state->name, NULL);
  ViewerState *top =
      viewer_recording_get_state (recording, viewer_history_at (&state->current, position).value);
  guint n_transitions = 0;

  for (ViewerTransition *t = state->outgoing; t; t = t->next_outgoing)
    n_transitions += !t->is_inferred && viewer_history_at (&t->present, position).value;

  add_line (lines, path, viewer_state_get_status (state, position), top ? top->name : "none",
            n_transitions);

  if (state->sort == VIEWER_SORT_CROWD)
    list_model_counts (lines, state, position, path);
  else
    VIEWER_FOR_EACH_CHILD (child, state)
      if (viewer_state_is_present (child, position))
        list_model (lines, recording, child, position, path);
}

static int
compare_lines (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

static char *
join (GPtrArray *lines)
{
  g_autoptr (GPtrArray) consumed = lines;

  g_ptr_array_sort (lines, compare_lines);
  g_ptr_array_add (lines, NULL);

  return g_strjoinv (NULL, (char **) lines->pdata);
}

static void
assert_agrees (const ViewerRecording *recording, const Moment *moment)
{
  GPtrArray *lines = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *actual = NULL;

  list_model (lines, recording, moment->root, moment->position, "");
  actual = join (lines);
  g_assert_cmpstr (actual, ==, moment->expected);
}

static void
play_one_tree (ViewerReader *reader)
{
  const ViewerRecording *recording = reader->recording;
  Moment moments[OPERATIONS_PER_TREE];

  root = grow (3 + roll (2));
  spare = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < OPERATIONS_PER_TREE; i++)
    {
      GPtrArray *lines = g_ptr_array_new_with_free_func (g_free);
      g_autoptr (GError) error = NULL;

      operate ();
      viewer_reader_read (reader, G_MAXINT64, &error);
      g_assert_no_error (error);

      list_live (lines, root, "");
      moments[i] = (Moment){ recording->forest.last_child, recording->steps->len, join (lines) };
      assert_agrees (recording, &moments[i]);
    }

  fuel = 0;
  game_state_stop (root);
  g_clear_object (&saved_state);
  g_clear_pointer (&saved, g_bytes_unref);
  g_clear_object (&root);
  g_ptr_array_unref (spare);

  for (guint i = 0; i < OPERATIONS_PER_TREE; i++)
    {
      assert_agrees (recording, &moments[i]);
      g_free (moments[i].expected);
    }
}

/* A failure that nothing takes stops the tree with a warning, and one may lead to the next for ever. */
static void
on_log (const char *domain, GLogLevelFlags level, const char *message, gpointer data)
{
  if (!strstr (message, "Nothing took the error") &&
      !strstr (message, "No on_error transition can take") && !strstr (message, "runaway"))
    g_assert_cmpstr (message, ==, NULL);
}

static void
test_the_model_agrees_with_the_live_tree (void)
{
  guint64 n_operations = dice_init (DEFAULT_OPERATIONS);
  g_autoptr (GFile) file = scratch_file ("recording", "");
  g_autoptr (ViewerReader) reader = read_file (file);

  g_log_set_always_fatal (G_LOG_LEVEL_ERROR);
  g_log_set_handler ("GameFlow", G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL, on_log, NULL);
  g_setenv ("GAMEFLOW_RECORD", g_file_peek_path (file), TRUE);

  for (guint64 n = 0; n < n_operations; n += OPERATIONS_PER_TREE)
    play_one_tree (reader);

  g_test_message ("%u steps", reader->recording->steps->len);
  g_assert_cmpuint (reader->recording->steps->len, >, n_operations);
  g_assert_cmpuint (n_restored, >, n_operations / 200);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("random", test_the_model_agrees_with_the_live_tree);

  return g_test_run ();
}
