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
} World;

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

  return auditor_call_back (&world->auditor, source) != NULL || one_in (3);
}

static void
on_action (GameState *source, gpointer world)
{
  on_guard (source, world);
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

      if (state != world->root && game_state_get_parent (state) == NULL)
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
read_last_child (GameState *state)
{
  g_autoptr (GListModel) children = game_state_observe_children (state);
  guint n_children = g_list_model_get_n_items (children);
  g_autoptr (GameState) last = g_list_model_get_item (children, n_children - 1);

  g_assert_true (n_children == 0 || game_state_get_parent (last) == state);
}

static void
request (World *world, GameState *state)
{
  GameState *target = pick (world, world->root);
  g_autofree char *path = game_state_dup_path (target);
  const char *event = pick_event ();
  double delay = roll (3) * TICK;

  switch (roll (15))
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
      read_last_child (state);
      break;
    case 11:
      if (GAME_IS_ENGINE (world->root))
        game_engine_post (GAME_ENGINE (world->root), event, pick_data ());
      else
        world->last_id = game_state_send_on_signal (state, target, "notify::enabled", event);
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

  return one_in (8) ? state : NULL;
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
  else if (choice == 5)
    game_state_send (world->root, pick_event (), NULL);
  else
    request (world, pick (world, world->root));

  world->is_new = FALSE;
  auditor_check_at_rest (&world->auditor);
}

/* Returns how many operations the tree lived for. */
static guint
play_one_tree (World *world)
{
  guint n = 0;

  g_set_weak_pointer (&world->root, grow (world, 3 + roll (2)));
  g_ptr_array_add (world->references, world->root);
  world->is_new = TRUE;

  for (; n < OPERATIONS_PER_TREE && world->root != NULL; n++)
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
  World world = { .references = references };
  guint64 n_done = 0;

  auditor_init (&world.auditor, on_callback, &world);
  while (n_done < n_wanted)
    n_done += play_one_tree (&world);
  auditor_clear (&world.auditor);

  g_test_message ("%" G_GUINT64_FORMAT " operations, and %" G_GUINT64_FORMAT " more from callbacks",
                  n_done, world.n_nested);
  if (n_wanted >= DEFAULT_OPERATIONS)
    for (Hook hook = 0; hook < N_HOOKS; hook++)
      g_assert_cmpuint (world.auditor.calls[hook], >, n_wanted / 100);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("random", test_any_order_of_calls_keeps_the_invariants);

  return g_test_run ();
}
