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
build_and_destroy (guint n)
{
  g_autoptr (GameState) group = game_group_new ();

  for (guint i = 0; i < n; i++)
    game_group_add (GAME_GROUP (group), NULL, game_callback_state_new ());
  game_state_start (group);

  for (guint i = 0; i < n / 2; i++)
    game_state_destroy (game_state_get_first_child (group));
  game_state_destroy (group);
  g_assert_null (game_state_get_first_child (group));
}

static void
add_and_remove_transitions (guint n)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");
  g_autoptr (GPtrArray) all = g_ptr_array_new ();
  g_autoptr (GListModel) left = NULL;

  for (guint i = 0; i < n; i++)
    g_ptr_array_add (all, i % 2 ? game_machine_on_event (f->machine, "a", "b", "go")
                                : game_machine_on_timeout (f->machine, "a", "b", 60));
  fixture_tick (f, 1);

  for (guint i = 0; i < n; i++)
    game_machine_remove_transition (f->machine, all->pdata[i]);
  left = game_state_list_transitions (state_of (f, "a"));
  g_assert_cmpuint (g_list_model_get_n_items (left), ==, 0);
  assert_trace (f, "a.run");
}

const GrowthCase core_cases[] = {
  { "free-a-state-with-links", free_a_state_with_links, 10000 },
  { "cancel-links-to-one-object", cancel_links_to_one_object, 10000 },
  { "empty-a-machine-from-the-front", empty_a_machine_from_the_front, 10000 },
  { "empty-a-group-behind-its-first-child", empty_a_group_behind_its_first_child, 10000 },
  { "fire-timeouts-of-one-state", fire_timeouts_of_one_state, 10000 },
  { "resume-once-for-each-kept-event", resume_once_for_each_kept_event, 10000 },
  { "churn-transitions-of-one-state", churn_transitions_of_one_state, 10000 },
  { "build-and-destroy", build_and_destroy, 10000 },
  { "add-and-remove-transitions", add_and_remove_transitions, 10000 },
  { NULL },
};
