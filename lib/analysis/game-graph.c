#include "game-graph-private.h"

#include "async/game-async-state.h"
#include "states/game-delay.h"

static void
add_subtree (GameGraph *self, GameNode *node)
{
  g_hash_table_insert (self->numbers, node, GUINT_TO_POINTER (self->nodes->len));
  g_ptr_array_add (self->nodes, node);

  GAME_FOR_EACH_CHILD (child, node)
    add_subtree (self, child);
  if (game_node_get_chart (node))
    add_subtree (self, game_node_get_chart (node));
}

static void
add_transitions (GameGraph *self, GameNode *node)
{
  GAME_FOR_EACH_TRANSITION (t, node)
    g_ptr_array_add (self->transitions, t);

  for (GameTransition *t = node->incoming; t; t = t->next_incoming)
    if (game_transition_get_goal (t) && !game_graph_has (self, t->source))
      g_ptr_array_add (self->transitions, t);
}

static void
note_push (GameGraph *self, GameNode *node)
{
  for (GameTransition *t = node->incoming; t; t = t->next_incoming)
    if (t->kind == GAME_TRANSITION_KIND_PUSH)
      g_hash_table_add (self->pushed, node);
}

GameGraph *
game_graph_new (GameNode *top)
{
  GameGraph *self = g_new0 (GameGraph, 1);

  self->nodes = g_ptr_array_new ();
  self->numbers = g_hash_table_new (NULL, NULL);
  self->pushed = g_hash_table_new (NULL, NULL);
  self->transitions = g_ptr_array_new ();

  add_subtree (self, top);
  for (guint i = 0; i < self->nodes->len; i++)
    {
      add_transitions (self, self->nodes->pdata[i]);
      note_push (self, self->nodes->pdata[i]);
    }
  for (GameNode *above = top->parent; above; above = above->parent)
    note_push (self, above);

  return self;
}

void
game_graph_free (GameGraph *self)
{
  g_ptr_array_unref (self->nodes);
  g_hash_table_unref (self->numbers);
  g_hash_table_unref (self->pushed);
  g_ptr_array_unref (self->transitions);
  g_free (self);
}

gboolean
game_node_completes_itself (GameNode *self)
{
  return GAME_IS_DELAY (state_of (self)) || GAME_IS_ASYNC_STATE (state_of (self));
}

gboolean
game_node_fails_itself (GameNode *self)
{
  return GAME_IS_ASYNC_STATE (state_of (self));
}

/* The innermost state that is or holds both. They must be in one tree. */
GameNode *
game_node_get_common_ancestor (GameNode *self, GameNode *other)
{
  GameNode *a = self;
  GameNode *b = other;

  /* Each climbs its own way and then the other's, which makes the two distances equal. */
  while (a != b)
    {
      a = a->parent ? a->parent : other;
      b = b->parent ? b->parent : self;
    }

  return a;
}

/* The target, unless the transition is of a kind that ignores it. */
GameNode *
game_transition_get_goal (const GameTransition *self)
{
  if (self->kind == GAME_TRANSITION_KIND_POP || self->kind == GAME_TRANSITION_KIND_COMPLETE ||
      self->kind == GAME_TRANSITION_KIND_FAIL)
    return NULL;

  return self->target;
}

/* The innermost state around both ends that stays as it is. @self must have a goal. */
GameNode *
game_transition_get_scope (const GameTransition *self)
{
  if (self->kind == GAME_TRANSITION_KIND_REENTER)
    return game_transition_get_reenter_scope (self);

  return game_node_get_common_ancestor (self->source, self->target->parent);
}

/* Whether the source's activation ends, if only to begin again. Such a transition can always act. */
gboolean
game_transition_exits_source (const GameTransition *self)
{
  GameNode *scope;

  if (!game_transition_get_goal (self) || self->kind == GAME_TRANSITION_KIND_PUSH)
    return FALSE;

  scope = game_transition_get_scope (self);

  return game_node_holds (self->target, self->source) ||
         (scope != self->source && game_node_is_machine (scope));
}

/* The target may be active already: beside the source, or covered by it. */
static gboolean
always_pushes (const GameGraph *self, const GameTransition *transition)
{
  GameNode *target = transition->target;
  GameNode *covered = game_node_get_child_toward (target->parent, transition->source);

  return game_node_is_in_machine (target) && covered && covered != target &&
         !game_graph_is_pushed (self, covered);
}

/* Whether it is never passed over, leaving aside its guard and that “from any” spares terminal
 * children. */
gboolean
game_graph_always_acts (const GameGraph *self, const GameTransition *transition)
{
  switch (transition->kind)
    {
    case GAME_TRANSITION_KIND_GO:
      return !transition->target || game_transition_exits_source (transition);
    case GAME_TRANSITION_KIND_PUSH:
      return !transition->target || always_pushes (self, transition);
    case GAME_TRANSITION_KIND_REENTER:
      return TRUE;
    case GAME_TRANSITION_KIND_FAIL:
      return transition->trigger != GAME_TRIGGER_COMPLETE &&
             transition->trigger != GAME_TRIGGER_ERROR;
    default:
      return FALSE;
    }
}

/* Whether a transition is sure to be taken when @node completes or fails, as @trigger says, so that
 * its parent has no say. */
gboolean
game_graph_diverts (const GameGraph *self, GameNode *node, GameTrigger trigger)
{
  GAME_FOR_EACH_TRANSITION (t, node)
    if (t->trigger == trigger && !game_transition_is_guarded (t) &&
        !game_transition_is_from_any (t) && game_graph_always_acts (self, t))
      return TRUE;

  return FALSE;
}

/* The sibling that a sequence in the subtree may go to after @node, or NULL. */
GameNode *
game_graph_get_step (const GameGraph *self, GameNode *node)
{
  GameNode *parent = node->parent;

  if (!game_graph_has (self, parent) || !game_node_is_sequence (parent) ||
      game_graph_diverts (self, node, GAME_TRIGGER_COMPLETE))
    return NULL;

  return game_sequence_get_following (parent, node);
}
