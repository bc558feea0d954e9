#include "game-failure-private.h"

#include "tree/game-children-private.h"
#include "tree/game-diagnostics-private.h"
#include "tree/game-prefetch-private.h"
#include "game-queue-private.h"
#include "game-tickless-private.h"

gboolean
game_root_check_startable (GameNode *root, const char *verb)
{
  if (!game_gate_admits (root, verb, GAME_NEEDS_ROOT | GAME_NEEDS_IDLE))
    return FALSE;

  if (game_node_is (root, GAME_NODE_ACTIVE))
    {
      game_report (root, verb, "the tree is already started. Call stop first, or restart");
      return FALSE;
    }

  if (game_node_is (root, GAME_NODE_DESTROYED))
    {
      game_report (root, verb, "the state has been destroyed. Make a new one");
      return FALSE;
    }

  return !game_node_is_engine (root) || ops_of (root)->check_start (root, verb);
}

static void
rewind_subtree (GameNode *node)
{
  node->last_tick = 0;
  if (node->parent)
    node->flags &= ~GAME_NODE_WAS_ACTIVE;
  game_node_update_keeps_root (node);
  game_clock_reset (node);
  game_node_set_error (node, NULL);
  game_clear_complete (node);

  GAME_FOR_EACH_CHILD (child, node)
    rewind_subtree (child);
}

static void
forget_subtree (GameTree *tree, GameNode *node)
{
  game_node_tell_listeners (node, tree, GAME_NOTICE_STOP);
  if (game_node_is_machine (node))
    machine_of (node)->remembered = machine_of (node)->previous = NULL;

  if (!game_node_is (node, GAME_NODE_HAS_BRANCHES))
    return;

  GAME_FOR_EACH_CHILD (child, node)
    {
      game_prefetch_siblings (child, 1);
      forget_subtree (tree, child);
    }
}

/* All of a start but the entry of the root. The tree must be busy. */
void
game_root_prepare (GameNode *root)
{
  g_assert (game_node_is_busy (root) && !root->parent && !game_node_is (root, GAME_NODE_ACTIVE));

  rewind_subtree (root);
  game_node_get_tree (root)->expects_replies = FALSE;
  if (game_node_is_engine (root))
    ops_of (root)->starting (root);
  else
    game_real_time_prepare (game_node_get_tree (root));
}

void
game_root_start (GameNode *root)
{
  g_auto (GameGate) gate = { NULL };

  game_gate_open (&gate, root, "start", GAME_RUNS_CALLBACKS);
  game_root_prepare (root);
  game_arrive (game_node_get_tree (root), root, NULL);
}

/* The queue is kept: all that is in it lapses with the activations, except removals. */
void
game_root_stop (GameTree *tree)
{
  GameNode *root = tree->root;

  g_assert (tree->busy);

  if (game_node_is (root, GAME_NODE_ACTIVE))
    {
      game_exit_for_good (tree, root);
      if (game_node_is_engine (root))
        ops_of (root)->stopped (root);
      else
        game_real_time_end (tree);
    }

  if (tree->is_held_to_the_end)
    game_node_let_go_of_root (root);
  tree->is_held_to_the_end = FALSE;

  forget_subtree (tree, root);
}

/* For a started root that is being freed. What the freeing of its payloads asks of it is dropped. */
void
game_root_stop_silently (GameNode *root)
{
  GameAsking asking = game_asking_begin (game_node_get_tree (root));

  game_exit_silently (root);
  game_asking_end (&asking);
}

static void
perform_stop (GameTree *tree, const GameRequest *request)
{
  game_root_stop (tree);
}

const GameVerb game_stop_verb = { "stop", perform_stop, GAME_FOR_TREE };
