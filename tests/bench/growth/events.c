#include <gameflow.h>

#include "growth.h"

static gboolean
is_enabled (GameState *source, gpointer action)
{
  return g_action_get_enabled (action);
}

static void
count_action (GameState *source, gpointer counter)
{
  ++*(guint *) counter;
}

/* A group of machines that each watch an object of their own, which is their context. */
static GameState *
watchers_new (guint n, guint *n_fired)
{
  GameState *group = game_group_new ();

  for (guint i = 0; i < n; i++)
    {
      g_autoptr (GSimpleAction) action = g_simple_action_new ("switch", NULL);
      GameMachine *machine = game_group_add (GAME_GROUP (group), NULL, game_machine_new ());
      GameTransition *when;

      game_machine_add (machine, "a", game_callback_state_new ());
      game_state_set_context (GAME_STATE (machine), action);
      when = game_machine_when (machine, "a", NULL);
      game_transition_set_guard (when, is_enabled, action, NULL);
      game_transition_set_action (when, count_action, n_fired, NULL);
      game_transition_watch (when, action, "enabled");
    }

  game_state_start (group);
  return group;
}

static void
change_one_of (guint n_machines, guint n_changes)
{
  guint n_fired = 0;
  g_autoptr (GameState) group = watchers_new (n_machines, &n_fired);
  GSimpleAction *action = game_state_get_context (game_state_get_first_child (group));

  for (guint i = 0; i < n_changes; i++)
    g_simple_action_set_enabled (action, i % 2 == 1);

  g_assert_cmpuint (n_fired, ==, n_machines + n_changes / 2);
  game_state_stop (group);
}

/* The sizes 10 and 100 stand for 10 machines and 10,000. */
static void
change_one_of_many_watched (guint n)
{
  change_one_of (n * n * n / 100, 20000 * n);
}

static void
postpone_and_serve (guint n)
{
  g_autoptr (GameMachine) machine = GAME_MACHINE (game_machine_new ());
  guint n_served = 0;

  game_machine_add (machine, "busy", game_callback_state_new ());
  game_machine_add (machine, "idle", game_callback_state_new ());
  game_transition_set_kind (game_machine_on_event (machine, "busy", NULL, "order"),
                            GAME_TRANSITION_KIND_POSTPONE);
  game_transition_set_action (game_machine_on_event (machine, "idle", NULL, "order"), count_action,
                              &n_served, NULL);
  game_state_start (GAME_STATE (machine));

  for (guint i = 0; i < n; i++)
    game_state_send (GAME_STATE (machine), "order", NULL);
  game_state_go_to (GAME_STATE (machine), "idle");
  g_assert_cmpuint (n_served, ==, n);
}

/* Each branch has a clean-up step, and they finish one by one. */
static void
cancel_many_branches (guint n)
{
  g_autoptr (GameState) group = game_group_new ();

  for (guint i = 0; i < n; i++)
    {
      GameMachine *branch = game_group_add (GAME_GROUP (group), NULL, game_sequence_new ());

      game_machine_add (branch, "work", game_callback_state_new ());
      game_state_set_clean_up (game_machine_add (branch, "close", game_callback_state_new ()),
                               GAME_CLEAN_UP_ALWAYS);
    }

  game_state_start (group);
  game_state_cancel (group);
  for (GameState *branch = game_state_get_first_child (group); branch;
       branch = game_state_get_next_sibling (branch))
    game_state_complete (game_machine_get_current (GAME_MACHINE (branch)));

  g_assert_false (game_state_get_active (group));
}

const GrowthCase events_cases[] = {
  { "change-one-of-10-or-10000-watched", change_one_of_many_watched, 10 },
  { "postpone-and-serve", postpone_and_serve, 1000 },
  { "cancel-many-branches", cancel_many_branches, 1000 },
  { NULL },
};
