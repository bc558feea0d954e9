#include "../../bind/lamp.h"
#include "growth.h"

static void
set_one_from_many (guint n)
{
  g_autoptr (GameState) root = game_group_new ();
  g_autoptr (GPtrArray) states = g_ptr_array_new ();
  g_autoptr (GObject) lamp = lamp_new (NULL);

  game_state_start (root);
  for (guint i = 0; i < n; i++)
    {
      g_ptr_array_add (states, game_group_add (GAME_GROUP (root), NULL, game_group_new ()));
      game_state_add_setters (states->pdata[i], lamp, "level", i + 1, NULL);
    }

  for (; n > 0; n--)
    {
      int level;

      g_object_get (lamp, "level", &level, NULL);
      g_assert_cmpint (level, ==, n);
      game_group_remove (GAME_GROUP (root), states->pdata[n - 1]);
    }
  game_state_stop (root);
}

static void
set_many_from_one (guint n)
{
  g_autoptr (GameState) root = game_group_new ();
  g_autoptr (GPtrArray) objects = g_ptr_array_new_with_free_func (g_object_unref);

  game_state_start (root);
  for (guint i = 0; i < n; i++)
    {
      g_ptr_array_add (objects, g_simple_action_new ("any", NULL));
      game_state_add_setters (root, objects->pdata[i], "enabled", FALSE, NULL);
    }

  g_assert_false (g_action_get_enabled (objects->pdata[n - 1]));
  g_ptr_array_set_size (objects, (int) n / 2);
  game_state_stop (root);
  g_assert_true (g_action_get_enabled (objects->pdata[0]));
}

static void
make_and_drop_actions (guint n)
{
  g_autoptr (GameState) root = game_machine_new ();
  g_autoptr (GPtrArray) actions = g_ptr_array_new_with_free_func (g_object_unref);

  game_machine_add (GAME_MACHINE (root), "a", game_group_new ());
  game_machine_on_event (GAME_MACHINE (root), "a", NULL, "poke");
  game_state_start (root);
  for (guint i = 0; i < n; i++)
    g_ptr_array_add (actions, game_state_create_action (root, "poke", NULL));
  g_assert_true (g_action_get_enabled (actions->pdata[n - 1]));
  game_state_stop (root);

  /* Those of a state that is not running cost nothing. */
  for (guint i = 0; i < n; i++)
    game_state_send (root, "poke", NULL);
}

/* The window's own action has no need to look at the rows either. */
static void
send_to_each_row_with_an_action (guint n)
{
  g_autoptr (GameState) root = game_machine_new ();
  g_autoptr (GPtrArray) actions = g_ptr_array_new_with_free_func (g_object_unref);
  GameState *list = container_add (root, "list", game_group_new ());

  game_machine_on_event (GAME_MACHINE (root), "list", NULL, "quit");
  for (guint i = 0; i < n; i++)
    {
      GameState *row = container_add (list, NULL, game_machine_new ());

      container_add (row, "shut", game_callback_state_new ());
      container_add (row, "open", game_callback_state_new ());
      game_machine_on_event (GAME_MACHINE (row), "shut", "open", "open");
      g_ptr_array_add (actions, game_state_create_action (row, "open", NULL));
    }
  g_ptr_array_add (actions, game_state_create_action (root, "quit", NULL));
  game_state_start (root);

  for (guint i = 0; i < n; i++)
    {
      g_assert_true (g_action_get_enabled (actions->pdata[i]));
      g_action_activate (actions->pdata[i], NULL);
      g_assert_false (g_action_get_enabled (actions->pdata[i]));
    }
  game_state_stop (root);
}

static void
send_distinct_events_to_one_state (guint n)
{
  g_autoptr (GameState) root = game_machine_new ();
  g_autoptr (GPtrArray) events = g_ptr_array_new_with_free_func (g_free);

  container_add (root, "a", game_callback_state_new ());
  for (guint i = 0; i < n; i++)
    {
      g_ptr_array_add (events, g_strdup_printf (i % 2 ? "key.%u" : "key.%u.*", i));
      game_machine_on_event (GAME_MACHINE (root), "a", NULL, events->pdata[i]);
    }
  game_state_start (root);

  for (guint i = 0; i < n; i++)
    g_assert_true (game_state_send (root, g_strdelimit (events->pdata[i], "*", 'x'), NULL));
  g_assert_false (game_state_send (root, "key", NULL));
}

const GrowthCase bind_cases[] = {
  { "set-one-from-many", set_one_from_many, 10000 },
  { "set-many-from-one", set_many_from_one, 10000 },
  { "make-and-drop-actions", make_and_drop_actions, 10000 },
  { "send-to-each-row-with-an-action", send_to_each_row_with_an_action, 1000 },
  { "send-distinct-events-to-one-state", send_distinct_events_to_one_state, 3000 },
  { NULL },
};
