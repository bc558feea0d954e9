/* Events that a signal sends, and the end of every event that is sent on the user's behalf. */

#include "tree/game-diagnostics-private.h"
#include "step/game-change-private.h"
#include "time/game-timer-private.h"

/* On an object: a queue of the links that overhear it. */
#define OVERHEARD_KEY "gameflow-overheard"

/* It ends when it leaves its state's table, or when the object goes and invalidates it. */
typedef struct
{
  GClosure closure;
  GObject *object;
  gulong handler;
  guint id;
  guint signal;
  GQuark detail;
  GameText event;
  GList overheard; /* its data is NULL unless it is in that queue */
} SignalLink;

/* Gives a full reference, or NULL if a variant cannot hold the value. */
static GVariant *
to_variant (const GValue *value)
{
  static const struct
  {
    GType type;
    const char *format;
  } formats[] = {
    { G_TYPE_BOOLEAN, "b" }, { G_TYPE_UCHAR, "y" },  { G_TYPE_INT, "i" },    { G_TYPE_UINT, "u" },
    { G_TYPE_INT64, "x" },   { G_TYPE_UINT64, "t" }, { G_TYPE_DOUBLE, "d" },
  };
  static const GType widenings[][2] = {
    { G_TYPE_CHAR, G_TYPE_INT },   { G_TYPE_ENUM, G_TYPE_INT },     { G_TYPE_FLAGS, G_TYPE_UINT },
    { G_TYPE_LONG, G_TYPE_INT64 }, { G_TYPE_ULONG, G_TYPE_UINT64 }, { G_TYPE_FLOAT, G_TYPE_DOUBLE },
  };
  GType type = G_TYPE_FUNDAMENTAL (G_VALUE_TYPE (value));
  gpointer pointer = g_value_fits_pointer (value) ? g_value_peek_pointer (value) : NULL;
  GValue wide = G_VALUE_INIT;

  for (guint i = 0; i < G_N_ELEMENTS (widenings); i++)
    if (type == widenings[i][0])
      type = widenings[i][1];
  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    if (type == formats[i].type && g_value_transform (value, g_value_init (&wide, type)))
      return g_dbus_gvalue_to_gvariant (&wide, G_VARIANT_TYPE (formats[i].format));

  if (!pointer)
    return NULL;
  if (type == G_TYPE_VARIANT)
    return g_value_dup_variant (value);
  if (type == G_TYPE_STRING && g_utf8_validate (pointer, -1, NULL))
    return g_variant_ref_sink (g_variant_new_string (pointer));
  if (G_VALUE_HOLDS (value, G_TYPE_BYTES))
    return g_variant_ref_sink (g_variant_new_from_bytes (G_VARIANT_TYPE_BYTESTRING, pointer, TRUE));
  if (!G_VALUE_HOLDS (value, G_TYPE_STRV))
    return NULL;

  for (char **text = pointer; *text; text++)
    if (!g_utf8_validate (*text, -1, NULL))
      return NULL;
  return g_variant_ref_sink (g_variant_new_strv (pointer, -1));
}

static GVariant *
dup_property (GObject *object, GParamSpec *pspec)
{
  g_auto (GValue) value = G_VALUE_INIT;

  if (!(pspec->flags & G_PARAM_READABLE))
    return NULL;

  g_object_get_property (object, pspec->name, g_value_init (&value, pspec->value_type));
  return to_variant (&value);
}

static GVariant *
dup_arguments (guint n_arguments, const GValue *arguments)
{
  g_autoptr (GPtrArray) items = NULL;

  if (n_arguments < 2)
    return n_arguments == 1 ? to_variant (arguments) : NULL;

  items = g_ptr_array_new_with_free_func ((GDestroyNotify) g_variant_unref);
  for (guint i = 0; i < n_arguments; i++)
    {
      GVariant *item = to_variant (&arguments[i]);

      if (!item)
        return NULL;
      g_ptr_array_add (items, item);
    }

  return g_variant_ref_sink (g_variant_new_tuple ((GVariant **) items->pdata, items->len));
}

static gboolean
is_notify (guint signal)
{
  return signal == g_signal_lookup ("notify", G_TYPE_OBJECT);
}

static void
link_marshal (GClosure *closure, GValue *result, guint n_values, const GValue *values,
              gpointer hint, gpointer marshal_data)
{
  g_autoptr (GameState) state = g_object_ref (closure->data);
  g_autoptr (GVariant) data = NULL;
  SignalLink *link = (SignalLink *) closure;

  if (!game_state_get_active (state))
    return;

  data = is_notify (link->signal) ? dup_property (link->object, g_value_get_param (&values[1]))
                                  : dup_arguments (n_values - 1, values + 1);
  game_state_send (state, game_text_get (&link->event), data);
}

static gboolean
overhear (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer unused)
{
  gpointer object = g_value_peek_pointer (values);
  GQueue *links = G_IS_OBJECT (object) ? g_object_get_data (object, OVERHEARD_KEY) : NULL;
  GSList *concerned = NULL;

  /* Copied, since an event may end any of them. */
  for (GList *l = links ? links->tail : NULL; l; l = l->prev)
    {
      SignalLink *link = l->data;

      if (link->signal == hint->signal_id && (!link->detail || link->detail == hint->detail))
        concerned = g_slist_prepend (concerned, g_closure_ref (&link->closure));
    }

  for (GSList *l = concerned; l; l = l->next)
    if (((SignalLink *) l->data)->overheard.data)
      g_closure_invoke (l->data, NULL, n_values, values, hint);
  g_slist_free_full (concerned, (GDestroyNotify) g_closure_unref);

  return TRUE;
}

/* A hook hears every object that has the signal, so all links share one. */
static void
ensure_hook (guint signal)
{
  G_LOCK_DEFINE_STATIC (hooked);
  static GHashTable *hooked;

  G_LOCK (hooked);
  if (!hooked)
    hooked = g_hash_table_new (NULL, NULL);
  if (g_hash_table_add (hooked, GUINT_TO_POINTER (signal)))
    g_signal_add_emission_hook (signal, 0, overhear, NULL, NULL);
  G_UNLOCK (hooked);
}

/* Any handler's answer counts towards a signal's result. So the link overhears such a signal through
 * an emission hook, and its handler is blocked, and serves only to end it with the object. Where no
 * hook is allowed, it comes after all who have something to say. */
static void
link_connect (SignalLink *link)
{
  GSignalQuery query;
  gboolean has_result;
  GQueue *links;

  g_signal_query (link->signal, &query);
  has_result = (query.return_type & ~G_SIGNAL_TYPE_STATIC_SCOPE) != G_TYPE_NONE;
  link->handler = g_signal_connect_closure_by_id (link->object, link->signal, link->detail,
                                                  &link->closure, has_result);
  if (!has_result || query.signal_flags & G_SIGNAL_NO_HOOKS)
    return;

  links = g_object_get_data (link->object, OVERHEARD_KEY);
  if (!links)
    g_object_set_data_full (link->object, OVERHEARD_KEY, links = g_queue_new (),
                            (GDestroyNotify) g_queue_free);

  link->overheard.data = link;
  g_queue_push_tail_link (links, &link->overheard);
  g_signal_handler_block (link->object, link->handler);
  ensure_hook (link->signal);
}

static void
stop_overhearing (SignalLink *link)
{
  if (g_steal_pointer (&link->overheard.data))
    g_queue_unlink (g_object_get_data (link->object, OVERHEARD_KEY), &link->overheard);
}

static void
link_invalidated (gpointer state, GClosure *closure)
{
  SignalLink *link = (SignalLink *) closure;

  stop_overhearing (link);
  g_hash_table_steal (node_of (state)->extras->signal_links, GUINT_TO_POINTER (link->id));
  game_node_let_go_of_root (node_of (state));
}

/* By its id: to disconnect an invalid closure, GObject would search all the object's handlers. */
static void
link_disconnect (gpointer data)
{
  SignalLink *link = data;
  GameNode *node = node_of (link->closure.data);

  stop_overhearing (link);
  g_closure_remove_invalidate_notifier (&link->closure, link->closure.data, link_invalidated);
  if (g_signal_handler_is_connected (link->object, link->handler))
    g_signal_handler_disconnect (link->object, link->handler);
  else
    g_closure_invalidate (&link->closure);
  game_node_let_go_of_root (node);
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
 * object goes. @object is held weakly, and must emit on the tree's thread.
 *
 * For `notify`, the payload is the property's new value. For another signal it is the argument, or a
 * tuple of several. An enum is an `i`, and flags are a `u`. There is no payload if a variant cannot
 * hold it all, as with an object or a %NULL string.
 *
 * It never changes a signal's result. If there is one, the event is sent ahead of the handlers.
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

  if (detail && is_notify (signal_id) && !has_property (object, g_quark_to_string (detail)))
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
  link->signal = signal_id;
  link->detail = detail;
  link_connect (link);
  game_node_hold_root (node_of (self));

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
