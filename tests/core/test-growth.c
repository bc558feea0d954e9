/* Work that once grew, or easily could grow, with the square of its size. */

#include "fixture.h"
#include "growth.h"

static GameState *
parent_new (GType type, guint n_children)
{
  GameState *parent = g_object_new (type, NULL);

  for (guint i = 0; i < n_children; i++)
    container_add (parent, NULL, game_callback_state_new ());

  return parent;
}

static void
free_a_state_with_links (guint n)
{
  g_autoptr (GPtrArray) objects = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GameState) state = game_callback_state_new ();

  for (guint i = 0; i < n; i++)
    {
      g_ptr_array_add (objects, g_object_new (G_TYPE_OBJECT, NULL));
      game_state_send_on_signal (state, objects->pdata[i], "notify", "changed");
    }

  /* Half the objects go before their state, and half after it. */
  g_ptr_array_remove_range (objects, 0, n / 2);
}

static void
cancel_links_to_one_object (guint n)
{
  g_autoptr (GObject) object = g_object_new (G_TYPE_OBJECT, NULL);
  g_autoptr (GameState) state = game_callback_state_new ();
  g_autofree guint *ids = g_new (guint, n);

  for (guint i = 0; i < n; i++)
    ids[i] = game_state_send_on_signal (state, object, "notify", "changed");
  for (guint i = n; i > 0; i--)
    game_state_cancel_send (state, ids[i - 1]);

  g_assert_false (
      g_signal_has_handler_pending (object, g_signal_lookup ("notify", G_TYPE_OBJECT), 0, TRUE));
}

static void
test_signal_links (void)
{
  assert_linear (free_a_state_with_links);
  assert_linear (cancel_links_to_one_object);
}

/* Every child has a transition from the machine, and one to the last child. */
static void
empty_a_machine_from_the_front (guint n)
{
  g_autoptr (GameState) root = parent_new (GAME_TYPE_MACHINE, n);
  GameMachine *machine = GAME_MACHINE (root);

  container_add (root, "last", game_callback_state_new ());

  for (GameState *child = game_state_get_first_child (root); child;
       child = game_state_get_next_sibling (child))
    {
      game_machine_on_timeout (machine, NULL, game_state_get_name (child), 1);
      game_machine_on_event (machine, game_state_get_name (child), "last", "go");
    }

  game_state_start (root);
  for (guint i = 0; i < n; i++)
    game_machine_remove (machine, game_machine_get_current (machine));

  g_assert_cmpstr (game_state_get_name (game_machine_get_current (machine)), ==, "last");
  game_state_stop (root);
}

static void
empty_a_group_behind_its_first_child (guint n)
{
  g_autoptr (GameState) root = parent_new (GAME_TYPE_GROUP, n);
  GameState *first = game_state_get_first_child (root);

  for (guint i = 1; i < n; i++)
    container_remove (root, game_state_get_next_sibling (first));

  g_assert_null (game_state_get_next_sibling (first));
}

static void
test_removal (void)
{
  assert_linear (empty_a_machine_from_the_front);
  assert_linear (empty_a_group_behind_its_first_child);
}

static void
count_call (GameState *state, gpointer count)
{
  ++*(guint *) count;
}

/* Half of them fall due a tick apart, and the rest all at once. */
static void
fire_timeouts_of_one_state (guint n)
{
  g_autoptr (GameState) root = parent_new (GAME_TYPE_MACHINE, 1);
  guint n_fired = 0;

  for (guint i = n; i > 0; i--)
    game_transition_set_action (game_machine_on_timeout (GAME_MACHINE (root), NULL, NULL, i),
                                count_call, &n_fired, NULL);

  game_state_start (root);
  for (guint i = 0; i < n / 2; i++)
    game_state_tick (root, 1);
  g_assert_cmpuint (n_fired, ==, n / 2);

  game_state_tick (root, n);
  g_assert_cmpuint (n_fired, ==, n);
  game_state_stop (root);
}

static void
test_timeouts (void)
{
  assert_linear (fire_timeouts_of_one_state);
}

/* Each kept event covers its receiver again. */
static void
resume_once_for_each_kept_event (guint n)
{
  g_autoptr (GameState) root = game_machine_new ();
  GameState *game = container_add (root, "game", game_callback_state_new ());
  GameTransition *ask;

  container_add (root, "dialog", game_callback_state_new ());
  ask = game_machine_on_event (GAME_MACHINE (root), "game", "dialog", "ask");
  game_transition_set_kind (ask, GAME_TRANSITION_KIND_PUSH);

  game_state_start (root);
  for (guint i = 0; i < n; i++)
    game_state_send (game, "ask", NULL);
  for (guint i = 0; i < n; i++)
    game_machine_pop (GAME_MACHINE (root));

  g_assert_cmpuint (game_transition_get_count (ask), ==, n);
  game_state_stop (root);
}

static void
test_kept_events (void)
{
  assert_linear (resume_once_for_each_kept_event);
}

/* They all join one pair of states. Each round removes one at random, and every third adds one. */
static void
churn_transitions_of_one_state (guint n)
{
  g_autoptr (GameState) root = game_machine_new ();
  g_autoptr (GPtrArray) alive = g_ptr_array_new ();
  g_autoptr (GRand) dice = g_rand_new_with_seed (n);
  g_autoptr (GListModel) left = NULL;
  GameMachine *machine = GAME_MACHINE (root);
  GameState *a = container_add (root, "a", game_callback_state_new ());
  GameState *b = container_add (root, "b", game_callback_state_new ());
  double duration = 0;

  for (guint i = 0; i < 2 * n; i++)
    {
      if (i < n || i % 3 == 0)
        g_ptr_array_add (alive, game_machine_on_timeout (machine, "a", "b", i + 1));
      if (i >= n)
        game_machine_remove_transition (
            machine,
            g_ptr_array_steal_index_fast (alive, g_rand_int_range (dice, 0, (int) alive->len)));
    }

  left = game_state_list_transitions (a);
  g_assert_cmpuint (g_list_model_get_n_items (left), ==, alive->len);
  for (guint i = 0; i < alive->len; i++)
    {
      g_autoptr (GameTransition) transition = g_list_model_get_item (left, i);

      g_assert_cmpfloat (game_transition_get_duration (transition), >, duration);
      duration = game_transition_get_duration (transition);
    }

  game_machine_remove (machine, b);
  for (guint i = 0; i < alive->len; i++)
    g_assert_null (game_transition_get_source (alive->pdata[i]));
}

static void
test_transitions (void)
{
  assert_linear (churn_transitions_of_one_state);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("growth", test_signal_links);
  add_test ("growth", test_removal);
  add_test ("growth", test_timeouts);
  add_test ("growth", test_kept_events);
  add_test ("growth", test_transitions);

  return g_test_run ();
}
