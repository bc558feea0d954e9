/* Playing an engine starts a tree, and so stands beside game-start.c. */

#include "engine/game-driver-private.h"
#include "step/game-change-private.h"
#include "tree/game-diagnostics-private.h"

/**
 * game_engine_play:
 * @self: an engine that is not manual
 *
 * Starts the engine unless it is started, and iterates its main context until it stops.
 *
 * It owns that context until it returns. A program that runs a main loop of its own calls
 * [method@State.start] instead.
 *
 * It is a mistake to call this while another thread runs that context. On a worker thread, first push
 * a context of its own with g_main_context_push_thread_default().
 */
void
game_engine_play (GameEngine *self)
{
  g_autoptr (GameEngine) held = NULL;
  g_autoptr (GMainContext) context = NULL;
  GameDriver *driver;

  g_return_if_fail (GAME_IS_ENGINE (self));

  driver = game_engine_get_driver (self);
  if (driver->manual)
    {
      game_report (
          node_of (self), "play",
          "a manual engine has no timer to wait for. Call start and then advance, or unset \"manual\"");
      return;
    }
  if (!game_gate_admits (node_of (self), "play", GAME_NEEDS_IDLE) ||
      (!driver->context && !game_root_check_startable (node_of (self), "play")))
    return;

  /* Owned throughout, so that no other thread can take a turn of it and run the hooks. */
  context =
      driver->context ? g_main_context_ref (driver->context) : g_main_context_ref_thread_default ();
  if (!game_driver_acquire (driver, context, "play"))
    return;

  held = g_object_ref (self);
  if (!driver->context)
    game_state_start (GAME_STATE (self));
  while (driver->context)
    g_main_context_iteration (context, TRUE);
  g_main_context_release (context);
}
