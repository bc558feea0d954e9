/* Finding, or having built, the state that takes on each record of a save. The tree stays as it is. */

#include "game-save-private.h"

#include "tree/game-diagnostics-private.h"
#include "game-look-ahead-private.h"

typedef struct
{
  GameNode *top;
  GameRecreateFunc func;
  gpointer user_data;
  GHashTable *built;
  GError **error;
} Matcher;

static const char *const sort_names[] = {
  [GAME_SAVED_LEAF] = "a plain state",
  [GAME_SAVED_MACHINE] = "a machine",
  [GAME_SAVED_GROUP] = "a group",
  [GAME_SAVED_CROWD] = "a crowd",
};

/* Whether @node is to have exactly the saved children: its children come and go as the program
 * runs, so one that the save lacks is no newcomer from an update. */
gboolean
game_record_is_exact (const GameRecord *self, const GameNode *node)
{
  return game_node_is_group (node) &&
         (game_record_is (self, GAME_SAVED_EDITED) || game_node_is (node, GAME_NODE_EDITED));
}

static gboolean
is_of_sort (const GameRecord *record, GameNode *node)
{
  return node && game_node_get_saved_sort (node) == game_record_get_sort (record);
}

static gboolean
takes_agents (const GameRecord *record, GameNode *node, GError **error)
{
  return !ops_of (node)->check_agents ||
         ops_of (node)->check_agents (node, game_record_find_note (record, GAME_NOTE_AGENTS),
                                      error);
}

/* Names are used again, so that "enemy-2" may have been a guard and be a slime now. */
static gboolean
fits (GameRecord *record, GameNode *node)
{
  if (!is_of_sort (record, node) || !takes_agents (record, node, NULL))
    return FALSE;

  if (!game_record_is_exact (record, node))
    GAME_FOR_EACH_RECORD (child, record)
      if (!fits (child, game_node_find_child (node, child->name)))
        return FALSE;

  return TRUE;
}

static const char *
find_fault_in_built (Matcher *self, GameNode *parent, GameNode *node)
{
  if (g_hash_table_contains (self->built, node))
    return "has been returned before. Make a new one each time";

  return game_find_fault_in_child (parent, node);
}

/* The table of built states holds the result. */
static GameNode *
build (Matcher *self, const GameRecord *record, GameNode *parent, guint level)
{
  GameState *state = NULL;
  const char *fault;

  if (self->func)
    state = self->func (state_of (parent), record->name,
                        game_record_find_note (record, GAME_NOTE_DATA), self->user_data);
  if (!state)
    return NULL;

  g_return_val_if_fail (GAME_IS_STATE (state), NULL);

  /* The save chose this depth, so it is no mistake of the function's. @parent may be new itself,
   * and not yet at its level. */
  if (level + game_node_count_levels (node_of (state)) - 1 > GAME_MAX_LEVELS)
    {
      game_release_refused (node_of (state));
      return NULL;
    }

  fault = find_fault_in_built (self, parent, node_of (state));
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

/* Children are mostly in the saved order, so the one behind the @last that matched is tried first. */
static GameNode *
find_namesake (GameNode *parent, const char *name, GameNode *last)
{
  GameNode *next = last && last->parent == parent ? game_node_get_next_sibling (last) : NULL;

  if (!next || !g_str_equal (game_node_get_name (next), name))
    return game_node_find_child (parent, name);

  game_node_look_ahead (next);
  return next;
}

static GameNode *
find_node (Matcher *self, GameRecord *record, GameNode *parent, GameNode *last, guint level)
{
  GameNode *namesake = find_namesake (parent, record->name, last);
  GameNode *built;

  if (namesake && (!game_record_is_exact (record->parent, parent) || fits (record, namesake)))
    return namesake;

  /* The function may take the namesake out of a parent that it has just built. */
  built = build (self, record, parent, level);
  return built ? built : game_node_find_child (parent, record->name);
}

static gboolean
refuse (Matcher *self, const GameRecord *record, GameNode *node)
{
  g_autofree char *path = game_record_dup_path (record, self->top);

  if (node)
    g_set_error (self->error, GAME_FLOW_ERROR, GAME_FLOW_ERROR_MISMATCH,
                 "The save does not fit: %s was %s, and is %s now", path,
                 sort_names[game_record_get_sort (record)],
                 sort_names[game_node_get_saved_sort (node)]);
  else
    g_set_error (self->error, GAME_FLOW_ERROR, GAME_FLOW_ERROR_MISMATCH,
                 "The save does not fit: %s was active, and there is no such state now", path);

  return FALSE;
}

static gboolean
match (Matcher *self, GameRecord *record, GameNode *node, guint level)
{
  GameNode *last = NULL;

  if (!is_of_sort (record, node))
    return !game_record_is (record, GAME_SAVED_ACTIVE) || refuse (self, record, node);

  if (!takes_agents (record, node, self->error))
    {
      g_autofree char *path = game_record_dup_path (record, self->top);

      g_prefix_error (self->error, "%s: ", path);
      return FALSE;
    }

  record->node = node;
  g_object_ref (state_of (node));

  GAME_FOR_EACH_RECORD (child, record)
    {
      if (!match (self, child, find_node (self, child, node, last, level + 1), level + 1))
        return FALSE;
      last = child->node;
    }

  return TRUE;
}

/* The tree must be busy. */
gboolean
game_save_match (GameSave *self, GameNode *top, GameRecreateFunc func, gpointer user_data,
                 GError **error)
{
  g_autoptr (GHashTable) built =
      g_hash_table_new_full (NULL, NULL, (GDestroyNotify) game_node_unref, NULL);
  GameTree *tree = game_node_get_tree (top);
  Matcher matcher = { top, func, user_data, built, error };
  GameAsking asking;
  gboolean matches;

  /* So that @func cannot change the tree. */
  asking = game_asking_begin (tree);
  matches = match (&matcher, self->records, top, game_node_get_level (top));
  game_asking_end (&asking);

  return matches;
}
