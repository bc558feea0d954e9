/* When a started root holds itself. */

#include "fixture.h"

static void
count (GameState *state, gpointer n_calls)
{
  ++*(guint *) n_calls;
}

/* A started machine in "idle", which can go to "busy". @weak is cleared when it is freed. */
static GameState *
start_machine (GameState **weak)
{
  GameState *root = game_machine_new ();

  container_add (root, "idle", game_callback_state_new ());
  container_add (root, "busy", game_callback_state_new ());
  game_machine_on_event (GAME_MACHINE (root), "idle", "busy", "go");
  game_machine_on_event (GAME_MACHINE (root), "busy", "idle", "go");
  game_state_start (root);

  *weak = root;
  g_object_add_weak_pointer (G_OBJECT (root), (gpointer *) weak);
  return root;
}

static void
test_plain_machine_is_freed_when_it_is_dropped (void)
{
  GameState *weak;
  GameState *root = start_machine (&weak);
  g_autoptr (GameState) idle = g_object_ref (game_state_find (root, "idle"));

  g_object_unref (root);
  g_assert_null (weak);
  g_assert_false (game_state_get_active (idle));
  g_assert_null (game_state_get_parent (idle));
}

static void
test_exit_hook_holds_it_while_its_state_is_active (void)
{
  GameState *weak;
  GameState *root = start_machine (&weak);
  guint n_exits = 0;

  game_callback_state_set_exit_func (game_state_find (root, "idle"), count, &n_exits, NULL);
  g_object_unref (root);
  g_assert_nonnull (weak);

  game_state_send (weak, "go", NULL);
  g_assert_cmpuint (n_exits, ==, 1);
  g_assert_null (weak);
}

static void
test_exited_handler_holds_it_until_it_stops (void)
{
  GameState *weak;
  GameState *root = start_machine (&weak);
  guint n_exits = 0;

  g_signal_connect (game_state_find (root, "idle"), "exited", G_CALLBACK (count), &n_exits);
  g_object_unref (root);
  g_assert_nonnull (weak);

  game_state_stop (weak);
  g_assert_cmpuint (n_exits, ==, 1);
  g_assert_null (weak);
}

static void
test_cancellable_that_was_given_out_holds_it (void)
{
  GameState *weak;
  GameState *root = start_machine (&weak);
  g_autoptr (GCancellable) cancellable =
      g_object_ref (game_state_get_cancellable (game_state_find (root, "idle")));

  g_object_unref (root);
  g_assert_nonnull (weak);

  game_state_send (weak, "go", NULL);
  g_assert_true (g_cancellable_is_cancelled (cancellable));
  g_assert_null (weak);
}

static void
drop_root (GameState *state, gpointer weak)
{
  g_object_unref (game_state_get_root (state));
  g_assert_nonnull (*(GameState **) weak);
}

static void
test_root_that_a_hook_drops_outlasts_the_call (void)
{
  GameState *weak;
  GameState *root = start_machine (&weak);

  game_callback_state_set_enter_func (game_state_find (root, "busy"), drop_root, &weak, NULL);
  g_assert_true (game_state_send (root, "go", NULL));
  g_assert_null (weak);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("holding", test_plain_machine_is_freed_when_it_is_dropped);
  add_test ("holding", test_exit_hook_holds_it_while_its_state_is_active);
  add_test ("holding", test_exited_handler_holds_it_until_it_stops);
  add_test ("holding", test_cancellable_that_was_given_out_holds_it);
  add_test ("holding", test_root_that_a_hook_drops_outlasts_the_call);

  return g_test_run ();
}
