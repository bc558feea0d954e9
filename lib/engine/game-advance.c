/* What a program does with an engine: giving it time, and posting to it. */

#include "step/game-change-private.h"
#include "tree/game-diagnostics-private.h"
#include "game-driver-private.h"

/* A reply may take several turns of the loop, but other sources may never let it idle. */
#define MAX_TURNS 16

/* Not for a tree that has asked for nothing: its context may be the default of another thread. */
static void
deliver_replies (GameDriver *driver)
{
  GSource *current = g_main_current_source ();
  g_autoptr (GMainContext) context = NULL;

  if (!driver->context || !game_node_get_tree (node_of (driver->root))->expects_replies ||
      (current && g_source_get_context (current) == driver->context))
    return;

  /* That does nothing while another thread owns the context. */
  context = g_main_context_ref (driver->context);
  for (guint i = 0; i < MAX_TURNS && g_main_context_iteration (context, FALSE); i++)
    continue;
}

/* Returns the seconds that are left for fixed steps. */
static double
advance_tickless (GameDriver *driver, double seconds)
{
  if (game_tickless_has_left (&driver->tickless, seconds))
    return game_tickless_run_for (&driver->tickless, seconds);

  game_report (node_of (driver->root), "advance",
               "%g seconds would take a tickless engine past its limit of 146 years. Advance by "
               "get_time_to_wake to reach the next timer",
               seconds);
  return 0;
}

/**
 * game_engine_advance:
 * @self: a manual engine
 * @seconds: the real time since the last call
 *
 * Runs the ticks that have fallen due in some real time.
 *
 * The time scale and the limit on catching up apply as they do on the timer, and what is left over
 * counts towards the next call. An engine that has stopped ignores this. It is a mistake to call it
 * inside a callback of the same tree.
 *
 * On a tickless engine, the posts, timers and ticks of that span happen in order, each at its own
 * moment and with no limit on catching up. The cost follows the work, and not the seconds.
 *
 * If the tree has started async work or given out a cancellable, and no loop is running its main
 * context, this first iterates that without blocking. So replies arrive in a loop of your own too.
 *
 * On an engine that is not manual, the time is added to what its timer measures.
 */
void
game_engine_advance (GameEngine *self, double seconds)
{
  g_auto (GameGate) gate = { NULL };
  GameDriver *driver;
  GameNode *node;

  g_return_if_fail (GAME_IS_ENGINE (self));

  node = node_of (self);
  if (!game_check_time (node, "advance", seconds) ||
      !game_gate_open (&gate, node, "advance", GAME_NEEDS_IDLE | GAME_NEEDS_STARTED))
    return;

  driver = game_engine_get_driver (self);
  deliver_replies (driver);
  game_driver_reconsider (driver);
  game_driver_deliver (driver);

  if (driver->context && driver->is_tickless)
    {
      seconds = advance_tickless (driver, seconds);
      /* The clocks have moved, even if nothing fell due. */
      game_gate_mark (&gate, GAME_DIRTY_OWN, NULL);
    }

  if (driver->context && !driver->is_tickless)
    {
      game_pacer_feed (&driver->pacer, seconds);
      game_driver_run_batch (driver);
    }
}

/**
 * game_engine_get_time_to_wake:
 * @self: an engine
 *
 * Gets the real time until the engine next has work: a post, a tick or, if it is tickless, a timer.
 *
 * A loop of your own can sleep for that long. [method@Engine.advance] by it always reaches that work.
 *
 * Returns: the seconds, or -1 if the engine is stopped or waits only for events
 *
 * Since: 1.1
 */
double
game_engine_get_time_to_wake (GameEngine *self)
{
  g_return_val_if_fail (GAME_IS_ENGINE (self), -1);

  return game_driver_get_wait (game_engine_get_driver (self));
}

/**
 * game_engine_post:
 * @self: an engine
 * @event: the name of the event
 * @data: (nullable): its payload; a floating reference is sunk
 *
 * Sends the engine an event from any thread.
 *
 * This is the only call that a thread other than the tree's own may make, and the caller must hold a
 * reference to @self. Events arrive as [method@State.send] on the engine's thread, once each and in
 * order, no later than its next batch of ticks. A manual engine gets them in its next
 * [method@Engine.advance] or tick. Those that come before the first start wait for it, and those
 * that are still waiting at a stop are dropped. So is a later post to the stopped engine, which is
 * not traced.
 */
void
game_engine_post (GameEngine *self, const char *event, GVariant *data)
{
  g_autoptr (GVariant) held = data ? g_variant_ref_sink (data) : NULL;

  g_return_if_fail (GAME_IS_ENGINE (self));
  g_return_if_fail (event != NULL);

  if (game_check_event (node_of (self), "post", event) &&
      !game_inbox_put (&game_engine_get_driver (self)->inbox, event, data))
    game_report (node_of (self), "post",
                 "%d posts are waiting, so \"%s\" and any more are dropped until those have "
                 "arrived. Post less often, and let no post cause more than one other",
                 GAME_MAX_POSTS, event);
}
