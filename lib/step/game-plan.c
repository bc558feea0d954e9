#include "game-failure-private.h"

static gboolean
plan (GameChange *change, GameChangeKind kind, GameNode *scope, GameNode *goal)
{
  *change = (GameChange){ .kind = kind, .scope = scope, .goal = goal };
  return TRUE;
}

/* The root must be running. */
gboolean
game_plan_go (GameChange *change, GameNode *target)
{
  GameNode *top = target;

  if (game_node_is_running (target))
    return FALSE;

  while (!game_node_is_running (top->parent))
    top = top->parent;

  /* In a running group, only a child whose entry is still queued can be the top. */
  return plan (change, GAME_CHANGE_GO, game_node_is_in_machine (top) ? top->parent : top, target);
}

gboolean
game_plan_restart (GameChange *change, GameNode *node)
{
  return game_node_is_running (node) && plan (change, GAME_CHANGE_RESTART, node, NULL);
}

gboolean
game_plan_push (GameChange *change, GameNode *target)
{
  return game_node_is_in_machine (target) && game_node_is_running (target->parent) &&
         !game_node_is (target, GAME_NODE_ACTIVE) &&
         plan (change, GAME_CHANGE_PUSH, target->parent, target);
}

gboolean
game_plan_pop (GameChange *change, GameNode *machine)
{
  return machine && game_node_is_running (machine) && machine_of (machine)->depth > 1 &&
         plan (change, GAME_CHANGE_POP, machine, NULL);
}

static gboolean
plan_fail (GameChange *change, GameTransition *transition)
{
  *change = (GameChange){ GAME_CHANGE_FAIL, transition->source->activation };

  if (transition->trigger == GAME_TRIGGER_COMPLETE)
    return game_node_get_own_error (transition->source) != NULL;

  return transition->trigger != GAME_TRIGGER_ERROR;
}

static GameNode *
find_popped (const GameTransition *transition)
{
  if (transition->pops_nearest)
    for (GameNode *above = transition->source->parent; above; above = above->parent)
      if (game_node_is_machine (above) && machine_of (above)->depth > 1)
        return above;

  return transition->pops_nearest ? NULL : game_transition_get_owner (transition);
}

/* One that would come again at once, for as long as its answer stays the same. */
static gboolean
is_a_test (const GameTransition *transition)
{
  return transition->trigger == GAME_TRIGGER_CONDITION || transition->trigger == GAME_TRIGGER_WHEN;
}

/* For one from any child. A condition may re-enter a target that runs, since it waits for a tick. */
static gboolean
has_done_its_job (const GameTransition *transition)
{
  return is_a_test (transition) &&
         game_node_is (transition->target, transition->trigger == GAME_TRIGGER_WHEN
                                               ? GAME_NODE_ACTIVE
                                               : GAME_NODE_SUSPENDED);
}

/* For the kinds that cancel, postpone and refuse. */
static gboolean
plan_in_place (GameChange *change, const GameTransition *transition)
{
  GameNode *source = transition->source;

  *change = (GameChange){ GAME_CHANGE_NOTHING, source->activation };

  if (transition->kind == GAME_TRANSITION_KIND_CANCEL)
    return !game_node_is (source, GAME_NODE_OVER) &&
           !game_node_has_fate (source, GAME_FATE_CANCELLED);

  return transition->trigger == GAME_TRIGGER_EVENT;
}

static gboolean
plan_reenter (GameChange *change, const GameTransition *transition)
{
  GameNode *scope = game_transition_get_reenter_scope (transition);

  /* An error may come from a source that has exited. */
  if (!game_node_is_running (scope))
    return game_plan_go (change, transition->target);

  return plan (change, GAME_CHANGE_REENTER, scope, transition->target);
}

G_ALWAYS_INLINE static inline gboolean
plan_transition (GameChange *change, GameTransition *transition)
{
  GameNode *source = transition->source;
  GameNode *target = transition->target;
  GameNode *current = transition->levels == 0 ? source->current : NULL;

  if (current && game_node_is (current, GAME_NODE_TERMINAL))
    return FALSE;

  if (GAME_UNLIKELY (transition->kind > GAME_TRANSITION_KIND_FAIL))
    return plan_in_place (change, transition);

  if (transition->kind == GAME_TRANSITION_KIND_COMPLETE)
    return !game_node_is (source, GAME_NODE_COMPLETE) &&
           plan (change, GAME_CHANGE_NOTHING, NULL, NULL);
  if (transition->kind == GAME_TRANSITION_KIND_POP)
    return game_plan_pop (change, find_popped (transition));
  if (transition->kind == GAME_TRANSITION_KIND_FAIL)
    return plan_fail (change, transition);
  if (!target)
    return plan (change, GAME_CHANGE_NOTHING, NULL, NULL);
  if (transition->levels == 0 && has_done_its_job (transition))
    return FALSE;
  if (transition->kind == GAME_TRANSITION_KIND_PUSH)
    return game_plan_push (change, target);
  if (transition->kind == GAME_TRANSITION_KIND_REENTER)
    return plan_reenter (change, transition);

  return game_plan_go (change, target) ||
         (game_node_holds (target, source) && game_plan_restart (change, target));
}

/* The source is running, unless it has raised the error that is being handled. */
gboolean
game_plan_transition (GameChange *change, GameTransition *transition)
{
  return plan_transition (change, transition);
}

/* Calls a guard of @source. One that raises has refused. */
gboolean
game_plan_ask (GameTree *tree, const GameClosure *closure, GameNode *source)
{
  guint n_raises = tree->n_raises;
  gboolean answer;

  if (!closure->func || tree->skips_guards)
    return TRUE;

  tree->caller = source;
  tree->in_guard = TRUE;
  answer = ((GameGuardFunc) closure->func) (state_of (source), closure->data);
  tree->in_guard = FALSE;

  return answer && tree->n_raises == n_raises;
}

/* Asks its condition, and then its guard. The refusal of a test is not traced, since it would come
 * again and again. */
gboolean
game_plan_allows (GameTree *tree, GameTransition *transition)
{
  if (!transition->extras)
    return TRUE;
  if (!game_plan_ask (tree, &transition->extras->condition, transition->source))
    return FALSE;
  if (game_plan_ask (tree, &transition->extras->guard, transition->source))
    return TRUE;

  if (tree->watchers.hooks && !is_a_test (transition))
    game_tree_tell_watchers (tree, GAME_STEP_KIND_REFUSED, transition->source, transition, NULL);

  return FALSE;
}

G_GNUC_NO_INLINE static gboolean
allows (GameChange *change, GameTransition *transition)
{
  GameNode *source = transition->source;
  GameTree *tree = game_node_get_tree (source);
  guint n_raises = tree->n_raises;

  if (game_node_is (source, GAME_NODE_WARY) && !game_clean_up_restrict (change, source, FALSE))
    return FALSE;

  return game_plan_allows (tree, transition) ||
         (tree->n_raises != n_raises && plan (change, GAME_CHANGE_NOTHING, NULL, NULL));
}

/* The source must be running. */
gboolean
game_plan_try (GameChange *change, GameTransition *transition)
{
  if (!plan_transition (change, transition))
    return FALSE;

  change->transition = transition;

  if (GAME_LIKELY (!transition->extras && !game_node_is (transition->source, GAME_NODE_WARY)))
    return TRUE;

  return allows (change, transition);
}

/* Finds the first transition from @source that applies on @event. */
gboolean
game_plan_select (GameChange *change, GameNode *source, const char *event)
{
  GAME_FOR_EACH_TRANSITION_ON (t, source, event)
    if (game_plan_try (change, t))
      return TRUE;

  return FALSE;
}

/* Likewise on completion. */
gboolean
game_plan_select_on (GameChange *change, GameNode *source, GameTrigger trigger)
{
  GAME_FOR_EACH_TRANSITION (t, source)
    if (t->trigger == trigger && game_plan_try (change, t))
      return TRUE;

  return FALSE;
}
