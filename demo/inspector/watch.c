#include "watch.h"

#include "art/palette.h"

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

/* A transition's detail would end in its target's whole path, and the entry follows anyway. */
static char *
dup_trigger (GameTransition *transition)
{
  g_autoptr (GEnumClass) triggers = g_type_class_ref (GAME_TYPE_TRIGGER);
  GameTrigger trigger = game_transition_get_trigger (transition);

  if (game_transition_get_label (transition) != NULL)
    return g_strdup (game_transition_get_label (transition));
  if (trigger == GAME_TRIGGER_EVENT)
    return g_strdup (game_transition_get_event (transition));
  if (trigger == GAME_TRIGGER_TIMEOUT)
    return g_strdup_printf ("after %g s", game_transition_get_duration (transition));
  return g_strdup (g_enum_get_value (triggers, (int) trigger)->value_nick);
}

static void
note_step (GameTracer *tracer, GameStepKind kind, GameState *state, const char *detail,
           DemoWatch *self)
{
  g_autoptr (GEnumClass) kinds = g_type_class_ref (GAME_TYPE_STEP_KIND);
  double now = game_state_get_elapsed (self->root);
  GameState *parent = game_state_get_parent (state);
  GameTransition *transition = game_tracer_get_transition (tracer);
  g_autofree char *when = NULL;
  g_autofree char *what = NULL;
  g_autofree char *who = NULL;
  g_autofree char *why = NULL;
  GString *line;

  if (kind == GAME_STEP_KIND_SUSPEND ||
      (kind == GAME_STEP_KIND_RESTORE && game_state_get_suspended (state)))
    g_hash_table_insert (self->suspended_at, state, g_memdup2 (&now, sizeof now));
  else if (kind == GAME_STEP_KIND_RESUME || kind == GAME_STEP_KIND_EXIT)
    g_hash_table_remove (self->suspended_at, state);

  /* Footsteps would fill the list. So would keys: a "press" follows each, and says as much. */
  why = transition != NULL ? dup_trigger (transition) : g_strdup (detail != NULL ? detail : "");
  if (g_str_equal (why, "footstep") || g_strcmp0 (game_state_get_name (state), "pad") == 0)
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
  append (line, DEMO_GOLD, why);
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
  return game_state_get_first_child (state) != NULL;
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
describe_members (GString *markup, GameState *group, int depth)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (GameState *child = game_state_get_first_child (group); child != NULL;
       child = game_state_get_next_sibling (child))
    if (!has_children (child))
      g_string_append_printf (names, "%*s%s", names->len == 0 ? depth : 1, "",
                              game_state_get_name (child));

  if (names->len > 0)
    append (markup, DEMO_MIST, g_string_append_c (names, '\n')->str);
}

static void
describe (DemoWatch *self, GString *markup, GameState *state, int depth)
{
  GameState *leaf = get_only_leaf (state);

  describe_line (self, markup, state, leaf, depth);
  if (GAME_IS_GROUP (state))
    {
      describe_members (markup, state, depth + 1);
      for (GameState *child = game_state_get_first_child (state); child != NULL;
           child = game_state_get_next_sibling (child))
        if (game_state_get_active (child) && has_children (child))
          describe (self, markup, child, depth + 1);
    }
  else if (GAME_IS_MACHINE (state) && leaf == NULL)
    {
      for (guint level = 0; level < game_machine_get_depth (GAME_MACHINE (state)); level++)
        describe (self, markup, game_machine_get_stacked (GAME_MACHINE (state), level), depth + 1);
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
