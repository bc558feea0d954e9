/* Changing one tree from its old plan to a new one, while it runs.
 *
 * A state that moves to another parent is set aside, so that it stays as it is while its old parent
 * exits and its new one enters. */

#include "game-build-private.h"

#include "step/game-failure-private.h"
#include "step/game-gate-private.h"
#include "tree/game-children-private.h"

typedef struct
{
  GameInstance *instance;
  GameTree *tree;
  GamePlan *old;
  GamePlan *plan;
  GameMatch *match;

  GameNode **before;            /* by the old number. NULL where the program has removed one */
  GameNode **after;             /* by the new number */
  gboolean *remains;            /* by the old number */
  GameTransition **transitions; /* by the new number: those that remain, and later all */
  gboolean is_same_shape;

  GPtrArray *gone;
  GPtrArray *removed;    /* by the program. They are made like any other, and taken out again */
  GPtrArray *aside;      /* running states that move */
  GPtrArray *successors; /* of running states whose class has changed */
  GPtrArray *later;      /* the program's own transitions, where they come after the chart's */
} Edit;

/* The old record of a state whose object remains. */
static const GameStateInfo *
get_old (const Edit *self, const GameStateInfo *state)
{
  const GameStateInfo *was = self->match->states[state->number];

  return was && self->remains[was->number] ? was : NULL;
}

static gboolean
moves (const Edit *self, const GameStateInfo *state)
{
  return state->parent && get_old (self, state) &&
         self->after[state->number]->parent != self->after[state->parent->number];
}

static void
find_old_states (Edit *self)
{
  GAME_FOR_EACH_STATE_INFO (was, self->old->source)
    {
      GameNode *parent = was->parent ? self->before[was->parent->number] : NULL;
      GameNode *node = parent ? game_node_find_child (parent, was->name) : NULL;

      self->before[was->number] = was->parent ? node : self->instance->root;
    }
}

static void
make_new_states (Edit *self)
{
  GAME_FOR_EACH_STATE_INFO (state, self->plan->source)
    {
      const GameStateInfo *was = self->match->states[state->number];
      GameNode *node = was ? self->before[was->number] : NULL;

      if (node && game_plan_keeps_state (self->plan, state, self->old, was) &&
          G_OBJECT_TYPE (state_of (node)) == self->plan->types[state->number])
        {
          self->after[state->number] = node;
          self->remains[was->number] = TRUE;
          continue;
        }

      self->after[state->number] = game_make_state (self->plan, state);
      self->is_same_shape = FALSE;
      if (was && !node && self->before[was->parent->number])
        g_ptr_array_add (self->removed, self->after[state->number]);
      if (node && game_node_is_running (node))
        g_ptr_array_add (self->successors, self->after[state->number]);
    }

  GAME_FOR_EACH_STATE_INFO (was, self->old->source)
    if (self->before[was->number] && !self->remains[was->number])
      g_ptr_array_add (self->gone, self->before[was->number]);
}

/* Each chart's transitions are in the order of its file, so the others can be told from them. */
static void
find_later_transitions (Edit *self, const GameStateInfo *was)
{
  const GameTransitionInfo *expected = was->first_transition;
  gboolean has_begun = FALSE;

  GAME_FOR_EACH_TRANSITION (t, self->before[was->number])
    {
      while (expected && !self->instance->transitions[expected->number]->source)
        expected = expected->next;

      if (expected && t == self->instance->transitions[expected->number])
        expected = expected->next, has_begun = TRUE;
      else if (has_begun)
        g_ptr_array_add (self->later, g_object_ref (t));
    }
}

static void
find_remaining_transitions (Edit *self)
{
  for (guint i = 0; i < self->plan->source->transitions->len; i++)
    {
      const GameTransitionInfo *info = self->plan->source->description->transitions->pdata[i];
      const GameTransitionInfo *was = self->match->transitions[i];
      GameTransition *transition = was ? self->instance->transitions[was->number] : NULL;

      if (transition && transition->source == self->after[info->source->number] &&
          transition->target == (info->target ? self->after[info->target->number] : NULL))
        self->transitions[i] = transition;
      else
        self->is_same_shape = FALSE;
    }

  GAME_FOR_EACH_STATE_INFO (was, self->old->source)
    if (!self->is_same_shape && self->remains[was->number])
      find_later_transitions (self, was);

  for (guint i = 0; i < self->plan->source->transitions->len; i++)
    if (self->transitions[i])
      self->instance->transitions[self->match->transitions[i]->number] = NULL;
}

/* Puts it last among its source's. It keeps its count, and what it knows of time. */
static void
reattach (GameTransition *transition, GameNode *declarer, GameNode *target)
{
  GameNode *source = transition->source;

  game_transition_detach (transition);
  game_transition_attach (transition, declarer, source, target);
}

/* Of two timeouts that are due together the older goes first, so their ages must follow the file. */
static void
make_youngest (GameTransition *timeout)
{
  double n_fired = game_timers_count_fired (timeout);

  game_timers_forget_timeout (timeout);
  timeout->deadline = game_deadline_new (timeout->deadline.seconds);
  game_timers_set_fired (timeout, n_fired);
}

/* Those that remain are tied to their source alone for now, so that no move cuts them. */
static void
loosen_transitions (Edit *self)
{
  GPtrArray *cut = NULL;

  for (guint i = 0; i < self->old->source->transitions->len; i++)
    if (self->instance->transitions[i] && self->instance->transitions[i]->source)
      game_cut_transition (self->tree, self->instance->transitions[i], &cut);

  game_notify_cut_transitions (cut);
  if (cut)
    game_tree_release_later (self->tree, cut, (GDestroyNotify) g_ptr_array_unref);

  for (guint i = 0; i < self->plan->source->transitions->len; i++)
    if (self->transitions[i])
      {
        game_tree_tell_edit (self->tree, GAME_EDIT_REMOVE_TRANSITION, self->transitions[i]->source,
                             self->transitions[i]);
        reattach (self->transitions[i], self->transitions[i]->source, NULL);
      }
}

/* A suspended state cannot move, since its place on a stack is all that it has. Nor can clean-up
 * leave the error that waits for it. */
static gboolean
can_move (GameNode *node)
{
  return game_node_is_running (node) && !game_node_has_fate (node->parent, GAME_FATE_ENDING);
}

static void
exit_states (Edit *self)
{
  GAME_FOR_EACH_STATE_INFO (state, self->plan->source)
    if (moves (self, state) && can_move (self->after[state->number]))
      {
        game_set_aside (self->after[state->number], TRUE);
        g_ptr_array_add (self->aside, self->after[state->number]);
      }

  for (guint i = self->gone->len; i-- > 0;)
    if (game_node_is (self->gone->pdata[i], GAME_NODE_ACTIVE))
      game_exit_for_good (self->tree, self->gone->pdata[i]);

  GAME_FOR_EACH_STATE_INFO (state, self->plan->source)
    if (moves (self, state) && game_node_is (self->after[state->number], GAME_NODE_ACTIVE))
      game_exit_for_good (self->tree, self->after[state->number]);
}

/* Those that its class has made before them stay in front. */
static void
order_children (Edit *self, const GameStateInfo *state)
{
  GameNode *node = self->after[state->number];
  g_autoptr (GListModel) observer = game_node_ref_observer (node);
  g_autoptr (GPtrArray) order = g_ptr_array_new ();
  guint n_children = children_of (node)->n_children;

  GAME_FOR_EACH_CHILD (child, node)
    {
      const char *name = game_node_get_name (child);

      if (game_source_find_child (self->plan->source, state, name, strlen (name)))
        break;
      g_ptr_array_add (order, child);
    }

  GAME_FOR_EACH_CHILD_INFO (child, state)
    g_ptr_array_add (order, self->after[child->number]);

  if (game_node_put_first (node, (GameNode **) order->pdata, order->len) && observer)
    g_list_model_items_changed (observer, 0, n_children, n_children);
}

static void
place_state (Edit *self, const GameStateInfo *state)
{
  GameNode *node = self->after[state->number];

  if (!node->parent)
    {
      game_put_in (self->after[state->parent->number], node, state->name);
    }
  else if (!g_str_equal (game_node_get_name (node), state->name))
    {
      game_node_rename (node, state->name);
      game_tree_tell_edit (self->tree, GAME_EDIT_CHANGE_STATE, node, NULL);
      game_node_notify (node, GAME_STATE_PROP_NAME);
    }
}

static void
place_states (Edit *self)
{
  GAME_FOR_EACH_STATE_INFO (state, self->plan->source)
    if (moves (self, state))
      {
        GPtrArray *cut = game_detach (self->after[state->number]);

        if (cut)
          game_tree_release_later (self->tree, cut, (GDestroyNotify) g_ptr_array_unref);
      }

  GAME_FOR_EACH_STATE_INFO (was, self->old->source)
    if (self->before[was->number] && !self->remains[was->number] &&
        self->remains[was->parent->number])
      game_take_out (self->tree, self->before[was->number]);

  GAME_FOR_EACH_STATE_INFO (state, self->plan->source)
    if (state->parent)
      place_state (self, state);

  GAME_FOR_EACH_STATE_INFO (state, self->plan->source)
    if (state->first_child)
      order_children (self, state);
}

static void
place_transitions (Edit *self)
{
  for (guint i = 0; i < self->plan->source->transitions->len; i++)
    {
      const GameTransitionInfo *info = self->plan->source->description->transitions->pdata[i];
      GameTransition *transition = self->transitions[i];

      if (!transition)
        {
          self->transitions[i] = game_make_transition (info, self->after);
          game_equip_transition (self->instance, info, NULL, self->after);
          continue;
        }

      if (!self->is_same_shape)
        {
          reattach (transition, game_find_declarer (info, self->after),
                    info->target ? self->after[info->target->number] : NULL);
          if (info->trigger == GAME_TRIGGER_TIMEOUT)
            make_youngest (transition);
          game_tree_tell_edit (self->tree, GAME_EDIT_ADD_TRANSITION, transition->source,
                               transition);
        }
      game_equip_transition (self->instance, info, self->match->transitions[i], self->after);
    }

  for (guint i = 0; i < self->later->len; i++)
    {
      GameTransition *transition = self->later->pdata[i];

      if (transition->source)
        reattach (transition, game_transition_get_owner (transition), transition->target);
    }
}

/* A wait that has begun counts from the entry, as a timeout does. */
static void
retime_delay (GameNode *node, double seconds)
{
  game_forget_built_duration (state_of (node));
  if (game_timers_find_wait (node))
    game_timers_set_wait (node, MAX (seconds - game_clock_read (node), 0));
}

/* Only what the file has changed is written, so what the program has set meanwhile stays. The loss
 * of the child that `initial` names has cleared it. */
static void
update_properties (Edit *self, const GameStateInfo *state, const GameStateInfo *was)
{
  GObject *object = state_of (self->after[state->number]);

  GAME_FOR_EACH_USE (use, game_source_get_state (self->old->source, was)->lists[GAME_LIST_PROPERTY])
    {
      GParamSpec *pspec = self->old->meanings[use->number].pspec;

      if (pspec && !game_plan_find_property (self->plan, state, pspec))
        g_object_set_property (object, pspec->name, g_param_spec_get_default_value (pspec));
    }

  GAME_FOR_EACH_USE (use,
                     game_source_get_state (self->plan->source, state)->lists[GAME_LIST_PROPERTY])
    {
      const GameMeaning *meaning = &self->plan->meanings[use->number];

      if (G_IS_VALUE (&meaning->value) &&
          (!game_meaning_has_same_value (
               meaning, game_plan_find_property (self->old, was, meaning->pspec)) ||
           (state->initial && !game_machine_get_initial (GAME_MACHINE (object)) &&
            g_str_equal (use->name, "initial"))))
        {
          g_object_set_property (object, use->name, &meaning->value);
          if (state->sort == GAME_SORT_DELAY && g_str_equal (use->name, "duration"))
            retime_delay (node_of (object), state->seconds);
        }
    }
}

static void
take_up_plan (Edit *self)
{
  GAME_FOR_EACH_STATE_INFO (state, self->plan->source)
    if (get_old (self, state))
      game_strip_state (self->instance, self->after[state->number], get_old (self, state),
                        game_source_get_state (self->plan->source, state));

  game_plan_unref (self->instance->plan);
  self->instance->plan = game_plan_ref (self->plan);
  game_release_transitions (self->instance->transitions, self->old);
  self->instance->transitions = self->transitions;

  GAME_FOR_EACH_STATE_INFO (state, self->plan->source)
    {
      if (get_old (self, state))
        update_properties (self, state, get_old (self, state));
      game_equip_state (self->instance, self->after[state->number], state);
      game_schedule_update (self->after[state->number]);
    }

  place_transitions (self);

  GAME_FOR_EACH_STATE_INFO (state, self->plan->source)
    if (game_node_is (self->after[state->number], GAME_NODE_ACTIVE))
      {
        game_schedule_update (self->after[state->number]);
        game_when_touch_alone (self->tree, self->after[state->number]);
      }
}

/* Whether a child of @node can begin to run without displacing another. */
static gboolean
has_room (GameNode *node)
{
  return !(node->current && game_node_is_running (node->current)) &&
         !game_node_is (node, GAME_NODE_SUSPENDED);
}

/* Enters the states down to @goal, if there is room for them. */
static void
enter_toward (Edit *self, GameNode *goal)
{
  for (GameNode *top = goal; top->parent; top = top->parent)
    {
      gboolean is_active = game_node_is (top, GAME_NODE_ACTIVE);

      if (!is_active && !has_room (top->parent))
        return;

      if (game_node_is (top->parent, GAME_NODE_ACTIVE))
        {
          if (!is_active)
            game_arrive (self->tree, top, goal == top ? NULL : goal);
          return;
        }
    }
}

static void
bring_back (Edit *self)
{
  for (guint i = 0; i < self->aside->len; i++)
    {
      GameNode *node = self->aside->pdata[i];
      gboolean fits = has_room (node->parent);

      game_set_aside (node, FALSE);
      if (!fits)
        game_exit_for_good (self->tree, node);
    }
}

/* Has its new parents enter around a state that has moved. */
static void
enter_around (Edit *self, GameNode *node)
{
  if (game_node_is (node, GAME_NODE_ACTIVE))
    enter_toward (self, node);

  if (game_node_is (node, GAME_NODE_ACTIVE) && !game_node_is_running (node->parent))
    game_exit_for_good (self->tree, node);
  else if (game_node_is (node, GAME_NODE_ACTIVE) && game_node_is (node->parent, GAME_NODE_WARY))
    game_node_be_wary (node);

  game_schedule_update_all (node);
}

/* As after the program's own adding and removing. */
static void
fill (Edit *self, const GameStateInfo *state)
{
  GameNode *node = self->after[state->number];

  if (game_node_is_machine (node))
    {
      game_fill_machine (self->tree, node);
      game_look_again (node);
    }
  else if (game_node_is_group (node) && game_node_is_running (node))
    {
      GAME_FOR_EACH_CHILD_INFO (child, state)
        enter_toward (self, self->after[child->number]);
      game_queue_request ((GameRequest){ &game_if_all_are_verb, node });
    }
}

/* A state that enters here fills itself, unless its entry fails. */
static void
enter_states (Edit *self)
{
  g_autoptr (GPtrArray) active = g_ptr_array_new ();

  for (guint i = 0; i < self->removed->len; i++)
    game_take_out (self->tree, self->removed->pdata[i]);

  GAME_FOR_EACH_STATE_INFO (state, self->plan->source)
    if (game_node_is (self->after[state->number], GAME_NODE_ACTIVE))
      g_ptr_array_add (active, (gpointer) state);

  for (guint i = 0; i < self->aside->len; i++)
    enter_around (self, self->aside->pdata[i]);
  for (guint i = 0; i < self->successors->len; i++)
    enter_toward (self, self->successors->pdata[i]);
  for (guint i = 0; i < active->len; i++)
    fill (self, active->pdata[i]);
}

static void
edit (Edit *self)
{
  GameNode *crowd = game_node_get_crowd (self->instance->root);

  find_old_states (self);
  make_new_states (self);
  if (crowd && ops_of (crowd)->begin_reload)
    ops_of (crowd)->begin_reload (self->tree, crowd, self->gone);
  find_remaining_transitions (self);

  if (!self->is_same_shape)
    {
      exit_states (self);
      loosen_transitions (self);
      place_states (self);
      bring_back (self);
    }

  take_up_plan (self);

  if (!self->is_same_shape)
    enter_states (self);

  if (crowd && ops_of (crowd)->end_reload)
    ops_of (crowd)->end_reload (self->tree, crowd);
}

/* The tree must be idle. */
void
game_instance_change (GameInstance *instance, GamePlan *plan)
{
  g_auto (GameGate) gate = { NULL };
  g_autoptr (GamePlan) old = game_plan_ref (instance->plan);
  g_autoptr (GameMatch) match = game_chart_ref_match (instance->chart, old->source, plan->source);
  g_autofree GameNode **before = g_new (GameNode *, old->source->states->len);
  g_autofree GameNode **after = g_new (GameNode *, plan->source->states->len);
  g_autofree gboolean *remains = g_new0 (gboolean, old->source->states->len);
  g_autoptr (GPtrArray) gone = g_ptr_array_new ();
  g_autoptr (GPtrArray) removed = g_ptr_array_new ();
  g_autoptr (GPtrArray) aside = g_ptr_array_new ();
  g_autoptr (GPtrArray) successors = g_ptr_array_new ();
  g_autoptr (GPtrArray) later = g_ptr_array_new_with_free_func (g_object_unref);

  game_gate_open (&gate, instance->root, "reload", GAME_RUNS_CALLBACKS);
  edit (&(Edit){ instance, game_node_get_tree (instance->root), old, plan, match, before, after,
                 remains, g_new0 (GameTransition *, plan->source->transitions->len),
                 match->is_same_shape, gone, removed, aside, successors, later });
  game_gate_mark (&gate, GAME_DIRTY_OWN, NULL);
}
