#include "fixture.h"

static void
say_property (GObject *object, GParamSpec *pspec, Fixture *f)
{
  g_auto (GValue) value = G_VALUE_INIT;
  g_autofree char *text = NULL;

  g_object_get_property (object, pspec->name, &value);
  if (G_VALUE_HOLDS (&value, GAME_TYPE_STATE) && g_value_get_object (&value) != NULL)
    text = g_strdup (game_state_get_name (g_value_get_object (&value)));
  else
    text = g_strdup_value_contents (&value);

  fixture_say (f, "%s=%s", pspec->name, g_strdelimit (text, "\"", '\''));
}

/* Traces the notifications of @property, or of all if it is NULL, in place of the hooks. */
static void
watch (Fixture *f, gpointer object, const char *property)
{
  g_autofree char *signal = g_strconcat ("notify", property != NULL ? "::" : NULL, property, NULL);

  for (Hook hook = 0; hook < N_HOOKS; hook++)
    fixture_hide (f, hook);
  g_signal_connect (object, signal, G_CALLBACK (say_property), f);
}

static void
count (guint *n)
{
  ++*n;
}

static void
test_defaults (void)
{
  g_autoptr (GameEngine) engine = game_engine_new ();
  GameState *state = GAME_STATE (engine);

  g_assert_null (game_state_get_context (state));
  g_assert_null (game_state_get_parent (state));
  g_assert_true (game_state_get_enabled (state));
  g_assert_false (game_state_get_terminal (state));
  g_assert_false (game_state_get_active (state));
  g_assert_false (game_state_get_suspended (state));
  g_assert_false (game_state_get_is_complete (state));
  g_assert_cmpuint (game_state_get_ticks (state), ==, 0);
  g_assert_cmpfloat (game_state_get_elapsed (state), ==, 0);
  g_assert_null (game_machine_get_initial (GAME_MACHINE (engine)));
  g_assert_null (game_machine_get_current (GAME_MACHINE (engine)));
  g_assert_null (game_machine_get_previous (GAME_MACHINE (engine)));
  g_assert_cmpint (game_machine_get_history (GAME_MACHINE (engine)), ==, GAME_HISTORY_NONE);
  g_assert_cmpuint (game_machine_get_depth (GAME_MACHINE (engine)), ==, 0);
  g_assert_false (game_sequence_get_loop (GAME_SEQUENCE (engine)));
  g_assert_cmpfloat (game_engine_get_interval (engine), ==, 0.025);
  g_assert_cmpfloat (game_engine_get_time_scale (engine), ==, 1);
  g_assert_cmpuint (game_engine_get_max_catch_up (engine), ==, 0);
  g_assert_false (game_engine_get_manual (engine));
  g_assert_cmpfloat (game_engine_get_alpha (engine), ==, 0);
}

static void
assert_defaults_are_declared (gpointer object)
{
  guint n_pspecs;
  g_autofree GParamSpec **pspecs =
      g_object_class_list_properties (G_OBJECT_GET_CLASS (object), &n_pspecs);

  for (guint i = 0; i < n_pspecs; i++)
    {
      g_auto (GValue) value = G_VALUE_INIT;

      g_object_get_property (object, pspecs[i]->name, &value);
      if (!g_str_equal (pspecs[i]->name, "name") && !g_param_value_defaults (pspecs[i], &value))
        g_error ("%s does not begin with its default", pspecs[i]->name);
    }
}

static void
test_defaults_are_the_declared_ones (void)
{
  g_autoptr (GameEngine) engine = game_engine_new ();
  g_autoptr (GameState) run = game_run_new ();

  assert_defaults_are_declared (engine);
  assert_defaults_are_declared (run);
}

static void
test_types_are_abstract_final_or_derivable (void)
{
  g_assert_true (G_TYPE_IS_ABSTRACT (GAME_TYPE_STATE));
  g_assert_true (G_TYPE_IS_FINAL (GAME_TYPE_CALLBACK_STATE));
  g_assert_true (G_TYPE_IS_FINAL (GAME_TYPE_TRANSITION));
  g_assert_false (G_TYPE_IS_FINAL (GAME_TYPE_RUN));
  g_assert_true (g_type_parent (GAME_TYPE_RUN) == GAME_TYPE_MACHINE);
  g_assert_true (g_type_parent (GAME_TYPE_ENGINE) == GAME_TYPE_SEQUENCE);
}

static void
test_enums_have_their_values_in_order (void)
{
  const struct
  {
    GType type;
    const char *nicks;
  } cases[] = {
    { GAME_TYPE_HISTORY, "none shallow deep" },
    { GAME_TYPE_PHASE, "input update collision render paused" },
    { GAME_TYPE_TRANSITION_KIND, "go reenter push pop complete" },
    { GAME_TYPE_STEP_KIND,
      "enter exit suspend resume complete event transition unhandled dropped" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GEnumClass) klass = g_type_class_ref (cases[i].type);
      g_auto (GStrv) nicks = g_strsplit (cases[i].nicks, " ", -1);

      for (int value = 0; nicks[value] != NULL; value++)
        g_assert_cmpstr (g_enum_get_value (klass, value)->value_nick, ==, nicks[value]);
    }
}

static void
test_read_only_properties_are_read_only (void)
{
  const struct
  {
    GType type;
    const char *names;
  } cases[] = {
    { GAME_TYPE_STATE, "parent active suspended is-complete ticks elapsed" },
    { GAME_TYPE_MACHINE, "current depth previous" },
    { GAME_TYPE_ENGINE, "alpha" },
    { GAME_TYPE_TRANSITION, "source target count" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GTypeClass) klass = g_type_class_ref (cases[i].type);
      g_auto (GStrv) names = g_strsplit (cases[i].names, " ", -1);

      for (guint j = 0; names[j] != NULL; j++)
        {
          GParamSpec *pspec = g_object_class_find_property (G_OBJECT_CLASS (klass), names[j]);

          g_assert_cmpint (pspec->flags & G_PARAM_READWRITE, ==, G_PARAM_READABLE);
        }
    }
}

/* The second setting changes nothing, and so must be silent. */
#define assert_notified_once(f, object, property, value, expected)                                 \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_object_set (object, property, value, NULL);                                                  \
    assert_trace (f, expected);                                                                    \
    g_object_set (object, property, value, NULL);                                                  \
    assert_trace (f, "");                                                                          \
  }                                                                                                \
  G_STMT_END

static void
test_state_notifies_what_changes (void)
{
  g_autoptr (Fixture) f = fixture_new ("a");

  watch (f, f->root, NULL);
  assert_notified_once (f, f->root, "name", "b", "name='b'");
  assert_notified_once (f, f->root, "enabled", FALSE, "enabled=FALSE");
  assert_notified_once (f, f->root, "terminal", TRUE, "terminal=TRUE");
  g_assert_true (game_state_get_terminal (f->root));
  g_assert_false (game_state_get_enabled (f->root));
}

static void
test_engine_notifies_what_changes (void)
{
  g_autoptr (Fixture) f = fixture_new ("(a, b)");

  watch (f, f->root, NULL);
  assert_notified_once (f, f->root, "initial", "b", "initial='b'");
  assert_notified_once (f, f->root, "initial", NULL, "initial=NULL");
  assert_notified_once (f, f->root, "history", GAME_HISTORY_DEEP,
                        "history=((GameHistory) GAME_HISTORY_DEEP)");
  assert_notified_once (f, f->root, "loop", TRUE, "loop=TRUE");
  assert_notified_once (f, f->root, "interval", 0.5, "interval=0.500000");
  assert_notified_once (f, f->root, "time-scale", 2.0, "time-scale=2.000000");
  assert_notified_once (f, f->root, "max-catch-up", 9, "max-catch-up=9");
  assert_notified_once (f, f->root, "manual", TRUE, "manual=TRUE");
}

static void
test_transition_notifies_what_changes (void)
{
  g_autoptr (Fixture) f = fixture_new ("{a, b}");
  GameTransition *transition = game_machine_on_event (f->machine, "a", "b", "go");

  g_assert_cmpint (game_transition_get_kind (transition), ==, GAME_TRANSITION_KIND_GO);
  g_assert_null (game_transition_get_label (transition));

  watch (f, transition, NULL);
  assert_notified_once (f, transition, "label", "flee", "label='flee'");
  assert_notified_once (f, transition, "label", NULL, "label=NULL");
  assert_notified_once (f, transition, "kind", GAME_TRANSITION_KIND_PUSH,
                        "kind=((GameTransitionKind) GAME_TRANSITION_KIND_PUSH)");
}

static void
test_any_true_value_is_true (void)
{
  g_autoptr (Fixture) f = fixture_new ("(a)");

  fixture_do (f, "disable");
  watch (f, f->root, NULL);
  for (gboolean value = 2; value <= 256; value *= 2)
    {
      game_state_set_enabled (f->root, value);
      game_state_set_terminal (f->root, value);
      game_sequence_set_loop (GAME_SEQUENCE (f->root), value);
      game_engine_set_manual (f->engine, value);
    }
  assert_trace (f, "enabled=TRUE terminal=TRUE loop=TRUE manual=TRUE");
}

static void
test_strings_may_be_set_to_themselves (void)
{
  g_autoptr (Fixture) f = fixture_new ("m{a}");
  GameTransition *transition = game_machine_declare (f->machine, "a", "a");

  game_machine_set_initial (f->machine, "a");
  game_transition_set_label (transition, "label");

  game_state_set_name (f->root, game_state_get_name (f->root));
  game_machine_set_initial (f->machine, game_machine_get_initial (f->machine));
  game_transition_set_label (transition, game_transition_get_label (transition));
  g_assert_cmpstr (game_state_get_name (f->root), ==, "m");
  g_assert_cmpstr (game_machine_get_initial (f->machine), ==, "a");
  g_assert_cmpstr (game_transition_get_label (transition), ==, "label");
}

static void
test_active_and_suspended_are_notified (void)
{
  g_autoptr (Fixture) f = fixture_new ("{a, b}");

  watch (f, state_of (f, "a"), NULL);
  fixture_do (f, "start; push b; pop; go_to b");
  assert_trace (f, "active=TRUE suspended=TRUE suspended=FALSE active=FALSE");
}

static void
test_suspended_is_notified_at_a_covered_exit (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");

  watch (f, state_of (f, "a"), "suspended");
  fixture_do (f, "push b; stop");
  assert_trace (f, "suspended=TRUE suspended=FALSE");
}

static void
test_is_complete_is_notified (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("[m{a}, b]");

  watch (f, state_of (f, "m"), NULL);
  fixture_do (f, "a.complete; a.restart; a.restart");
  assert_trace (f, "is-complete=TRUE is-complete=FALSE");
}

static void
test_is_complete_is_notified_at_a_second_start (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");

  watch (f, state_of (f, "b"), "is-complete");
  fixture_do (f, "go_to b; b.complete; start");
  assert_trace (f, "is-complete=TRUE is-complete=FALSE");
}

static void
test_parent_is_notified (void)
{
  g_autoptr (Fixture) f = fixture_new ("m{}");
  g_autoptr (GameState) child = fixture_build (f, "a");

  watch (f, child, NULL);
  game_machine_add (f->machine, NULL, g_object_ref (child));
  game_machine_remove (f->machine, child);
  assert_trace (f, "parent=m parent=NULL");
}

static void
test_name_given_by_add_is_notified (void)
{
  g_autoptr (Fixture) f = fixture_new ("[a]");
  GameState *child = fixture_build (f, "b");

  watch (f, child, "name");
  container_add (f->root, "a", child);
  assert_trace (f, "name='a-2'");
}

static void
test_initial_is_notified_when_its_child_is_removed (void)
{
  g_autoptr (Fixture) f = fixture_new ("{a, b}");

  game_machine_set_initial (f->machine, "b");
  watch (f, f->root, "initial");
  fixture_do (f, "a.remove; b.remove");
  assert_trace (f, "initial=NULL");
}

/* A handler may see values in between, but must end on the true one. */
static void
copy_current (GameMachine *machine, GParamSpec *pspec, GameState **current)
{
  *current = game_machine_get_current (machine);
}

static void
copy_depth (GameMachine *machine, GParamSpec *pspec, guint *depth)
{
  *depth = game_machine_get_depth (machine);
}

static void
test_current_and_depth_are_notified_after_every_change (void)
{
  g_autoptr (Fixture) f = fixture_new ("{a, b, c, d}");
  const char *scripts[] = {
    "start",  "go_to b", "push c",    "push d",   "c.remove",           "pop",
    "push a", "go_to d", "d.restart", "d.remove", "b.remove; a.remove", "add e",
    "stop"
  };
  GameState *current = NULL;
  guint depth = 0;

  g_signal_connect (f->root, "notify::current", G_CALLBACK (copy_current), &current);
  g_signal_connect (f->root, "notify::depth", G_CALLBACK (copy_depth), &depth);
  for (guint i = 0; i < G_N_ELEMENTS (scripts); i++)
    {
      fixture_do (f, scripts[i]);
      g_assert_true (current == game_machine_get_current (f->machine));
      g_assert_cmpuint (depth, ==, game_machine_get_depth (f->machine));
    }
}

static void
test_push_and_pop_notify_once (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{game, menu}");

  watch (f, f->root, "current");
  fixture_do (f, "push menu; pop");
  assert_trace (f, "current=menu current=game");
}

static void
test_clocks_previous_alpha_and_count_are_never_notified (void)
{
  g_autoptr (Fixture) f = fixture_new ("(a, b)");
  GameTransition *transition = game_machine_on_timeout (f->machine, "a", "b", TICK);
  g_autoptr (GameState) previous = NULL;
  guint64 ticks, n_taken;
  double elapsed, alpha;

  game_engine_set_manual (f->engine, TRUE);
  watch (f, f->root, "ticks");
  watch (f, f->root, "elapsed");
  watch (f, f->root, "previous");
  watch (f, f->root, "alpha");
  watch (f, transition, NULL);
  game_state_start (f->root);
  game_engine_advance (f->engine, 2.5 * TICK);
  assert_trace (f, "");

  g_object_get (f->root, "ticks", &ticks, "elapsed", &elapsed, "previous", &previous, "alpha",
                &alpha, NULL);
  g_object_get (transition, "count", &n_taken, NULL);
  g_assert_cmpuint (ticks, ==, 2);
  g_assert_cmpfloat_with_epsilon (elapsed, 2 * TICK, 1e-12);
  g_assert_true (previous == state_of (f, "a"));
  g_assert_cmpfloat_with_epsilon (alpha, 0.5, 1e-9);
  g_assert_cmpuint (n_taken, ==, 1);
}

static void
test_transition_knows_its_ends (void)
{
  g_autoptr (Fixture) f = fixture_new ("{p{a}, b}");
  g_autoptr (GameState) source = NULL;
  g_autoptr (GameState) target = NULL;
  GameTransition *anywhere = game_machine_declare (f->machine, NULL, NULL);

  g_object_get (game_machine_declare (f->machine, "p/a", "b"), "source", &source, "target", &target,
                NULL);
  g_assert_true (source == state_of (f, "a"));
  g_assert_true (target == state_of (f, "b"));
  g_assert_true (game_transition_get_source (anywhere) == f->root);
  g_assert_null (game_transition_get_target (anywhere));
}

static void
test_context_is_the_nearest_ancestors (void)
{
  g_autoptr (Fixture) f = fixture_new ("{p{a}, b}");
  g_autoptr (GObject) world = g_object_new (G_TYPE_OBJECT, NULL);
  g_autoptr (GObject) body = g_object_new (G_TYPE_OBJECT, NULL);
  g_autoptr (GObject) seen = NULL;

  game_state_set_context (f->root, world);
  g_object_set (state_of (f, "p"), "context", body, NULL);
  g_object_get (state_of (f, "a"), "context", &seen, NULL);
  g_assert_true (seen == body);
  g_assert_true (game_state_get_context (state_of (f, "b")) == world);

  game_state_set_context (state_of (f, "p"), NULL);
  g_assert_true (game_state_get_context (state_of (f, "a")) == world);
}

static void
test_context_is_held_until_it_is_unset (void)
{
  g_autoptr (Fixture) f = fixture_new ("a");
  GObject *world = g_object_new (G_TYPE_OBJECT, NULL);
  guint n_notified = 0;

  g_object_add_weak_pointer (world, (gpointer *) &world);
  g_signal_connect_swapped (f->root, "notify::context", G_CALLBACK (count), &n_notified);
  game_state_set_context (f->root, world);
  g_object_unref (world);
  game_state_set_context (f->root, world);
  g_assert_nonnull (world);

  game_state_set_context (f->root, NULL);
  g_assert_null (world);
  g_assert_cmpuint (n_notified, ==, 2);
}

static void
test_find_context_looks_for_the_type (void)
{
  g_autoptr (Fixture) f = fixture_new ("{p{a}}");
  g_autoptr (GMenu) outer = g_menu_new ();
  g_autoptr (GSimpleAction) inner = g_simple_action_new ("inner", NULL);

  game_state_set_context (f->root, outer);
  game_state_set_context (state_of (f, "p"), inner);
  g_assert_true (game_state_find_context (state_of (f, "a"), G_TYPE_OBJECT) == inner);
  g_assert_true (game_state_find_context (state_of (f, "p"), G_TYPE_ACTION) == inner);
  g_assert_true (game_state_find_context (state_of (f, "a"), G_TYPE_MENU_MODEL) == outer);
  g_assert_null (game_state_find_context (state_of (f, "a"), G_TYPE_CANCELLABLE));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("properties", test_defaults);
  add_test ("properties", test_defaults_are_the_declared_ones);
  add_test ("properties", test_types_are_abstract_final_or_derivable);
  add_test ("properties", test_enums_have_their_values_in_order);
  add_test ("properties", test_read_only_properties_are_read_only);
  add_test ("properties", test_state_notifies_what_changes);
  add_test ("properties", test_engine_notifies_what_changes);
  add_test ("properties", test_transition_notifies_what_changes);
  add_test ("properties", test_any_true_value_is_true);
  add_test ("properties", test_strings_may_be_set_to_themselves);
  add_test ("properties", test_active_and_suspended_are_notified);
  add_test ("properties", test_suspended_is_notified_at_a_covered_exit);
  add_test ("properties", test_is_complete_is_notified);
  add_test ("properties", test_is_complete_is_notified_at_a_second_start);
  add_test ("properties", test_parent_is_notified);
  add_test ("properties", test_name_given_by_add_is_notified);
  add_test ("properties", test_initial_is_notified_when_its_child_is_removed);
  add_test ("properties", test_current_and_depth_are_notified_after_every_change);
  add_test ("properties", test_push_and_pop_notify_once);
  add_test ("properties", test_clocks_previous_alpha_and_count_are_never_notified);
  add_test ("properties", test_transition_knows_its_ends);
  add_test ("properties", test_context_is_the_nearest_ancestors);
  add_test ("properties", test_context_is_held_until_it_is_unset);
  add_test ("properties", test_find_context_looks_for_the_type);

  return g_test_run ();
}
