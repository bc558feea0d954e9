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
  for (GameStage stage = 0; stage < GAME_N_STAGES; stage++)
    g_hook_list_init (&self->stages[stage], sizeof (GHook));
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
  self->must_settle = TRUE;
}

/* The root, and @self with it, may be gone afterwards. */
void
game_tree_release (GameTree *self)
{
  g_autoptr (GArray) list = g_steal_pointer (&self->released);

  for (guint i = 0; list && i < list->len; i++)
    {
      Released *released = &g_array_index (list, Released, i);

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

static gulong
add_hook (GHookList *list, gconstpointer func, gpointer user_data, GDestroyNotify destroy)
{
  GHook *hook = g_hook_alloc (list);

  hook->func = (gpointer) func;
  hook->data = user_data;
  hook->destroy = destroy;
  g_hook_append (list, hook);

  return hook->hook_id;
}

/* Has @func called each time that the tree settles. */
gulong
game_tree_add_settler (GameTree *self, GameStage stage, GHookFunc func, gpointer user_data,
                       GDestroyNotify destroy)
{
  self->must_settle = TRUE;

  return add_hook (&self->stages[stage], func, user_data, destroy);
}

void
game_tree_remove_settler (GameTree *self, GameStage stage, gulong id)
{
  g_hook_destroy (&self->stages[stage], id);
}

gboolean
game_tree_has_settlers (const GameTree *self)
{
  for (GameStage stage = 0; stage < GAME_N_STAGES; stage++)
    if (self->stages[stage].hooks)
      return TRUE;

  return FALSE;
}

gulong
game_tree_add_watcher (GameTree *self, const GameWatcher *watcher, gpointer user_data,
                       GDestroyNotify destroy)
{
  return add_hook (&self->watchers, watcher, user_data, destroy);
}

void
game_tree_remove_watcher (GameTree *self, gulong id)
{
  g_hook_destroy (&self->watchers, id);
}

static void
call_watcher (GHook *hook, gpointer step)
{
  const GameWatcher *watcher = hook->func;

  if (watcher->step)
    watcher->step (step, hook->data);
}

void
game_tree_tell_watchers (GameTree *self, GameStepKind kind, GameNode *node,
                         GameTransition *transition, const char *detail)
{
  GameStep step = { kind, node, transition, detail, self->data, self->error, self->agents };

  if (!game_tree_is_asking (self))
    g_hook_list_marshal (&self->watchers, FALSE, call_watcher, &step);
}

/* @self may be NULL. A watcher hears of edits that its own step handler makes, too. */
void
game_tree_tell_edit (GameTree *self, GameEditKind kind, GameNode *node, GameTransition *transition)
{
  for (GHook *hook = self ? self->watchers.hooks : NULL; hook; hook = hook->next)
    {
      const GameWatcher *watcher = hook->func;

      if (G_HOOK_IS_VALID (hook) && watcher->edit)
        watcher->edit (kind, node, transition, hook->data);
    }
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
