/* Events that a state's clock sends: after a delay, in every period, or until they are taken. */

#include "step/game-change-private.h"
#include "tree/game-diagnostics-private.h"
#include "time/game-timer-private.h"

/* One critical tells of all that are refused, until half of the timers have ended. */
static gboolean
check_room (GameNode *node, const char *verb, const char *event)
{
  GameTree *tree = game_node_get_tree (node);

  tree->has_refused_timer &= tree->n_timers > GAME_MAX_WAITING / 2;
  if (tree->n_timers < GAME_MAX_WAITING)
    return TRUE;

  if (!tree->has_refused_timer)
    game_report (node, verb,
                 "the tree has %d timers, so \"%s\" and any more are dropped. Cancel those that "
                 "you no longer need, and let none set more than one other",
                 GAME_MAX_WAITING, event);
  tree->has_refused_timer = TRUE;
  game_queue_refuse (node, verb, event, "the tree has too many timers");

  return FALSE;
}

static gboolean
may_set_timer (GameGate *gate, GameNode *node, const char *verb, double seconds, const char *event,
               gboolean needs_to_run)
{
  if (!game_check_time (node, verb, seconds) || !game_check_event (node, verb, event) ||
      !game_gate_open (gate, node, verb,
                       GAME_NEEDS_STARTED | GAME_NEEDS_NO_CROWD | GAME_NEEDS_EARNEST))
    return FALSE;

  if (!game_node_is (node, GAME_NODE_ACTIVE))
    game_queue_refuse (node, verb, event, "the state is not active");
  else if (needs_to_run && !game_node_is_running (node))
    game_queue_refuse (node, verb, event, "the state is suspended");
  else
    return check_room (node, verb, event);

  return FALSE;
}

/* Each state counts for itself, so that the same play gives the same save. It begins from its name, so
 * that an id which is given to the wrong state matches nothing. */
static guint
choose_id (GameNode *node)
{
  GameExtras *extras = game_node_ensure_extras (node);

  if (!extras->last_timer_id)
    extras->last_timer_id = g_str_hash (game_node_get_name (node)) * 2654435761U & 0x3ffffffe;

  do
    extras->last_timer_id += 2;
  while (!extras->last_timer_id || game_timers_find (node, extras->last_timer_id));

  return extras->last_timer_id;
}

static guint
set_timer (GameGate *gate, GameTimerKind kind, double seconds, const char *event, GVariant *data)
{
  GameNode *node = gate->node;
  double now = game_clock_read (node);
  g_auto (GameTimer) timer = { game_deadline_new (now + seconds), kind, choose_id (node) };

  game_text_set (&timer.event, event);
  timer.data = data ? g_variant_ref (data) : NULL;
  if (kind == GAME_TIMER_EVERY)
    {
      timer.start = now;
      timer.period = seconds;
      timer.n_periods = 1;
    }

  game_timers_add (node, &timer);
  game_gate_mark (gate, GAME_DIRTY_OWN, NULL);

  return timer.id;
}

/**
 * game_state_send_later:
 * @self: an active state
 * @delay: the seconds to wait, on the state's own clock
 * @event: the name of the event
 * @data: (nullable): its payload; a floating reference is sunk
 *
 * Sends the state an event once it has run for @delay seconds more.
 *
 * The wait stands still while the state is suspended, disabled or complete.
 * It never comes if the state exits first.
 *
 * Returns: an id for [method@State.cancel_send], or 0 if the state is inactive
 */
guint
game_state_send_later (GameState *self, double delay, const char *event, GVariant *data)
{
  g_autoptr (GVariant) held = data ? g_variant_ref_sink (data) : NULL;
  g_auto (GameGate) gate = { NULL };

  g_return_val_if_fail (GAME_IS_STATE (self), 0);
  g_return_val_if_fail (event != NULL, 0);

  if (!may_set_timer (&gate, node_of (self), "send_later", delay, event, FALSE))
    return 0;

  return set_timer (&gate, GAME_TIMER_LATER, delay, event, data);
}

/**
 * game_state_send_every:
 * @self: an active state
 * @period: the seconds between events, on the state's own clock: a microsecond at least
 * @event: the name of the event
 * @data: (nullable): its payload; a floating reference is sunk
 *
 * Sends the state an event again and again, until it exits.
 *
 * The events fall due at whole multiples of @period after the call, so they do not drift, as a
 * timeout that restarts its own state does. A tick
 * delivers one for each period that has ended, up to 10,000. A tree on real time that is late delivers
 * one, and keeps the beat.
 *
 * Returns: an id for [method@State.cancel_send], or 0 if the state is inactive
 *
 * Since: 1.1
 */
guint
game_state_send_every (GameState *self, double period, const char *event, GVariant *data)
{
  static const char verb[] = "send_every";
  g_autoptr (GVariant) held = data ? g_variant_ref_sink (data) : NULL;
  g_auto (GameGate) gate = { NULL };

  g_return_val_if_fail (GAME_IS_STATE (self), 0);
  g_return_val_if_fail (event != NULL, 0);

  if (period < GAME_MIN_PERIOD)
    {
      game_report (node_of (self), verb,
                   "%g is not a period. Give a finite number of seconds, %g or more", period,
                   GAME_MIN_PERIOD);
      return 0;
    }
  if (!may_set_timer (&gate, node_of (self), verb, period, event, FALSE))
    return 0;

  return set_timer (&gate, GAME_TIMER_EVERY, period, event, data);
}

/**
 * game_state_send_buffered:
 * @self: a running state
 * @seconds: how long to keep trying, on the state's own clock
 * @event: the name of the event
 * @data: (nullable): its payload; a floating reference is sunk
 *
 * Sends an event now and, if nothing takes it, again in each tick for a while.
 *
 * That keeps a key press that comes just too soon: a jump before landing, or the next blow of a
 * combo. The event is offered after the state's timers, for the last time in the tick that brings its
 * clock @seconds further. A newer event of the same name replaces it, and it ends when the state
 * exits, so call this on the machine and not on its current child.
 *
 * Even with 0 seconds there is one more offer. With any more than that, the event is kept while the
 * clock is frozen. Several are offered oldest first.
 *
 * Returns: an id for [method@State.cancel_send], or 0 if the state is not running
 *
 * Since: 1.1
 */
guint
game_state_send_buffered (GameState *self, double seconds, const char *event, GVariant *data)
{
  g_autoptr (GVariant) held = data ? g_variant_ref_sink (data) : NULL;
  g_auto (GameGate) gate = { NULL };
  GameNode *node;
  guint id;

  g_return_val_if_fail (GAME_IS_STATE (self), 0);
  g_return_val_if_fail (event != NULL, 0);

  node = node_of (self);
  if (!may_set_timer (&gate, node, game_offer_verb.name, seconds, event, TRUE))
    return 0;

  id = set_timer (&gate, GAME_TIMER_BUFFERED, seconds, event, data);
  game_queue_request ((GameRequest){ &game_offer_verb, node, .event = event, .number = id });

  return id;
}
