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

const GrowthCase bind_cases[] = {
  { "set-one-from-many", set_one_from_many, 10000 },
  { "set-many-from-one", set_many_from_one, 10000 },
  { "make-and-drop-actions", make_and_drop_actions, 10000 },
  { NULL },
};
