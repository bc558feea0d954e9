#include "fixture.h"
#include "growth.h"

static GameState *
build_leaf (GameState *parent, const char *name, GVariant *data, gpointer unused)
{
  return game_callback_state_new ();
}

static void
restore_many (GameState *root, GameState *twin, guint n)
{
  g_autoptr (GBytes) saved = NULL;

  game_state_start (root);
  for (guint i = 0; i < n; i++)
    {
      container_add (root, NULL, game_callback_state_new ());
      game_state_send_later (root, i, "e", NULL);
    }

  saved = game_state_save (root);
  g_assert_true (game_state_restore (twin, saved, build_leaf, NULL, NULL));
  game_state_stop (root);
  game_state_stop (twin);
}

static void
restore_many_in_a_group (guint n)
{
  g_autoptr (GameState) root = game_group_new ();
  g_autoptr (GameState) twin = game_group_new ();

  restore_many (root, twin, n);
}

static void
restore_many_in_a_machine (guint n)
{
  g_autoptr (GameState) root = game_machine_new ();
  g_autoptr (GameState) twin = game_machine_new ();

  restore_many (root, twin, n);
}

const GrowthCase save_cases[] = {
  { "restore-many-in-a-group", restore_many_in_a_group, 10000 },
  { "restore-many-in-a-machine", restore_many_in_a_machine, 10000 },
  { NULL },
};
