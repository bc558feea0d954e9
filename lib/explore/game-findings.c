/* Putting what has been found into words. */

#include "game-explorer-private.h"

#include "analysis/game-captions-private.h"
#include "trace/game-describe-private.h"

static void
append_active (GString *out, GameNode *node)
{
  gsize before = out->len;
  g_autofree char *path = NULL;

  if (!game_node_is (node, GAME_NODE_ACTIVE))
    return;

  GAME_FOR_EACH_CHILD (child, node)
    append_active (out, child);
  if (out->len > before)
    return;

  path = game_path_dup (node);
  g_string_append_printf (out, "%s%s%s", before ? ", " : "", path,
                          game_node_is (node, GAME_NODE_SUSPENDED) ? " (suspended)" : "");
}

char *
game_trial_dup_active (const GameTrial *self)
{
  GString *out = g_string_new (NULL);

  append_active (out, self->root);
  if (out->len == 0)
    g_string_append (out, "none, as the tree has stopped");

  return g_string_free (out, FALSE);
}

void
game_append_moves (GString *out, const GPtrArray *moves)
{
  if (moves->len == 0)
    g_string_append (out, "at the start.");
  else
    g_string_append_printf (out, "after %u move%s:", moves->len, moves->len == 1 ? "" : "s");

  for (guint i = 0; i < moves->len; i++)
    g_string_append_printf (out, "\n  %s", ((const GameMove *) moves->pdata[i])->name);
}

/* The moves go between the first line of the fault and the rest. */
gboolean
game_trial_report (GameTrial *self, GError **error)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  const char *fault = self->fault->message;
  gsize length = strcspn (fault, "\n");
  g_autoptr (GString) message = g_string_new_len (fault, (gssize) length);
  g_autofree char *active = self->root ? game_trial_dup_active (self) : NULL;
  g_autofree char *printable = NULL;

  game_append_moves (g_string_append_c (message, ' '), self->moves);
  if (active)
    g_string_append_printf (message, "\nActive states: %s", active);
  g_string_append (message, fault + length);

  for (guint i = 0; i < self->moves->len; i++)
    g_strv_builder_add (names, ((const GameMove *) self->moves->pdata[i])->name);
  g_strfreev (self->explorer->path);
  self->explorer->path = g_strv_builder_end (names);

  printable = game_dup_printable (message->str, TRUE);
  g_set_error_literal (error, GAME_EXPLORER_ERROR, self->fault->code, printable);

  return FALSE;
}

void
game_seen_transition_free (gpointer data)
{
  GameSeenTransition *self = data;

  g_free (self->path);
  g_free (self->summary);
  g_free (self);
}

/* Each trial has new objects, so a transition is known by its place. */
static char *
dup_key (const char *path, guint index)
{
  return g_strdup_printf ("%u%s", index, path);
}

GameSeenTransition *
game_explorer_find_seen (GameExplorer *self, const char *path, guint index)
{
  g_autofree char *key = dup_key (path, index);

  return g_hash_table_lookup (self->seen_by_key, key);
}

static GameSeenTransition *
see (GameExplorer *self, GameTransition *transition, const char *path, guint index)
{
  GameSeenTransition *seen = game_explorer_find_seen (self, path, index);

  if (!seen)
    {
      seen = g_new (GameSeenTransition, 1);
      *seen = (GameSeenTransition){ g_strdup (path), game_transition_dup_summary (transition),
                                    transition->trigger == GAME_TRIGGER_DECLARED };
      g_ptr_array_add (self->seen, seen);
      g_hash_table_insert (self->seen_by_key, dup_key (path, index), seen);
    }

  return seen;
}

GameSeenTransition *
game_explorer_see_transition (GameExplorer *self, GameTransition *transition)
{
  g_autofree char *path = game_path_dup (transition->source);
  guint index = 0;

  GAME_FOR_EACH_TRANSITION (t, transition->source)
    {
      if (t == transition)
        break;
      index++;
    }

  return see (self, transition, path, index);
}

void
game_explorer_see_transitions (GameExplorer *self, GameNode *top)
{
  g_autofree char *path = top->outgoing ? game_path_dup (top) : NULL;
  guint index = 0;

  GAME_FOR_EACH_TRANSITION (t, top)
    see (self, t, path, index++);
  GAME_FOR_EACH_CHILD (child, top)
    game_explorer_see_transitions (self, child);
  if (game_node_get_chart (top))
    game_explorer_see_transitions (self, game_node_get_chart (top));
}

/**
 * game_explorer_dup_moves:
 * @self: an explorer
 *
 * Gets the moves that lead to the fault that was last found, for [method@Explorer.replay].
 *
 * Returns: (transfer full): the names of the moves; none if the last call found no fault
 *
 * Since: 1.2
 */
char **
game_explorer_dup_moves (GameExplorer *self)
{
  g_return_val_if_fail (GAME_IS_EXPLORER (self), NULL);

  return self->path ? g_strdupv (self->path) : g_new0 (char *, 1);
}

/**
 * game_explorer_list_untaken:
 * @self: an explorer
 *
 * Lists the transitions that the last search, wander or replay never took.
 *
 * After a search that passed, no order of the moves can take them. Declared changes are left out.
 *
 * Returns: (transfer full): a line for each, as in `/idle: spotted -> /alarmed`
 *
 * Since: 1.2
 */
char **
game_explorer_list_untaken (GameExplorer *self)
{
  g_autoptr (GStrvBuilder) lines = NULL;

  g_return_val_if_fail (GAME_IS_EXPLORER (self), NULL);

  lines = g_strv_builder_new ();
  for (guint i = 0; i < self->seen->len; i++)
    {
      const GameSeenTransition *seen = self->seen->pdata[i];
      g_autofree char *line = g_strjoin (": ", seen->path, seen->summary, NULL);
      g_autofree char *printable = game_dup_printable (line, FALSE);

      if (!seen->is_taken)
        g_strv_builder_add (lines, printable);
    }

  return g_strv_builder_end (lines);
}
