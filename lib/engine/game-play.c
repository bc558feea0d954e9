/* What a program does with an engine: playing it, giving it time, and posting to it. */

#include "step/game-change-private.h"
#include "tree/game-diagnostics-private.h"
#include "game-driver-private.h"

/**
 * game_engine_play:
 * @self: an engine that is stopped, and not manual
 *
 * Starts the engine, and iterates the thread-default main context until it stops.
 *
 * A program that runs a main loop of its own calls [method@State.start] instead.
 *
 * It is a mistake to call this while another thread runs that context. On a worker thread, first push
 * a context of its own with g_main_context_push_thread_default().
 */
void
game_engine_play (GameEngine *self)
{
  g_autoptr (GameEngine) held = NULL;
  g_autoptr (GMainContext) context = NULL;

  g_return_if_fail (GAME_IS_ENGINE (self));

  if (game_engine_get_driver (self)->manual)
    {
      game_report (
          node_of (self), "play",
          "a manual engine has no timer to wait for. Call start and then advance, or unset \"manual\"");
      return;
    }
  if (!game_root_check_startable (node_of (self), "play"))
    return;

  /* Owned throughout, so that no other thread can take a turn of it and run the hooks. */
  context = g_main_context_ref_thread_default ();
  if (!g_main_context_acquire (context))
    {
      game_report (node_of (self), "play",
                   "another thread runs this thread's main context, and would run the hooks. First "
                   "push a context of its own with g_main_context_push_thread_default()");
      return;
    }

  held = g_object_ref (self);
  game_state_start (GAME_STATE (self));
  while (game_engine_get_driver (self)->context)
    g_main_context_iteration (context, TRUE);
  g_main_context_release (context);
}

static void
advance_tickless (GameDriver *driver, double seconds)
{
  if (game_tickless_has_left (&driver->tickless, seconds * driver->pacer.time_scale))
    game_driver_run_for (driver, seconds);
  else
    game_report (node_of (driver->root), "advance",
                 "%g seconds would take a tickless engine past its limit of 146 years. Advance by "
                 "get_time_to_wake to reach the next timer",
                 seconds);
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
 * On an engine that is not manual, the time is added to what its timer measures.
 */
void
game_engine_advance (GameEngine *self, double seconds)
{
  g_autoptr (GameEngine) held = NULL;
  GameNode *node;

  g_return_if_fail (GAME_IS_ENGINE (self));

  node = node_of (self);
  if (!game_check_idle (node, "advance") || !game_check_time (node, "advance", seconds) ||
      !game_check_started (node, "advance"))
    return;

  held = g_object_ref (self);
  game_driver_deliver (game_engine_get_driver (self));

  if (!game_node_is (node, GAME_NODE_ACTIVE))
    return;

  if (game_engine_get_driver (self)->is_tickless)
    {
      advance_tickless (game_engine_get_driver (self), seconds);
      /* The clocks have moved, even if nothing fell due. */
      game_node_settle_if_idle (node);
    }
  else
    {
      game_pacer_feed (&game_engine_get_driver (self)->pacer, seconds);
      game_driver_run_batch (game_engine_get_driver (self));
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
 * [method@Engine.advance] or tick. They are dropped while the engine is stopped.
 */
void
game_engine_post (GameEngine *self, const char *event, GVariant *data)
{
  g_autoptr (GVariant) held = data ? g_variant_ref_sink (data) : NULL;

  g_return_if_fail (GAME_IS_ENGINE (self));
  g_return_if_fail (event != NULL);

  if (game_check_event (node_of (self), "post", event))
    game_inbox_put (&game_engine_get_driver (self)->inbox, event, data);
}
