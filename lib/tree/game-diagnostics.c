#include "game-diagnostics-private.h"

#include "chart/game-event-pattern-private.h"
#include "game-children-private.h"
#include "game-sandbox-private.h"

#define MAX_NAMES_LISTED 24

static GPrivate present_sandbox;

GameSandbox *
game_sandbox_get (void)
{
  return g_private_get (&present_sandbox);
}

GameSandbox *
game_sandbox_swap (GameSandbox *sandbox)
{
  GameSandbox *before = game_sandbox_get ();

  g_private_set (&present_sandbox, sandbox);
  return before;
}

void
game_report (GameNode *node, const char *verb, const char *format, ...)
{
  g_autofree char *path = game_path_dup (node);
  g_autofree char *message = NULL;
  g_autofree char *whole = NULL;
  va_list args;

  va_start (args, format);
  message = g_strdup_vprintf (format, args);
  va_end (args);

  whole = g_strjoin (": ", path, verb, message, NULL);
  if (game_sandbox_get ())
    game_sandbox_get ()->mistake (game_sandbox_get (), whole);
  else
    g_critical ("%s", whole);
}

static void
list_children (GameNode *parent, GString *names, guint *count)
{
  GAME_FOR_EACH_CHILD (child, parent)
    if (++*count <= MAX_NAMES_LISTED)
      g_string_append_printf (names, "%s%s", names->len ? ", " : "", game_node_get_name (child));
}

/* @stuck is as the lookup left it. */
void
game_report_unknown (GameNode *node, const char *verb, const char *path, GameNode *stuck)
{
  g_autoptr (GString) names = g_string_new (NULL);
  g_autofree char *where = stuck ? game_path_dup (stuck) : NULL;
  guint count = 0;

  if (stuck)
    list_children (stuck, names, &count);
  else
    for (GameNode *around = node; around; around = around->parent)
      list_children (around, names, &count);

  if (count > MAX_NAMES_LISTED)
    g_string_append_printf (names, " and %u more", count - MAX_NAMES_LISTED);
  else if (count == 0)
    g_string_append (names, "none; add the state first");

  game_report (node, verb, "no state named \"%s\". %s%s: %s", path, stuck ? "In " : "Nearby",
               stuck ? where : "", names->str);
}

void
game_report_unknown_signal (GameNode *node, const char *verb, const char *signal, GType type)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (GType owner = type; owner; owner = g_type_parent (owner))
    {
      guint n_ids;
      g_autofree guint *ids = g_signal_list_ids (owner, &n_ids);

      for (guint i = 0; i < n_ids; i++)
        g_string_append_printf (names, "%s%s", names->len ? ", " : "", g_signal_name (ids[i]));
    }

  game_report (node, verb, "%s has no signal \"%s\". Its class has: %s", g_type_name (type), signal,
               names->str);
}

gboolean
game_is_state_name (const char *name)
{
  return game_is_event_name (name) && !strchr (name, '/') && !g_str_equal (name, ".") &&
         !g_str_equal (name, "..");
}

gboolean
game_is_event_name (const char *event)
{
  return *event && !strchr (event, '*') && g_utf8_validate (event, -1, NULL);
}

gboolean
game_check_name (GameNode *node, const char *verb, const char *name)
{
  g_autofree char *shown = NULL;

  if (game_is_state_name (name))
    return TRUE;

  shown = g_utf8_make_valid (name, -1);
  game_report (node, verb,
               "\"%s\" cannot be a state's name. Use UTF-8 text that is not empty, \".\" or \"..\" "
               "and holds no \"/\" or \"*\"",
               shown);
  return FALSE;
}

gboolean
game_check_event_fully (GameNode *node, const char *verb, const char *event)
{
  g_autofree char *shown = NULL;

  if (game_is_event_name (event))
    return TRUE;

  shown = g_utf8_make_valid (event, -1);
  game_report (
      node, verb,
      "\"%s\" cannot be an event's name. Use UTF-8 text that is not empty and holds no \"*\"",
      shown);
  return FALSE;
}

gboolean
game_check_event_pattern (GameNode *node, const char *verb, const char *pattern)
{
  if (game_event_pattern_is_valid (pattern))
    return TRUE;
  if (!game_event_is_pattern (pattern) || !g_utf8_validate (pattern, -1, NULL))
    return game_check_event_fully (node, verb, pattern);

  game_report (
      node, verb,
      "\"%s\" cannot be a pattern. A \"*\" stands alone, or last and after a dot, as in \"key.*\"",
      pattern);
  return FALSE;
}

void
game_report_time (GameNode *node, const char *verb, double seconds)
{
  game_report (node, verb, "%g is not a time. Give a finite number of seconds, 0 or more", seconds);
}

void
game_report_in_chart (GameNode *node, const char *verb)
{
  game_report (
      node, verb,
      "all the agents of a crowd share this chart, so it takes no edit or timer. "
      "Finish it before you make the crowd, and give agents timers with game_crowd_send_later");
}

void
game_report_not_root (GameNode *node, const char *verb)
{
  if (game_check_outside_chart (node, verb))
    game_report (node, verb, "this state is not a root. Call %s on the root of its tree, \"%s\"",
                 verb, game_node_get_name (game_node_get_root (node)));
}

void
game_report_not_started (GameNode *node, const char *verb)
{
  if (game_check_outside_chart (node, verb))
    game_report (node, verb, "the tree was never started. Call start on its root, \"%s\", first",
                 game_node_get_name (game_node_get_root (node)));
}

void
game_report_in_callback (GameNode *node, const char *verb)
{
  game_report (node, verb,
               "called inside a callback of the same tree. Call %s after the callback has "
               "returned: through defer, or from the engine's \"frame\" signal",
               verb);
}

/* Whether the last reference has gone from a state that its tree still needs. If so, it gets another. */
gboolean
game_node_outlives_dispose (GameNode *self)
{
  GObject *object = state_of (self);
  GameTree *tree = game_node_peek_tree (self);

  if (g_atomic_int_get (&object->ref_count) > 1)
    return FALSE;

  if (self->parent || (tree && tree->is_held))
    {
      g_object_ref (object);
      game_report (
          self, "unref",
          "the last reference to this state was dropped while its tree holds it, so it lives "
          "on. An add takes over the caller's reference: pass g_steal_pointer (&state), or "
          "g_object_ref (state)");
      return TRUE;
    }

  if (!tree || !game_node_is (self, GAME_NODE_ACTIVE) || !game_node_has_hidden_hold (self))
    return FALSE;

  tree->is_held_to_the_end = TRUE;
  game_node_hold_root (self);
  return TRUE;
}
