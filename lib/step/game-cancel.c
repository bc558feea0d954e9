/* A cancellation, which stays in force until the cancelled state has ended. */

#include "game-failure-private.h"

#include "chart/game-event-pattern-private.h"
#include "tree/game-children-private.h"

GError *
game_cancellation_new (void)
{
  return g_error_new_literal (G_IO_ERROR, G_IO_ERROR_CANCELLED, "Operation was cancelled");
}

/* For it and all that is active inside it. Those that enter later take after their parents. */
void
game_node_be_wary (GameNode *self)
{
  if (!game_node_is (self, GAME_NODE_ACTIVE) || !game_node_set_flag (self, GAME_NODE_WARY, TRUE))
    return;

  GAME_FOR_EACH_CHILD (child, self)
    game_node_be_wary (child);
}

/* The state whose cancellation bears on @self: none, inside a state that it waits for. @self may be
 * NULL. */
GameNode *
game_node_find_cancelled (GameNode *self)
{
  for (; self && !game_node_has_fate (self, GAME_FATE_PROTECTED); self = self->parent)
    if (game_node_has_fate (self, GAME_FATE_CANCELLED))
      return self;

  return NULL;
}

/* From now on, those states cannot end as they would have. */
static void
note_stop (GameNode *node)
{
  for (; (node = game_node_find_cancelled (node)); node = node->parent)
    node->extras->fate |= GAME_FATE_STOPPED;
}

static gboolean
names_cancel (const GameTransition *transition)
{
  return transition->trigger == GAME_TRIGGER_EVENT &&
         g_str_equal (game_text_get (&transition->event), GAME_CANCEL_EVENT);
}

static gboolean
only_acts (const GameTransition *transition)
{
  return transition->kind == GAME_TRANSITION_KIND_GO && !transition->target;
}

static gboolean
takes_cancel (GameTree *tree, GameNode *node)
{
  GAME_FOR_EACH_TRANSITION (t, node)
    if (names_cancel (t) && only_acts (t) && game_plan_allows (tree, t))
      return TRUE;

  return FALSE;
}

static gboolean
passes_errors_on (GameNode *node)
{
  GAME_FOR_EACH_TRANSITION (t, node)
    if (t->trigger == GAME_TRIGGER_COMPLETE && t->kind == GAME_TRANSITION_KIND_FAIL)
      return TRUE;

  return FALSE;
}

static gboolean
is_clean_up_state (GameTree *tree, GameNode *node)
{
  gboolean follows_error = FALSE;

  for (GameTransition *t = node->incoming; t; t = t->next_incoming)
    {
      if (names_cancel (t) && game_node_ends_by_itself (node))
        return TRUE;
      follows_error |= t->trigger == GAME_TRIGGER_ERROR;
    }

  return game_node_is_clean_up_step (node) ||
         (follows_error && (passes_errors_on (node) || takes_cancel (tree, node)));
}

/* Whether it may enter during a cancellation. It may once, or a cycle through it would never end. */
gboolean
game_node_may_clean_up (GameTree *tree, GameNode *self)
{
  return !game_node_has_fate (self, GAME_FATE_USED) && is_clean_up_state (tree, self);
}

static void
protect (GameNode *node)
{
  game_node_ensure_extras (node)->fate |= GAME_FATE_PROTECTED | GAME_FATE_USED;
}

static void
forget_use (GameNode *node)
{
  if (node->extras)
    node->extras->fate &= ~GAME_FATE_USED;

  GAME_FOR_EACH_CHILD (child, node)
    forget_use (child);
}

/* Marks the outermost running states in @node that the cancellation waits for. */
static void
protect_running (GameTree *tree, GameNode *node)
{
  if (!node || !game_node_is_running (node) || game_node_has_fate (node, GAME_FATE_PROTECTED))
    return;

  if (!game_node_has_fate (node, GAME_FATE_ENDING | GAME_FATE_USED) &&
      (is_clean_up_state (tree, node) || takes_cancel (tree, node)))
    protect (node);
  else if (game_node_is_group (node))
    GAME_FOR_EACH_CHILD (child, node)
      protect_running (tree, child);
  else
    protect_running (tree, node->current);
}

/* Lists the deepest running states that are not over and not waited for. Returns whether anything in
 * @node is listed, or will end by itself. */
static gboolean
list_victims (GameNode *node, GArray *victims)
{
  GameRequest victim = { .node = node };
  gboolean goes_on = FALSE;

  if (!node || !game_node_is_running (node))
    return FALSE;
  if (node->is_moving_on || game_node_has_fate (node, GAME_FATE_ENDING) ||
      game_node_is_awaited (node) ||
      (game_node_has_fate (node, GAME_FATE_PROTECTED) && !game_node_is_spent (node)))
    return TRUE;
  if (game_node_is (node, GAME_NODE_OVER))
    return FALSE;

  /* It has failed, and that was absorbed, so there is nothing to wait for. */
  if (node->extras)
    node->extras->fate &= ~GAME_FATE_PROTECTED;

  if (game_node_is_group (node))
    GAME_FOR_EACH_CHILD (child, node)
      goes_on |= list_victims (child, victims);
  goes_on |= list_victims (node->current, victims);

  victim.activation = node->activation;
  if (!goes_on)
    g_array_append_val (victims, victim);

  return TRUE;
}

static void
sweep (GameTree *tree, GameNode *node)
{
  g_autoptr (GArray) victims = g_array_new (FALSE, FALSE, sizeof (GameRequest));
  g_autoptr (GError) error = game_cancellation_new ();

  list_victims (node, victims);

  /* One failure may end the states that were to fail next. */
  for (guint i = 0; i < victims->len; i++)
    {
      const GameRequest *victim = &g_array_index (victims, GameRequest, i);

      if (game_node_is_running (victim->node) && victim->node->activation == victim->activation &&
          !game_node_is (victim->node, GAME_NODE_OVER) &&
          !game_node_has_fate (victim->node, GAME_FATE_ENDING))
        {
          note_stop (victim->node);
          game_fail (tree, victim->node, error, NULL);
        }
    }
}

/* A branch that has completed has nothing left to stop, whatever still runs in it. */
static gboolean
is_passed_by (GameNode *node)
{
  while (!game_node_has_fate (node, GAME_FATE_CANCELLED) && (node = node->parent))
    if (game_node_is (node, GAME_NODE_COMPLETE))
      return TRUE;

  return FALSE;
}

static void
perform_look (GameTree *tree, const GameRequest *request)
{
  GameNode *node = request->node;

  game_clean_up_go_on (tree, node);
  if (!game_node_is_running (node) || node->activation != request->activation)
    return;

  /* What the cancellation waits for may be spent. */
  for (GameNode *above = node; above; above = above->parent)
    if (game_node_has_fate (above, GAME_FATE_PROTECTED) &&
        !game_node_has_fate (above, GAME_FATE_ENDING) && game_node_is_spent (above))
      node = above;

  if (game_node_has_fate (node, GAME_FATE_CANCELLED) ||
      (game_node_find_cancelled (node->parent) && !is_passed_by (node)))
    {
      protect_running (tree, node);
      sweep (tree, node);
    }
}

/* For a state in which an error or a cancellation may have lost what it was waiting for. */
void
game_look_again (GameNode *node)
{
  static const GameVerb look = { NULL, perform_look, GAME_FOR_ACTIVATION };

  for (GameNode *above = node; above && game_node_is (above, GAME_NODE_WARY); above = above->parent)
    if (game_node_has_fate (above, GAME_FATE_ENDING | GAME_FATE_CANCELLED) ||
        game_node_is_awaited (above))
      {
        game_queue_request ((GameRequest){ &look, node });
        return;
      }
}

/* An earlier transition on the same event may have changed what @transition would do. */
static gboolean
plan_anew (GameChange *change, GameTransition *transition)
{
  if (!game_node_is_running (transition->source) || !game_plan_transition (change, transition))
    return FALSE;

  change->transition = transition;
  return game_clean_up_restrict (change, transition->source, FALSE);
}

/* A transition on the event is taken as one on an error is, so that clean-up comes first. */
static void
offer_event (GameTree *tree, GameNode *node)
{
  g_autoptr (GArray) changes = game_select_within (tree, node, GAME_CANCEL_EVENT);

  for (guint i = 0; i < changes->len; i++)
    {
      GameChange *change = &g_array_index (changes, GameChange, i);
      GameTransition *transition = change->transition;

      if (!transition)
        {
          game_change_make (tree, change);
        }
      else if (plan_anew (change, transition))
        {
          if (change->scope || change->kind == GAME_CHANGE_FAIL ||
              transition->kind == GAME_TRANSITION_KIND_COMPLETE)
            note_stop (transition->source == node ? node : transition->source->parent);
          game_take_error (tree, transition->source, change);
        }
    }

  tree->event = NULL;
}

static void
begin (GameTree *tree, GameNode *node)
{
  g_autoptr (GError) error = game_cancellation_new ();

  g_atomic_int_set (&game_node_ensure_extras (node)->is_asked_to_cancel, FALSE);
  if (game_node_is (node, GAME_NODE_OVER) || game_node_has_fate (node, GAME_FATE_CANCELLED))
    return;

  game_node_be_wary (node);
  forget_use (node);
  node->extras->fate |= GAME_FATE_CANCELLED;
  if (!game_node_get_own_error (node))
    game_node_set_error (node, error);

  tree->error = error;
  game_tree_trace (tree, GAME_STEP_KIND_CANCEL, node, NULL);
  protect_running (tree, node);
  offer_event (tree, node);
  tree->error = NULL;

  /* As a request, since an entry that waits for this to begin may be that of a clean-up state. */
  game_look_again (node);
}

static void
perform_cancel (GameTree *tree, const GameRequest *request)
{
  begin (tree, request->node);
}

const GameVerb game_cancel_verb = { "cancel", perform_cancel, GAME_FOR_RUNNING };

static gboolean
is_asked (const GameNode *node)
{
  return node->extras && g_atomic_int_get (&node->extras->is_asked_to_cancel);
}

static GameNode *
find_asked (GameNode *node)
{
  while (node && !is_asked (node))
    node = node->parent;

  return node;
}

/* Nothing starts in @node from now on, though its request may have to wait. */
void
game_cancel (GameNode *node)
{
  if (game_node_is (node, GAME_NODE_ACTIVE) && !game_tree_mutes (game_node_get_tree (node), node))
    {
      g_atomic_int_set (&game_node_ensure_extras (node)->is_asked_to_cancel, TRUE);
      game_node_be_wary (node);
    }

  game_queue_request ((GameRequest){ &game_cancel_verb, node });
}

/* Begins, out of turn, a cancellation that has been asked for at or around @node. Returns whether
 * there was one. */
gboolean
game_cancel_if_asked (GameTree *tree, GameNode *node)
{
  GameNode *asked = game_node_is_running (node) ? find_asked (node) : NULL;

  if (asked)
    begin (tree, asked);

  return asked != NULL;
}

static gboolean
may_enter_cancelled (GameTree *tree, GameNode *node, GameNode *goal)
{
  GameChange way = { .scope = node, .goal = goal };

  if (game_node_may_clean_up (tree, node))
    {
      protect (node);
      return TRUE;
    }
  if (goal && goal != node && game_node_holds (node, goal) && game_node_may_clean_up (tree, goal))
    {
      /* It is only on the way, so it is not waited for. */
      game_node_ensure_extras (node)->fate |= GAME_FATE_USED;
      return TRUE;
    }

  note_stop (node->parent);
  if (game_node_is_group (node->parent))
    game_queue_request ((GameRequest){ &game_if_all_are_verb, node->parent });
  else
    game_raise_queue (tree,
                      (GameRaise){ GAME_RAISE_BARRED, node, 0, game_cancellation_new (), way });

  return FALSE;
}

static gboolean
may_enter (GameTree *tree, GameNode *node, GameNode *goal)
{
  GameNode *parent = node->parent;
  const GameTimer *pause = parent->sort == GAME_SORT_RETRY ? game_timers_find_wait (parent) : NULL;

  if (game_node_has_fate (parent, GAME_FATE_ENDING))
    {
      if (goal == node)
        protect (node);
      return goal == node;
    }

  /* These stay empty, unless a change leads into them. */
  if (pause || game_node_is (parent, GAME_NODE_ENDED))
    {
      if (!goal || tree->is_returning)
        return FALSE;
      game_timers_remove (parent, pause);
    }

  /* It only takes its place again, and starts nothing. */
  if (tree->is_returning && game_node_is (node, GAME_NODE_COMPLETE))
    return TRUE;

  if (find_asked (parent))
    {
      game_raise_queue (tree, (GameRaise){ GAME_RAISE_CANCELLING, node,
                                           .change = { .scope = node, .goal = goal } });
      return FALSE;
    }

  return !game_node_find_cancelled (parent) || may_enter_cancelled (tree, node, goal);
}

/* For a state that is not running, and whose parent is wary. */
gboolean
game_may_arrive (GameTree *tree, GameNode *node, GameNode *goal)
{
  if (!game_node_is (node, GAME_NODE_ACTIVE) && !may_enter (tree, node, goal))
    return FALSE;

  node->flags |= GAME_NODE_WARY;
  return TRUE;
}
