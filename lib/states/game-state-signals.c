/* Events that a signal sends, and the end of every event that is sent on the user's behalf. */

#include "tree/game-diagnostics-private.h"
#include "step/game-change-private.h"
#include "time/game-timer-private.h"

/* It ends when it leaves its state's table, or when the object goes and invalidates it. */
typedef struct
{
  GClosure closure;
  GObject *object;
  gulong handler;
  guint id;
  GameText event;
} SignalLink;

static void
link_marshal (GClosure *closure, GValue *result, guint n_values, const GValue *values,
              gpointer hint, gpointer marshal_data)
{
  g_autoptr (GameState) state = g_object_ref (closure->data);

  if (game_state_get_active (state))
    game_state_send (state, game_text_get (&((SignalLink *) closure)->event), NULL);
}

static void
link_invalidated (gpointer state, GClosure *closure)
{
  g_hash_table_steal (node_of (state)->extras->signal_links,
                      GUINT_TO_POINTER (((SignalLink *) closure)->id));
}

/* By its id: to disconnect an invalid closure, GObject would search all the object's handlers. */
static void
link_disconnect (gpointer data)
{
  SignalLink *link = data;

  g_closure_remove_invalidate_notifier (&link->closure, link->closure.data, link_invalidated);
  if (g_signal_handler_is_connected (link->object, link->handler))
    g_signal_handler_disconnect (link->object, link->handler);
  else
    g_closure_invalidate (&link->closure);
}

static void
link_finalized (gpointer unused, GClosure *closure)
{
  game_text_clear (&((SignalLink *) closure)->event);
}

/* A detail that is spelt with underscores is never emitted. */
static gboolean
has_property (GObject *object, const char *name)
{
  GParamSpec *pspec = g_object_class_find_property (G_OBJECT_GET_CLASS (object), name);

  return pspec && g_str_equal (pspec->name, name);
}

/**
 * game_state_send_on_signal:
 * @self: a state
 * @object: (type GObject): the object that emits the signal
 * @signal: the signal's name, which may have a detail, as in `notify::visible`
 * @event: the name of the event
 *
 * Has a signal send the state an event, whenever the state is active.
 *
 * Call it once, when you build the tree: it lasts across activations, until it is cancelled or either
 * object goes. @object is held weakly, and must emit on the tree's thread. The event has no payload.
 * To a signal that wants a value, the answer is %FALSE, 0 or %NULL.
 *
 * Returns: an id for [method@State.cancel_send]
 */
guint
game_state_send_on_signal (GameState *self, gpointer object, const char *signal, const char *event)
{
  GameExtras *extras;
  SignalLink *link;
  guint signal_id;
  GQuark detail;

  g_return_val_if_fail (GAME_IS_STATE (self), 0);
  g_return_val_if_fail (G_IS_OBJECT (object), 0);
  g_return_val_if_fail (signal != NULL, 0);
  g_return_val_if_fail (event != NULL, 0);

  if (!game_check_event (node_of (self), "send_on_signal", event) ||
      !game_check_outside_chart (node_of (self), "send_on_signal"))
    return 0;

  if (!g_signal_parse_name (signal, G_OBJECT_TYPE (object), &signal_id, &detail, TRUE))
    {
      game_report_unknown_signal (node_of (self), "send_on_signal", signal, G_OBJECT_TYPE (object));
      return 0;
    }

  if (detail && signal_id == g_signal_lookup ("notify", G_TYPE_OBJECT) &&
      !has_property (object, g_quark_to_string (detail)))
    {
      game_report (
          node_of (self), "send_on_signal",
          "%s has no property \"%s\". Give a property's name after \"notify::\", with dashes between its words",
          G_OBJECT_TYPE_NAME (object), g_quark_to_string (detail));
      return 0;
    }

  link = (SignalLink *) g_closure_new_simple (sizeof (SignalLink), self);
  link->id = game_next_link_id ();
  game_text_set (&link->event, event);
  g_closure_set_marshal (&link->closure, link_marshal);
  g_closure_add_invalidate_notifier (&link->closure, self, link_invalidated);
  g_closure_add_finalize_notifier (&link->closure, NULL, link_finalized);

  extras = game_node_ensure_extras (node_of (self));
  if (!extras->signal_links)
    extras->signal_links = g_hash_table_new_full (NULL, NULL, NULL, link_disconnect);
  g_hash_table_insert (extras->signal_links, GUINT_TO_POINTER (link->id), link);
  link->object = object;
  link->handler = g_signal_connect_closure_by_id (object, signal_id, detail, &link->closure, FALSE);

  return link->id;
}

/**
 * game_state_cancel_send:
 * @self: a state
 * @id: what [method@State.send_later], [method@State.send_every], [method@State.send_buffered] or
 *   [method@State.send_on_signal] returned for this state
 *
 * Cancels a delayed, periodic or buffered event, or stops a signal from sending one.
 *
 * An id that has already fired or ended is ignored, and so is 0.
 */
void
game_state_cancel_send (GameState *self, guint id)
{
  g_auto (GameGate) gate = { NULL };
  GameNode *node;

  g_return_if_fail (GAME_IS_STATE (self));

  node = node_of (self);
  if (!game_gate_open (&gate, node, "cancel_send", GAME_NEEDS_EARNEST))
    return;

  if (game_cancel_timer (node, id))
    game_gate_mark (&gate, GAME_DIRTY_OWN, NULL);
  else if (node->extras && node->extras->signal_links)
    g_hash_table_remove (node->extras->signal_links, GUINT_TO_POINTER (id));
}
