/* When a transition comes: its duration, its repetition, and the properties that it watches. */

#include "game-transition.h"

#include "step/game-change-private.h"

static GParamSpec *
find_prop (GameTransition *self, const char *name)
{
  return g_object_class_find_property (G_OBJECT_GET_CLASS (self), name);
}

/* Reports a mistake unless the transition can have that timing. */
static gboolean
check_timing (GameTransition *self, const char *verb, double duration, gboolean repeats)
{
  if (repeats ? self->trigger != GAME_TRIGGER_TIMEOUT : !game_transition_has_duration (self))
    game_report (self->source, verb, "the transition is no timeout%s. Make one with on_timeout",
                 repeats ? "" : ", and no \"when\"");
  else if (repeats && duration < GAME_MIN_PERIOD)
    game_report (self->source, verb,
                 "%g is not a period. Give a finite number of seconds, %g or more", duration,
                 GAME_MIN_PERIOD);
  else
    return game_check_time (self->source, verb, duration);

  return FALSE;
}

/**
 * game_transition_set_duration:
 * @self: a timeout, or a `when` transition
 * @duration: the seconds
 *
 * Sets the length of a timeout, or how long the guard of a `when` must agree.
 *
 * It applies at once to a wait that is under way. A timeout that has had its chance in this activation
 * gets no other.
 *
 * Since: 1.2
 */
void
game_transition_set_duration (GameTransition *self, double duration)
{
  g_auto (GameGate) gate = { NULL };

  g_return_if_fail (GAME_IS_TRANSITION (self));

  if (!self->source || duration == game_transition_get_duration (self) ||
      !check_timing (self, "set_duration", duration, self->repeats) ||
      !game_gate_open (&gate, self->source, "set_duration", GAME_NEEDS_NO_CROWD))
    return;

  game_node_note_duration (self->source, self, self->deadline.seconds);
  game_timers_set_duration (self, duration);
  game_gate_mark_transition (&gate, self, find_prop (self, "duration"));
}

/**
 * game_transition_get_repeats:
 * @self: a transition
 *
 * Gets whether a timeout comes at each multiple of its duration.
 *
 * Returns: %TRUE if it repeats
 *
 * Since: 1.2
 */
gboolean
game_transition_get_repeats (GameTransition *self)
{
  g_return_val_if_fail (GAME_IS_TRANSITION (self), FALSE);

  return self->repeats;
}

/**
 * game_transition_set_repeats:
 * @self: a timeout that has no target
 * @repeats: %TRUE to have it come again and again
 *
 * Sets whether a timeout comes at each multiple of its duration, until its source exits.
 *
 * It keeps the beat as [method@State.send_every] does.
 *
 * Since: 1.2
 */
void
game_transition_set_repeats (GameTransition *self, gboolean repeats)
{
  g_auto (GameGate) gate = { NULL };

  g_return_if_fail (GAME_IS_TRANSITION (self));

  if (!self->source || self->repeats == (repeats != FALSE) ||
      !check_timing (self, "set_repeats", game_transition_get_duration (self), repeats) ||
      !game_gate_open (&gate, self->source, "set_repeats", GAME_NEEDS_NO_CROWD))
    return;

  game_timers_set_repeats (self, repeats != FALSE);
  game_gate_mark_transition (&gate, self, find_prop (self, "repeats"));
}

/* One handler serves all that watch a property, so that those of one tree are asked together, and in
 * the order of the tree. Each watch is a closure, which either side invalidates. */
typedef struct
{
  GObject *object;
  GQuark key; /* under which the object knows it */
  GQueue watches;
} Watched;

typedef struct
{
  GClosure closure; /* its data is the transition */
  Watched *watched;
  GList link;
} Watch;

static void
perform_when (GameTree *tree, const GameRequest *request)
{
  game_when_touch_alone (tree, request->node);
}

static void
tell_transition (GameTransition *self)
{
  static const GameVerb when = { "when", perform_when, GAME_FOR_ACTIVATION };
  GameNode *source = self->source;

  /* The crowd knows which of its agents are there. */
  if (source && game_node_is_in_chart (source))
    game_queue_request ((GameRequest){ &when, source });
  if (!source || !game_node_is_running (source))
    return;

  game_node_tell_listeners (source, game_node_get_tree (source), GAME_NOTICE_WATCHED);
  if (self->trigger == GAME_TRIGGER_WHEN)
    game_when_touch_alone (game_node_get_tree (source), source);
}

static gboolean
is_concerned (const GameTransition *self)
{
  return self->source &&
         (game_node_is_running (self->source) || game_node_is_in_chart (self->source));
}

/* The callbacks of an earlier tree may have taken this one apart. */
static void
tell_tree (GPtrArray *transitions)
{
  g_auto (GameGate) gate = { NULL };

  for (guint i = 0; i < transitions->len; i++)
    {
      GameTransition *transition = transitions->pdata[i];

      if (!is_concerned (transition))
        continue;

      if (gate.node && game_node_get_root (gate.node) != game_node_get_root (transition->source))
        game_gate_close (&gate);
      if (!gate.node && transition->source)
        game_gate_open (&gate, transition->source, NULL, GAME_RUNS_CALLBACKS);
      tell_transition (transition);
    }
}

static void
hear_notify (Watched *self)
{
  g_autoptr (GPtrArray) trees = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GHashTable) by_root = g_hash_table_new (NULL, NULL);

  for (GList *l = self->watches.head; l; l = l->next)
    {
      GameTransition *transition = ((GClosure *) l->data)->data;
      GameNode *root = is_concerned (transition) ? game_node_get_root (transition->source) : NULL;
      GPtrArray *transitions = g_hash_table_lookup (by_root, root);

      if (!root)
        continue;

      if (!transitions)
        {
          transitions = g_ptr_array_new_with_free_func (g_object_unref);
          g_hash_table_insert (by_root, root, transitions);
          g_ptr_array_add (trees, transitions);
        }
      g_ptr_array_add (transitions, g_object_ref (transition));
    }

  for (guint i = 0; i < trees->len; i++)
    tell_tree (trees->pdata[i]);
}

static void
watched_free (gpointer data, GClosure *handler)
{
  g_autofree Watched *self = data;

  g_object_set_qdata (self->object, self->key, NULL);
  while (self->watches.head)
    g_closure_invalidate (self->watches.head->data);
}

static Watched *
ensure_watched (GObject *object, GParamSpec *pspec)
{
  g_autofree char *key = g_strconcat ("game-watched-", pspec->name, NULL);
  g_autofree char *signal = g_strconcat ("notify::", pspec->name, NULL);
  Watched *self = g_object_get_data (object, key);

  if (self)
    return self;

  self = g_new (Watched, 1);
  *self = (Watched){ object, g_quark_from_string (key) };
  g_object_set_qdata (object, self->key, self);
  g_signal_connect_data (object, signal, G_CALLBACK (hear_notify), self, watched_free,
                         G_CONNECT_SWAPPED);

  return self;
}

static void
end_watch (gpointer data, GClosure *closure)
{
  GameTransition *self = data;
  Watch *watch = (Watch *) closure;

  self->extras->watches = g_slist_remove (self->extras->watches, closure);
  g_queue_unlink (&watch->watched->watches, &watch->link);
  g_closure_sink (closure);
}

/**
 * game_transition_watch:
 * @self: a transition
 * @object: (type GObject): an object, which is held weakly
 * @property: the name of one of its properties
 *
 * Says that the answer of the transition's guard depends on a property.
 *
 * Whenever that notifies, a [`when`](method.Machine.when.html) transition is asked again, and the
 * `GAction` of a guarded event is enabled or disabled anew. Call it once for each property that the
 * guard reads. @object must notify on the tree's thread.
 *
 * Since: 1.2
 */
void
game_transition_watch (GameTransition *self, gpointer object, const char *property)
{
  g_auto (GameGate) gate = { NULL };
  GParamSpec *pspec;
  Watch *watch;

  g_return_if_fail (GAME_IS_TRANSITION (self));
  g_return_if_fail (G_IS_OBJECT (object));
  g_return_if_fail (property != NULL);

  if (!self->source || !game_gate_open (&gate, self->source, "watch", 0))
    return;

  pspec = g_object_class_find_property (G_OBJECT_GET_CLASS (object), property);
  if (!pspec)
    {
      game_report (self->source, "watch",
                   "%s has no property \"%s\". Give the name of one that the guard reads",
                   G_OBJECT_TYPE_NAME (object), property);
      return;
    }

  watch = (Watch *) g_closure_new_simple (sizeof (Watch), self);
  watch->watched = ensure_watched (object, pspec);
  watch->link.data = watch;
  g_queue_push_tail_link (&watch->watched->watches, &watch->link);
  g_closure_add_invalidate_notifier (&watch->closure, self, end_watch);
  game_transition_ensure_extras (self);
  self->extras->watches = g_slist_prepend (self->extras->watches, watch);
  game_gate_mark_transition (&gate, self, NULL);
}
