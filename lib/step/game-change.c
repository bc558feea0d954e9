#include "game-failure-private.h"

#include "tree/game-prefetch-private.h"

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

static void
change_agents (GameTree *tree, const GameChange *change, GameChangeStage stage)
{
  ops_of (change->goal)->change_agents (tree, change->goal, stage);
}

static inline void
leave (GameTree *tree, const GameChange *change)
{
  switch (change->kind)
    {
    case GAME_CHANGE_NOTHING:
    case GAME_CHANGE_FAIL:
    case GAME_CHANGE_END:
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
    case GAME_CHANGE_AGENTS:
      change_agents (tree, change, GAME_CHANGE_LEAVES);
      break;
    }
}

static inline void
announce (GameTree *tree, const GameChange *change)
{
  GameTransition *transition = change->transition;

  tree->has_changed = TRUE;
  if (GAME_UNLIKELY (tree->watchers.hooks) && transition)
    game_tree_tell_watchers (tree, GAME_STEP_KIND_TRANSITION, transition->source, transition, NULL);
}

static inline void
act (GameTree *tree, const GameChange *change)
{
  GameTransition *transition = change->transition;

  if (!transition)
    {
      if (GAME_UNLIKELY (change->kind == GAME_CHANGE_AGENTS))
        change_agents (tree, change, GAME_CHANGE_ACTS);
      return;
    }

  tree->caller = tree->acting = transition->source;
  game_transition_act (transition, 1);
  tree->acting = NULL;
  game_note_for_whens (tree, transition->source);
}

static inline void
arrive (GameTree *tree, const GameChange *change)
{
  if (GAME_UNLIKELY (change->kind == GAME_CHANGE_AGENTS))
    change_agents (tree, change, GAME_CHANGE_ARRIVES);
  else if (change->scope)
    game_arrive (tree, change->scope, change->goal);
}

/* The first stage of a change alone. */
void
game_change_leave (GameTree *tree, const GameChange *change)
{
  leave (tree, change);
}

/* Notes that the raise with the number @first has stopped @change. A crowd's agents go on, and so does
 * a root that restarts, which has nowhere to return to. */
GAME_COLD static gboolean
cut_short (GameTree *tree, guint first, const GameChange *change)
{
  if (change->kind == GAME_CHANGE_AGENTS ||
      (change->kind == GAME_CHANGE_RESTART && !change->scope->parent))
    return FALSE;

  if (change->scope)
    game_raise_cut_short (tree, first, GAME_RAISE_LEAVING, *change);

  return TRUE;
}

static inline gboolean
is_cut_short (GameTree *tree, guint n_raises, const GameChange *change)
{
  return GAME_UNLIKELY (tree->n_raises != n_raises) && cut_short (tree, n_raises, change);
}

/* What a transition does besides moving states. */
G_GNUC_NO_INLINE static void
follow_up (GameTree *tree, const GameChange *change)
{
  GameNode *source = change->transition ? change->transition->source : NULL;
  GameTransitionKind kind = source ? change->transition->kind : GAME_TRANSITION_KIND_GO;
  gboolean stays =
      source && game_node_is (source, GAME_NODE_ACTIVE) && source->activation == change->activation;

  if (change->kind == GAME_CHANGE_END)
    {
      game_node_ensure_extras (change->goal)->fate |= GAME_FATE_SPENT;
      game_look_again (change->goal);
    }
  else if (change->kind == GAME_CHANGE_FAIL)
    {
      game_fail_source (tree, change);
    }
  else if (kind == GAME_TRANSITION_KIND_CANCEL && stays)
    {
      game_cancel (source);
      game_raise_queue (tree, (GameRaise){ GAME_RAISE_CANCELLING, source });
    }
  else if (kind == GAME_TRANSITION_KIND_POSTPONE)
    {
      game_postpone (tree, source);
      if (!stays && source->extras)
        game_postponed_release (tree, source);
    }
}

static inline gboolean
leave_and_act (GameTree *tree, const GameChange *change)
{
  guint n_raises = tree->n_raises;

  announce (tree, change);
  leave (tree, change);
  if (is_cut_short (tree, n_raises, change))
    return FALSE;

  act (tree, change);
  return !is_cut_short (tree, n_raises, change);
}

static inline void
request_completion (const GameChange *change)
{
  if (change->transition && change->transition->kind == GAME_TRANSITION_KIND_COMPLETE)
    game_queue_request ((GameRequest){ &game_complete_verb, change->transition->source });
}

gboolean
game_change_begin (GameTree *tree, const GameChange *change)
{
  return leave_and_act (tree, change);
}

void
game_change_end (GameTree *tree, const GameChange *change)
{
  arrive (tree, change);

  if (GAME_UNLIKELY (!change->scope))
    {
      request_completion (change);
      follow_up (tree, change);
    }
}

void
game_change_make (GameTree *tree, const GameChange *change)
{
  if (leave_and_act (tree, change))
    game_change_end (tree, change);
}

/* Two changes conflict when one's scope holds the other's. Marking each scope and its ancestors finds
 * that out without comparing every pair. */
static gboolean
claim (GameNode *scope)
{
  if (game_node_is (scope, GAME_NODE_HOLDS_CLAIM))
    return FALSE;

  for (GameNode *above = scope->parent; above; above = above->parent)
    if (game_node_is (above, GAME_NODE_CLAIMED))
      return FALSE;

  scope->flags |= GAME_NODE_CLAIMED;
  for (GameNode *node = scope; node && !game_node_is (node, GAME_NODE_HOLDS_CLAIM);
       node = node->parent)
    node->flags |= GAME_NODE_HOLDS_CLAIM;

  return TRUE;
}

static void
unclaim (GameNode *node)
{
  for (; node && game_node_is (node, GAME_NODE_HOLDS_CLAIM); node = node->parent)
    node->flags &= ~(GAME_NODE_CLAIMED | GAME_NODE_HOLDS_CLAIM);
}

G_ALWAYS_INLINE static inline void
look_ahead (const GameChange *changes, guint i, guint n_changes)
{
  if (i + GAME_FAR < n_changes)
    game_prefetch_node (changes[i + GAME_FAR].scope);
}

/* Keeps, in their order, the changes that conflict with none before them. Returns their number. */
static guint
remove_conflicts (GameTree *tree, GameChange *changes, guint n_changes)
{
  guint kept = 0;

  for (guint i = 0; i < n_changes; i++)
    {
      look_ahead (changes, i, n_changes);
      if (!changes[i].scope || claim (changes[i].scope))
        changes[kept++] = changes[i];
      else if (changes[i].kind == GAME_CHANGE_AGENTS)
        change_agents (tree, &changes[i], GAME_CHANGE_IS_DROPPED);
      else
        game_tree_trace_drop (tree, changes[i].transition->source, "transition on", tree->event,
                              "it conflicts with one that was selected before it");
    }

  for (guint i = 0; i < kept; i++)
    {
      look_ahead (changes, i, kept);
      unclaim (changes[i].scope);
    }

  return kept;
}

static int
compare_changes (gconstpointer first, gconstpointer second, gpointer unused)
{
  const GameNode *a = (*(GameChange *const *) first)->scope;
  const GameNode *b = (*(GameChange *const *) second)->scope;

  return a && b ? game_node_compare_places (a, b) : (a != NULL) - (b != NULL);
}

/* Returns NULL if the scopes are in the order of the tree already. They are, unless a transition
 * reaches into another child of the group. */
static GameChange **
dup_in_tree_order (GameChange *changes, guint n_changes)
{
  const GameNode *last = NULL;

  for (guint i = 0; i < n_changes; i++)
    {
      look_ahead (changes, i, n_changes);
      if (!changes[i].scope)
        continue;

      if (last && game_node_compare_places (last, changes[i].scope) > 0)
        {
          GameChange **sorted = g_new (GameChange *, n_changes);

          for (guint j = 0; j < n_changes; j++)
            sorted[j] = &changes[j];
          g_qsort_with_data (sorted, (int) n_changes, sizeof *sorted, compare_changes, NULL);
          return sorted;
        }

      last = changes[i].scope;
    }

  return NULL;
}

G_ALWAYS_INLINE static inline void
prefetch (const GameChange *far, const GameChange *near)
{
  game_prefetch_for_change (far->scope, near->scope);
  game_prefetch_node (near->goal);
}

/* Actions run in the order of selection, and states move in the order of the tree. */
void
game_changes_make (GameTree *tree, GameChange *changes, guint n_changes)
{
  guint n = remove_conflicts (tree, changes, n_changes);
  g_autofree GameChange **sorted = dup_in_tree_order (changes, n);

  for (guint i = 0; i < n; i++)
    announce (tree, &changes[i]);

  for (guint i = n; i-- > 0;)
    {
      GameChange *change = sorted ? sorted[i] : &changes[i];
      guint n_raises = tree->n_raises;

      if (i >= GAME_FAR)
        prefetch (&changes[i - GAME_FAR], &changes[i - GAME_NEAR]);
      leave (tree, change);
      if (is_cut_short (tree, n_raises, change))
        *change = (GameChange){ GAME_CHANGE_NOTHING };
    }

  for (guint i = 0; i < n; i++)
    {
      guint n_raises = tree->n_raises;

      if (i + GAME_FAR < n)
        game_prefetch_transition (changes[i + GAME_FAR].transition);
      act (tree, &changes[i]);
      if (is_cut_short (tree, n_raises, &changes[i]))
        changes[i] = (GameChange){ GAME_CHANGE_NOTHING };
      request_completion (&changes[i]);
    }

  for (guint i = 0; i < n; i++)
    {
      if (i + GAME_FAR < n)
        prefetch (&changes[i + GAME_FAR], &changes[i + GAME_NEAR]);
      arrive (tree, sorted ? sorted[i] : &changes[i]);
    }

  for (guint i = 0; i < n; i++)
    if (!changes[i].scope)
      follow_up (tree, &changes[i]);
}
