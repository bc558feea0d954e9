#include "game-tree-private.h"

typedef struct
{
  gpointer data;
  GDestroyNotify destroy;
} Released;

GameTree *
game_tree_new (GameNode *root)
{
  GameTree *self = g_new0 (GameTree, 1);

  self->root = root;
  g_hook_list_init (&self->watchers, sizeof (GHook));
  game_node_ensure_extras (root)->tree = self;

  return self;
}

/* Keeps @data until the outermost call ends. That lets every callback outlive what it runs on,
 * without the cost of a reference for each call. */
void
game_tree_release_later (GameTree *self, gpointer data, GDestroyNotify destroy)
{
  Released released = { data, destroy };

  g_assert (self->busy);

  if (!self->released)
    self->released = g_array_new (FALSE, FALSE, sizeof (Released));
  g_array_append_val (self->released, released);
}

/* The root, and @self with it, may be gone afterwards. */
void
game_tree_release (GameTree *self)
{
  g_autoptr (GArray) all = g_steal_pointer (&self->released);

  for (guint i = 0; i < all->len; i++)
    {
      Released *released = &g_array_index (all, Released, i);

      released->destroy (released->data);
    }
}

/* The old function may be the one that is running, so its data lasts until @owner's tree is idle. */
void
game_closure_replace (GameClosure *self, GameNode *owner, GameClosure closure)
{
  GameClosure old = *self;

  *self = closure;

  if (old.destroy && owner && game_node_is_busy (owner))
    game_tree_release_later (game_node_get_tree (owner), old.data, old.destroy);
  else if (old.destroy)
    old.destroy (old.data);
}

gulong
game_tree_add_watcher (GameTree *self, GameWatchFunc func, gpointer user_data,
                       GDestroyNotify destroy)
{
  GHook *hook = g_hook_alloc (&self->watchers);

  hook->func = func;
  hook->data = user_data;
  hook->destroy = destroy;
  g_hook_append (&self->watchers, hook);

  return hook->hook_id;
}

void
game_tree_remove_watcher (GameTree *self, gulong id)
{
  g_hook_destroy (&self->watchers, id);
}

static void
call_watcher (GHook *hook, gpointer step)
{
  ((GameWatchFunc) hook->func) (step, hook->data);
}

void
game_tree_tell_watchers (GameTree *self, GameStepKind kind, GameNode *node,
                         GameTransition *transition, const char *detail)
{
  GameStep step = { kind, node, transition, detail };

  g_hook_list_marshal (&self->watchers, FALSE, call_watcher, &step);
}

/* The detail reads "push menu: the state is already active". @object may be NULL. */
void
game_tree_trace_drop (GameTree *self, GameNode *node, const char *verb, const char *object,
                      const char *reason)
{
  g_autofree char *detail = NULL;

  if (!self->watchers.hooks)
    return;

  detail = g_strdup_printf ("%s%s%s: %s", verb, object ? " " : "", object ? object : "", reason);
  game_tree_trace (self, GAME_STEP_KIND_DROPPED, node, detail);
}
