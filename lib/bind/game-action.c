/* Actions that send an event, and are enabled while it would be taken. */

#include "game-bind.h"

#include "step/game-change-private.h"
#include "tree/game-diagnostics-private.h"

/* Belongs to the action's handler. It is in two queues, and may outlive either. */
typedef struct
{
  GSimpleAction *action;

  GameNode *node;   /* NULL once the state has been destroyed or freed */
  GQueue *siblings; /* all of the node's */
  GList sibling_link;

  GQueue *live; /* its tree's, from when the state runs until it is found not to */
  GList live_link;
} Binding;

/* On a state: the queue of its bindings, which its listener owns. */
#define ACTIONS_KEY "gameflow-actions"

static void
leave_state (Binding *self)
{
  if (self->siblings)
    g_queue_unlink (g_steal_pointer (&self->siblings), &self->sibling_link);
  self->node = NULL;
}

/* To the back of @live, which may be NULL. */
static void
move_to (Binding *self, GQueue *live)
{
  if (self->live)
    g_queue_unlink (self->live, &self->live_link);
  self->live = live;
  if (live)
    g_queue_push_tail_link (live, &self->live_link);
}

static gboolean
is_running (const Binding *self)
{
  return self->node && game_node_is_running (self->node);
}

/* @self may be gone afterwards. */
static void
refresh (Binding *self)
{
  g_autoptr (GAction) action = g_object_ref (G_ACTION (self->action));
  gboolean enabled = FALSE;

  if (is_running (self))
    enabled = game_rehearse (self->node, g_action_get_name (action), NULL,
                             g_action_get_parameter_type (action) != NULL);
  else
    move_to (self, NULL);

  g_simple_action_set_enabled (G_SIMPLE_ACTION (action), enabled);
}

/* The queue is rotated, not walked, since guards and handlers may add and free any action. */
static void
settle (gpointer data)
{
  GQueue *live = data;

  for (guint n = live->length; n > 0 && live->head; n--)
    {
      Binding *binding = live->head->data;

      move_to (binding, live);
      refresh (binding);
    }
}

static void
drop_live (gpointer live)
{
  while (!g_queue_is_empty (live))
    move_to (g_queue_peek_head (live), NULL);
  g_queue_free (live);
}

static void
join_tree (Binding *self, GameTree *tree)
{
  GHook *settler = g_hook_find_func (&tree->stages[GAME_STAGE_ACTIONS], TRUE, settle);
  GQueue *live = settler ? settler->data : g_queue_new ();

  if (!settler)
    game_tree_add_settler (tree, GAME_STAGE_ACTIONS, settle, live, drop_live);

  /* Moving it within the queue could hide another from a settling that is under way. */
  if (self->live != live)
    move_to (self, live);
}

static void
follow_state (GameTree *tree, GameNode *node, GameNotice notice, gpointer data)
{
  GQueue *bindings = data;

  if (game_node_is_running (node))
    for (GList *l = bindings->head; l; l = l->next)
      join_tree (l->data, tree);
}

static void
drop_bindings (gpointer bindings)
{
  while (!g_queue_is_empty (bindings))
    leave_state (g_queue_peek_head (bindings));
  g_queue_free (bindings);
}

/* Not for a destroyed state, whose queue has been freed. */
static void
join_state (Binding *self, GameNode *node)
{
  self->node = node;
  self->siblings = g_object_get_data (state_of (node), ACTIONS_KEY);

  if (!self->siblings)
    {
      self->siblings = g_queue_new ();
      g_object_set_data (state_of (node), ACTIONS_KEY, self->siblings);
      game_node_add_listener (node, follow_state, self->siblings, drop_bindings);
    }

  g_queue_push_tail_link (self->siblings, &self->sibling_link);
}

static void
binding_free (gpointer self, GClosure *closure)
{
  leave_state (self);
  move_to (self, NULL);
  g_free (self);
}

/* Until the tree settles, the action of a state that has just been covered is still enabled. Its
 * event must not wait for the state to resume. */
static void
activate (GAction *action, GVariant *parameter, Binding *self)
{
  g_autoptr (GAction) held = g_object_ref (action);

  if (is_running (self))
    game_state_send (state_of (self->node), g_action_get_name (held), parameter);
}

/**
 * game_state_create_action:
 * @self: a state
 * @event: the name of the event, and of the action
 * @parameter_type: (nullable): the type of the action's parameter, or %NULL for none
 *
 * Creates an action that sends an event to the state.
 *
 * Add it to a window or an application, and buttons, menu items and shortcuts follow the machine.
 * Its parameter, if it has one, is the event's payload.
 *
 * It is enabled while [method@State.can_send] holds, which is asked each time that the tree settles.
 * An action with a parameter passes over guards, since they may need the payload. Activating a
 * disabled action does nothing.
 *
 * The action holds @self weakly, and is disabled for good once @self is destroyed or freed.
 *
 * See [Applications](apps.html) for the exact rules.
 *
 * Returns: (transfer full): a new action
 *
 * Since: 1.1
 */
GAction *
game_state_create_action (GameState *self, const char *event, const GVariantType *parameter_type)
{
  static const char verb[] = "create_action";
  GSimpleAction *action;
  Binding *binding;
  GameNode *node;

  g_return_val_if_fail (GAME_IS_STATE (self), NULL);
  g_return_val_if_fail (event != NULL, NULL);

  node = node_of (self);
  if (!game_check_event (node, verb, event) || !game_check_outside_chart (node, verb))
    return NULL;

  if (game_node_is (node, GAME_NODE_DESTROYED))
    {
      game_report (node, verb, "the state has been destroyed. Make a new one");
      return NULL;
    }

  action = g_simple_action_new (event, parameter_type);
  g_simple_action_set_enabled (action, FALSE);

  binding = g_new (Binding, 1);
  *binding = (Binding){ action, .sibling_link = { binding }, .live_link = { binding } };
  g_signal_connect_data (action, "activate", G_CALLBACK (activate), binding, binding_free, 0);
  join_state (binding, node);

  if (game_node_is_running (node))
    join_tree (binding, game_node_get_tree (node));
  if (!game_node_is_busy (node))
    refresh (binding);

  return G_ACTION (action);
}
