/* The first stage of a restore: giving each parent the children that the save calls for. */

#include "game-look-ahead-private.h"

#include "tree/game-diagnostics-private.h"

typedef struct
{
  GameSave *save;
  GameTree *tree;
  GameUndo *undo;
} Placer;

static gboolean
is_child (const GameRecord *record, const GameNode *parent)
{
  return record->node && record->node->parent == parent;
}

/* For a child that the save does not know. One that the program builds is a newcomer from an update;
 * one that was spawned belongs to another time. */
static gboolean
must_go (Placer *self, GameRecord *parent, GameNode *child)
{
  return self->save->is_own ||
         (game_node_is_group (parent->node) &&
          (game_node_is (child, GAME_NODE_SPAWNED) || game_record_is (parent, GAME_SAVED_EXACT)));
}

static void
remove_children (Placer *self, GameRecord *record)
{
  g_autoptr (GHashTable) known = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) children = game_node_list_children (record->node);

  GAME_FOR_EACH_RECORD (child, record)
    g_hash_table_insert (known, child->node, child);

  for (guint i = children->len; i > 0; i--)
    {
      GameNode *node = node_of (children->pdata[i - 1]);
      GameRecord *child = g_hash_table_lookup (known, node);

      if (child ? !game_record_is (child, GAME_SAVED_REMOVED) : !must_go (self, record, node))
        continue;

      if (!game_node_is (node, GAME_NODE_SPAWNED))
        game_node_note_removal (record->node, game_node_get_name (node));
      game_undo_take_out (self->undo, self->tree, node);
    }
}

/* Hooks have run since the state was built. They may have taken its name, or the state itself. */
static gboolean
add_built (Placer *self, GameNode *parent, GameRecord *record)
{
  GameNode *namesake = game_node_find_child (parent, record->name);
  const char *fault;

  if (namesake)
    game_undo_take_out (self->undo, self->tree, namesake);

  fault = game_node_find_child (parent, record->name)
              ? "has lost its name to another"
              : game_find_fault_in_child (parent, record->node);
  if (fault)
    {
      game_report (parent, "restore", "the state that was built for \"%s\" %s", record->name,
                   fault);
      return FALSE;
    }

  record->marks |= GAME_RECORD_BUILT;
  game_put_in (parent, game_node_ref (record->node), record->name);
  return TRUE;
}

/* Whether the save, and not the program, says where it stands among its siblings. */
static gboolean
has_saved_order (Placer *self, const GameRecord *record)
{
  return self->save->is_own ||
         (game_record_is (record, GAME_SAVED_SPAWNED) && game_node_is_group (record->node->parent));
}

/* Lists @first and its later siblings, up to the first that was there already. */
static void
list_built (Placer *self, GameRecord *record, GameRecord *first, GPtrArray *order)
{
  for (GameRecord *child = first; child < record + record->size; child += child->size)
    if (game_record_is_placed (child) && !game_record_is_marked (child, GAME_RECORD_BUILT))
      break;
    else if (game_record_is_placed (child) && !has_saved_order (self, child))
      g_ptr_array_add (order, child->node);
}

/* Each child that has just been built goes behind the one that it followed, since a sequence runs
 * them in order. */
static void
list_in_own_order (Placer *self, GameRecord *record, GPtrArray *order)
{
  g_autoptr (GHashTable) records = g_hash_table_new (NULL, NULL);

  GAME_FOR_EACH_RECORD (child, record)
    if (game_record_is_placed (child))
      g_hash_table_insert (records, child->node, child);

  list_built (self, record, record + 1, order);

  GAME_FOR_EACH_CHILD (node, record->node)
    {
      GameRecord *child = g_hash_table_lookup (records, node);
      gboolean is_built = child && game_record_is_marked (child, GAME_RECORD_BUILT);

      if (!child || (!is_built && !has_saved_order (self, child)))
        g_ptr_array_add (order, node);
      if (child && !is_built)
        list_built (self, record, child + child->size, order);
    }
}

static void
order_children (Placer *self, GameRecord *record)
{
  g_autoptr (GPtrArray) order = g_ptr_array_new ();
  g_autoptr (GListModel) observer = game_node_ref_observer (record->node);
  guint n_children = children_of (record->node)->n_children;

  list_in_own_order (self, record, order);
  GAME_FOR_EACH_RECORD (child, record)
    if (game_record_is_placed (child) && has_saved_order (self, child))
      g_ptr_array_add (order, child->node);

  if (!game_node_put_first (record->node, (GameNode **) order->pdata, order->len))
    return;

  game_tree_tell_edit (self->tree, GAME_EDIT_CHANGE_STATE, record->node, NULL);
  if (observer)
    g_list_model_items_changed (observer, 0, n_children, n_children);
}

/* Whether the state has just the saved children, in their order, as it nearly always does. */
static gboolean
has_saved_children (GameRecord *record)
{
  GameNode *next = game_node_get_first_child (record->node);

  GAME_FOR_EACH_RECORD (child, record)
    if (child->node)
      {
        if (child->node != next || game_record_is (child, GAME_SAVED_REMOVED))
          return FALSE;
        next = game_node_get_next_sibling (next);
      }

  return next == NULL;
}

/* If a spawned child's record has gone to one that the program builds, that one is no more. */
static void
put_origin (GameRecord *record, GameNode *parent)
{
  gboolean is_spawned = game_record_is (record, GAME_SAVED_SPAWNED);
  gboolean was_built = !game_record_is_marked (record, GAME_RECORD_BUILT) &&
                       !game_node_is (record->node, GAME_NODE_SPAWNED);

  if (is_spawned && (was_built || game_record_is (record, GAME_SAVED_REPLACES)))
    game_node_note_removal (parent, game_node_get_name (record->node));
  game_node_set_flag (record->node, GAME_NODE_SPAWNED, is_spawned);
}

/* For the record, whose node is in the tree, and all inside it. None of them is active. */
static void
place (Placer *self, GameRecord *record)
{
  GameNode *node = record->node;
  gboolean is_as_saved;

  game_record_look_ahead (record);
  record->marks |= GAME_RECORD_PLACED;
  if (game_node_is (node, GAME_NODE_COMPLETE) != game_record_is (record, GAME_SAVED_COMPLETE))
    record->marks |= GAME_RECORD_NEW_COMPLETE;
  if (!children_of (node))
    return;

  if (node->extras)
    g_clear_pointer (&node->extras->removed, g_tree_unref);
  is_as_saved = has_saved_children (record);
  if (!is_as_saved)
    remove_children (self, record);

  GAME_FOR_EACH_RECORD (child, record)
    if (game_record_is (child, GAME_SAVED_REMOVED))
      {
        game_node_note_removal (node, child->node ? game_node_get_name (child->node) : child->name);
      }
    else if (is_child (child, node) || (child->node && add_built (self, node, child)))
      {
        put_origin (child, node);
        place (self, child);
      }

  if (!is_as_saved)
    order_children (self, record);
}

void
game_save_place_children (GameSave *self, GameTree *tree, GameUndo *undo)
{
  place (&(Placer){ self, tree, undo }, self->records);
}
