/* A state's children as a GListModel. Adding and removing announce themselves on it. */

#include "tree/game-children-private.h"

#define GAME_TYPE_CHILD_MODEL (game_child_model_get_type ())

G_DECLARE_FINAL_TYPE (GameChildModel, game_child_model, GAME, CHILD_MODEL, GObject)

static GType
get_item_type (GListModel *model)
{
  return GAME_TYPE_STATE;
}

static guint
get_n_items (GListModel *model)
{
  GameChildModel *self = GAME_CHILD_MODEL (model);
  GameChildren *children = self->node ? children_of (self->node) : NULL;

  if (self->last_contents)
    return self->last_contents->len;

  return children ? children->n_children : 0;
}

static gpointer
get_item (GListModel *model, guint position)
{
  GameChildModel *self = GAME_CHILD_MODEL (model);

  if (position >= get_n_items (model))
    return NULL;

  return g_object_ref (self->node ? state_of (game_node_get_nth_child (self->node, position))
                                  : self->last_contents->pdata[position]);
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (GameChildModel, game_child_model, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static void
game_child_model_finalize (GObject *object)
{
  GameChildModel *self = GAME_CHILD_MODEL (object);

  if (self->node)
    self->node->extras->observer = NULL;
  g_clear_pointer (&self->last_contents, g_ptr_array_unref);

  G_OBJECT_CLASS (game_child_model_parent_class)->finalize (object);
}

static void
game_child_model_class_init (GameChildModelClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = game_child_model_finalize;
}

static void
game_child_model_init (GameChildModel *self)
{
}

/**
 * game_state_observe_children:
 * @self: a state
 *
 * Gets a live list of the state's children, in the order they were added.
 *
 * The list of a state that can have no children is empty. It does not keep @self alive, and keeps
 * its last contents when @self goes. While it exists, removing a child takes time in proportion to
 * the number of children.
 *
 * Returns: (transfer full): a list of [class@State]
 */
GListModel *
game_state_observe_children (GameState *self)
{
  GameExtras *extras;

  g_return_val_if_fail (GAME_IS_STATE (self), NULL);

  extras = game_node_ensure_extras (node_of (self));
  if (extras->observer)
    return G_LIST_MODEL (g_object_ref (extras->observer));

  extras->observer = g_object_new (GAME_TYPE_CHILD_MODEL, NULL);
  extras->observer->node = node_of (self);

  return G_LIST_MODEL (extras->observer);
}
