/* Random charts beside the same trees built by calls, random reloads, and damaged text. */

#include "dice.h"
#include "model.h"

static guint64 n_charts;

/* A random chart may well fail. */
static gboolean
is_fatal (const char *domain, GLogLevelFlags level, const char *message, gpointer unused)
{
  return !strstr (message, "Nothing took the error");
}

static void
log_if_fatal (const char *domain, GLogLevelFlags level, const char *message, gpointer unused)
{
  if (is_fatal (domain, level, message, NULL))
    g_log_default_handler (domain, level, message, NULL);
}

/* It may also go round for ever, by completions or errors. */
static void
stop_if_endless (GameTracer *tracer, GameStepKind kind, GameState *state, const char *detail,
                 GString *trace)
{
  if (trace->len > 2000 && kind == GAME_STEP_KIND_ENTER)
    game_state_stop (game_tracer_get_root (tracer));
}

static void
note_step (GString *trace, GameStepKind kind, GameState *state)
{
  if (game_state_get_parent (state) && kind <= GAME_STEP_KIND_EXIT)
    g_string_append_printf (trace, "%s%c%s", trace->len ? " " : "",
                            kind == GAME_STEP_KIND_ENTER ? '+' : '-', game_state_get_name (state));
}

static void
make_move (GameState *root, GObject *owner, guint move)
{
  static const char *const events[] = { "a", "b", "key.c", "key" };

  if (!game_state_get_active (root))
    game_state_start (root);
  else if (move < 8)
    game_state_send (root, events[move % 4], NULL);
  else if (move < 10)
    g_object_set (owner, "jammed", move == 8, NULL);
  else if (move < 12)
    g_object_set (owner, "battery", move == 10 ? 10 : 90, NULL);
  else
    game_state_tick (root, TICK);
}

#define N_MOVES 16

static Stage *
stage_new_for (Model *model)
{
  g_autofree char *text = model_print (model);
  Stage *stage;

  if (g_test_verbose ())
    g_printerr ("%s", text);
  stage = stage_new (text);
  g_signal_connect (stage->tracer, "step", G_CALLBACK (stop_if_endless), stage->trace);

  return stage;
}

/* Refusals are left out: by calls, a pop takes several transitions, and each asks its guard. */
static void
assert_same_trace (GString *actual, GString *expected)
{
  g_string_prepend_c (actual, ' ');
  g_string_prepend_c (expected, ' ');
  g_string_replace (actual, " no", "", 0);
  g_string_replace (expected, " no", "", 0);

  g_assert_cmpstr (actual->str, ==, expected->str);
  g_string_truncate (actual, 0);
  g_string_truncate (expected, 0);
}

/* The stage's tree must be stopped. */
static void
compare_with_calls (Stage *stage, Model *model, guint n_moves)
{
  g_autoptr (GString) trace = g_string_new (NULL);
  g_autoptr (GObject) owner = g_object_new (TEST_TYPE_LOCK, NULL);
  g_autoptr (GameState) twin = model_build (model, owner, trace);
  g_autoptr (GameTracer) tracer = game_tracer_new (twin);

  g_signal_connect_swapped (tracer, "step", G_CALLBACK (note_step), trace);
  g_signal_connect (tracer, "step", G_CALLBACK (stop_if_endless), trace);
  stage_set (stage, "jammed", FALSE, "battery", 100, NULL);
  g_string_truncate (stage->trace, 0);

  while (n_moves-- > 0)
    {
      guint move = roll (N_MOVES);

      make_move (stage->root, stage->owner, move);
      make_move (twin, owner, move);
      if (trace->len > 2000)
        break;

      assert_same_trace (stage->trace, trace);
    }

  game_state_destroy (twin);
}

static void
test_a_chart_runs_as_the_same_calls_do (void)
{
  g_test_log_set_fatal_handler (is_fatal, NULL);

  for (guint64 i = 0; i < n_charts; i++)
    {
      g_autoptr (Model) model = model_new ();
      g_autoptr (Stage) stage = stage_new_for (model);

      compare_with_calls (stage, model, 40);
    }
}

typedef struct
{
  GameState *state;
  gboolean was_active;
  double elapsed;
} Sighting;

static void
sighting_free (gpointer self)
{
  g_object_unref (((Sighting *) self)->state);
  g_free (self);
}

static void
sight (GameState *state, GHashTable *sightings)
{
  Sighting sighting = { g_object_ref (state), game_state_get_active (state),
                        game_state_get_elapsed (state) };

  g_hash_table_insert (sightings, game_state_dup_path (state),
                       g_memdup2 (&sighting, sizeof sighting));
  for (state = game_state_get_first_child (state); state;
       state = game_state_get_next_sibling (state))
    sight (state, sightings);
}

static void
assert_sound (GameState *state)
{
  gboolean is_running = game_state_get_active (state) && !game_state_get_suspended (state);
  guint n_children = 0, n_active = 0, n_running = 0;

  for (GameState *child = game_state_get_first_child (state); child;
       child = game_state_get_next_sibling (child))
    {
      n_children++;
      n_active += game_state_get_active (child);
      n_running += game_state_get_active (child) && !game_state_get_suspended (child);
      assert_sound (child);
    }

  g_assert_true (n_active == 0 || game_state_get_active (state));
  g_assert_true (n_running == 0 || is_running);

  if (GAME_IS_MACHINE (state))
    {
      g_assert_cmpuint (game_machine_get_depth (GAME_MACHINE (state)), ==, n_active);
      g_assert_cmpuint (n_running, <=, 1);
    }

  /* A child of a group that has been cancelled stays, with nothing in it. */
  if (is_running && n_children > 0 && !game_state_get_error (state))
    g_assert_cmpuint (n_running, ==, GAME_IS_MACHINE (state) ? 1 : n_children);
}

/* Each entry has one exit, whatever the reloads have done between them. */
static void
pair_steps (GHashTable *active, GameStepKind kind, GameState *state)
{
  if (kind == GAME_STEP_KIND_ENTER)
    g_assert_true (g_hash_table_add (active, state));
  else if (kind == GAME_STEP_KIND_EXIT)
    g_assert_true (g_hash_table_remove (active, state));
}

/* A reload can set off a transition, a completion or an error, which may then move any state. */
static void
note_unrest (gboolean *is_calm, GameStepKind kind)
{
  if (kind == GAME_STEP_KIND_TRANSITION || kind == GAME_STEP_KIND_COMPLETE ||
      kind == GAME_STEP_KIND_FAIL)
    *is_calm = FALSE;
}

static void
edit_and_reload (Stage *stage, Model *model)
{
  g_autoptr (GHashTable) before =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, sighting_free);
  g_autoptr (GHashTable) remaining =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GHashTable) undisturbed =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autofree char *text = NULL;
  gboolean is_calm = TRUE;
  GHashTableIter iter;
  gpointer old_path, path;

  model_edit (model);
  model_list_remaining (model, remaining, undisturbed);
  text = model_print (model);
  if (g_test_verbose ())
    g_printerr ("%s", text);

  sight (stage->root, before);
  g_signal_connect_swapped (stage->tracer, "step", G_CALLBACK (note_unrest), &is_calm);
  stage_reload (stage, text);
  g_signal_handlers_disconnect_by_data (stage->tracer, &is_calm);
  assert_sound (stage->root);

  g_hash_table_iter_init (&iter, remaining);
  while (g_hash_table_iter_next (&iter, &old_path, &path))
    {
      const Sighting *sighting = g_hash_table_lookup (before, old_path);

      g_assert_true (stage_find (stage, path) == sighting->state);
      if (is_calm && sighting->was_active && g_hash_table_contains (undisturbed, old_path))
        {
          g_assert_true (game_state_get_active (sighting->state));
          g_assert_cmpfloat (game_state_get_elapsed (sighting->state), ==, sighting->elapsed);
        }
    }
}

static void
test_reloads_keep_what_remains_and_give_the_new_chart (void)
{
  g_test_log_set_fatal_handler (is_fatal, NULL);

  for (guint64 i = 0; i < n_charts; i++)
    {
      g_autoptr (GHashTable) active = g_hash_table_new (NULL, NULL);
      g_autoptr (Model) model = model_new ();
      g_autoptr (Stage) stage = stage_new_for (model);

      g_signal_connect_swapped (stage->tracer, "step", G_CALLBACK (pair_steps), active);

      for (guint n_moves = 0; n_moves < 20; n_moves++)
        {
          g_string_truncate (stage->trace, 0);
          if (one_in (4))
            edit_and_reload (stage, model);
          else
            make_move (stage->root, stage->owner, roll (N_MOVES));
        }

      if (game_state_get_active (stage->root))
        game_state_stop (stage->root);
      g_assert_cmpuint (g_hash_table_size (active), ==, 0);

      compare_with_calls (stage, model, 15);
    }
}

static void
test_damaged_text_loads_or_has_a_place (void)
{
  static const char bytes[] = "{};:,./*()\"\\-=><# \r\n\xc3\xa9\xff"
                              "a1";

  for (guint64 i = 0; i < n_charts; i++)
    {
      g_autoptr (Model) model = model_new ();
      g_autofree char *text = model_print (model);

      for (guint n = 0; n < 6; n++)
        {
          g_autoptr (GError) error = NULL;
          g_autoptr (GameChart) chart = NULL;

          text[roll (strlen (text))] = bytes[roll (sizeof bytes - 1)];
          chart = game_chart_new_from_string (text, &error);

          g_assert_true (chart ||
                         (g_utf8_validate (error->message, -1, NULL) &&
                          g_pattern_match_simple ("<string>:*:*: *\n  *\n  *^*", error->message)));
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_log_set_handler ("GameFlow", G_LOG_LEVEL_WARNING | G_LOG_FLAG_FATAL, log_if_fatal, NULL);
  n_charts = dice_init (300);

  add_test ("random", test_a_chart_runs_as_the_same_calls_do);
  add_test ("random", test_reloads_keep_what_remains_and_give_the_new_chart);
  add_test ("random", test_damaged_text_loads_or_has_a_place);

  return g_test_run ();
}
