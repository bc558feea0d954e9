#include "game-failure-private.h"

#include "tree/game-children-private.h"
#include "tree/game-diagnostics-private.h"
#include "tree/game-prefetch-private.h"
#include "time/game-timer-private.h"

#define KEEPS_TIME                                                                                 \
  (GAME_NODE_HAS_TIMEOUTS | GAME_NODE_HAS_TIMERS | GAME_NODE_HAS_BUFFERED |                        \
   GAME_NODE_TIMEOUTS_SORTED | GAME_NODE_TICKLESS)

/* Gives @node the flags @over, in place of any others of GAME_NODE_OVER. Returns whether that changed
 * it. The caller notifies. */
gboolean
game_set_over (GameNode *node, GameNodeFlags over)
{
  GameNodeFlags before = node->flags & GAME_NODE_OVER;

  if (before == over)
    return FALSE;

  node->flags ^= before ^ over;
  if (node->parent && game_node_is (node, GAME_NODE_ACTIVE))
    children_of (node->parent)->n_over += (over != 0) - (before != 0);
  game_schedule_update_all (node);

  return TRUE;
}

/* Likewise. */
gboolean
game_set_complete (GameNode *node, gboolean complete)
{
  return game_node_is (node, GAME_NODE_COMPLETE) != (complete != FALSE) &&
         game_set_over (node, complete ? GAME_NODE_COMPLETE : 0);
}

void
game_clear_complete (GameNode *node)
{
  if (game_set_complete (node, FALSE))
    game_node_notify (node, GAME_STATE_PROP_IS_COMPLETE);
}

static inline void
tell (GameTree *tree, GameNode *node, GameNotice notice)
{
  if (GAME_UNLIKELY (node->extras))
    game_node_tell_listeners (node, tree, notice);
}

/* Notifies what differs from last time, so that the gap in the middle of a change is not seen. */
static inline void
notify_stack (GameNode *node)
{
  GameMachineNode *machine = machine_of (node);

  if (machine->notified_current != node->current)
    {
      machine->notified_current = node->current;
      game_node_notify_machine (node, GAME_MACHINE_PROP_CURRENT);
    }

  if (machine->notified_depth != machine->depth)
    {
      machine->notified_depth = machine->depth;
      game_node_notify_machine (node, GAME_MACHINE_PROP_DEPTH);
    }
}

static void
stack_add (GameNode *node, GameNode *child)
{
  GameMachineNode *machine = machine_of (node);

  if (GAME_UNLIKELY (machine->depth++ > 0))
    {
      if (!machine->covered)
        machine->covered = g_ptr_array_new ();
      g_ptr_array_add (machine->covered, node->current);
    }

  node->current = child;
}

static void
stack_remove (GameNode *node, GameNode *child)
{
  GameMachineNode *machine = machine_of (node);

  if (GAME_LIKELY (--machine->depth == 0))
    node->current = NULL;
  else if (child == node->current)
    node->current = g_ptr_array_steal_index (machine->covered, machine->depth - 1);
  else
    g_ptr_array_remove (machine->covered, child);

  machine->previous = child;
}

/* Clears what the last activation left. */
G_GNUC_NO_INLINE static void
renew_extras (GameTree *tree, GameNode *node)
{
  GameExtras *extras = node->extras;
  g_autoptr (GCancellable) cancellable = g_steal_pointer (&extras->cancellable);

  if (cancellable)
    game_node_update_keeps_root (node);
  if (extras->n_supervisors > 0 || node->sort == GAME_SORT_RETRY)
    node->flags |= GAME_NODE_WARY;
  g_atomic_int_set (&extras->is_asked_to_cancel, FALSE);
  extras->fate &= GAME_FATE_PROTECTED | GAME_FATE_USED;

  /* What it kept out of sight is no news. */
  if (!game_node_is (node, GAME_NODE_FAILED))
    g_clear_error (&extras->error);
  node->flags &= ~(GAME_NODE_FAILED | GAME_NODE_WORK_DONE);
  game_node_set_error (node, NULL);
}

G_GNUC_NO_INLINE static void
end_extras (GameTree *tree, GameNode *node)
{
  game_queue_drop_waiting (tree, node);
  game_postponed_release (tree, node);
  game_clean_up_end (tree, node);
  g_clear_pointer (&node->extras->payload, g_variant_unref);
  if (node->extras->error && !game_node_is (node, GAME_NODE_FAILED))
    game_node_notify (node, GAME_STATE_PROP_ERROR_MESSAGE);
  game_node_tell_listeners (node, tree, GAME_NOTICE_EXIT);
}

/* Something enters inside @node, which was over. */
G_GNUC_NO_INLINE static void
revive (GameTree *tree, GameNode *node)
{
  if (game_node_is (node, GAME_NODE_ENDED))
    {
      game_set_over (node, 0);
      game_node_set_error (node, NULL);
    }
  else if (!tree->is_returning)
    {
      game_clear_complete (node);
    }
}

static inline void
activate (GameTree *tree, GameNode *node)
{
  node->flags &= ~GAME_NODE_OVER;
  node->flags |= GAME_NODE_ACTIVE | GAME_NODE_WAS_ACTIVE;
  node->activation++;
  tree->n_keepers += game_node_is (node, GAME_NODE_KEEPS_ROOT);
  game_clock_reset (node);
  if (GAME_LIKELY (game_node_is_in_machine (node)))
    stack_add (node->parent, node);
  else if (node->parent)
    children_of (node->parent)->n_active++;
  if (GAME_UNLIKELY (node->extras))
    renew_extras (tree, node);
  if (GAME_UNLIKELY (game_node_is (node, GAME_NODE_HAS_WHENS)))
    tree->has_whens = TRUE;

  for (GameNode *above = node->parent; above; above = above->parent)
    if (GAME_UNLIKELY (game_node_is (above, GAME_NODE_OVER)))
      revive (tree, above);
}

/* The opposite. */
static inline void
deactivate (GameTree *tree, GameNode *node)
{
  if (GAME_UNLIKELY (game_node_is (node, GAME_NODE_OVER)) && node->parent)
    children_of (node->parent)->n_over--;
  tree->n_keepers -= game_node_is (node, GAME_NODE_KEEPS_ROOT);
  node->flags &= ~(GAME_NODE_ACTIVE | GAME_NODE_SUSPENDED | GAME_NODE_EXITING | GAME_NODE_WALKING |
                   GAME_NODE_ENDED | GAME_NODE_WARY);
  node->is_moving_on = FALSE;

  if (GAME_LIKELY (game_node_is_in_machine (node)))
    stack_remove (node->parent, node);
  else if (node->parent)
    children_of (node->parent)->n_active--;

  if (GAME_UNLIKELY (game_node_is (node, KEEPS_TIME) || tree->trial))
    {
      game_timers_end (node);
      game_schedule_dismiss (node);
    }
}

/* For it and all inside it. No hook is called, and nobody is told. */
void
game_exit_silently (GameNode *node)
{
  GAME_FOR_EACH_CHILD_REVERSED (child, node)
    if (game_node_is (child, GAME_NODE_ACTIVE))
      game_exit_silently (child);

  deactivate (game_node_get_tree (node), node);
  if (game_node_is_machine (node))
    machine_of (node)->notified_current = NULL;

  if (node->extras)
    {
      g_queue_clear_full (&node->extras->waiting, (GDestroyNotify) game_request_free);
      g_queue_clear_full (&node->extras->postponed, (GDestroyNotify) game_request_free);
      g_clear_pointer (&node->extras->waiting_error, game_waiting_error_free);
      g_clear_pointer (&node->extras->payload, g_variant_unref);
      node->extras->fate = 0;
    }
}

/* Begins an activation, and calls none of the state's hooks. A machine's child goes on top of its
 * stack. */
void
game_activate_silently (GameTree *tree, GameNode *node)
{
  if (node->parent)
    node->flags |= node->parent->flags & GAME_NODE_WARY;
  activate (tree, node);
}

/* Makes an active state count as inactive, or as active again, and tells nobody: for the time in
 * which it moves to another parent. What is active inside it stays so. */
void
game_set_aside (GameNode *node, gboolean aside)
{
  game_node_set_flag (node, GAME_NODE_ACTIVE, !aside);
  if (game_node_is (node, GAME_NODE_OVER))
    children_of (node->parent)->n_over += aside ? -1 : 1;
  if (game_node_is_in_machine (node))
    (aside ? stack_remove : stack_add) (node->parent, node);
  else
    children_of (node->parent)->n_active += aside ? -1 : 1;
}

void
game_notify_stack (GameNode *machine)
{
  notify_stack (machine);
}

/* What a state takes from the change that enters it. */
G_GNUC_NO_INLINE static void
take_cause (GameTree *tree, GameNode *node, gboolean was_complete)
{
  if (tree->is_returning && was_complete)
    game_set_complete (node, TRUE);
  if (tree->data)
    game_node_ensure_extras (node)->payload = g_variant_ref (tree->data);
  if (node == tree->error_target)
    game_node_set_error (node, tree->error);
}

static void
enter (GameTree *tree, GameNode *node)
{
  gboolean was_complete = game_node_is (node, GAME_NODE_COMPLETE);

  activate (tree, node);
  if (GAME_UNLIKELY (tree->data || tree->error_target || was_complete))
    take_cause (tree, node, was_complete);
  game_tree_trace (tree, GAME_STEP_KIND_ENTER, node, NULL);
  game_schedule_note_entry (tree, node);
  game_calling (tree, node)->enter (state_of (node));
  g_signal_emit (state_of (node), game_types.entered_signal, 0);
  tell (tree, node, GAME_NOTICE_ENTER);

  game_node_notify (node, GAME_STATE_PROP_ACTIVE);
  if (GAME_UNLIKELY (was_complete) && !tree->is_returning)
    game_node_notify (node, GAME_STATE_PROP_IS_COMPLETE);
}

static void
resume (GameTree *tree, GameNode *node)
{
  node->flags &= ~GAME_NODE_SUSPENDED;
  game_schedule_update (node);

  game_tree_trace (tree, GAME_STEP_KIND_RESUME, node, NULL);
  game_calling (tree, node)->resume (state_of (node));
  game_queue_resume_waiting (node);
  if (game_node_is (node, GAME_NODE_WARY))
    game_look_again (node);
  tell (tree, node, GAME_NOTICE_RESUME);
  game_node_notify (node, GAME_STATE_PROP_SUSPENDED);
}

static inline void
arrive_alone (GameTree *tree, GameNode *node)
{
  if (GAME_LIKELY (!game_node_is (node, GAME_NODE_ACTIVE)))
    enter (tree, node);
  else
    resume (tree, node);

  game_note_for_whens (tree, node);
  if (GAME_LIKELY (game_node_is_in_machine (node)))
    notify_stack (node->parent);
}

/* Brings @node to running, and none of those inside it. */
void
game_arrive_alone (GameTree *tree, GameNode *node)
{
  g_assert (!game_node_is_running (node));

  arrive_alone (tree, node);
}

/* Leaves in @goal where to go on to, inside that child. */
static GameNode *
choose_child (GameTree *tree, GameNode *node, GameNode **goal)
{
  GameMachineNode *machine = machine_of (node);
  GameNode *remembered = g_steal_pointer (&machine->remembered);
  GameNode *wanted = game_node_get_child_toward (node, *goal);

  *goal = wanted ? *goal : NULL;
  if (wanted)
    return wanted;
  if (node->current)
    return node->current;
  if (remembered && (tree->is_returning || game_node_has_history (node)))
    return remembered;

  if (GAME_LIKELY (!machine->initial))
    return game_node_get_initial (node);

  *goal = game_node_find_initial_goal (node);
  if (!*goal && game_node_get_first_child (node))
    game_report_unknown (node, "initial", machine->initial, node);

  return *goal ? game_node_get_child_toward (node, *goal) : game_node_get_initial (node);
}

/* Whether it is to be removed before it has entered. */
static gboolean
is_doomed (const GameNode *child)
{
  return child->extras->n_removals > 0 && !game_node_is (child, GAME_NODE_ACTIVE);
}

/* Returns FALSE if @node is barred, or its callbacks raise. */
static inline gboolean
try_to_arrive (GameTree *tree, GameNode *node, GameNode *goal)
{
  guint n_raises;

  if (node->parent && GAME_UNLIKELY (game_node_is (node->parent, GAME_NODE_WARY)) &&
      !game_may_arrive (tree, node, goal))
    return FALSE;

  n_raises = tree->n_raises;
  arrive_alone (tree, node);
  if (GAME_LIKELY (tree->n_raises == n_raises))
    return TRUE;

  game_raise_cut_short (tree, n_raises, GAME_RAISE_ENTERING,
                        (GameChange){ .scope = node, .goal = goal });
  return FALSE;
}

G_GNUC_NO_INLINE static void
arrive_in_group (GameTree *tree, GameNode *node, GameNode *goal)
{
  GameNode *wanted = game_node_get_child_toward (node, goal);

  GAME_FOR_EACH_CHILD (child, node)
    {
      game_prefetch_siblings (child, 1);
      if (GAME_LIKELY (!child->extras) || !is_doomed (child))
        game_arrive (tree, child, child == wanted ? goal : NULL);
    }
}

/* Brings @node, and then those inside it, to running: by the way to @goal where there is a choice.
 * Children are chosen only after their parent's callbacks, which may add some or set “initial”. */
void
game_arrive (GameTree *tree, GameNode *node, GameNode *goal)
{
  do
    {
      if (!game_node_is_running (node) && !try_to_arrive (tree, node, goal))
        return;

      if (GAME_UNLIKELY (game_node_is_group (node)))
        arrive_in_group (tree, node, goal);
      if (!game_node_is_machine (node))
        return;

      node = choose_child (tree, node, &goal);
    }
  while (node);
}

/* After an edit: a running machine in which nothing runs resumes its top child, or enters one. */
void
game_fill_machine (GameTree *tree, GameNode *node)
{
  GameNode *current = node->current;

  if (game_node_is_running (node) && !(current && game_node_is_running (current)))
    game_arrive (tree, node, NULL);
  notify_stack (node);
}

static void
exit_stack (GameTree *tree, GameNode *node)
{
  GameMachineNode *machine = machine_of (node);

  machine->remembered = machine->depth > 1 ? machine->covered->pdata[0] : node->current;
  while (node->current)
    game_exit (tree, node->current);
}

G_GNUC_NO_INLINE static void
exit_members (GameTree *tree, GameNode *node)
{
  if (game_node_is_crowd (node))
    ops_of (node)->exit_agents (tree, node);

  GAME_FOR_EACH_CHILD_REVERSED (child, node)
    {
      game_prefetch_siblings (child, -1);
      if (game_node_is (child, GAME_NODE_ACTIVE))
        game_exit (tree, child);
    }
}

void
game_exit (GameTree *tree, GameNode *node)
{
  gboolean was_suspended = game_node_is (node, GAME_NODE_SUSPENDED);
  gboolean calls_hook = TRUE;
  gboolean emits = TRUE;

  g_assert (game_node_is (node, GAME_NODE_ACTIVE));

  if (game_node_is_machine (node))
    exit_stack (tree, node);
  else if (GAME_UNLIKELY (game_sort_is_parallel (node->sort)))
    exit_members (tree, node);

  node->flags |= GAME_NODE_EXITING;
  game_tree_trace (tree, GAME_STEP_KIND_EXIT, node, NULL);
  if (GAME_UNLIKELY (node->extras))
    {
      game_node_tell_listeners (node, tree, GAME_NOTICE_EXITING);
      g_cancellable_cancel (node->extras->cancellable);
      calls_hook = !node->extras->skips_exit;
      emits = !node->extras->skips_exited;
      node->extras->skips_exit = node->extras->skips_exited = FALSE;
    }
  if (GAME_LIKELY (calls_hook))
    game_calling (tree, node)->exit (state_of (node));

  deactivate (tree, node);
  if (GAME_UNLIKELY (node->extras))
    end_extras (tree, node);

  if (GAME_LIKELY (emits))
    {
      tree->caller = node;
      g_signal_emit (state_of (node), game_types.exited_signal, 0);
      game_node_notify (node, GAME_STATE_PROP_ACTIVE);
    }
  if (GAME_UNLIKELY (was_suspended))
    game_node_notify (node, GAME_STATE_PROP_SUSPENDED);
  if (game_node_is_machine (node))
    notify_stack (node);
}

/* Does nothing unless @node is running; it may be NULL. */
void
game_suspend (GameTree *tree, GameNode *node)
{
  if (!node || !game_node_is_running (node))
    return;

  if (game_node_is_machine (node))
    game_suspend (tree, node->current);
  else if (game_node_is_crowd (node))
    ops_of (node)->suspend_agents (tree, node);
  else
    GAME_FOR_EACH_CHILD_REVERSED (child, node)
      game_suspend (tree, child);

  node->flags |= GAME_NODE_SUSPENDED;
  node->flags &= ~GAME_NODE_WALKING;
  game_schedule_update (node);

  game_tree_trace (tree, GAME_STEP_KIND_SUSPEND, node, NULL);
  game_calling (tree, node)->suspend (state_of (node));
  tell (tree, node, GAME_NOTICE_SUSPEND);
  game_node_notify (node, GAME_STATE_PROP_SUSPENDED);
}
