/* The first stage of a restore: giving each parent the children that the save calls for. */

#include "game-save-private.h"

#include "tree/game-diagnostics-private.h"
#include "game-look-ahead-private.h"

static void
remove_unsaved_children (GameTree *tree, GameRecord *record)
{
  g_autoptr (GHashTable) saved = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) children = game_node_list_children (record->node);

  GAME_FOR_EACH_RECORD (child, record)
    g_hash_table_add (saved, child->node);

  for (guint i = children->len; i > 0; i--)
    if (!g_hash_table_contains (saved, node_of (children->pdata[i - 1])))
      game_take_out (tree, node_of (children->pdata[i - 1]));
}

/* Hooks have run since the state was built. They may have taken its name, or the state itself. */
static gboolean
add_built (GameTree *tree, GameNode *parent, GameRecord *record)
{
  GameNode *namesake = game_node_find_child (parent, record->name);
  const char *fault;

  if (namesake)
    game_take_out (tree, namesake);

  fault = game_node_find_child (parent, record->name)
              ? "has lost its name to another"
              : game_find_fault_in_child (parent, record->node);
  if (fault)
    {
      game_report (parent, "restore", "the state that was built for \"%s\" %s", record->name,
                   fault);
      return FALSE;
    }

  g_object_ref (state_of (record->node));
  game_put_in (parent, record->node, record->name);
  return TRUE;
}

static void
list_as_saved (GameRecord *record, GPtrArray *order)
{
  GAME_FOR_EACH_RECORD (child, record)
    if (child->is_placed)
      g_ptr_array_add (order, child->node);
}

/* Lists @first and its later siblings, up to the first that was there already. */
static void
list_built (GameRecord *record, GameRecord *first, GPtrArray *order)
{
  for (GameRecord *child = first;
       child < record + record->size && (child->is_built || !child->is_placed);
       child += child->size)
    if (child->is_placed)
      g_ptr_array_add (order, child->node);
}

/* Each built child goes behind the one that it followed, since a sequence runs them in order. */
static void
list_with_built_in_between (GameRecord *record, GPtrArray *order)
{
  g_autoptr (GHashTable) records = g_hash_table_new (NULL, NULL);

  GAME_FOR_EACH_RECORD (child, record)
    if (child->is_placed)
      g_hash_table_insert (records, child->node, child);

  list_built (record, record + 1, order);

  GAME_FOR_EACH_CHILD (node, record->node)
    {
      GameRecord *child = g_hash_table_lookup (records, node);

      if (!child || !child->is_built)
        g_ptr_array_add (order, node);
      if (child && !child->is_built)
        list_built (record, child + child->size, order);
    }
}

static void
order_children (GameTree *tree, GameRecord *record, gboolean is_exact)
{
  g_autoptr (GPtrArray) order = g_ptr_array_new ();
  g_autoptr (GListModel) observer = game_node_ref_observer (record->node);
  guint n_children = children_of (record->node)->n_children;

  if (is_exact)
    list_as_saved (record, order);
  else
    list_with_built_in_between (record, order);

  if (!game_node_put_first (record->node, (GameNode **) order->pdata, order->len))
    return;

  game_tree_tell_edit (tree, GAME_EDIT_CHANGE_STATE, record->node, NULL);
  if (observer)
    g_list_model_items_changed (observer, 0, n_children, n_children);
}

/* For the record, whose node is in the tree, and all inside it. None of them is active. */
void
game_record_place_children (GameRecord *self, GameTree *tree)
{
  gboolean is_exact = game_record_is_exact (self, self->node);
  gboolean has_built = FALSE;

  game_record_look_ahead (self);
  self->is_placed = TRUE;
  if (is_exact)
    remove_unsaved_children (tree, self);

  GAME_FOR_EACH_RECORD (child, self)
    {
      child->is_built = child->node && child->node->parent != self->node;
      has_built |= child->is_built;

      if (child->is_built ? add_built (tree, self->node, child) : child->node != NULL)
        game_record_place_children (child, tree);
    }

  if (is_exact || has_built)
    order_children (tree, self, is_exact);
}
