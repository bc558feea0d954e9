#include "flows.h"

#include "sketch.h"

typedef struct
{
  GRand *dice;
  const FlowFuncs *funcs;
  GPtrArray *states;
} Builder;

static guint
roll (Builder *self, guint n)
{
  return g_rand_int_range (self->dice, 0, (int) n);
}

FlowRole
flow_get_roles (GameState *state)
{
  return GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (state), "roles"));
}

static void
add_role (GameState *state, FlowRole role)
{
  g_object_set_data (G_OBJECT (state), "roles", GUINT_TO_POINTER (flow_get_roles (state) | role));
}

gboolean
flow_is_clean_up_state (GameState *state)
{
  FlowRole roles = flow_get_roles (state);

  return game_state_get_clean_up (state) != GAME_CLEAN_UP_NONE || roles & ROLE_FOLLOWS_CANCEL ||
         (roles & ROLE_FOLLOWS_ERROR && roles & (ROLE_TAKES_CANCEL | ROLE_PASSES_ERROR_ON));
}

static void
on_error (Builder *self, GameMachine *machine, const char *from, GameState *to,
          GameTransitionKind kind)
{
  GameTransition *t = game_machine_on_error (machine, from, to ? game_state_get_name (to) : NULL);

  game_transition_set_kind (t, kind);
  game_transition_set_guard (t, self->funcs->choose, t, NULL);
  game_transition_set_action (t, self->funcs->take, t, NULL);
  if (to)
    add_role (to, ROLE_FOLLOWS_ERROR);
}

static void
add_transition (Builder *self, GameMachine *machine, GPtrArray *children, gboolean in_clean_up)
{
  GameState *source = children->pdata[roll (self, children->len)];
  GameState *target = children->pdata[roll (self, children->len)];
  const char *from = game_state_get_name (source);
  const char *to = game_state_get_name (target);
  guint kind = roll (self, 16);
  GameTransition *t;

  if (kind < 3)
    {
      on_error (self, machine, roll (self, 5) ? from : NULL, target, GAME_TRANSITION_KIND_GO);
    }
  else if (kind < 6)
    {
      on_error (self, machine, roll (self, 5) ? from : NULL, NULL, GAME_TRANSITION_KIND_COMPLETE);
    }
  else if (kind < 7)
    {
      on_error (self, machine, from, NULL, GAME_TRANSITION_KIND_GO);
    }
  else if (kind < 8 && !GAME_IS_SEQUENCE (machine))
    {
      on_error (self, machine, from, target, GAME_TRANSITION_KIND_PUSH);
    }
  else if (kind < 10 && source != target)
    {
      on_error (self, machine, from, target, GAME_TRANSITION_KIND_GO);
      game_transition_set_kind (game_machine_on_complete (machine, to, NULL),
                                GAME_TRANSITION_KIND_FAIL);
      add_role (target, ROLE_PASSES_ERROR_ON);
    }
  else if (kind < 11)
    {
      game_machine_on_event (machine, from, NULL, "cancel");
      add_role (source, ROLE_TAKES_CANCEL);
    }
  else if (kind < 12 && !in_clean_up && !game_state_get_clean_up (source) && source != target &&
           GAME_IS_ASYNC_STATE (target))
    {
      t = game_machine_on_event (machine, from, to, "cancel");
      game_transition_set_action (t, self->funcs->take, t, NULL);
      add_role (target, ROLE_FOLLOWS_CANCEL);
    }
  else
    {
      t = game_machine_on_timeout (machine, roll (self, 4) ? from : NULL, NULL, 1 + roll (self, 4));
      game_transition_set_kind (t, GAME_TRANSITION_KIND_FAIL);
      game_transition_set_action (t, self->funcs->time_out, t, NULL);
    }
}

static void
complete (GameState *state, gpointer unused)
{
  game_state_complete (state);
}

static GameState *
leaf_new (Builder *self)
{
  guint kind = roll (self, 10);
  GameState *state;

  if (kind == 0)
    return game_delay_new (1);
  if (kind == 1)
    return game_callback_state_new_with_funcs (complete, NULL, NULL, NULL);

  state = game_async_state_new_with_funcs (self->funcs->work, self->funcs->finish, NULL);
  game_async_state_set_discard_func (GAME_ASYNC_STATE (state), self->funcs->discard, NULL, NULL);
  game_async_state_set_patience (GAME_ASYNC_STATE (state), 3);

  return state;
}

static GameState *
parent_new (Builder *self, guint level)
{
  guint kind = roll (self, 10);
  GameState *state;

  if (kind < 5)
    return game_sequence_new ();
  if (kind < 7)
    return game_group_new ();
  if (kind < 8 && level == 0)
    return g_object_new (GAME_TYPE_ENGINE, "manual", TRUE, "tickless", TRUE, NULL);
  if (kind < 8)
    return game_machine_new ();

  state = game_retry_new (2 + roll (self, 2), 0);
  game_retry_set_delay (GAME_RETRY (state), roll (self, 2));
  game_retry_set_filter (GAME_RETRY (state), self->funcs->choose, NULL, NULL);

  return state;
}

static GameState *
grow (Builder *self, guint level, gboolean in_clean_up)
{
  gboolean is_leaf = level == 3 || roll (self, 4) < level;
  GameState *state = is_leaf ? leaf_new (self) : parent_new (self, level);
  g_autofree char *name = g_strdup_printf ("s%u", self->states->len);
  g_autoptr (GPtrArray) children = g_ptr_array_new ();
  guint n_children = GAME_IS_RETRY (state) ? 1 : 2 + roll (self, GAME_IS_SEQUENCE (state) ? 3 : 1);

  game_state_set_name (state, name);
  g_ptr_array_add (self->states, state);
  if (is_leaf)
    return state;

  for (guint i = 0; i < n_children; i++)
    {
      gboolean cleans_up = GAME_IS_SEQUENCE (state) && roll (self, 5) < MIN (i + 1, 3);
      GameState *child = grow (self, level + 1, in_clean_up || cleans_up);

      if (cleans_up)
        game_state_set_clean_up (child, i > 0 && roll (self, 3) == 0 ? GAME_CLEAN_UP_ON_FAILURE
                                                                     : GAME_CLEAN_UP_ALWAYS);
      g_ptr_array_add (children, container_add (state, NULL, child));
    }

  for (guint n = GAME_IS_MACHINE (state) ? roll (self, n_children + 1) : 0; n > 0; n--)
    add_transition (self, GAME_MACHINE (state), children, in_clean_up);

  return state;
}

GameState *
flow_roll (guint32 seed, const FlowFuncs *funcs, GPtrArray *states)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (seed);

  return grow (&(Builder){ dice, funcs, states }, 0, FALSE);
}

void
flow_print (GameState *state, int indent)
{
  g_autoptr (GListModel) transitions = game_state_list_transitions (state);

  g_printerr ("%*s%s %s, clean-up %s", indent, "", G_OBJECT_TYPE_NAME (state),
              game_state_get_name (state),
              sketch_get_nick (GAME_TYPE_CLEAN_UP, game_state_get_clean_up (state)));

  for (guint i = 0; i < g_list_model_get_n_items (transitions); i++)
    {
      g_autoptr (GameTransition) t = g_list_model_get_item (transitions, i);
      GameState *target = game_transition_get_target (t);

      g_printerr ("; %s: %s %s",
                  sketch_get_nick (GAME_TYPE_TRIGGER, game_transition_get_trigger (t)),
                  sketch_get_nick (GAME_TYPE_TRANSITION_KIND, game_transition_get_kind (t)),
                  target ? game_state_get_name (target) : "-");
    }
  g_printerr ("\n");

  for (GameState *child = game_state_get_first_child (state); child;
       child = game_state_get_next_sibling (child))
    flow_print (child, indent + 2);
}
