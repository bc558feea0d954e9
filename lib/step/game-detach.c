/* Taking inactive states, and transitions, out of a tree. */

#include "game-change-private.h"
#include "tree/game-children-private.h"
#include "time/game-timer-private.h"

/* Adds @transition, with its reference, to @cut. @tree may be NULL. */
void
game_cut_transition (GameTree *tree, GameTransition *transition, GPtrArray **cut)
{
  GameNode *source = transition->source;

  g_assert (transition->source);

  game_tree_tell_edit (tree, GAME_EDIT_REMOVE_TRANSITION, source, transition);
  game_timers_forget_timeout (transition);
  game_transition_detach (transition);
  game_schedule_update (source);

  if (!*cut)
    *cut = g_ptr_array_new_with_free_func (g_object_unref);
  g_ptr_array_add (*cut, transition);
}

/* Cuts the transitions that have an end in @node, and were declared on @outside or above it. */
static void
cut_transitions (GameTree *tree, GameNode *node, GameNode *outside, GPtrArray **cut)
{
  GameTransition *next;

  /* Cutting one leaves its own pointers alone, so the loop can go on from it. */
  GAME_FOR_EACH_TRANSITION (t, node)
    if (game_node_holds (game_transition_get_owner (t), outside))
      game_cut_transition (tree, t, cut);

  for (GameTransition *t = node->incoming; t; t = next)
    {
      next = t->next_incoming;
      if (game_node_holds (game_transition_get_owner (t), outside))
        game_cut_transition (tree, t, cut);
    }

  GAME_FOR_EACH_CHILD (child, node)
    cut_transitions (tree, child, outside, cut);
}

/* Apart from cutting, because handlers must find the tree whole. */
void
game_notify_cut_transitions (GPtrArray *cut)
{
  for (guint i = 0; cut && i < cut->len; i++)
    for (guint j = 0; j < G_N_ELEMENTS (game_types.transition_place_props); j++)
      g_object_notify_by_pspec (cut->pdata[i], game_types.transition_place_props[j]);
}

static void
write_off_work (GameNode *child)
{
  if (child->extras && child->extras->abandoned.length > 0)
    game_types.move_work (child, FALSE);
}

/* Returns whether “initial” led to @child, or into it. */
static gboolean
forget_child (GameNode *parent, GameNode *child)
{
  GameMachineNode *machine = machine_of (parent);
  const char *name = game_node_get_name (child);
  gsize length;

  if (machine->remembered == child)
    machine->remembered = NULL;
  if (machine->previous == child)
    machine->previous = NULL;

  length = strlen (name);
  if (!machine->initial || strncmp (machine->initial, name, length) != 0 ||
      (machine->initial[length] && machine->initial[length] != '/'))
    return FALSE;

  g_clear_pointer (&machine->initial, g_free);
  return TRUE;
}

/* The caller gets the parent's reference to @child, and the transitions that went with it, if any.
 * Nothing is announced until the tree is whole again. */
GPtrArray *
game_detach (GameNode *child)
{
  GameNode *parent = child->parent;
  g_autoptr (GListModel) observer = game_node_ref_observer (parent);
  guint position = observer ? game_node_get_position (child) : 0;
  gboolean was_initial = game_node_is_in_machine (child) && forget_child (parent, child);
  GameTree *tree = game_node_peek_tree (parent);
  GPtrArray *cut = NULL;

  cut_transitions (tree, child, parent, &cut);
  game_tree_tell_edit (tree, GAME_EDIT_REMOVE_STATE, child, NULL);
  write_off_work (child);
  game_node_take_child (parent, child);

  if (observer)
    g_list_model_items_changed (observer, position, 1, 0);
  if (was_initial)
    game_node_notify_machine (parent, GAME_MACHINE_PROP_INITIAL);
  game_notify_cut_transitions (cut);
  game_node_notify (child, GAME_STATE_PROP_PARENT);

  return cut;
}

static gboolean
is_unused (GameNode *node)
{
  return !node->parent && !game_node_is (node, GAME_NODE_ACTIVE) && !game_node_is_busy (node);
}

/* Lets go of all the children and transitions of a root. A tree that is in use stays whole, whoever
 * calls g_object_run_dispose(). */
void
game_detach_all (GameNode *parent)
{
  g_autoptr (GPtrArray) cut = NULL;

  if (is_unused (parent))
    cut_transitions (game_node_peek_tree (parent), parent, parent, &cut);
  game_notify_cut_transitions (cut);

  if (game_node_is_crowd (parent) && is_unused (parent))
    ops_of (parent)->drop_funcs (parent);

  /* A handler may put it to use again. */
  while (is_unused (parent) && game_node_get_last_child (parent))
    {
      GameNode *child = game_node_get_last_child (parent);
      g_autoptr (GPtrArray) added_by_handlers = game_detach (child);

      g_object_unref (state_of (child));
    }
}

/* Does the same for a state that is being freed, and emits nothing: a script's handler would run
 * inside its collector. No user code runs until nothing leads to @parent. */
void
game_detach_silently (GameNode *parent)
{
  struct _GameChildModel *observer =
      parent->extras ? g_steal_pointer (&parent->extras->observer) : NULL;
  g_autoptr (GPtrArray) orphans = NULL;
  g_autoptr (GPtrArray) cut = NULL;

  if (observer)
    {
      observer->node = NULL;
      observer->last_contents = game_node_list_children (parent);
    }

  game_tree_tell_edit (game_node_peek_tree (parent), GAME_EDIT_LOSE_TRACK, parent, NULL);
  cut_transitions (NULL, parent, parent, &cut);

  for (GameNode *child; (child = game_node_get_last_child (parent));)
    {
      if (!orphans)
        orphans = g_ptr_array_new_with_free_func (g_object_unref);
      if (game_node_is_machine (parent))
        forget_child (parent, child);
      write_off_work (child);
      game_node_take_child (parent, child);
      g_ptr_array_add (orphans, state_of (child));
    }
}
