#include "watch.h"

#include "art/palette.h"
#include "model/chart.h"

#define NAME_COLUMNS 31

struct _DemoWatch
{
  GameState *root;
  GameTracer *tracer;
  GQueue steps;             /* lines of markup, oldest first */
  GHashTable *suspended_at; /* a suspended state's own clock stands still, so note the root's */
};

static void
append (GString *markup, DemoColor color, const char *text)
{
  g_autofree char *painted =
      g_markup_printf_escaped ("<span color='#%06x'>%s</span>", color >> 8, text);

  g_string_append (markup, painted);
}

static void
note_step (GameTracer *tracer, GameStepKind kind, GameState *state, const char *detail,
           DemoWatch *self)
{
  g_autoptr (GEnumClass) kinds = g_type_class_ref (GAME_TYPE_STEP_KIND);
  double now = game_state_get_elapsed (self->root);
  GameState *parent = game_state_get_parent (state);
  g_autofree char *when = NULL;
  g_autofree char *what = NULL;
  g_autofree char *who = NULL;
  /* A transition's detail ends in its target's whole path, and the entry follows anyway. */
  g_auto (GStrv) why = g_strsplit (detail != NULL ? detail : "", " -> ", 2);
  GString *line;

  if (kind == GAME_STEP_KIND_SUSPEND)
    g_hash_table_insert (self->suspended_at, state, g_memdup2 (&now, sizeof now));
  else if (kind == GAME_STEP_KIND_RESUME || kind == GAME_STEP_KIND_EXIT)
    g_hash_table_remove (self->suspended_at, state);

  /* Each key would fill the list: a "press" follows, and says as much. */
  if (g_strcmp0 (game_state_get_name (state), "pad") == 0)
    return;

  when = g_strdup_printf ("%6.2f ", now);
  what = g_strdup_printf ("%-11s", g_enum_get_value (kinds, (int) kind)->value_nick);
  who = g_strdup_printf ("%s/%s ",
                         parent != NULL && parent != self->root ? game_state_get_name (parent) : "",
                         parent != NULL ? game_state_get_name (state) : "");

  line = g_string_new (NULL);
  append (line, DEMO_MIST, when);
  append (line,
          kind == GAME_STEP_KIND_ENTER  ? DEMO_GREEN
          : kind == GAME_STEP_KIND_EXIT ? DEMO_ROSE
                                        : DEMO_BLUE,
          what);
  append (line, DEMO_PAPER, who);
  append (line, DEMO_GOLD, why[0] != NULL ? why[0] : "");
  g_queue_push_tail (&self->steps, g_string_free (line, FALSE));
  if (self->steps.length > DEMO_WATCH_STEPS)
    g_free (g_queue_pop_head (&self->steps));
}

DemoWatch *
demo_watch_new (GameState *root)
{
  DemoWatch *self = g_new0 (DemoWatch, 1);

  self->root = g_object_ref (root);
  self->suspended_at = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  self->tracer = game_tracer_new (root);
  g_signal_connect (self->tracer, "step", G_CALLBACK (note_step), self);
  return self;
}

void
demo_watch_free (DemoWatch *self)
{
  g_object_unref (self->tracer);
  g_object_unref (self->root);
  g_hash_table_unref (self->suspended_at);
  g_queue_clear_full (&self->steps, g_free);
  g_free (self);
}

static gboolean
has_children (GameState *state)
{
  g_autoptr (GListModel) children = game_state_observe_children (state);

  return g_list_model_get_n_items (children) > 0;
}

/* A machine and its current state share a line, unless there is more to show inside. */
static GameState *
get_only_leaf (GameState *state)
{
  GameState *current;

  if (!GAME_IS_MACHINE (state) || game_machine_get_depth (GAME_MACHINE (state)) != 1)
    return NULL;
  current = game_machine_get_current (GAME_MACHINE (state));
  return has_children (current) ? NULL : current;
}

static void
describe_line (DemoWatch *self, GString *markup, GameState *state, GameState *leaf, int depth)
{
  GameState *timed = leaf != NULL ? leaf : state;
  const double *since = g_hash_table_lookup (self->suspended_at, timed);
  g_autofree char *name = g_strdup_printf (
      "%*s%s%s", depth, "", state == self->root ? "engine" : game_state_get_name (state),
      leaf != NULL ? " › " : "");
  g_autofree char *inner =
      g_strdup_printf ("%-*s", MAX (0, NAME_COLUMNS - (int) g_utf8_strlen (name, -1)),
                       leaf != NULL ? game_state_get_name (leaf) : "");
  g_autofree char *time =
      since != NULL
          ? g_strdup_printf ("suspended %6.2f s\n", game_state_get_elapsed (self->root) - *since)
          : g_strdup_printf ("  running %6.2f s\n", game_state_get_elapsed (timed));

  append (markup, since != NULL ? DEMO_MIST : DEMO_PAPER, name);
  append (markup, since != NULL ? DEMO_MIST : DEMO_GOLD, inner);
  append (markup, since != NULL ? DEMO_BLUE : DEMO_GREEN, time);
}

/* A group's plain children run whenever it does, so their names share one line. */
static void
describe_members (GString *markup, GListModel *children, int depth)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < g_list_model_get_n_items (children); i++)
    if (!has_children (demo_child (children, i)))
      g_string_append_printf (names, "%*s%s", names->len == 0 ? depth : 1, "",
                              game_state_get_name (demo_child (children, i)));

  if (names->len > 0)
    append (markup, DEMO_MIST, g_string_append_c (names, '\n')->str);
}

static void
describe (DemoWatch *self, GString *markup, GameState *state, int depth)
{
  g_autoptr (GListModel) children = game_state_observe_children (state);
  GameState *leaf = get_only_leaf (state);

  describe_line (self, markup, state, leaf, depth);
  if (GAME_IS_GROUP (state))
    describe_members (markup, children, depth + 1);

  for (guint i = 0; leaf == NULL && i < g_list_model_get_n_items (children); i++)
    {
      GameState *child = demo_child (children, i);

      if (game_state_get_active (child) && (has_children (child) || !GAME_IS_GROUP (state)))
        describe (self, markup, child, depth + 1);
    }
}

/* Every active state, with how long it has been running or suspended. */
char *
demo_watch_describe_tree (DemoWatch *self)
{
  GString *markup = g_string_new (NULL);

  describe (self, markup, self->root, 0);
  return g_string_free (markup, FALSE);
}

/* Always the same number of lines, so that the layout holds still. */
char *
demo_watch_describe_steps (DemoWatch *self)
{
  GString *markup = g_string_new (NULL);

  for (guint i = 0; i < DEMO_WATCH_STEPS; i++)
    g_string_append_printf (markup, "%s%s", i > 0 ? "\n" : "",
                            i < self->steps.length ? (char *) g_queue_peek_nth (&self->steps, i)
                                                   : "");
  return g_string_free (markup, FALSE);
}
