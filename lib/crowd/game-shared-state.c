/* What a crowd notes about each state of its chart, and the stand-in for it: a tree of the same
 * shape that has none of the user's code. */

#include "game-crowd-private.h"

#include "states/game-callback-state.h"
#include "states/game-delay.h"
#include "states/game-sequence.h"
#include "tree/game-children-private.h"

static GameNode *
stand_in_new (GameNode *node)
{
  GameNode *self;

  if (!game_node_is_machine (node))
    self = node_of (game_callback_state_new ());
  else
    self = node_of (game_node_is_sequence (node) ? game_sequence_new () : game_machine_new ());

  self->flags |= node->flags & GAME_NODE_TERMINAL;
  if (game_node_is_machine (node))
    {
      machine_of (self)->initial = g_strdup (machine_of (node)->initial);
      machine_of (self)->history = machine_of (node)->history;
      machine_of (self)->loop = machine_of (node)->loop;
    }

  return self;
}

/* The crowd chooses among transitions itself, so none may be one that the step code takes unasked. */
static GameTransition *
stand_in_for_transition (GameCrowdNode *self, const GameTransition *transition)
{
  GameTransition *copy = g_object_new (GAME_TYPE_TRANSITION, NULL);

  if (transition->trigger != GAME_TRIGGER_COMPLETE && transition->trigger != GAME_TRIGGER_TIMEOUT)
    copy->trigger = transition->trigger;

  copy->kind = transition->kind;
  copy->pops_nearest = transition->pops_nearest;
  game_transition_attach (
      copy, game_shared_find (self, game_transition_get_owner (transition))->stand_in,
      game_shared_find (self, transition->source)->stand_in,
      transition->target ? game_shared_find (self, transition->target)->stand_in : NULL);

  return copy;
}

/* A leaf has one for get_agent_elapsed, and a machine only if something of its own may read it. */
static gboolean
needs_clock (GameNode *node)
{
  GAME_FOR_EACH_TRANSITION (t, node)
    if (game_transition_is_guarded (t))
      return TRUE;

  return !game_node_get_first_child (node) ||
         game_node_is (node, GAME_NODE_HAS_TIMEOUTS | GAME_NODE_HAS_CONDITIONS);
}

static void
add_arrow (GameCrowdNode *self, GameSharedState *state, GameTransition *t)
{
  GameArrow *arrow = &state->arrows[state->n_arrows++];

  *arrow = (GameArrow){
    .source = state,
    .transition = t,
    .stand_in = t ? stand_in_for_transition (self, t) : NULL,
    .trigger = t ? t->trigger : GAME_TRIGGER_TIMEOUT,
    .event = t && t->trigger == GAME_TRIGGER_EVENT ? game_text_get (&t->event) : NULL,
    .mark = self->n_states + self->arrows->len,
    .length_cell = GAME_NO_CELL,
    .count_cell = GAME_NO_CELL,
  };

  if (arrow->trigger == GAME_TRIGGER_TIMEOUT && (!t || (t->extras && t->extras->time_name)))
    arrow->length_cell = (int) state->n_cells++;
  if (arrow->trigger == GAME_TRIGGER_TIMEOUT && t && t->repeats && !t->target)
    arrow->count_cell = (int) state->n_cells++;

  state->triggers |= 1U << arrow->trigger;
  g_ptr_array_add (self->arrows, arrow);
}

static void
add_arrows (GameCrowdNode *self, GameSharedState *state)
{
  guint n_transitions = 0;

  GAME_FOR_EACH_TRANSITION (t, state->node)
    n_transitions++;

  state->n_cells = needs_clock (state->node);
  state->arrows = g_new (GameArrow, n_transitions + 1);
  GAME_FOR_EACH_TRANSITION (t, state->node)
    if (t->trigger != GAME_TRIGGER_DECLARED)
      add_arrow (self, state, t);
  if (state->node->sort == GAME_SORT_DELAY)
    add_arrow (self, state, NULL);

  self->triggers |= state->triggers;
}

static gboolean
has_history (const GameSharedState *state)
{
  for (const GameSharedState *above = state->parent; above; above = above->parent)
    if (machine_of (above->node)->history == GAME_HISTORY_DEEP)
      return TRUE;

  return machine_of (state->node)->history != GAME_HISTORY_NONE;
}

static void
add_state (GameCrowdNode *self, GameNode *node, GameSharedState *parent)
{
  GameSharedState *state = &self->states[self->n_states];

  *state = (GameSharedState){ node, stand_in_new (node), parent, .index = self->n_states++,
                              .frames = g_ptr_array_new () };
  state->may_handle_events =
      ops_of (node)->has_func || game_node_has_hook (node, GAME_HOOK (handle_event));
  game_node_ensure_extras (node)->crowd = self->node;
  node->flags |= GAME_NODE_IN_CHART;
  g_hash_table_insert (self->by_node, node, state);
  g_hash_table_insert (self->by_node, state->stand_in, state);

  if (game_node_is_machine (node) && has_history (state))
    g_ptr_array_add (self->historians, state);

  if (parent)
    {
      state->depth = parent->depth + 1;
      parent->children = state - parent->n_children++;
      game_put_in (parent->stand_in, state->stand_in, game_node_get_name (node));
    }
}

static guint
count_states (GameNode *node)
{
  guint n_states = 1;

  GAME_FOR_EACH_CHILD (child, node)
    n_states += count_states (child);

  return n_states;
}

/* The chart can be edited no more. */
void
game_shared_init (GameCrowdNode *self)
{
  self->states = g_new (GameSharedState, count_states (self->chart));
  self->arrows = g_ptr_array_new ();
  self->historians = g_ptr_array_new ();

  add_state (self, self->chart, NULL);
  for (guint i = 0; i < self->n_states; i++)
    GAME_FOR_EACH_CHILD (child, self->states[i].node)
      add_state (self, child, &self->states[i]);

  for (guint i = 0; i < self->n_states; i++)
    add_arrows (self, &self->states[i]);

  if (game_triggers_have (self->triggers, GAME_TRIGGER_TIMEOUT))
    game_population_need_alarms (self);
  game_configurations_init (self);
}

/* Leaves the chart an ordinary machine again, and the agents in no configuration. */
void
game_shared_clear (GameCrowdNode *self)
{
  game_configurations_clear (self);

  for (GameSharedState *state = self->states; state < self->states + self->n_states; state++)
    {
      state->node->flags &= ~GAME_NODE_IN_CHART;
      g_free (state->arrows);
      g_ptr_array_unref (state->frames);
      g_clear_pointer (&state->lapses, g_hash_table_unref);
    }

  game_node_unref (self->states->stand_in);
  g_hash_table_remove_all (self->by_node);
  g_clear_pointer (&self->states, g_free);
  g_clear_pointer (&self->arrows, g_ptr_array_unref);
  g_clear_pointer (&self->historians, g_ptr_array_unref);
  self->n_states = self->triggers = 0;
}

/* For those who enter its source now. */
double
game_arrow_read_length (const GameArrow *self)
{
  return self->transition ? self->transition->deadline.seconds
                          : game_delay_get_duration (state_of (self->source->node));
}
