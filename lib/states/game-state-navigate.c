/* The changes that code asks for by name. */

#include "step/game-failure-private.h"
#include "tree/game-children-private.h"
#include "tree/game-diagnostics-private.h"
#include "step/game-queue-private.h"

/* The event that was readable at the request is readable again during the change. */
static void
make (GameTree *tree, const GameRequest *request, GameChange *change)
{
  if (!game_clean_up_restrict (change, request->node, FALSE))
    {
      game_queue_drop (tree, request, "an error waits for clean-up there");
      return;
    }

  tree->event = request->event;
  tree->data = request->data;
  tree->call = request->objects;
  game_change_make (tree, change);
  tree->event = NULL;
  tree->data = NULL;

  /* A raise on the way belongs to the call. */
  if (tree->call)
    game_queue_catch_up (tree);
  tree->call = NULL;
}

static gboolean
still_has_target (GameTree *tree, const GameRequest *request)
{
  if (game_node_get_root (request->other) == tree->root)
    return TRUE;

  game_queue_drop (tree, request, "the target has been removed");
  return FALSE;
}

static void
perform_go_to (GameTree *tree, const GameRequest *request)
{
  GameChange change;

  if (still_has_target (tree, request) && game_plan_go (&change, request->other))
    make (tree, request, &change);
}

static void
perform_push (GameTree *tree, const GameRequest *request)
{
  GameChange change;

  if (!still_has_target (tree, request))
    return;

  if (game_plan_push (&change, request->other))
    make (tree, request, &change);
  else if (game_node_is (request->other, GAME_NODE_ACTIVE))
    game_queue_drop (tree, request, "the target is already active");
  else
    game_queue_drop (tree, request, "the target's parent is not a running machine");
}

static void
perform_pop (GameTree *tree, const GameRequest *request)
{
  GameChange change;

  if (game_plan_pop (&change, request->node))
    make (tree, request, &change);
  else if (game_node_is_running (request->node))
    game_queue_drop (tree, request, "nothing is pushed");
  else
    game_queue_drop (tree, request, "the machine is suspended");
}

static void
perform_restart (GameTree *tree, const GameRequest *request)
{
  GameChange change;

  if (game_plan_restart (&change, request->node))
    make (tree, request, &change);
  else
    game_queue_drop (tree, request, "the state is suspended");
}

static void
request_change (const GameVerb *verb, GameNode *node, const char *path)
{
  GameNode *stuck = NULL;
  GameNode *target = path ? game_path_find (node, path, &stuck) : NULL;

  if (path && !target)
    {
      game_report_unknown (node, verb->name, path, stuck);
    }
  else if (!target || game_node_get_crowd (target) == game_node_get_crowd (node) ||
           game_gate_admits (target, verb->name, GAME_NEEDS_NO_CROWD))
    {
      GameTree *tree = game_node_get_tree (node);

      game_gate_request ((GameRequest){ verb, node, target, tree->event ? tree->call : NULL,
                                        .event = tree->event, .data = tree->data });
    }
}

/**
 * game_state_go_to:
 * @self: an active state
 * @path: the state to go to, as for [method@State.find]
 *
 * Exits the least that lets another state run, and enters it.
 *
 * Nothing happens if the target already runs. If the way to it leads through a covered state, what
 * covers that one exits and it resumes. Any other stack in the way exits from the top.
 *
 * This is a request of the present activation of @self: it is dropped if @self exits first.
 */
void
game_state_go_to (GameState *self, const char *path)
{
  static const GameVerb go_to = { "go_to", perform_go_to, GAME_FOR_ACTIVATION };

  g_return_if_fail (GAME_IS_STATE (self));
  g_return_if_fail (path != NULL);

  request_change (&go_to, node_of (self), path);
}

/**
 * game_state_push:
 * @self: an active state
 * @path: the state to push, as for [method@State.find]
 *
 * Suspends the current child of the target's machine, and enters the target on top of it.
 *
 * The target is popped when it completes, or by [method@Machine.pop].
 *
 * This is a request of the present activation of @self. It is dropped if @self exits first, if the
 * target is active, or if the target's parent is not a running machine.
 */
void
game_state_push (GameState *self, const char *path)
{
  static const GameVerb push = { "push", perform_push, GAME_FOR_ACTIVATION };

  g_return_if_fail (GAME_IS_STATE (self));
  g_return_if_fail (path != NULL);

  request_change (&push, node_of (self), path);
}

/**
 * game_state_restart:
 * @self: a running state
 *
 * Exits the state and enters it again, in its place.
 *
 * This is a request of the present activation: it is dropped if the state exits or is suspended first.
 */
void
game_state_restart (GameState *self)
{
  static const GameVerb restart = { "restart", perform_restart, GAME_FOR_ACTIVATION };

  g_return_if_fail (GAME_IS_STATE (self));

  request_change (&restart, node_of (self), NULL);
}

/**
 * game_machine_pop:
 * @self: a running machine
 *
 * Exits the state on top of the stack and resumes the one under it.
 *
 * This is a request, which is dropped if nothing is pushed. Two calls pop two states; to dismiss one
 * particular state, however often it is asked for, call [method@State.complete] on that state.
 */
void
game_machine_pop (GameMachine *self)
{
  static const GameVerb pop = { "pop", perform_pop, GAME_FOR_ACTIVATION };

  g_return_if_fail (GAME_IS_MACHINE (self));

  game_gate_request ((GameRequest){ &pop, node_of (self) });
}
