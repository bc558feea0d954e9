/* Functions that run beside the hooks of a state's class, so that a chart file can give hooks to a
 * state of any class. Those that leave a state come before the class's, and the others after. */

#include "game-tree-private.h"

typedef struct
{
  gsize hook;
  gconstpointer giver;
  GameClosure closure;
} AddedHook;

static const GameClosure *
find_next (GameState *state, gsize hook, guint *position)
{
  GArray *added = node_of (state)->extras->added_hooks;

  while (*position < added->len)
    {
      const AddedHook *entry = &g_array_index (added, AddedHook, (*position)++);

      if (entry->hook == hook)
        return &entry->closure;
    }

  return NULL;
}

static void
call_added (GameState *state, gsize hook)
{
  const GameClosure *closure;

  for (guint i = 0; (closure = find_next (state, hook, &i));)
    ((GameStateFunc) closure->func) (state, closure->data);
}

void
game_node_call_added_hooks (GameNode *self, gsize hook)
{
  if (game_node_is (self, GAME_NODE_HAS_ADDED_HOOKS))
    call_added (state_of (self), hook);
}

/* A delay's own hook begins the wait, so what sets its duration must come first. */
static void
call_enter (GameState *state)
{
  gboolean is_delay = node_of (state)->sort == GAME_SORT_DELAY;

  if (is_delay)
    call_added (state, GAME_HOOK (enter));
  GAME_STATE_GET_CLASS (state)->enter (state);
  if (!is_delay)
    call_added (state, GAME_HOOK (enter));
}

static void
call_exit (GameState *state)
{
  call_added (state, GAME_HOOK (exit));
  GAME_STATE_GET_CLASS (state)->exit (state);
}

static void
call_suspend (GameState *state)
{
  call_added (state, GAME_HOOK (suspend));
  GAME_STATE_GET_CLASS (state)->suspend (state);
}

static void
call_resume (GameState *state)
{
  GAME_STATE_GET_CLASS (state)->resume (state);
  call_added (state, GAME_HOOK (resume));
}

static void
call_run (GameState *state, double delta)
{
  const GameClosure *closure;

  GAME_STATE_GET_CLASS (state)->run (state, delta);
  for (guint i = 0; (closure = find_next (state, GAME_HOOK (run), &i));)
    ((void (*) (GameState *, double, gpointer)) closure->func) (state, delta, closure->data);
}

static void
call_draw (GameState *state, GObject *canvas)
{
  const GameClosure *closure;

  GAME_STATE_GET_CLASS (state)->draw (state, canvas);
  for (guint i = 0; (closure = find_next (state, GAME_HOOK (draw), &i));)
    ((void (*) (GameState *, GObject *, gpointer)) closure->func) (state, canvas, closure->data);
}

static void
call_draw_after (GameState *state, GObject *canvas)
{
  GAME_STATE_GET_CLASS (state)->draw_after (state, canvas);
}

static gboolean
call_handle_event (GameState *state, const char *event, GVariant *data)
{
  return GAME_STATE_GET_CLASS (state)->handle_event (state, event, data);
}

static GVariant *
call_save_data (GameState *state)
{
  return GAME_STATE_GET_CLASS (state)->save_data (state);
}

static void
call_restore_data (GameState *state, GVariant *data)
{
  GAME_STATE_GET_CLASS (state)->restore_data (state, data);
}

const GameStateClass game_hooks_with_added = {
  .enter = call_enter,
  .run = call_run,
  .exit = call_exit,
  .suspend = call_suspend,
  .resume = call_resume,
  .handle_event = call_handle_event,
  .draw = call_draw,
  .draw_after = call_draw_after,
  .save_data = call_save_data,
  .restore_data = call_restore_data,
};

/* @hook is the GAME_HOOK() of enter, exit, suspend, resume, run or draw. */
void
game_node_add_hook (GameNode *self, gsize hook, gconstpointer giver, GameClosure closure)
{
  GameExtras *extras = game_node_ensure_extras (self);
  AddedHook entry = { hook, giver, closure };

  if (!extras->added_hooks)
    extras->added_hooks = g_array_new (FALSE, FALSE, sizeof (AddedHook));

  g_array_append_val (extras->added_hooks, entry);
  self->flags |= GAME_NODE_HAS_ADDED_HOOKS;
  game_tree_tell_edit (game_node_peek_tree (self), GAME_EDIT_CHANGE_STATE, self, NULL);
  game_node_update_keeps_root (self);
}

gboolean
game_node_has_added_hook (GameNode *self, gsize hook)
{
  guint position = 0;

  return game_node_is (self, GAME_NODE_HAS_ADDED_HOOKS) &&
         find_next (state_of (self), hook, &position);
}

/* Removes those of @giver, or all for NULL. None may be running. */
void
game_node_remove_hooks (GameNode *self, gconstpointer giver)
{
  GArray *added = self->extras ? self->extras->added_hooks : NULL;

  for (guint i = added ? added->len : 0; i-- > 0;)
    {
      AddedHook entry = g_array_index (added, AddedHook, i);

      if (giver && entry.giver != giver)
        continue;

      g_array_remove_index (added, i);
      if (entry.closure.destroy)
        entry.closure.destroy (entry.closure.data);
    }

  if (added && added->len == 0)
    {
      self->flags &= ~GAME_NODE_HAS_ADDED_HOOKS;
      g_clear_pointer (&self->extras->added_hooks, g_array_unref);
    }
}
