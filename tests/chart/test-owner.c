/* Owners, subclasses, and who keeps whom alive. */

#include "stage.h"

/* A machine whose states are in a chart, and that is its own owner. */
#define TEST_TYPE_KNIGHT (test_knight_get_type ())
G_DECLARE_FINAL_TYPE (TestKnight, test_knight, TEST, KNIGHT, GameMachine)

struct _TestKnight
{
  GameMachine parent_instance;

  int rank;
};

G_DEFINE_FINAL_TYPE (TestKnight, test_knight, GAME_TYPE_MACHINE)

static GString *notes;

static void
note_owner (GameState *state, gpointer word)
{
  GObject *owner = game_state_get_owner (state);

  g_string_append_printf (notes, "%s:%s ", (char *) word,
                          owner ? G_OBJECT_TYPE_NAME (owner) : "none");
}

static void
test_knight_enter (GameState *state)
{
  g_string_append (notes, "class-enter ");
}

static void
test_knight_exit (GameState *state)
{
  g_string_append (notes, "class-exit ");
}

static void
test_knight_constructed (GObject *object)
{
  g_autoptr (GameChart) chart =
      game_chart_new_from_string ("knight { enter => inner; idle { enter => inner; } }", NULL);

  G_OBJECT_CLASS (test_knight_parent_class)->constructed (object);
  game_chart_bind_action (chart, "inner", note_owner, (gpointer) "inner", NULL);
  g_assert_true (game_chart_apply (chart, GAME_STATE (object), NULL));
}

static void
test_knight_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_int (value, TEST_KNIGHT (object)->rank);
}

static void
test_knight_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  TEST_KNIGHT (object)->rank = g_value_get_int (value);
}

static void
test_knight_class_init (TestKnightClass *klass)
{
  G_OBJECT_CLASS (klass)->constructed = test_knight_constructed;
  G_OBJECT_CLASS (klass)->get_property = test_knight_get_property;
  G_OBJECT_CLASS (klass)->set_property = test_knight_set_property;
  GAME_STATE_CLASS (klass)->enter = test_knight_enter;
  GAME_STATE_CLASS (klass)->exit = test_knight_exit;
  g_object_class_install_property (
      G_OBJECT_CLASS (klass), 1,
      g_param_spec_int ("rank", NULL, NULL, 0, 9, 0, G_PARAM_READWRITE | G_PARAM_CONSTRUCT_ONLY));
}

static void
test_knight_init (TestKnight *self)
{
}

#define assert_notes(expected)                                                                     \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_assert_cmpstr (notes->str, ==, expected);                                                    \
    g_string_truncate (notes, 0);                                                                  \
  }                                                                                                \
  G_STMT_END

static Stage *
stage_new_noting (const char *text)
{
  Stage *stage = stage_new_unbuilt (text);

  game_chart_bind_action (stage->chart, "note", note_owner, (gpointer) "note", NULL);
  game_chart_bind_type (stage->chart, "Knight", TEST_TYPE_KNIGHT);
  g_string_truncate (notes, 0);

  return stage;
}

static void
test_a_subclass_stands_in_a_chart_with_its_own (void)
{
  g_autoptr (Stage) stage =
      stage_new_noting ("m { k { class: Knight; rank: 3; enter => note; exit => note; } }");

  stage_build (stage);
  game_state_start (stage->root);
  assert_notes ("class-enter inner:TestKnight note:TestLock inner:TestKnight ");
  g_assert_cmpint (TEST_KNIGHT (stage_find (stage, "k"))->rank, ==, 3);
  game_state_stop (stage->root);
  assert_notes ("note:TestLock class-exit ");
}

static void
test_a_construct_only_change_makes_the_state_anew (void)
{
  g_autoptr (Stage) stage = stage_new_noting ("m { k { class: Knight; rank: 3; } }");

  stage_build (stage);
  game_state_start (stage->root);
  stage_reload (stage, "m { k { class: Knight; rank: 3; terminal: true; } }");
  assert_stage (stage, "+k +idle");
  stage_reload (stage, "m { k { class: Knight; rank: 4; } }");
  assert_stage (stage, "-idle -k +k +idle");
  g_assert_cmpint (TEST_KNIGHT (stage_find (stage, "k"))->rank, ==, 4);
}

static void
test_a_child_that_the_class_has_made_keeps_its_name (void)
{
  static const char clash[] = "m { k { class: Knight; idle; } }";
  static const char fault[] =
      "1:24: the program has given \"k\" a child named \"idle\" too. Choose another name";
  g_autoptr (Stage) stage = stage_new_noting (clash);
  GError *error = NULL;

  g_assert_null (game_chart_build (stage->chart, stage->owner, &error));
  assert_faults (error, GAME_CHART_ERROR_MISMATCH, fault);

  stage_reload (stage, "m { k; }");
  stage_build (stage);
  g_assert_false (game_chart_reload (stage->chart, clash, &error));
  assert_faults (error, GAME_CHART_ERROR_MISMATCH, fault);
}

static void
test_apply_needs_an_empty_root_of_its_sort (void)
{
  g_autoptr (Stage) stage = stage_new_noting ("m { a { on e if enabled; } }");
  g_autoptr (GameState) group = game_group_new ();
  g_autoptr (GameState) run = game_run_new ();
  g_autoptr (GameState) machine = game_machine_new ();
  GError *error = NULL;

  g_assert_false (game_chart_apply (stage->chart, group, &error));
  assert_faults (error, GAME_CHART_ERROR_MISMATCH,
                 "1:1: the chart's root is a GameMachine, and GameGroup is none");
  g_assert_false (game_chart_apply (stage->chart, run, &error));
  assert_faults (error, GAME_CHART_ERROR_MISMATCH,
                 " its root, a GameRun, has children already. Apply a chart to a new state");

  /* The owner's "enabled" is the library's, so that name is a function. */
  g_assert_true (game_chart_apply (stage->chart, machine, NULL));
  game_state_start (machine);
  game_state_send (machine, "e", NULL);
  assert_stage (stage, "enabled");
  g_assert_true (game_state_get_owner (game_state_find (machine, "a")) == machine);
}

static void
test_an_owner_holds_its_tree_and_destroys_it (void)
{
  g_autoptr (Stage) stage = stage_new_noting ("m { a { exit => note; after 1s -> a; } }");
  gpointer root = game_chart_build (stage->chart, stage->owner, NULL);

  g_object_add_weak_pointer (root, &root);
  g_object_unref (root);
  game_state_start (root);

  g_clear_object (&stage->owner);
  assert_notes ("note:TestLock ");
  g_assert_null (root);
}

static void
test_an_owner_lets_go_of_a_destroyed_tree (void)
{
  g_autoptr (Stage) stage = stage_new_noting ("m { a; }");
  gpointer root = game_chart_build (stage->chart, stage->owner, NULL);

  g_object_add_weak_pointer (root, &root);
  g_object_unref (root);
  game_state_destroy (root);

  g_assert_null (root);
}

static void
drop_owner (GameState *state, gpointer stage)
{
  g_clear_object (&((Stage *) stage)->owner);
}

static void
test_an_owner_that_is_dropped_in_a_callback_lasts_to_its_end (void)
{
  g_autoptr (Stage) stage =
      stage_new_noting ("m { a { on e -> b => drop, note; } b { enter => note; exit => note; } }");

  game_chart_bind_action (stage->chart, "drop", drop_owner, stage, NULL);
  stage_build (stage);
  game_state_start (stage->root);
  stage_send (stage, "e");

  assert_notes ("note:TestLock note:TestLock note:TestLock ");
  g_assert_null (game_state_get_owner (stage->root));
}

static void
test_a_collected_owners_tree_ends_from_the_main_loop (void)
{
  g_autoptr (Stage) stage = stage_new_noting ("m { a { exit => note; on e if battery; } }");

  g_object_set (stage->chart, "collected-owners", TRUE, NULL);
  stage_build (stage);
  game_state_start (stage->root);

  g_clear_object (&stage->owner);
  g_assert_false (game_state_send (stage->root, "e", NULL));
  stage_reload (stage, "m { b; }");
  assert_notes ("");
  g_main_context_iteration (NULL, FALSE);
  assert_notes ("note:none ");
}

static void
test_a_collected_owners_idle_tree_needs_no_main_loop (void)
{
  g_autoptr (Stage) stage = stage_new_noting ("m { a; }");
  gpointer root;

  game_chart_set_collected_owners (stage->chart, TRUE);
  root = game_chart_build (stage->chart, stage->owner, NULL);
  g_object_add_weak_pointer (root, &root);
  g_object_unref (root);

  g_clear_object (&stage->owner);
  g_assert_null (root);
  g_assert_false (g_main_context_pending (NULL));
}

static void
test_a_state_may_outlive_its_chart (void)
{
  g_autoptr (GameState) state = NULL;
  g_autoptr (Stage) stage =
      stage_new_noting ("m { a { enter => note, send e; after wait => note; on e if battery; } }");

  stage_build (stage);
  state = g_object_ref (stage_find (stage, "a"));
  game_machine_remove (GAME_MACHINE (stage->root), state);
  g_clear_object (&stage->owner);

  game_state_start (state);
  game_state_stop (state);
  assert_notes ("note:none ");
}

static void
test_a_dotted_name_follows_its_object (void)
{
  g_autoptr (GObject) first = g_object_new (TEST_TYPE_LOCK, NULL);
  g_autoptr (GObject) second = g_object_new (TEST_TYPE_LOCK, "jammed", TRUE, NULL);
  g_autoptr (Stage) stage =
      stage_new_started ("m { set part.label: \"mine\"; a { when part.jammed -> b; } b; }");

  stage_set (stage, "part", first, NULL);
  assert_text (first, "label", "mine");
  assert_stage (stage, "");

  stage_set (stage, "part", second, NULL);
  assert_text (first, "label", NULL);
  assert_text (second, "label", "mine");
  assert_stage (stage, "-a +b");
}

static GObject *
find_entry (GameChart *chart, GObject *object, const char *name, GObject *entry)
{
  return g_str_equal (name, "entry") ? g_object_ref (entry) : NULL;
}

static void
test_a_handler_finds_what_is_no_property (void)
{
  g_autoptr (GObject) entry = g_object_new (TEST_TYPE_LOCK, NULL);
  g_autoptr (Stage) stage = stage_new_unbuilt ("m { a { when entry.label -> b; } b; }");

  g_signal_connect (stage->chart, "find-object", G_CALLBACK (find_entry), entry);
  stage_build (stage);
  game_state_start (stage->root);
  g_object_set (entry, "label", "x", NULL);

  assert_stage (stage, "+a -a +b");
}

static gpointer
build_many (gpointer chart)
{
  for (guint i = 0; i < 500; i++)
    {
      g_autoptr (GObject) owner = g_object_new (TEST_TYPE_LOCK, NULL);
      g_autoptr (GameState) root = game_chart_build (chart, owner, NULL);

      game_state_start (root);
      g_assert_true (game_state_send (root, "e", NULL));
    }

  return NULL;
}

static void
test_threads_share_a_chart (void)
{
  g_autoptr (GameChart) chart = game_chart_new_from_string ("m { a { on e if battery; } }", NULL);
  GThread *thread = g_thread_new (NULL, build_many, chart);

  build_many (chart);
  g_thread_join (thread);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  notes = g_string_new (NULL);

  add_test ("owner", test_a_subclass_stands_in_a_chart_with_its_own);
  add_test ("owner", test_a_construct_only_change_makes_the_state_anew);
  add_test ("owner", test_a_child_that_the_class_has_made_keeps_its_name);
  add_test ("owner", test_apply_needs_an_empty_root_of_its_sort);
  add_test ("owner", test_an_owner_holds_its_tree_and_destroys_it);
  add_test ("owner", test_an_owner_lets_go_of_a_destroyed_tree);
  add_test ("owner", test_an_owner_that_is_dropped_in_a_callback_lasts_to_its_end);
  add_test ("owner", test_a_collected_owners_tree_ends_from_the_main_loop);
  add_test ("owner", test_a_collected_owners_idle_tree_needs_no_main_loop);
  add_test ("owner", test_a_state_may_outlive_its_chart);
  add_test ("owner", test_a_dotted_name_follows_its_object);
  add_test ("owner", test_a_handler_finds_what_is_no_property);
  add_test ("owner", test_threads_share_a_chart);

  return g_test_run ();
}
