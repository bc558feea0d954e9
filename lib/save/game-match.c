/* Finding, or having built, the state that takes on each record of a save, and refusing a save of
 * which something would be lost. The tree stays as it is. */

#include "game-look-ahead-private.h"

#include "tree/game-diagnostics-private.h"

#define DATA_NOTES (GAME_NOTE_BIT (DATA) | GAME_NOTE_BIT (KEPT) | GAME_NOTE_BIT (AGENTS))

typedef struct
{
  GameSave *save;
  GameRecreateFunc func;
  gpointer user_data;
  GHashTable *built;
} Matcher;

static gboolean G_GNUC_PRINTF (2, 3) refuse (GError **error, const char *format, ...)
{
  g_autofree char *message = NULL;
  va_list args;

  va_start (args, format);
  message = g_strdup_vprintf (format, args);
  va_end (args);

  g_set_error_literal (error, GAME_FLOW_ERROR, GAME_FLOW_ERROR_MISMATCH, message);
  return FALSE;
}

static gboolean
takes_kept (GameInput *fields, GameNode *node, GError **error)
{
  g_autoptr (GVariant) packed = NULL;
  g_auto (GValue) value = G_VALUE_INIT;
  const char *name;
  GameKept *kept;

  game_input_take (fields, game_note_formats[GAME_NOTE_KEPT], &name, &packed);
  kept = game_node_find_kept (node, name);

  if (!kept)
    {
      g_autofree char *valid = g_utf8_make_valid (name, -1);

      return refuse (
          error,
          "it kept the property \"%s\", and no longer does. Keep a property of that name "
          "there, if only on a stand-in",
          valid);
    }

  return game_kept_unpack (kept->pspec, packed, &value) ||
         refuse (
             error,
             "the property \"%s\" cannot hold the value that was kept. Give it its old type and "
             "range, and a new property the new ones",
             name);
}

/* Whether @node has a use for all the data in @record itself. */
static gboolean
takes_data (GameRecord *record, GameNode *node, GError **error)
{
  g_autoptr (GVariant) agents = game_record_dup_value (record, GAME_NOTE_AGENTS);

  /* What a state saves without restoring it is for the function that builds it. */
  if (game_record_has (record, GAME_NOTE_DATA) &&
      !game_record_is_marked (record, GAME_RECORD_BUILT) &&
      !game_node_has_hook (node, GAME_HOOK (restore_data)) &&
      !game_node_has_hook (node, GAME_HOOK (save_data)))
    return refuse (error, "it saved data, and has no restore_data now. Give it one, if only an "
                          "empty one, or give its path to another state as a former path");

  GAME_FOR_EACH_NOTE (note, record, GAME_NOTE_KEPT)
  if (!takes_kept (&note.fields, node, error))
    return FALSE;

  if (agents && !game_node_is_crowd (node))
    return refuse (error, "it was a crowd, and is none now. Give it another name, and the old one "
                          "to some other state as a former path");

  return !agents || ops_of (node)->check_agents (node, agents, error);
}

static gboolean
has_shape (GameRecord *record, GameNode *node)
{
  if (!node || game_node_get_saved_sort (node) != game_record_get_sort (record) ||
      (record->kinds & DATA_NOTES && !takes_data (record, node, NULL)))
    return FALSE;

  GAME_FOR_EACH_RECORD (child, record)
    if (!game_record_is (child, GAME_SAVED_SPAWNED | GAME_SAVED_REMOVED) &&
        !has_shape (child, game_node_find_child (node, child->name)))
      return FALSE;

  return TRUE;
}

/* Where children come and go, names are used again: "enemy-2" may have been a guard, and be a slime
 * now. */
static gboolean
is_same_state (GameRecord *record, GameNode *node)
{
  return !game_node_is_group (node->parent) || game_record_is (record, GAME_SAVED_REMOVED) ||
         !(game_record_is (record, GAME_SAVED_SPAWNED) || game_node_is (node, GAME_NODE_SPAWNED)) ||
         has_shape (record, node);
}

static void
bind_subtree (Matcher *self, GameRecord *record, GameNode *node)
{
  if (!game_save_bind_by_names (self->save, record, node, self->func ? is_same_state : NULL))
    game_save_follow_former_paths (self->save, node);
}

static guint
get_level (Matcher *self, const GameRecord *record)
{
  return record->parent ? get_level (self, record->parent) + 1
                        : game_node_get_level (self->save->top);
}

/* The table of built states holds the result. */
static GameNode *
build (Matcher *self, const GameRecord *record, GameNode *parent)
{
  g_autoptr (GVariant) data = game_record_dup_value (record, GAME_NOTE_DATA);
  GameState *state = self->func (state_of (parent), record->name, data, self->user_data);
  const char *fault;

  if (!state)
    return NULL;

  g_return_val_if_fail (GAME_IS_STATE (state), NULL);

  /* The save chose this depth, so it is no mistake of the function's. @parent may be new itself,
   * and not yet at its level. */
  if (get_level (self, record) + game_node_count_levels (node_of (state)) - 1 > GAME_MAX_LEVELS)
    {
      game_release_refused (node_of (state));
      return NULL;
    }

  fault = g_hash_table_contains (self->built, node_of (state))
              ? "has been returned before. Make a new one each time"
              : game_find_fault_in_child (parent, node_of (state));
  if (fault)
    {
      game_report (parent, "restore", "the state that was built for \"%s\" %s", record->name,
                   fault);
      game_release_refused (node_of (state));
      return NULL;
    }

  /* The function is given it as the parent of its own missing children. */
  game_state_set_name (state, record->name);
  g_hash_table_add (self->built, node_of (state));
  return node_of (state);
}

/* NULL too if it has taken another record. */
static GameNode *
find_free_namesake (Matcher *self, GameRecord *record)
{
  GameNode *node = game_node_find_child (record->parent->node, record->name);

  return self->save->by_node && g_hash_table_contains (self->save->by_node, node) ? NULL : node;
}

/* The function may have added the namesake to a parent that it has just built, or take it out. One
 * of another shape serves for want of a better. */
static void
recreate (Matcher *self, GameRecord *record)
{
  GameNode *node = find_free_namesake (self, record);
  GameNode *parent = record->parent->node;

  if (!node || !is_same_state (record, node))
    {
      /* A state that has moved in since may have its name. */
      node =
          node == game_node_find_child (parent, record->name) ? build (self, record, parent) : NULL;
      record->marks |= node ? GAME_RECORD_BUILT : 0;
    }

  node = node ? node : find_free_namesake (self, record);
  if (node)
    bind_subtree (self, record, node);
}

static gboolean
is_missing (const GameRecord *record)
{
  return !record->node && record->parent->node && children_of (record->parent->node) &&
         !game_record_is (record, GAME_SAVED_REMOVED) &&
         !game_record_is_marked (record, GAME_RECORD_MERGED | GAME_RECORD_HAS_HEIRS);
}

static gboolean
has_new_sort (const GameRecord *record)
{
  return game_node_get_saved_sort (record->node) != game_record_get_sort (record);
}

/* For a record that has no state. */
static gboolean
may_be_lost (const GameRecord *record, GError **error)
{
  static const char remedy[] = "Give that path to a state as its former path, or have it built";
  const GameRecord *above = record;

  for (; !above->node; above = above->parent)
    if (game_record_is_marked (above, GAME_RECORD_MERGED))
      return TRUE;

  if (record->kinds & DATA_NOTES)
    return refuse (error, "it holds data, and there is no such state now. %s", remedy);

  return !game_record_is (record, GAME_SAVED_ACTIVE) || has_new_sort (above) ||
         game_record_is_marked (record, GAME_RECORD_CARRIED_ON) ||
         refuse (error, "it was active, and there is no such state now. %s", remedy);
}

static gboolean
check (GameSave *self, GError **error)
{
  gboolean has_moved = FALSE;

  GAME_FOR_ALL_RECORDS (record, self)
  {
    game_record_look_ahead (record);

    if (record->node ? record->kinds & DATA_NOTES && !takes_data (record, record->node, error)
                     : !may_be_lost (record, error))
      {
        g_autofree char *path = game_record_dup_path (record, self->top);

        g_prefix_error (error, "The save does not fit at %s: ", path);
        return FALSE;
      }

    has_moved |=
        game_record_is_marked (record, GAME_RECORD_FOLLOWED | GAME_RECORD_MERGED) ||
        (record->node && !game_record_is (record, GAME_SAVED_REMOVED) && has_new_sort (record));
  }

  if (has_moved)
    game_save_rearrange (self);

  return TRUE;
}

/* The tree must be busy. */
gboolean
game_save_match (GameSave *self, GameNode *top, GameRecreateFunc func, gpointer user_data,
                 GError **error)
{
  g_autoptr (GHashTable) built =
      g_hash_table_new_full (NULL, NULL, (GDestroyNotify) game_node_unref, NULL);
  Matcher matcher = { self, func, user_data, built };
  GameAsking asking;

  if (!game_record_is (self->records, GAME_SAVED_ACTIVE))
    {
      g_set_error_literal (error, GAME_FLOW_ERROR, GAME_FLOW_ERROR_DAMAGED,
                           "The save is damaged: / is not active");
      return FALSE;
    }

  self->top = top;
  bind_subtree (&matcher, self->records, top);

  /* So that @func cannot change the tree. */
  asking = game_asking_begin (game_node_get_tree (top));
  GAME_FOR_ALL_RECORDS (record, self)
  if (func && is_missing (record))
    recreate (&matcher, record);
  game_asking_end (&asking);

  return check (self, error);
}
