#include "stage.h"

#define N_PROPS 10

struct _TestLock
{
  GObject parent_instance;

  GValue values[N_PROPS];
};

G_DEFINE_FINAL_TYPE (TestLock, test_lock, G_TYPE_OBJECT)

static void
test_lock_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  const GValue *held = &TEST_LOCK (object)->values[id];

  g_value_copy (G_IS_VALUE (held) ? held : g_param_spec_get_default_value (pspec), value);
}

static void
test_lock_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  GValue *held = &TEST_LOCK (object)->values[id];

  g_value_copy (value, G_IS_VALUE (held) ? held : g_value_init (held, pspec->value_type));
}

static void
test_lock_finalize (GObject *object)
{
  for (guint i = 0; i < N_PROPS; i++)
    g_value_unset (&TEST_LOCK (object)->values[i]);

  G_OBJECT_CLASS (test_lock_parent_class)->finalize (object);
}

static void
test_lock_class_init (TestLockClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GParamFlags flags = G_PARAM_READWRITE;
  GParamSpec *props[N_PROPS] = {
    NULL,
    g_param_spec_int ("battery", NULL, NULL, 0, 100, 100, flags),
    g_param_spec_boolean ("jammed", NULL, NULL, FALSE, flags),
    g_param_spec_string ("label", NULL, NULL, NULL, flags),
    g_param_spec_enum ("mood", NULL, NULL, GAME_TYPE_HISTORY, GAME_HISTORY_NONE, flags),
    g_param_spec_double ("wait", NULL, NULL, 0, 100, 2, flags),
    g_param_spec_float ("ratio", NULL, NULL, 0, 1, 0.1f, flags),
    g_param_spec_boxed ("tags", NULL, NULL, G_TYPE_STRV, flags),
    g_param_spec_object ("part", NULL, NULL, TEST_TYPE_LOCK, flags),
    g_param_spec_uint ("serial", NULL, NULL, 0, 9, 7, G_PARAM_READABLE),
  };

  object_class->get_property = test_lock_get_property;
  object_class->set_property = test_lock_set_property;
  object_class->finalize = test_lock_finalize;
  g_object_class_install_properties (object_class, N_PROPS, props);
}

static void
test_lock_init (TestLock *self)
{
}

typedef struct
{
  Stage *stage;
  char *name;
} Named;

static void
named_free (gpointer data)
{
  g_free (((Named *) data)->name);
  g_free (data);
}

static void
say (Stage *self, const char *prefix, const char *word)
{
  g_string_append_printf (self->trace, "%s%s%s", self->trace->len ? " " : "", prefix, word);
}

static void
act (GameState *state, gpointer data)
{
  Named *named = data;

  say (named->stage, "", named->name);
  if (g_str_has_prefix (named->name, "raise"))
    game_state_fail_literal (state, G_IO_ERROR, G_IO_ERROR_FAILED, named->name);
}

static gboolean
guard (GameState *state, gpointer data)
{
  act (state, data);
  return g_str_has_prefix (((Named *) data)->name, "yes");
}

static void
run (GameState *state, double delta, gpointer data)
{
  act (state, data);
}

static void
draw (GameState *state, GObject *canvas, gpointer data)
{
  act (state, data);
}

static double
give_time (GameState *state, gpointer data)
{
  act (state, data);
  return 3;
}

static void
work (GameAsyncState *state, GTask *task, gpointer data)
{
  act (GAME_STATE (state), data);
  g_queue_push_tail (&((Named *) data)->stage->tasks, g_object_ref (task));
}

static void
resolve (GameChart *chart, GObject *owner, const char *name, GameChartRole role, Stage *self)
{
  Named *named;

  if (role == GAME_CHART_ROLE_TYPE || g_str_has_prefix (name, "missing"))
    return;

  named = g_new (Named, 1);
  *named = (Named){ self, g_strdup (name) };

  if (role == GAME_CHART_ROLE_ACTION)
    game_chart_bind_action (chart, name, act, named, named_free);
  else if (role == GAME_CHART_ROLE_GUARD)
    game_chart_bind_guard (chart, name, guard, named, named_free);
  else if (role == GAME_CHART_ROLE_RUN)
    game_chart_bind_run (chart, name, run, named, named_free);
  else if (role == GAME_CHART_ROLE_DRAW)
    game_chart_bind_draw (chart, name, draw, named, named_free);
  else if (role == GAME_CHART_ROLE_TIME)
    game_chart_bind_time (chart, name, give_time, named, named_free);
  else
    game_chart_bind_work (chart, name, work, named, named_free);
}

static void
note_step (Stage *self, GameStepKind kind, GameState *state)
{
  if (game_state_get_parent (state) && kind <= GAME_STEP_KIND_EXIT)
    say (self, kind == GAME_STEP_KIND_ENTER ? "+" : "-", game_state_get_name (state));
}

Stage *
stage_new_unbuilt (const char *text)
{
  g_autoptr (GError) error = NULL;
  Stage *self = g_new0 (Stage, 1);

  self->chart = game_chart_new_from_string (text, &error);
  g_assert_no_error (error);
  g_signal_connect (self->chart, "resolve", G_CALLBACK (resolve), self);
  self->owner = g_object_new (TEST_TYPE_LOCK, NULL);
  self->trace = g_string_new (NULL);

  return self;
}

void
stage_build (Stage *self)
{
  g_autoptr (GError) error = NULL;

  self->root = game_chart_build (self->chart, self->owner, &error);
  g_assert_no_error (error);
  self->tracer = game_tracer_new (self->root);
  g_signal_connect_swapped (self->tracer, "step", G_CALLBACK (note_step), self);
}

Stage *
stage_new (const char *text)
{
  Stage *self = stage_new_unbuilt (text);

  stage_build (self);
  return self;
}

Stage *
stage_new_started (const char *text)
{
  Stage *self = stage_new (text);

  game_state_start (self->root);
  g_string_truncate (self->trace, 0);

  return self;
}

/* A tree holds its chart, so once that has gone, so has all else. */
void
stage_free (Stage *self)
{
  gpointer chart = self->chart;

  g_object_add_weak_pointer (chart, &chart);
  g_clear_object (&self->tracer);
  g_clear_object (&self->owner);
  g_clear_object (&self->root);
  while (self->tasks.length > 0)
    stage_reply (self, G_IO_ERROR_CANCELLED);

  g_object_unref (self->chart);
  g_assert_null (chart);
  g_string_free (self->trace, TRUE);
  g_free (self);
}

gpointer
stage_find (Stage *self, const char *path)
{
  return game_state_find (self->root, path);
}

void
stage_send (Stage *self, const char *event)
{
  game_state_send (self->root, event, NULL);
}

void
stage_set (Stage *self, const char *property, ...)
{
  va_list args;

  va_start (args, property);
  g_object_set_valist (self->owner, property, args);
  va_end (args);
}

void
stage_reload (Stage *self, const char *text)
{
  g_autoptr (GError) error = NULL;
  gboolean has_reloaded = game_chart_reload (self->chart, text, &error);

  g_assert_no_error (error);
  g_assert_true (has_reloaded);
}

void
stage_reply (Stage *self, int code)
{
  g_autoptr (GTask) task = g_queue_pop_head (&self->tasks);

  if (code < 0)
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_new_error (task, G_IO_ERROR, code, "no");

  while (!g_task_get_completed (task))
    g_main_context_iteration (NULL, TRUE);
}

char *
dup_headlines (const GError *error)
{
  g_auto (GStrv) lines = g_strsplit (error ? error->message : "", "\n", -1);
  GString *headlines = g_string_new (NULL);

  for (char **line = lines; *line; line++)
    if (**line != ' ')
      g_string_append_printf (headlines, "%s%s", headlines->len ? "\n" : "",
                              strchr (*line, ':') + 1);

  return g_string_free (headlines, FALSE);
}
