/* Adding children and transitions. */

#include "game-change-private.h"
#include "tree/game-children-private.h"
#include "tree/game-diagnostics-private.h"
#include "game-queue-private.h"

#define MAX_ADDED 1000000

/* Why @child cannot be added, as words that follow its name; or NULL. */
const char *
game_find_fault_in_child (GameNode *parent, GameNode *child)
{
  const char *fault = NULL;

  if (child->parent && game_node_is_busy (child))
    fault =
        "still has a parent, and inside a callback a removal only joins the queue. Remove it, and add it once \"notify::parent\" says that it has none";
  else if (child->parent)
    fault = "already has a parent. Remove it from there first";
  else if (game_node_is (child, GAME_NODE_DESTROYED))
    fault = "has been destroyed. Make a new state";
  else if (parent->sort == GAME_SORT_RETRY && game_node_get_first_child (parent))
    fault = "would be the second child of a retry, which has one. Put the steps in a sequence";
  else if (game_node_holds (child, parent))
    fault = "is this state or holds it, which would make a cycle. Add another state";
  else if (game_node_is_engine (child))
    fault = "is an engine, which can only be a root. Use a sequence";
  else if (game_node_is (child, GAME_NODE_ACTIVE))
    fault = "is active. Call stop on it first";
  else if (game_node_is_busy (child))
    fault = "is inside one of its own callbacks. Add it after that has returned";
  else if (game_node_get_level (parent) + game_node_count_levels (child) > GAME_MAX_LEVELS)
    fault =
        "would nest states past " G_STRINGIFY (GAME_MAX_LEVELS) " levels. Make the tree flatter";

  return fault;
}

static gboolean
check_child (GameNode *parent, GameNode *child, const char *name)
{
  const char *fault = game_find_fault_in_child (parent, child);

  if (fault)
    game_report (parent, "add", "\"%s\" %s", name, fault);

  return fault == NULL;
}

/* Gives @child a name that is free in @parent, and tells whether its name has changed. */
static gboolean
name_child (GameNode *parent, GameNode *child, const char *name, gboolean given, gboolean *renamed)
{
  g_autofree char *numbered = NULL;

  if (game_node_find_child (parent, name))
    {
      if (given && game_node_is_machine (parent))
        {
          game_report (parent, "add",
                       "the name \"%s\" is taken. Choose another, or remove that child first",
                       name);
          return FALSE;
        }

      name = numbered = game_node_dup_free_name (parent, name);
    }

  *renamed = !g_str_equal (name, game_text_get (&child->name));
  game_node_set_flag (child, GAME_NODE_NAMED, given);
  game_text_set (&child->name, name);

  return TRUE;
}

/* A former root has no use for its tree, unless something waits for it to be a root again. */
static void
shed_tree (GameNode *node)
{
  GameTree *tree = game_node_peek_tree (node);

  game_tree_tell_edit (tree, GAME_EDIT_LOSE_TRACK, node, NULL);
  if (tree && !tree->watchers.hooks && !tree->settling && !game_tree_has_settlers (tree))
    g_clear_pointer (&node->extras->tree, game_tree_free);
}

/* Each tree numbers its own ticks. */
static void
prepare (GameNode *node)
{
  node->last_tick = 0;
  game_node_update_keeps_root (node);

  GAME_FOR_EACH_CHILD (child, node)
    prepare (child);
}

static void
perform_admit (GameTree *tree, const GameRequest *request)
{
  GameNode *parent = request->node;
  GameNode *child = request->other;

  if (child->parent != parent || !game_node_is_running (parent))
    return;

  if (game_node_is_machine (parent))
    game_fill_machine (tree, parent);
  else if (!game_node_is (child, GAME_NODE_ACTIVE) &&
           !(child->extras && child->extras->n_removals > 0))
    game_arrive (tree, child, NULL);
}

const GameVerb game_admit_verb = { NULL, perform_admit, GAME_FOR_TREE };

static void
append_and_announce (GameNode *parent, GameNode *child, gboolean renamed, gboolean may_enter)
{
  g_autoptr (GListModel) observer = game_node_ref_observer (parent);

  shed_tree (child);
  prepare (child);
  game_node_append_child (parent, child);
  if (child->extras && child->extras->abandoned.length > 0)
    game_types.move_work (child, TRUE);
  game_tree_tell_edit (game_node_peek_tree (parent), GAME_EDIT_ADD_STATE, child, NULL);

  if (may_enter && game_node_is_busy (parent))
    game_queue_request ((GameRequest){ &game_admit_verb, parent, child });

  if (observer)
    g_list_model_items_changed (observer, children_of (parent)->n_children - 1, 0, 1);
  if (renamed)
    game_node_notify (child, GAME_STATE_PROP_NAME);
  game_node_notify (child, GAME_STATE_PROP_PARENT);
}

/* Adds a child that has no fault, under a name that is free, and leaves it inactive. Takes the
 * caller's reference. */
void
game_put_in (GameNode *parent, GameNode *child, const char *name)
{
  gboolean renamed = FALSE;

  g_assert (!child->parent && !game_node_find_child (parent, name));

  name_child (parent, child, name, TRUE, &renamed);
  append_and_announce (parent, child, renamed, FALSE);
}

/* Returns @state, or NULL if that was its last reference. */
static gpointer
unref_and_peek (GameState *state)
{
  gpointer alive = state;

  if (node_of (state)->parent)
    {
      g_object_unref (state);
      return alive;
    }

  g_object_add_weak_pointer (G_OBJECT (state), &alive);
  g_object_unref (state);
  if (alive)
    g_object_remove_weak_pointer (alive, &alive);

  return alive;
}

/* Who adds a child a second time in C usually passes the borrowed pointer that the first add
 * returned, so one that has a parent keeps the reference. */
void
game_release_refused (GameNode *node)
{
  if (!node->parent)
    game_node_unref (node);
}

/* One critical tells of all that a call refuses. */
static gboolean
check_room (GameNode *parent)
{
  GameTree *tree = game_node_peek_tree (parent);

  if (!tree || !tree->busy)
    return TRUE;

  if (tree->n_added == MAX_ADDED)
    game_report (parent, "add",
                 "%d states have been added in one call into the tree, so any more are refused. If "
                 "states add others as they enter, give that an end",
                 MAX_ADDED);
  tree->n_added += tree->n_added <= MAX_ADDED;

  return tree->n_added <= MAX_ADDED;
}

/* Consumes @state, as game_release_refused() says. */
gpointer
game_add (GameNode *parent, const char *name, GameState *state)
{
  GameNode *child = node_of (state);
  gboolean given = name || game_node_is (child, GAME_NODE_NAMED);
  GameGate gate = { NULL };
  gboolean renamed;

  if (!name)
    name = game_node_get_name (child);

  if (!game_gate_admits (parent, "add", GAME_NEEDS_NO_CROWD | GAME_NEEDS_EARNEST) ||
      !game_check_name (parent, "add", name) || !check_child (parent, child, name) ||
      !check_room (parent) || !name_child (parent, child, name, given, &renamed))
    {
      game_release_refused (child);
      return NULL;
    }

  /* A child may remove itself as it enters. */
  g_object_ref (state);

  game_gate_open (&gate, parent, "add",
                  game_node_is (parent, GAME_NODE_ACTIVE) ? GAME_RUNS_CALLBACKS : 0);
  game_node_set_flag (child, GAME_NODE_SPAWNED,
                      game_node_is (game_node_get_root (parent), GAME_NODE_WAS_ACTIVE));
  append_and_announce (parent, child, renamed, TRUE);
  game_gate_mark (&gate, GAME_DIRTY_OWN, NULL);
  game_gate_close (&gate);

  return unref_and_peek (state);
}

/* Consumes @transition, which has its trigger. Gives it back, or NULL if it is gone again. @owner is
 * a machine, unless the transition comes from a chart file. */
GameTransition *
game_transition_add (GameTransition *transition, GameNode *owner, GameNode *source,
                     GameNode *target)
{
  GameGate gate = { NULL };
  GameTransition *added;

  game_gate_open (&gate, source, NULL, 0);
  game_transition_attach (transition, owner, source, target);
  game_timers_note_timeout (transition);
  if (transition->trigger == GAME_TRIGGER_WHEN && game_node_is (source, GAME_NODE_ACTIVE))
    game_node_get_tree (source)->has_whens = TRUE;
  game_gate_mark (&gate, GAME_DIRTY_OWN, NULL);
  game_tree_tell_edit (game_node_peek_tree (owner), GAME_EDIT_ADD_TRANSITION, source, transition);

  /* An action's handler might remove it again. */
  g_object_ref (transition);
  game_gate_close (&gate);
  added = transition->source ? transition : NULL;
  g_object_unref (transition);

  return added;
}
