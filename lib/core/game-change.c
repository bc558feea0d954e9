#include "game-change-private.h"

#include "game-activation-private.h"
#include "game-conflict-private.h"
#include "game-prefetch-private.h"
#include "game-queue-private.h"

/* Exits what is on a machine's stack above @keep, or all of it if @keep is not there. */
static inline void
unwind (GameTree *tree, GameNode *machine, GameNode *keep)
{
  while (machine->current && machine->current != keep)
    game_exit (tree, machine->current);
}

/* Exits whatever in @scope keeps @goal from running, outermost first. */
static inline void
clear_way (GameTree *tree, GameNode *scope, GameNode *goal)
{
  /* Nothing is active below an inactive state. */
  for (GameNode *node = scope; node != goal && game_node_is (node, GAME_NODE_ACTIVE);)
    {
      GameNode *next = game_node_get_child_toward (node, goal);

      unwind (tree, node, next);
      node = next;
    }
}

static inline void
leave (GameTree *tree, const GameChange *change)
{
  switch (change->kind)
    {
    case GAME_CHANGE_NOTHING:
      break;
    case GAME_CHANGE_GO:
      clear_way (tree, change->scope, change->goal);
      break;
    case GAME_CHANGE_RESTART:
      game_exit (tree, change->scope);
      break;
    case GAME_CHANGE_REENTER:
      unwind (tree, change->scope, NULL);
      break;
    case GAME_CHANGE_PUSH:
      game_suspend (tree, change->scope->current);
      break;
    case GAME_CHANGE_POP:
      game_exit (tree, change->scope->current);
      break;
    }
}

static inline void
announce (GameTree *tree, const GameChange *change)
{
  GameTransition *transition = change->transition;

  if (GAME_UNLIKELY (tree->watchers.hooks) && transition)
    game_tree_tell_watchers (tree, GAME_STEP_KIND_TRANSITION, transition->source, transition, NULL);
}

static inline void
act (const GameChange *change, const GameVerb *complete)
{
  GameTransition *transition = change->transition;

  if (!transition)
    return;

  transition->count++;

  if (transition->extras && transition->extras->action.func)
    {
      GameClosure *action = &transition->extras->action;

      ((GameStateFunc) action->func) (state_of (transition->source), action->data);
    }

  if (transition->kind == GAME_TRANSITION_KIND_COMPLETE)
    game_queue_request ((GameRequest){ complete, transition->source });
}

static inline void
arrive (GameTree *tree, const GameChange *change)
{
  if (change->scope)
    game_arrive (tree, change->scope, change->goal);
}

void
game_change_make (GameTree *tree, const GameChange *change, const GameVerb *complete)
{
  announce (tree, change);
  leave (tree, change);
  act (change, complete);
  arrive (tree, change);
}

G_ALWAYS_INLINE static inline void
prefetch (const GameChange *far, const GameChange *near)
{
  game_prefetch_for_change (far->scope, near->scope);
  game_prefetch_node (near->goal);
}

/* Actions run in the order of selection, and states move in the order of the tree. */
void
game_changes_make (GameTree *tree, GameChange *changes, guint n_changes, const GameVerb *complete)
{
  guint n = game_conflicts_remove (tree, changes, n_changes);
  g_autofree GameChange *sorted = game_changes_dup_in_tree_order (changes, n);
  const GameChange *in_order = sorted ? sorted : changes;

  for (guint i = 0; i < n; i++)
    announce (tree, &changes[i]);

  for (guint i = n; i-- > 0;)
    {
      if (i >= GAME_FAR)
        prefetch (&in_order[i - GAME_FAR], &in_order[i - GAME_NEAR]);
      leave (tree, &in_order[i]);
    }

  for (guint i = 0; i < n; i++)
    {
      if (i + GAME_FAR < n)
        game_prefetch_transition (changes[i + GAME_FAR].transition);
      act (&changes[i], complete);
    }

  for (guint i = 0; i < n; i++)
    {
      if (i + GAME_FAR < n)
        prefetch (&in_order[i + GAME_FAR], &in_order[i + GAME_NEAR]);
      arrive (tree, &in_order[i]);
    }
}
