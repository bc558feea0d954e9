/* Plays the stories in the folder of that name. Each is a title, a chart, and commands with the whole
 * trace that they must leave:
 *
 *   == a reply moves on
 *   Sequence flow { a { work => w; } b; }
 *   > start: +a a.work
 *   > a.ok: -a +b
 *
 * A command is for the root unless it names a state. The main loop turns after each line, and commands
 * that are joined by “&” come in one turn. See run_command(), and bind() for the chart's functions. */

#include "fixture.h"

G_DECLARE_FINAL_TYPE (TestStage, test_stage, TEST, STAGE, GObject)

struct _TestStage
{
  GObject parent_instance;

  int level;
  GameChart *chart;
  GameState *root;
  GameTracer *tracer;
  GCancellable *cancellable; /* of every supervisor and call */
  GPtrArray *tasks;
  GAction *action;
  GString *trace;
  guint n_answers_due;
};

G_DEFINE_FINAL_TYPE (TestStage, test_stage, G_TYPE_OBJECT)

static TestStage *stage;

static void
get_level (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_int (value, TEST_STAGE (object)->level);
}

static void
set_level (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  TEST_STAGE (object)->level = g_value_get_int (value);
}

static void
test_stage_class_init (TestStageClass *klass)
{
  G_OBJECT_CLASS (klass)->get_property = get_level;
  G_OBJECT_CLASS (klass)->set_property = set_level;
  g_object_class_install_property (
      G_OBJECT_CLASS (klass), 1,
      g_param_spec_int ("level", NULL, NULL, 0, 99, 0, G_PARAM_READWRITE));
}

static void
test_stage_init (TestStage *self)
{
}

/* The trace */

G_GNUC_PRINTF (1, 2)
static void
say (const char *format, ...)
{
  va_list args;

  g_string_append (stage->trace, stage->trace->len > 0 ? " " : "");
  va_start (args, format);
  g_string_append_vprintf (stage->trace, format, args);
  va_end (args);
}

/* The nick of its code, or the message of one that a story has made. */
static const char *
name_error (const GError *error)
{
  g_autoptr (GEnumClass) codes = g_type_class_ref (
      error && error->domain == G_IO_ERROR ? G_TYPE_IO_ERROR_ENUM : GAME_TYPE_FLOW_ERROR);

  if (!error)
    return "ok";

  return g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE)
             ? error->message
             : g_enum_get_value (codes, error->code)->value_nick;
}

static void
say_step (GameTracer *tracer, GameStepKind kind, GameState *state)
{
  const char *name = game_state_get_name (state);

  if ((kind == GAME_STEP_KIND_ENTER || kind == GAME_STEP_KIND_EXIT) && state != stage->root)
    say ("%c%s", kind == GAME_STEP_KIND_ENTER ? '+' : '-', name);
  else if (kind == GAME_STEP_KIND_EXIT)
    say ("stopped");
  else if (kind == GAME_STEP_KIND_SUSPEND || kind == GAME_STEP_KIND_RESUME)
    say ("%s.%s", name, kind == GAME_STEP_KIND_SUSPEND ? "suspend" : "resume");
}

static gboolean
say_uncaught (GameState *root, const GError *error)
{
  say ("uncaught=%s", name_error (error));
  return TRUE;
}

static void
say_answer (GObject *state, GAsyncResult *result, gpointer data)
{
  g_autofree char *label = data;
  g_autoptr (GError) error = NULL;
  gboolean has_succeeded = g_async_result_is_tagged (result, game_state_call_async)
                               ? game_state_call_finish (GAME_STATE (state), result, &error)
                               : game_state_supervise_finish (GAME_STATE (state), result, &error);

  g_assert_true (has_succeeded == !error);
  say ("%s=%s", label, name_error (error));
  stage->n_answers_due--;
}

/* The chart's functions */

static void
say_late (GameAsyncState *state, GAsyncResult *result, gpointer unused)
{
  say ("%s.late", game_state_get_name (GAME_STATE (state)));
}

static void
start_work (GameAsyncState *state, GTask *task, gpointer unused)
{
  say ("%s.work", game_state_get_name (GAME_STATE (state)));
  game_async_state_set_discard_func (state, say_late, NULL, NULL);
  g_ptr_array_add (stage->tasks, g_object_ref (task));
}

static void
raise_error (GameState *state, gpointer unused)
{
  g_autofree char *message = g_strconcat (game_state_get_name (state), "!", NULL);

  game_state_fail_literal (state, G_IO_ERROR, G_IO_ERROR_NO_SPACE, message);
}

static gboolean
raise_and_agree (GameState *state, gpointer unused)
{
  raise_error (state, NULL);
  return TRUE;
}

/* Writes the event, its payload and the error, where there are any. */
static void
say_cause (GameState *state, gpointer unused)
{
  const char *event = game_state_get_event (state);
  GVariant *data = game_state_get_event_data (state);
  const GError *error = game_state_get_error (state);
  g_autofree char *payload = data ? g_variant_print (data, FALSE) : NULL;

  say ("%s(%s%s%s%s)", game_state_get_name (state), event ? event : "", payload ? payload : "",
       event && error ? "," : "", error ? name_error (error) : "");
}

static gboolean
say_cause_and_agree (GameState *state, gpointer unused)
{
  say_cause (state, NULL);
  return TRUE;
}

static void run_commands (GameState *state, gpointer commands);

static void
bind (GameChart *chart)
{
  static const char *const commands[] = { "complete", "abort", "stop", "go_to b", "level 9" };

  game_chart_bind_work (chart, "w", start_work, NULL, NULL);
  game_chart_bind_action (chart, "raise", raise_error, NULL, NULL);
  game_chart_bind_action (chart, "say", say_cause, NULL, NULL);
  game_chart_bind_guard (chart, "raises", raise_and_agree, NULL, NULL);
  game_chart_bind_guard (chart, "says", say_cause_and_agree, NULL, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      g_autofree char *name = g_strdelimit (g_strconcat ("do_", commands[i], NULL), " ", '_');

      game_chart_bind_action (chart, name, run_commands, (gpointer) commands[i], NULL);
    }
}

/* Commands */

static GameState *
find_state (GameState *state, const char *name)
{
  GameState *found = g_str_equal (game_state_get_name (state), name) ? state : NULL;

  for (GameState *child = game_state_get_first_child (state); child && !found;
       child = game_state_get_next_sibling (child))
    found = find_state (child, name);

  return found;
}

static void
build (void)
{
  g_autoptr (GError) error = NULL;

  stage->root = game_chart_build (stage->chart, stage, &error);
  g_assert_no_error (error);
  stage->tracer = game_tracer_new (stage->root);
  g_signal_connect (stage->tracer, "step", G_CALLBACK (say_step), NULL);
  g_signal_connect (stage->root, "uncaught", G_CALLBACK (say_uncaught), NULL);
}

static void
turn_loop (void)
{
  while (g_main_context_iteration (NULL, FALSE))
    continue;
}

/* Whatever waits for the tree must get its answer. */
static void
tear_down (void)
{
  g_clear_object (&stage->action);
  g_clear_object (&stage->tracer);
  game_state_destroy (stage->root);
  g_clear_object (&stage->root);

  for (guint i = 0; i < stage->tasks->len; i++)
    g_task_return_boolean (stage->tasks->pdata[i], TRUE);
  g_ptr_array_set_size (stage->tasks, 0);

  turn_loop ();
  g_assert_cmpuint (stage->n_answers_due, ==, 0);
  g_string_truncate (stage->trace, 0);
}

static void
move_to_new_tree (void)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) save = game_state_save (stage->root);

  tear_down ();
  build ();
  game_state_restore (stage->root, save, NULL, NULL, &error);
  g_assert_no_error (error);
}

/* Answers the oldest work of @state. */
static void
reply (GameState *state, gboolean succeeds)
{
  g_autoptr (GTask) task = NULL;

  for (guint i = 0; i < stage->tasks->len && !task; i++)
    if (g_task_get_source_object (stage->tasks->pdata[i]) == state)
      task = g_ptr_array_steal_index (stage->tasks, i);

  if (!task)
    say ("no-work");
  else if (succeeds)
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_new_error (task, G_IO_ERROR, G_IO_ERROR_NO_SPACE, "%s!",
                             game_state_get_name (state));
}

static GameTransition *
get_first_transition (GameState *state)
{
  g_autoptr (GListModel) transitions = game_state_list_transitions (state);
  GameTransition *transition = g_list_model_get_item (transitions, 0);

  g_object_unref (transition);
  return transition;
}

static void
say_enabled (GAction *action)
{
  say ("%s", g_action_get_enabled (action) ? "enabled" : "disabled");
}

static void
say_property (GObject *object, GParamSpec *pspec)
{
  g_auto (GValue) value = G_VALUE_INIT;

  g_object_get_property (object, pspec->name, g_value_init (&value, G_TYPE_STRING));
  say ("%s=%s", pspec->name, g_value_get_string (&value) ? g_value_get_string (&value) : "none");
}

static gpointer
cancel_on_thread (gpointer cancellable)
{
  g_cancellable_cancel (cancellable);
  return NULL;
}

static gboolean
run_event_command (GameState *state, const char *verb, const char *event, const char *number)
{
  g_autoptr (GVariant) data = number ? g_variant_parse (NULL, number, NULL, NULL, NULL) : NULL;

  if (g_str_equal (verb, "send"))
    say ("%s", game_state_send (state, event, data) ? "taken" : "untaken");
  else if (g_str_equal (verb, "can"))
    say ("%s", game_state_can_send (state, event, data) ? "yes" : "no");
  else if (g_str_equal (verb, "call") && ++stage->n_answers_due)
    game_state_call_async (state, event, data, stage->cancellable, say_answer,
                           g_strconcat (event, number, NULL));
  else if (g_str_equal (verb, "action"))
    {
      stage->action = game_state_create_action (state, event, NULL);
      g_signal_connect (stage->action, "notify::enabled", G_CALLBACK (say_enabled), NULL);
      say_enabled (stage->action);
    }
  else
    return FALSE;

  return TRUE;
}

static void
run_command (GameState *state, const char *verb, const char *argument)
{
  double number = argument ? g_ascii_strtod (argument, NULL) : 0;
  g_autofree char *notify = g_strconcat ("notify::", argument, NULL);

  if (g_str_equal (verb, "start"))
    game_state_start (state);
  else if (g_str_equal (verb, "stop"))
    game_state_stop (stage->root);
  else if (g_str_equal (verb, "destroy"))
    game_state_destroy (state);
  else if (g_str_equal (verb, "complete"))
    game_state_complete (state);
  else if (g_str_equal (verb, "fail"))
    raise_error (state, NULL);
  else if (g_str_equal (verb, "cancel"))
    game_state_cancel (state);
  else if (g_str_equal (verb, "go_to"))
    game_state_go_to (state, argument);
  else if (g_str_equal (verb, "push"))
    game_state_push (state, argument);
  else if (g_str_equal (verb, "pop"))
    game_machine_pop (GAME_MACHINE (state));
  else if (g_str_equal (verb, "wait"))
    game_state_tick (state, number);
  else if (g_str_equal (verb, "ok") || g_str_equal (verb, "err"))
    reply (state, g_str_equal (verb, "ok"));
  else if (g_str_equal (verb, "supervise") && ++stage->n_answers_due)
    game_state_supervise_async (state, stage->cancellable, say_answer,
                                g_strdup (game_state_get_name (state)));
  else if (g_str_equal (verb, "abort"))
    g_thread_join (g_thread_new ("abort", cancel_on_thread, stage->cancellable));
  else if (g_str_equal (verb, "level"))
    g_object_set (stage, "level", (int) number, NULL);
  else if (g_str_equal (verb, "duration"))
    game_transition_set_duration (get_first_transition (state), number);
  else if (g_str_equal (verb, "watch"))
    g_signal_connect (state, notify, G_CALLBACK (say_property), NULL);
  else if (g_str_equal (verb, "save"))
    move_to_new_tree ();
  else
    g_error ("No command is named %s", verb);
}

static void
run_commands (GameState *state, gpointer commands)
{
  g_auto (GStrv) all = g_strsplit (commands, " & ", -1);

  for (char **command = all; *command; command++)
    {
      g_auto (GStrv) words = g_strsplit (*command, " ", 3);
      g_auto (GStrv) head = g_strsplit (words[0], ".", 2);
      GameState *subject = head[1] ? find_state (stage->root, head[0]) : state;
      const char *verb = head[1] ? head[1] : head[0];

      if (!words[1] || !run_event_command (subject, verb, words[1], words[2]))
        run_command (subject, verb, words[1]);
    }
}

/* Stories */

static void
play_line (const char *line)
{
  g_auto (GStrv) parts = g_strsplit (line, ":", 2);

  run_commands (stage->root, parts[0]);
  turn_loop ();

  if (!g_str_equal (g_strstrip (parts[1]), stage->trace->str))
    g_test_fail_printf ("\"%s\" gave \"%s\", and not \"%s\"", parts[0], stage->trace->str,
                        parts[1]);
  g_string_truncate (stage->trace, 0);
}

static void
play (gconstpointer story)
{
  g_auto (GStrv) parts = g_strsplit (story, "\n> ", -1);
  g_autoptr (GError) error = NULL;
  g_autoptr (GameChart) chart = game_chart_new_from_string (parts[0], &error);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GPtrArray) tasks = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GString) trace = g_string_new (NULL);

  g_assert_no_error (error);
  g_assert_nonnull (parts[1]);

  stage = g_object_new (test_stage_get_type (), NULL);
  stage->chart = chart;
  stage->cancellable = cancellable;
  stage->tasks = tasks;
  stage->trace = trace;
  bind (chart);
  build ();

  for (char **line = parts + 1; *line && !g_test_failed (); line++)
    play_line (*line);

  tear_down ();
  g_assert_finalize_object (stage);
}

static void
add_stories (const char *topic)
{
  g_autofree char *name = g_strconcat (topic, ".txt", NULL);
  g_autofree char *file = g_test_build_filename (G_TEST_DIST, "async", "stories", name, NULL);
  g_autoptr (GError) error = NULL;
  g_autofree char *text = NULL;
  g_auto (GStrv) stories = NULL;

  g_file_get_contents (file, &text, NULL, &error);
  g_assert_no_error (error);
  stories = g_strsplit (text, "\n== ", -1);

  /* What comes before the first is the file's heading. */
  for (char **story = stories + 1; *story; story++)
    {
      g_auto (GStrv) parts = g_strsplit (*story, "\n", 2);
      g_autofree char *path = g_strdup_printf ("/%s/%s", topic, g_strdelimit (parts[0], " ", '-'));

      g_test_add_data_func_full (path, g_strdup (parts[1]), play, g_free);
    }
}

int
main (int argc, char **argv)
{
  static const char *const topics[] = { "raise", "clean-up", "cancel",   "retry", "supervise",
                                        "when",  "patterns", "postpone", "calls" };

  g_test_init (&argc, &argv, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (topics); i++)
    add_stories (topics[i]);

  return g_test_run ();
}
