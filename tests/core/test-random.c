/* Random trees whose callbacks make random requests, under the eye of an auditor.
 *
 * GAMEFLOW_TEST_SEED and GAMEFLOW_TEST_OPERATIONS choose another run, or a longer one.
 */

#include "auditor.h"
#include "dice.h"
#include "fixture.h"

#define DEFAULT_OPERATIONS 100000
#define OPERATIONS_PER_TREE 150
#define MAX_STATES 40

/* What callbacks may ask for in one operation. Without a bound they would be runaways. */
#define FUEL 12

typedef struct
{
  Auditor auditor;
  GameState *root;       /* weak */
  GPtrArray *references; /* all that the test holds; any of them may be dropped at any time */
  gboolean is_new;       /* requests to a tree that was never started are mistakes */
  guint fuel;
  guint last_id;
  guint n_adopted;
  guint64 n_nested;
  GObject *context;       /* of every state, until it is destroyed */
  gboolean in_guard;      /* where can_send is a mistake */
  gboolean is_predicting; /* guards answer by the salt, and no hook takes an event */
  guint salt;
  guint64 n_predicted[2]; /* by the answer */
  GAction *action;
  GameState *actor; /* weak: the action's state */
  GAction *lamp;    /* enabled by setters alone */
} World;

static void request (World *world, GameState *state);

static gboolean
is_destroyed (GameState *state)
{
  return game_state_get_context (state) == NULL || g_object_get_data (G_OBJECT (state), "doomed");
}

static gboolean
is_inside (GameState *state, GameState *ancestor)
{
  while (state != NULL && state != ancestor)
    state = game_state_get_parent (state);

  return state != NULL;
}

static gboolean
is_container (GameState *state)
{
  return GAME_IS_MACHINE (state) || GAME_IS_GROUP (state);
}

/* Any state in @ancestor, or @ancestor itself; active ones more often than not. */
static GameState *
pick (World *world, GameState *ancestor)
{
  GPtrArray *states = world->auditor.states;

  for (guint i = 0; i < 10; i++)
    {
      GameState *state = states->pdata[roll (states->len)];

      if (is_inside (state, ancestor) && (game_state_get_active (state) || one_in (2)))
        return state;
    }

  return ancestor;
}

static const char *
pick_event (void)
{
  static const char *const events[] = { "red", "green", "blue" };

  return events[roll (G_N_ELEMENTS (events))];
}

static GVariant *
pick_data (void)
{
  return one_in (2) ? g_variant_new_string ("data") : NULL;
}

/* NULL for @machine itself. */
static char *
pick_path_below (World *world, GameState *machine)
{
  GameState *state = pick (world, machine);

  return state != machine ? game_state_dup_path (state) : NULL;
}

static gboolean
on_guard (GameState *source, gpointer data)
{
  World *world = data;
  gboolean allows;

  world->in_guard = TRUE;
  allows = auditor_call_back (&world->auditor, source) != NULL || one_in (3);
  world->in_guard = FALSE;

  if (world->is_predicting)
    return (g_str_hash (game_state_get_name (source)) + world->salt +
            (game_state_get_event_data (source) != NULL)) %
               2 ==
           0;

  return allows;
}

static void
on_action (GameState *source, gpointer data)
{
  World *world = data;

  auditor_call_back (&world->auditor, source);
}

static void
on_deferred (GameState *state, gpointer data)
{
  World *world = data;

  auditor_check_at_rest (&world->auditor);
  if (world->root != NULL && world->fuel > 0)
    {
      world->fuel--;
      request (world, pick (world, world->root));
    }
}

static void
add_transition (World *world, GameMachine *machine)
{
  g_autofree char *from = pick_path_below (world, GAME_STATE (machine));
  g_autofree char *to = pick_path_below (world, GAME_STATE (machine));
  GameTransition *transition;

  switch (roll (6))
    {
    case 0:
      transition = game_machine_on_timeout (machine, from, to, roll (4) * TICK);
      break;
    case 1:
      transition = game_machine_on_condition (machine, from, to, on_guard, world, NULL);
      break;
    case 2:
      transition = game_machine_on_complete (machine, from, to);
      break;
    default:
      transition = game_machine_on_event (machine, from, to, pick_event ());
    }

  if (to == NULL && one_in (2))
    game_transition_set_kind (transition, GAME_TRANSITION_KIND_POP + roll (2));
  else if (to != NULL && one_in (2))
    game_transition_set_kind (transition, GAME_TRANSITION_KIND_REENTER + roll (2));
  if (one_in (3))
    game_transition_set_guard (transition, on_guard, world, NULL);
  if (one_in (3))
    game_transition_set_action (transition, on_action, world, NULL);
}

static GameState *
grow (World *world, guint n_levels)
{
  const GType types[] = { GAME_TYPE_MACHINE, GAME_TYPE_GROUP, GAME_TYPE_SEQUENCE };
  GType type = n_levels > 1 ? types[roll (3)] : GAME_TYPE_STATE;
  gboolean is_engine = world->auditor.states->len == 0 && type == GAME_TYPE_SEQUENCE;
  GameState *state = auditor_new_state (&world->auditor, is_engine ? GAME_TYPE_ENGINE : type);

  for (guint n = n_levels > 1 ? 1 + roll (4) : 0; n > 0; n--)
    container_add (state, NULL, grow (world, n_levels - 1 - (n_levels > 2 && one_in (3))));

  game_state_set_context (state, world->context);
  game_state_set_terminal (state, one_in (10));
  if (is_engine)
    game_engine_set_manual (GAME_ENGINE (state), TRUE);
  if (GAME_IS_SEQUENCE (state))
    game_sequence_set_loop (GAME_SEQUENCE (state), one_in (2));
  if (GAME_IS_MACHINE (state))
    {
      game_machine_set_history (GAME_MACHINE (state), roll (3));
      for (guint n = roll (8); n > 0; n--)
        add_transition (world, GAME_MACHINE (state));
    }

  return state;
}

/* Gives @parent a state that was removed earlier, or else a new one. */
static void
adopt (World *world, GameState *parent)
{
  g_autofree char *name = g_strdup_printf ("late%u", world->n_adopted++);

  for (guint i = 0; i < world->references->len; i++)
    {
      GameState *state = world->references->pdata[i];

      if (state != world->root && game_state_get_parent (state) == NULL && !is_destroyed (state))
        {
          container_add (parent, name, g_ptr_array_steal_index (world->references, i));
          return;
        }
    }

  if (world->auditor.states->len < MAX_STATES)
    container_add (parent, name, grow (world, 1 + roll (3)));
}

static void
edit (World *world, GameState *state)
{
  GameState *parent = game_state_get_parent (state);
  guint choice = roll (12);

  if (choice < 3 && parent != NULL)
    {
      if (one_in (2))
        g_ptr_array_add (world->references, g_object_ref (state));
      container_remove (parent, state);
    }
  else if (choice == 3 && world->references->len > 0)
    g_ptr_array_remove_index (world->references, roll (world->references->len));
  else if (choice == 4)
    game_state_set_enabled (state, !one_in (3));
  else if (choice == 5 && GAME_IS_MACHINE (state))
    add_transition (world, GAME_MACHINE (state));
  else if (choice == 6 && GAME_IS_MACHINE (state))
    game_machine_forget (GAME_MACHINE (state));
  else if (choice == 6 && GAME_IS_GROUP (state))
    game_group_remove_all (GAME_GROUP (state));
  else if (choice == 7 && one_in (4))
    game_state_stop (world->root);
  else if (is_container (state))
    adopt (world, state);
  else
    adopt (world, parent);
}

static void
take_away (World *world, GameState *state)
{
  g_autoptr (GameTransition) transition = roll_item (game_state_list_transitions (state));

  if (transition != NULL && !one_in (4))
    {
      game_machine_remove_transition (game_transition_get_machine (transition), transition);
    }
  else if (one_in (state == world->root ? 40 : 4))
    {
      g_object_set_data (G_OBJECT (state), "doomed", state);
      game_state_destroy (state);
    }
}

static void
use_bindings (World *world, GameState *state)
{
  if (one_in (2) && world->action != NULL)
    {
      g_autoptr (GAction) action = g_object_ref (world->action);

      g_action_activate (action, NULL);
    }
  else if (one_in (2) && !world->in_guard) /* after can_send, the tree does not settle */
    {
      g_object_set_data (G_OBJECT (state), "lights", state);
      game_state_add_setters (state, world->lamp, "enabled", TRUE, NULL);
    }
  else
    {
      g_autoptr (GAction) action = game_state_create_action (state, pick_event (), NULL);

      g_set_weak_pointer (&world->actor, state);
      g_set_object (&world->action, action);
    }
}

static void
request (World *world, GameState *state)
{
  GameState *target = pick (world, world->root);
  g_autofree char *path = game_state_dup_path (target);
  const char *event = pick_event ();
  double delay = roll (3) * TICK;

  switch (roll (19))
    {
    case 0:
    case 1:
      game_state_go_to (state, path);
      break;
    case 2:
    case 3:
      if (GAME_IS_MACHINE (game_state_get_parent (target)))
        game_state_push (state, path);
      break;
    case 4:
      if (GAME_IS_MACHINE (game_state_get_parent (state)))
        game_machine_pop (GAME_MACHINE (game_state_get_parent (state)));
      break;
    case 5:
      game_state_restart (state);
      break;
    case 6:
      game_state_complete (state);
      break;
    case 7:
    case 8:
      game_state_send (state, event, pick_data ());
      break;
    case 9:
      world->last_id = game_state_send_later (state, delay, event, pick_data ());
      break;
    case 10:
      game_state_cancel_send (state, world->last_id);
      auditor_read (state);
      break;
    case 11:
      if (GAME_IS_ENGINE (world->root))
        game_engine_post (GAME_ENGINE (world->root), event, pick_data ());
      else
        world->last_id = game_state_send_on_signal (state, target, "notify::enabled", event);
      break;
    case 12:
      if (!world->in_guard)
        auditor_can_send (state, event, pick_data ());
      break;
    case 13:
      game_state_defer (state, on_deferred, world, NULL);
      break;
    case 14:
      take_away (world, state);
      break;
    case 15:
      if (!is_destroyed (state))
        use_bindings (world, state);
      break;
    default:
      edit (world, state);
    }
}

static GameState *
on_callback (GameState *state, Hook hook, const char *event, gpointer data)
{
  World *world = data;
  GameState *other = pick (world, state);

  for (; world->fuel > 0 && one_in (5); world->fuel--, world->n_nested++)
    request (world, one_in (2) ? state : pick (world, world->root));

  if (hook == HOOK_NEXT_STATE)
    return game_state_get_parent (other) == state ? other : NULL;

  return one_in (8) && !world->is_predicting ? state : NULL;
}

static void
predict (World *world, GameState *state)
{
  g_autoptr (GVariant) data = pick_data ();
  const char *event = pick_event ();
  gboolean can;

  if (data != NULL)
    g_variant_ref_sink (data);
  world->fuel = 0;
  world->is_predicting = TRUE;
  world->salt = roll (2);

  can = game_state_can_send (state, event, data);
  g_assert_cmpint (game_state_send (state, event, data), ==, can);

  world->n_predicted[can]++;

  if (world->root != NULL && world->actor != NULL)
    {
      /* The tree settles, and so the action learns what the guards say now. A handle_event may
       * enable it too. */
      game_state_send (world->root, "nothing", NULL);
      g_assert_cmpint (g_action_get_enabled (world->action), >=,
                       game_state_can_send (world->actor, g_action_get_name (world->action), NULL));
    }
  world->is_predicting = FALSE;
}

static gboolean
lights_lamp (gconstpointer data, gconstpointer unused)
{
  GameState *state = (GameState *) data;

  return game_state_get_active (state) && !game_state_get_suspended (state) &&
         g_object_get_data (G_OBJECT (state), "lights");
}

static void
operate (World *world)
{
  guint choice = roll (10);

  world->fuel = FUEL;
  world->auditor.tick++;

  if (!game_state_get_active (world->root) && (choice > 0 || world->is_new))
    game_state_start (world->root);
  else if (choice >= 8 && GAME_IS_ENGINE (world->root))
    game_engine_advance (GAME_ENGINE (world->root), TICK);
  else if (choice >= 7)
    game_state_tick (world->root, TICK);
  else if (choice == 6)
    game_state_draw (pick (world, world->root), NULL);
  else if (choice == 4)
    predict (world, pick (world, world->root));
  else if (choice == 5)
    game_state_send (world->root, pick_event (), NULL);
  else
    request (world, pick (world, world->root));

  world->is_new = FALSE;
  auditor_check_at_rest (&world->auditor);
  g_assert_cmpint (
      g_action_get_enabled (world->lamp), ==,
      g_ptr_array_find_with_equal_func (world->auditor.states, NULL, lights_lamp, NULL));
}

/* Returns how many operations the tree lived for. */
static guint
play_one_tree (World *world)
{
  guint n = 0;

  g_set_weak_pointer (&world->root, grow (world, 3 + roll (2)));
  g_ptr_array_add (world->references, world->root);
  world->is_new = TRUE;

  for (; n < OPERATIONS_PER_TREE && world->root != NULL && !is_destroyed (world->root); n++)
    operate (world);

  if (world->root != NULL)
    game_state_stop (world->root);
  g_ptr_array_set_size (world->references, 0);
  g_assert_cmpuint (world->auditor.states->len, ==, 0);

  return n;
}

static void
test_any_order_of_calls_keeps_the_invariants (void)
{
  guint64 n_wanted = dice_init (DEFAULT_OPERATIONS);
  g_autoptr (GPtrArray) references = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GObject) context = g_object_new (G_TYPE_OBJECT, NULL);
  g_autoptr (GSimpleAction) lamp = g_simple_action_new ("lamp", NULL);
  World world = { .references = references, .context = context, .lamp = G_ACTION (lamp) };
  guint64 n_done = 0;

  g_simple_action_set_enabled (lamp, FALSE);
  auditor_init (&world.auditor, on_callback, &world);
  while (n_done < n_wanted)
    n_done += play_one_tree (&world);
  auditor_clear (&world.auditor);
  g_clear_object (&world.action);

  g_test_message ("%" G_GUINT64_FORMAT " operations, and %" G_GUINT64_FORMAT " more from callbacks",
                  n_done, world.n_nested);
  g_test_message ("can_send foretold %" G_GUINT64_FORMAT " events taken, and %" G_GUINT64_FORMAT
                  " not",
                  world.n_predicted[TRUE], world.n_predicted[FALSE]);
  if (n_wanted < DEFAULT_OPERATIONS)
    return;

  for (Hook hook = 0; hook < N_HOOKS; hook++)
    g_assert_cmpuint (world.auditor.calls[hook], >, n_wanted / 100);
  g_assert_cmpuint (MIN (world.n_predicted[TRUE], world.n_predicted[FALSE]), >, n_wanted / 1000);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("random", test_any_order_of_calls_keeps_the_invariants);

  return g_test_run ();
}
