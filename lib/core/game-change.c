#include "game-change-private.h"

#include "game-activation-private.h"
#include "game-conflict-private.h"
#include "game-queue-private.h"

/* Exits whatever keeps @node from running, outermost first. */
static void
clear_way (GameTree *tree, GameNode *node)
{
  if (!game_node_is_running (node->parent))
    clear_way (tree, node->parent);

  if (game_node_is_in_machine (node))
    for (GameMachineNode *machine = machine_of (node->parent);
         machine->current && machine->current != node;)
      game_exit (tree, machine->current);
}

static void
leave (GameTree *tree, const GameChange *change)
{
  switch (change->kind)
    {
    case GAME_CHANGE_NOTHING:
      break;
    case GAME_CHANGE_GO:
      clear_way (tree, change->goal);
      break;
    case GAME_CHANGE_RESTART:
      game_exit (tree, change->scope);
      break;
    case GAME_CHANGE_REENTER:
      while (machine_of (change->scope)->current)
        game_exit (tree, machine_of (change->scope)->current);
      break;
    case GAME_CHANGE_PUSH:
      game_suspend (tree, machine_of (change->scope)->current);
      break;
    case GAME_CHANGE_POP:
      game_exit (tree, machine_of (change->scope)->current);
      break;
    }
}

static void
act (GameTransition *transition, const GameVerb *complete)
{
  GameClosure *action = transition->extras ? &transition->extras->action : NULL;

  transition->count++;

  if (action && action->func)
    ((GameStateFunc) action->func) (state_of (transition->source), action->data);
  if (transition->kind == GAME_TRANSITION_KIND_COMPLETE)
    game_queue_request ((GameRequest){ complete, transition->source });
}

void
game_changes_make (GameTree *tree, GameChange *changes, guint n_changes, const GameVerb *complete)
{
  g_autofree GameChange *sorted = NULL;
  const GameChange *in_order = changes;

  if (n_changes > 1)
    {
      n_changes = game_conflicts_remove (tree, changes, n_changes);
      sorted = game_changes_dup_in_tree_order (changes, n_changes);
      in_order = sorted ? sorted : changes;
    }

  for (guint i = 0; tree->watchers.hooks && i < n_changes; i++)
    if (changes[i].transition)
      game_tree_tell_watchers (tree,
                               (GameStep){ GAME_STEP_KIND_TRANSITION, changes[i].transition->source,
                                           changes[i].transition });

  for (guint i = n_changes; i > 0; i--)
    leave (tree, &in_order[i - 1]);

  for (guint i = 0; i < n_changes; i++)
    if (changes[i].transition)
      act (changes[i].transition, complete);

  for (guint i = 0; i < n_changes; i++)
    if (in_order[i].scope)
      game_arrive (tree, in_order[i].scope, in_order[i].goal);
}
