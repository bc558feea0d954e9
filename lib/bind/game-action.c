/* Actions that send an event, and are enabled while it would be taken.
 *
 * A tree that has any is watched, and each step or edit marks the actions on which it may bear. A
 * settling asks those, and the few whose answer can change with no sign of it. */

#include "game-bind.h"

#include "game-outlook-private.h"
#include "step/game-change-private.h"
#include "tree/game-diagnostics-private.h"

/* What one tree has to see to. */
typedef struct
{
  GQueue stale;
  GQueue fickle; /* are stale at every settling */
  guint64 n_edits;
} Agenda;

/* Belongs to the action's handler. It is in two queues, and may outlive either. */
typedef struct
{
  GSimpleAction *action;

  GameNode *node;   /* NULL once the state has been destroyed or freed */
  GQueue *siblings; /* all of the node's */
  GList sibling_link;

  GQueue *queue; /* one of an agenda's, or NULL */
  GList queue_link;

  gboolean has_hook; /* a handle_event would be asked */
  gboolean is_named;
  guint64 named_as_of; /* that many edits; 0 if it is not known */
} Binding;

/* On a state: the queue of its bindings, which its listener owns. */
static GQuark
actions_quark (void)
{
  static gsize quark;

  if (g_once_init_enter (&quark))
    g_once_init_leave (&quark, g_quark_from_static_string ("gameflow-actions"));

  return (GQuark) quark;
}

static void settle (gpointer data);
static GQueue *ensure_bindings (GameNode *node);

static Agenda *
peek_agenda (GameTree *tree)
{
  GHook *settler = g_hook_find_func (&tree->stages[GAME_STAGE_ACTIONS], TRUE, settle);

  return settler ? settler->data : NULL;
}

static GList *
first_binding (GameNode *node)
{
  GQueue *bindings = node->extras && node->extras->listeners
                         ? g_object_get_qdata (state_of (node), actions_quark ())
                         : NULL;

  return bindings ? bindings->head : NULL;
}

static const char *
get_event (const Binding *self)
{
  return g_action_get_name (G_ACTION (self->action));
}

/* To the back of @queue, which may be NULL, unless it is there already. */
static void
move_to (Binding *self, GQueue *queue)
{
  if (self->queue == queue)
    return;

  if (self->queue)
    g_queue_unlink (self->queue, &self->queue_link);
  self->queue = queue;
  if (queue)
    g_queue_push_tail_link (queue, &self->queue_link);
}

static gboolean
is_running (const Binding *self)
{
  return self->node && game_node_is_running (self->node);
}

/* So that the state's listener hears of what its guards watch. */
static void
listen_to (GameNode *source)
{
  ensure_bindings (source);
}

/* Returns whether a handle_event may want the event. */
static gboolean
look_ahead (Binding *self, gboolean skips_guards)
{
  Agenda *agenda = peek_agenda (game_node_get_tree (self->node));
  GameOutlook outlook = game_outlook_take (self->node, get_event (self), skips_guards, listen_to);

  move_to (self, outlook.is_fickle ? &agenda->fickle : NULL);
  self->has_hook = outlook.has_hook;

  if (self->has_hook && self->named_as_of != agenda->n_edits)
    {
      self->is_named = game_outlook_is_named (self->node, get_event (self));
      self->named_as_of = agenda->n_edits;
    }

  return self->has_hook && !self->is_named;
}

/* @self may be gone afterwards. */
static void
refresh (Binding *self)
{
  g_autoptr (GAction) action = g_object_ref (G_ACTION (self->action));
  gboolean skips_guards = g_action_get_parameter_type (action) != NULL;
  gboolean enabled = FALSE;

  if (is_running (self))
    enabled = look_ahead (self, skips_guards) ||
              game_rehearse (self->node, get_event (self), NULL, skips_guards);
  else
    move_to (self, NULL);

  g_simple_action_set_enabled (G_SIMPLE_ACTION (action), enabled);
}

/* Guards and handlers may add and free any action. What they mark waits for the next round. */
static void
settle (gpointer data)
{
  Agenda *self = data;

  while (self->fickle.head)
    move_to (self->fickle.head->data, &self->stale);

  for (guint n = self->stale.length; n > 0 && self->stale.head; n--)
    refresh (self->stale.head->data);
}

/* Which of a state's bindings something bears on. */
typedef gboolean (*Filter) (const Binding *binding, gpointer data);

static void
mark (Agenda *self, GameNode *node, Filter filter, gpointer data)
{
  for (GList *l = first_binding (node); l; l = l->next)
    if (((Binding *) l->data)->queue != &self->stale && (!filter || filter (l->data, data)))
      move_to (l->data, &self->stale);
}

static void
mark_upward (Agenda *self, GameNode *node, Filter filter, gpointer data)
{
  for (; node; node = node->parent)
    mark (self, node, filter, data);
}

static void
mark_inside (Agenda *self, GameNode *node, Filter filter, gpointer data)
{
  if (node->current)
    {
      mark (self, node->current, filter, data);
      mark_inside (self, node->current, filter, data);
    }
  else if (game_node_is_group (node) && game_node_is_running (node))
    {
      GAME_FOR_EACH_ACTIVE_CHILD (child, node)
        {
          mark (self, child, filter, data);
          mark_inside (self, child, filter, data);
        }
    }
}

/* All those whose event may be offered to the state. */
static void
mark_around (Agenda *self, GameNode *node, Filter filter, gpointer data)
{
  mark_upward (self, node, filter, data);
  mark_inside (self, node, filter, data);
}

static gboolean
depends_on_state (const Binding *binding, gpointer node)
{
  return game_outlook_depends_on (node, get_event (binding));
}

static gboolean
is_for_transition (const Binding *binding, gpointer transition)
{
  return game_transition_is_on (transition, get_event (binding));
}

static gboolean
has_hook (const Binding *binding, gpointer unused)
{
  return binding->has_hook;
}

static void
follow_step (const GameStep *step, gpointer self)
{
  switch (step->kind)
    {
    case GAME_STEP_KIND_ENTER:
    case GAME_STEP_KIND_EXIT:
    case GAME_STEP_KIND_RESTORE:
    case GAME_STEP_KIND_SUSPEND:
    case GAME_STEP_KIND_RESUME:
      mark_upward (self, step->node, depends_on_state, step->node);
      break;
    case GAME_STEP_KIND_EVENT:
    case GAME_STEP_KIND_TRANSITION:
    case GAME_STEP_KIND_UNHANDLED:
    case GAME_STEP_KIND_DROPPED:
    case GAME_STEP_KIND_REFUSED:
      break;
    default:
      mark_around (self, step->node, NULL, NULL);
    }
}

static void
follow_edit (GameEditKind kind, GameNode *node, GameTransition *transition, gpointer data)
{
  Agenda *self = data;

  self->n_edits++;

  if (transition && transition->trigger == GAME_TRIGGER_EVENT)
    mark_around (self, node, is_for_transition, transition);
  else if (kind == GAME_EDIT_CHANGE_STATE)
    mark_around (self, node, NULL, NULL);
  else if (kind == GAME_EDIT_ADD_STATE || kind == GAME_EDIT_REMOVE_STATE)
    mark_upward (self, node->parent, has_hook, NULL);
}

static void
agenda_free (gpointer data)
{
  Agenda *self = data;

  while (self->stale.head)
    move_to (self->stale.head->data, NULL);
  while (self->fickle.head)
    move_to (self->fickle.head->data, NULL);
  g_free (self);
}

static Agenda *
ensure_agenda (GameTree *tree)
{
  static const GameWatcher watcher = { follow_step, follow_edit };
  Agenda *self = peek_agenda (tree);

  if (self)
    return self;

  self = g_new0 (Agenda, 1);
  self->n_edits = 1;
  game_tree_add_watcher (tree, &watcher, self, NULL);
  game_tree_add_settler (tree, GAME_STAGE_ACTIONS, settle, self, agenda_free);

  return self;
}

static void
follow_state (GameTree *tree, GameNode *node, GameNotice notice, gpointer data)
{
  GQueue *bindings = data;

  if (notice == GAME_NOTICE_WATCHED)
    {
      mark_around (ensure_agenda (tree), node, NULL, NULL);
      return;
    }

  /* An inactive state may go to another tree, which counts its own edits. */
  for (GList *l = bindings->head; l; l = l->next)
    {
      move_to (l->data, &ensure_agenda (tree)->stale);
      if (!game_node_is (node, GAME_NODE_ACTIVE))
        ((Binding *) l->data)->named_as_of = 0;
    }
}

/* The state and its tree may be gone afterwards. */
static void
leave_state (Binding *self)
{
  GameNode *node = g_steal_pointer (&self->node);

  if (!node)
    return;

  g_queue_unlink (g_steal_pointer (&self->siblings), &self->sibling_link);
  game_node_let_go_of_root (node);
}

static void
drop_bindings (gpointer bindings)
{
  while (!g_queue_is_empty (bindings))
    leave_state (g_queue_peek_head (bindings));
  g_queue_free (bindings);
}

/* Not for a destroyed state, whose queue has been freed. */
static GQueue *
ensure_bindings (GameNode *node)
{
  GQueue *bindings = g_object_get_qdata (state_of (node), actions_quark ());

  if (!bindings)
    {
      bindings = g_queue_new ();
      g_object_set_qdata (state_of (node), actions_quark (), bindings);
      game_node_add_listener (node, follow_state, bindings, drop_bindings);
    }

  return bindings;
}

static void
binding_free (gpointer self, GClosure *closure)
{
  move_to (self, NULL);
  leave_state (self);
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
 * It is enabled while [method@State.can_send] holds. It is also enabled while a running state that the
 * event would reach has a `handle_event`, unless a transition of @self, or of a state inside or above
 * it, names the event. Activating a disabled action does nothing.
 *
 * It is brought up to date as the tree settles, so one that is made in a callback is disabled until
 * then. A guard that watches nothing is asked at every settling; one that does, when a watched property
 * notifies. An action with a parameter passes over guards, since they may need the payload.
 *
 * To suit every part of GIO, name the event with ASCII letters, digits, `-` and `.` only.
 *
 * The action follows @self into another tree, and keeps a started tree alive. It is disabled for good
 * once @self is destroyed or freed.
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
  *binding =
      (Binding){ action, node, ensure_bindings (node), { binding }, .queue_link = { binding } };
  g_queue_push_tail_link (binding->siblings, &binding->sibling_link);
  g_signal_connect_data (action, "activate", G_CALLBACK (activate), binding, binding_free, 0);
  game_node_hold_root (node);

  if (game_node_is_running (node))
    move_to (binding, &ensure_agenda (game_node_get_tree (node))->stale);
  if (!game_node_is_busy (node))
    refresh (binding);

  return G_ACTION (action);
}
