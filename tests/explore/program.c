#include "program.h"

guint n_jobs;

static GParamSpec *props[4];

G_DEFINE_FINAL_TYPE (Program, program, G_TYPE_OBJECT)

static int *
get_number (Program *self, guint id)
{
  return id == 1 ? &self->x : id == 2 ? &self->y : &self->z;
}

static void
program_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_int (value, *get_number (TEST_PROGRAM (object), id));
}

static void
program_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  *get_number (TEST_PROGRAM (object), id) = g_value_get_int (value);
}

static void
program_finalize (GObject *object)
{
  g_autoptr (GTask) task = TEST_PROGRAM (object)->task;

  if (task)
    g_task_return_boolean (task, TRUE);
  G_OBJECT_CLASS (program_parent_class)->finalize (object);
}

static void
program_class_init (ProgramClass *klass)
{
  static const char *const names[] = { NULL, "x", "y", "z" };
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = program_get_property;
  object_class->set_property = program_set_property;
  object_class->finalize = program_finalize;

  for (guint i = 1; i < G_N_ELEMENTS (props); i++)
    props[i] = g_param_spec_int (names[i], NULL, NULL, G_MININT, G_MAXINT, 0, G_PARAM_READWRITE);
  g_object_class_install_properties (object_class, G_N_ELEMENTS (props), props);
}

static void
program_init (Program *self)
{
}

static void
count (GameState *state, gpointer name)
{
  Program *self = game_state_get_owner (state);
  const char *property = strrchr (name, '_') + 1;
  int value = *get_number (self, *property - 'x' + 1);

  if (g_str_has_prefix (name, "inc"))
    value++;
  else if (g_str_has_prefix (name, "dec"))
    value--;
  else
    value = g_str_has_prefix (name, "zero") ? 0 : *get_number (self, *(char *) name - 'x' + 1);

  g_object_set (self, property, value, NULL);
}

static void
inc_hidden (GameState *state, gpointer unused)
{
  TEST_PROGRAM (game_state_get_owner (state))->hidden++;
}

static gboolean
is_hidden (GameState *state, gpointer unused)
{
  return TEST_PROGRAM (game_state_get_owner (state))->hidden > 0;
}

static void
raise_error (GameState *state, gpointer unused)
{
  game_state_fail_literal (state, G_IO_ERROR, G_IO_ERROR_FAILED, "Oops");
}

static void
blunder (GameState *state, gpointer unused)
{
  game_state_go_to (state, "nowhere");
}

static void
job (GameAsyncState *state, GTask *task, gpointer unused)
{
  n_jobs++;
  TEST_PROGRAM (game_state_get_owner (GAME_STATE (state)))->task = g_object_ref (task);
}

GameChart *
program_load (const char *text)
{
  static const char *const counting[] = { "inc_x",  "inc_y",  "inc_z",  "dec_x",  "dec_y", "dec_z",
                                          "zero_x", "zero_y", "zero_z", "x_to_y", "y_to_z" };
  g_autoptr (GError) error = NULL;
  GameChart *chart = game_chart_new_from_string (text, &error);

  g_assert_no_error (error);
  for (guint i = 0; i < G_N_ELEMENTS (counting); i++)
    game_chart_bind_action (chart, counting[i], count, (gpointer) counting[i], NULL);
  game_chart_bind_action (chart, "inc_hidden", inc_hidden, NULL, NULL);
  game_chart_bind_guard (chart, "is_hidden", is_hidden, NULL, NULL);
  game_chart_bind_action (chart, "raise", raise_error, NULL, NULL);
  game_chart_bind_action (chart, "blunder", blunder, NULL, NULL);
  game_chart_bind_work (chart, "job", job, NULL, NULL);

  return chart;
}

Program *
program_new (GameChart *chart)
{
  Program *self = g_object_new (TYPE_PROGRAM, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (GameState) root = game_chart_build (chart, self, &error);

  g_assert_no_error (error);
  self->root = root;

  return self;
}

static GObject *
build (gpointer chart)
{
  return G_OBJECT (program_new (chart));
}

GameExplorer *
program_explore (const char *text)
{
  return game_explorer_new (build, program_load (text), g_object_unref);
}

gboolean
program_is_in (GObject *program, const char *path)
{
  return game_state_get_active (game_state_find (TEST_PROGRAM (program)->root, path));
}

void
assert_finds (GameExplorer *explorer, GameExplorerError code, const char *moves)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GError) again = NULL;
  g_auto (GStrv) found = NULL;
  g_autofree char *joined = NULL;

  g_assert_false (game_explorer_search (explorer, &error));
  g_assert_error (error, GAME_EXPLORER_ERROR, (int) code);
  g_test_message ("%s", error->message);

  found = game_explorer_dup_moves (explorer);
  joined = g_strjoinv (", ", found);
  g_assert_cmpstr (joined, ==, moves);

  g_assert_false (game_explorer_replay (explorer, (const char *const *) found, &again));
  g_assert_cmpstr (again->message, ==, error->message);
}

void
assert_passes (GameExplorer *explorer)
{
  g_autoptr (GError) error = NULL;
  gboolean has_passed = game_explorer_search (explorer, &error);

  g_assert_no_error (error);
  g_assert_true (has_passed);
}
