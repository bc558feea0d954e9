/* Random calls from wherever a user's code can run: handlers of every signal and notification,
 * destroy notifies and weak notifies as well as hooks. States move between several trees, and the
 * calls take no care to be right: a mistake must be refused, and leave every tree sound.
 *
 * GAMEFLOW_TEST_SEED and GAMEFLOW_TEST_OPERATIONS choose another run, or a longer one.
 */

#include "auditor.h"
#include "dice.h"
#include "fixture.h"

#include <string.h>

#define DEFAULT_OPERATIONS 300000
#define OPERATIONS_PER_ROUND 1000
#define N_SLOTS 12
#define MAX_NESTING 5

typedef struct
{
  GWeakRef state;
  GameState *reference; /* the test's own, until it is dropped */
  GListModel *children;
  GAction *action;
} Slot;

static Auditor auditor;
static Slot slots[N_SLOTS];
static guint fuel;
static guint nesting;
static guint64 n_nested;
static guint64 n_mistakes;

static void operate (void);

static void
meddle (gpointer unused)
{
  if (nesting == MAX_NESTING || !one_in (4))
    return;

  nesting++;
  for (guint n = 1 + roll (3); n > 0 && fuel > 0; n--, n_nested++)
    operate ();
  nesting--;
}

static void
meddle_on (gpointer object, const char *signal)
{
  g_signal_connect_swapped (object, signal, G_CALLBACK (meddle), NULL);
}

static void
meddle_when_gone (gpointer unused, GObject *state)
{
  meddle (NULL);
}

static GameState *
meddle_in_hook (GameState *state, Hook hook, const char *event, gpointer data)
{
  meddle (NULL);

  return one_in (8) ? state : NULL;
}

static gboolean
meddle_in_guard (GameState *source, gpointer data)
{
  return auditor_call_back (&auditor, source) != NULL || one_in (2);
}

static void
meddle_in_action (GameState *source, gpointer data)
{
  auditor_call_back (&auditor, source);
}

static void
meddle_when_settled (GameState *state, gpointer data)
{
  meddle (NULL);
}

static GVariant *
meddling_data_new (void)
{
  return g_variant_new_from_data (G_VARIANT_TYPE_BYTE, "x", 1, TRUE, meddle, NULL);
}

/* Borrowed, so that the library is left holding the last reference as often as can be. */
static GameState *
peek (Slot *slot)
{
  GameState *state = g_weak_ref_get (&slot->state);

  if (state != NULL)
    g_object_unref (state);

  return state;
}

/* Usually of a state inside @ancestor, if it has any. */
static char *
pick_path (GameState *ancestor)
{
  GameState *state = ancestor;

  while (!one_in (4))
    {
      g_autoptr (GListModel) children = game_state_observe_children (state);
      guint n_children = g_list_model_get_n_items (children);

      if (n_children == 0)
        break;
      state = g_list_model_get_item (children, roll (n_children));
      g_object_unref (state);
    }

  return state != ancestor ? game_state_dup_path (state) : NULL;
}

static const char *
pick_event (void)
{
  return one_in (2) ? "go" : "an-event-with-a-name-that-is-longer-than-most";
}

static void
fill (Slot *slot)
{
  const GType types[] = {
    GAME_TYPE_STATE,   GAME_TYPE_STATE,   GAME_TYPE_GROUP,    GAME_TYPE_GROUP,
    GAME_TYPE_MACHINE, GAME_TYPE_MACHINE, GAME_TYPE_SEQUENCE, GAME_TYPE_ENGINE
  };
  /* Destroying a state clears the weak references to it. */
  g_autoptr (GameState) destroyed = g_steal_pointer (&slot->reference);
  GameState *state = auditor_new_state (&auditor, types[roll (G_N_ELEMENTS (types))]);

  if (GAME_IS_ENGINE (state))
    {
      game_engine_set_manual (GAME_ENGINE (state), TRUE);
      meddle_on (state, "frame");
    }
  meddle_on (state, "entered");
  meddle_on (state, "exited");
  meddle_on (state, "completed");
  meddle_on (state, "notify");
  g_object_weak_ref (G_OBJECT (state), meddle_when_gone, NULL);

  g_weak_ref_set (&slot->state, state);
  slot->reference = state;
}

static void
add_transition (GameMachine *machine)
{
  g_autofree char *from = pick_path (GAME_STATE (machine));
  g_autofree char *to = pick_path (GAME_STATE (machine));
  guint trigger = roll (4);
  GameTransition *transition;

  if (trigger == 0)
    transition = game_machine_on_event (machine, from, to, pick_event ());
  else if (trigger == 1)
    transition = game_machine_on_timeout (machine, from, to, TICK);
  else if (trigger == 2)
    transition = game_machine_on_complete (machine, from, to);
  else
    transition = game_machine_on_condition (machine, from, to, meddle_in_guard, NULL, meddle);

  if (transition == NULL)
    return;

  /* Each of these may call a handler that removes it. */
  g_object_ref (transition);
  game_transition_set_kind (transition, roll (GAME_TRANSITION_KIND_COMPLETE + 1));
  game_transition_set_guard (transition, meddle_in_guard, NULL, meddle);
  game_transition_set_action (transition, meddle_in_action, NULL, meddle);
  meddle_on (transition, "notify");
  g_object_unref (transition);
}

static void
remove_transition (GameState *source)
{
  GameTransition *transition = roll_item (game_state_list_transitions (source));

  if (transition == NULL)
    return;

  g_object_unref (transition);
  game_machine_remove_transition (game_transition_get_machine (transition), transition);
}

static void
edit (Slot *slot, GameState *state)
{
  GameState *other = peek (&slots[roll (N_SLOTS)]);
  guint choice = roll (16);

  if (choice < 7 && other != NULL && (GAME_IS_GROUP (state) || GAME_IS_MACHINE (state)))
    container_add (state, NULL, game_state_get_parent (other) ? other : g_object_ref (other));
  else if (choice == 7 && game_state_get_parent (state) != NULL)
    container_remove (game_state_get_parent (state), state);
  else if (choice == 8 && GAME_IS_GROUP (state))
    game_group_remove_all (GAME_GROUP (state));
  else if (choice >= 8 && choice < 11 && GAME_IS_MACHINE (state))
    add_transition (GAME_MACHINE (state));
  else if (choice == 11 && other != NULL)
    game_state_send_on_signal (state, other, "exited", "gone");
  else if (choice == 12)
    meddle_on (game_state_get_cancellable (state), "cancelled");
  else if (choice == 13 && slot->children == NULL)
    meddle_on (slot->children = game_state_observe_children (state), "items-changed");
  else if (choice == 13)
    g_clear_object (&slot->children);
  else if (choice == 14)
    g_clear_object (&slot->reference);
}

static void
tick_tree (GameState *root)
{
  /* Afterwards too, since a handler may have begun another tick just before this one. */
  auditor.tick++;
  if (GAME_IS_ENGINE (root))
    game_engine_advance (GAME_ENGINE (root), TICK);
  else
    game_state_tick (root, TICK);
  auditor.tick++;
}

static void
request (GameState *state)
{
  GameState *root = game_state_get_root (state);
  g_autofree char *path = pick_path (root);
  guint choice = roll (16);

  if (choice < 2)
    game_state_start (root);
  else if (choice < 5)
    tick_tree (root);
  else if (choice == 5 && one_in (2))
    game_state_stop (root);
  else if (choice == 5)
    game_state_draw (state, NULL);
  else if (choice == 6)
    game_state_complete (state);
  else if (choice == 7)
    game_state_restart (state);
  else if (choice == 8 && path != NULL)
    game_state_go_to (state, path);
  else if ((choice == 9 || choice > 13) && path != NULL)
    game_state_push (state, path);
  else if (choice == 10 && GAME_IS_MACHINE (state))
    game_machine_pop (GAME_MACHINE (state));
  else if (choice == 11 && GAME_IS_ENGINE (root))
    game_engine_post (GAME_ENGINE (root), pick_event (), meddling_data_new ());
  else if (choice == 12)
    game_state_send_later (state, TICK, pick_event (), meddling_data_new ());
  else
    game_state_send (state, pick_event (), meddling_data_new ());
}

static void
replace_action (Slot *slot, GameState *state)
{
  GAction *action = game_state_create_action (state, "go", one_in (4) ? G_VARIANT_TYPE_BYTE : NULL);
  g_autoptr (GAction) old = slot->action;

  slot->action = action;
  if (action != NULL)
    meddle_on (action, "notify::enabled");
}

static void
activate (GAction *action)
{
  g_autoptr (GAction) held = g_object_ref (action);

  g_action_activate (held, g_action_get_parameter_type (held) ? meddling_data_new () : NULL);
}

static void
drive (Slot *slot, GameState *state)
{
  GameState *other = peek (&slots[roll (N_SLOTS)]);
  guint choice = roll (12);

  if (choice < 2)
    auditor_can_send (state, pick_event (), meddling_data_new ());
  else if (choice < 4)
    game_state_defer (state, meddle_when_settled, NULL, meddle);
  else if (choice == 4)
    remove_transition (state);
  else if (choice == 5 && one_in (4))
    game_state_destroy (state);
  else if (choice == 6)
    replace_action (slot, state);
  else if (choice == 7 && slot->action != NULL)
    activate (slot->action);
  else if (choice > 8 && other != NULL)
    game_state_add_setters (state, other, one_in (2) ? "terminal" : "enabled", !one_in (3), NULL);
  else
    auditor_read (state);
}

static void
operate (void)
{
  Slot *slot = &slots[roll (N_SLOTS)];
  GameState *state = peek (slot);

  fuel--;
  if (state == NULL)
    fill (slot);
  else if (one_in (5))
    drive (slot, state);
  else if (one_in (2))
    edit (slot, state);
  else
    request (state);
}

static gboolean
is_active (gconstpointer state, gconstpointer unused)
{
  return game_state_get_active ((GameState *) state);
}

static void
play_one_round (void)
{
  guint active;

  for (fuel = OPERATIONS_PER_ROUND; fuel > 0;)
    {
      operate ();
      auditor_check_at_rest (&auditor);
    }

  /* Not by the slots: a root that a handler started during its disposal has lost its own. */
  while (g_ptr_array_find_with_equal_func (auditor.states, NULL, is_active, &active))
    game_state_stop (game_state_get_root (auditor.states->pdata[active]));

  for (guint i = 0; i < N_SLOTS; i++)
    {
      g_clear_object (&slots[i].children);
      g_clear_object (&slots[i].reference);
      g_clear_object (&slots[i].action);
    }
  g_assert_cmpuint (auditor.states->len, ==, 0);
}

/* A reported mistake begins with a path. A failed assertion does not, and stays fatal. */
static gboolean
is_fatal (const char *domain, GLogLevelFlags level, const char *message, gpointer data)
{
  return g_strcmp0 (domain, "GameFlow") != 0 || message[0] != '/' ||
         strstr (message, "runaway") != NULL;
}

static void
count_mistake (const char *domain, GLogLevelFlags level, const char *message, gpointer data)
{
  if (is_fatal (domain, level, message, NULL))
    g_log_default_handler (domain, level, message, NULL);
  n_mistakes++;
}

static void
test_any_handler_may_make_any_call (void)
{
  guint64 n_wanted = dice_init (DEFAULT_OPERATIONS);

  g_test_log_set_fatal_handler (is_fatal, NULL);
  g_log_set_handler ("GameFlow", G_LOG_LEVEL_CRITICAL | G_LOG_FLAG_FATAL, count_mistake, NULL);

  auditor_init (&auditor, meddle_in_hook, NULL);
  for (guint64 n_done = 0; n_done < n_wanted; n_done += OPERATIONS_PER_ROUND)
    play_one_round ();
  auditor_clear (&auditor);

  g_test_message ("%" G_GUINT64_FORMAT " operations came from handlers, and %" G_GUINT64_FORMAT
                  " were mistakes",
                  n_nested, n_mistakes);
  if (n_wanted >= DEFAULT_OPERATIONS)
    for (Hook hook = 0; hook < N_HOOKS; hook++)
      g_assert_cmpuint (auditor.calls[hook], >, n_wanted / 5000);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("random-handlers", test_any_handler_may_make_any_call);

  return g_test_run ();
}
