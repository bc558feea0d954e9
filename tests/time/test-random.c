/* Random tickless trees with stacks, rates, disabled and complete states, stalls and slow hooks. No
 * timer may be early, late or lost, and they must fire in the order in which they fell due. */

#include "dice.h"
#include "fake-clock.h"
#include "oracle.h"
#include "probe.h"

#define OPERATIONS_PER_TREE 100

typedef struct
{
  GameState *state;
  gsize key;
  guint id;
} Sent;

typedef struct
{
  GameEngine *engine;
  Oracle *oracle;
  GPtrArray *states;
  Sent sent[8];
  gsize n_sent;
  gboolean is_fake_time;
  gboolean is_quiet; /* hooks do nothing of their own */

  /* In fake time, the real seconds and the engine's clock before the present advance. */
  double real_before;
  double elapsed_before;
  gint64 started;
} World;

static guint64 n_operations;
static guint64 n_fired;

/* Unlikely to tie with anything. */
static double
roll_seconds (void)
{
  return (0.02 + roll (1000003) / 1000003.0) * (one_in (3) ? 5 : 0.5);
}

static GameState *
roll_state (World *w)
{
  return w->states->pdata[roll (w->states->len)];
}

static double
get_real_time (World *w)
{
  double scale = game_engine_get_time_scale (w->engine);
  double passed = game_state_get_elapsed (GAME_STATE (w->engine)) - w->elapsed_before;

  if (w->is_fake_time)
    return w->real_before + (scale > 0 ? passed / scale : 0);

  return (double) (g_get_monotonic_time () - w->started) / G_USEC_PER_SEC;
}

static void
tell_time (World *w)
{
  oracle_set_time (w->oracle, get_real_time (w), FALSE);
}

static void
stall (World *w, double seconds)
{
  if (w->is_fake_time)
    return;

  fake_clock_spend (seconds);
  oracle_set_time (w->oracle, get_real_time (w), TRUE);
}

static void
set_timer (World *w, GameState *state, gboolean repeats)
{
  double seconds = roll_seconds () * (repeats ? 2 : 1);
  gsize key = ++w->n_sent;
  GVariant *data = g_variant_new ("(tt)", (guint64) (gsize) state, (guint64) key);
  guint id = repeats ? game_state_send_every (state, seconds, "timer", data)
                     : game_state_send_later (state, seconds, "timer", data);

  g_assert_cmpint (id != 0, ==, game_state_get_active (state));
  if (id)
    {
      oracle_add_timer (w->oracle, state, key, seconds, repeats);
      w->sent[roll (G_N_ELEMENTS (w->sent))] = (Sent){ state, key, id };
    }
}

static void
cancel_timer (World *w, const Sent *sent)
{
  if (sent->state && game_state_get_active (sent->state))
    {
      game_state_cancel_send (sent->state, sent->id);
      oracle_cancel_timer (w->oracle, sent->state, sent->key);
    }
}

static void
move (GameState *state)
{
  GameState *parent = game_state_get_parent (state);
  guint way = roll (4);

  if (!GAME_IS_MACHINE (parent) || way == 0)
    game_state_restart (state);
  else if (way == 1)
    game_state_go_to (parent, game_state_get_name (state));
  else if (way == 2)
    game_state_push (parent, game_state_get_name (state));
  else
    game_machine_pop (GAME_MACHINE (parent));
}

static void
act (World *w)
{
  static const double rates[] = { 0, 0.3, 0.5, 1, 1, 1, 1.7, 2 };
  GameState *state = roll_state (w);
  guint choice = roll (20);

  if (choice < 6)
    set_timer (w, state, choice == 0);
  else if (choice < 7)
    cancel_timer (w, &w->sent[roll (G_N_ELEMENTS (w->sent))]);
  else if (choice < 10)
    game_state_set_clock_rate (state, rates[roll (G_N_ELEMENTS (rates))]);
  else if (choice < 12)
    game_state_set_enabled (state, !one_in (4));
  else if (choice < 13)
    game_state_complete (state);
  else if (choice < 18)
    move (state);
  else
    stall (w, roll_seconds ());
}

static void
react (World *w, guint rarity)
{
  if (!w->is_quiet && one_in (rarity))
    act (w);
}

static void
fire (World *w, GameState *state, gsize key)
{
  oracle_fire (w->oracle, state, key);
  n_fired++;
  react (w, 2);
}

static gboolean
on_timeout (GameState *source, gpointer transition)
{
  World *w = g_object_get_data (transition, "world");

  tell_time (w);
  fire (w, source, (gsize) transition);

  return one_in (2);
}

static void
expect_timeouts (World *w, GameState *state)
{
  g_autoptr (GListModel) transitions = game_state_list_transitions (state);

  for (guint i = 0; i < g_list_model_get_n_items (transitions); i++)
    {
      g_autoptr (GameTransition) timeout = g_list_model_get_item (transitions, i);

      oracle_add_timer (w->oracle, state, (gsize) timeout, game_transition_get_duration (timeout),
                        FALSE);
    }
}

static GameState *
on_hook (GameState *state, Hook hook, const char *event, gpointer data)
{
  World *w = data;
  guint64 owner;
  guint64 key;

  tell_time (w);

  if (hook == HOOK_EVENT)
    {
      g_variant_get (game_state_get_event_data (state), "(tt)", &owner, &key);

      /* In a group many states get the event. Those pass it up to its owner. */
      if (owner != (gsize) state)
        return NULL;

      fire (w, state, key);
      return state;
    }

  if (hook == HOOK_ENTER)
    {
      oracle_enter (w->oracle, state);
      expect_timeouts (w, state);
    }
  react (w, hook == HOOK_RUN ? 100 : 10);
  if (hook == HOOK_EXIT)
    oracle_exit (w->oracle, state);

  return NULL;
}

/* Now and then so many that the library sorts them, and no longer searches. */
static void
add_timeouts (World *w, GameMachine *machine, GameState *source, GameState *target)
{
  for (guint n = one_in (15) ? 20 : roll (3); n > 0; n--)
    {
      const char *to = one_in (3) ? NULL : game_state_get_name (target);
      GameTransition *timeout =
          game_machine_on_timeout (machine, game_state_get_name (source), to, roll_seconds ());

      g_object_set_data (G_OBJECT (timeout), "world", w);
      game_transition_set_guard (timeout, on_timeout, timeout, NULL);
    }
}

static GameState *
grow (World *w, GameState *parent, guint depth)
{
  GType type = one_in (3) ? GAME_TYPE_GROUP : GAME_TYPE_MACHINE;
  gboolean is_leaf = depth == 0 || one_in (4);
  g_autofree char *name = g_strdup_printf ("s%u", w->states->len);
  GameState *state =
      container_add (parent, name, probe_new (is_leaf ? GAME_TYPE_STATE : type, on_hook, w));
  guint n_children = is_leaf ? 0 : 2 + roll (2);
  GameState *children[3];

  g_ptr_array_add (w->states, state);
  for (guint i = 0; i < n_children; i++)
    children[i] = grow (w, state, depth - 1);
  for (guint i = 0; i < n_children && type == GAME_TYPE_MACHINE; i++)
    add_timeouts (w, GAME_MACHINE (state), children[i], children[roll (n_children)]);

  return state;
}

static void
wait_for (World *w, double seconds)
{
  if (w->is_fake_time)
    {
      game_engine_advance (w->engine, seconds);
      w->real_before += seconds;
      w->elapsed_before = game_state_get_elapsed (GAME_STATE (w->engine));
      tell_time (w);
    }
  else
    {
      fake_clock_wait (NULL, (guint) (seconds * 1000));
      tell_time (w);
      w->is_quiet = TRUE;
      while (g_main_context_iteration (NULL, FALSE))
        continue;
      w->is_quiet = FALSE;
    }

  oracle_check (w->oracle);
}

static void
play_one_tree (gboolean is_fake_time)
{
  static const double scales[] = { 0, 0.5, 1, 1, 3 };
  g_autoptr (GameEngine) engine = g_object_new (GAME_TYPE_ENGINE, "tickless", TRUE, "manual",
                                                is_fake_time, "interval", 0.25, NULL);
  /* The main loop sleeps in whole milliseconds. */
  g_autoptr (Oracle) oracle = oracle_new (engine, is_fake_time ? 0 : 0.001002);
  g_autoptr (GPtrArray) states = g_ptr_array_new ();
  World w = { engine, oracle, states, .is_fake_time = is_fake_time,
              .started = g_get_monotonic_time () };
  GameState *top = game_machine_add (GAME_MACHINE (engine), "top", game_group_new ());

  /* It never completes, and so the engine never stops. */
  container_add (top, "anchor", game_callback_state_new ());
  for (int i = 0; i < 3; i++)
    grow (&w, top, 2);
  game_state_start (GAME_STATE (engine));

  for (int i = 0; i < OPERATIONS_PER_TREE; i++)
    if (one_in (30))
      game_engine_set_time_scale (engine, scales[roll (G_N_ELEMENTS (scales))]);
    else if (one_in (4))
      wait_for (&w, roll_seconds ());
    else
      act (&w);

  w.is_quiet = TRUE;
  game_state_stop (GAME_STATE (engine));
}

static void
test_timers_keep_their_promises (gconstpointer is_fake_time)
{
  guint64 n_trees = MAX (n_operations / OPERATIONS_PER_TREE, 10);

  n_fired = 0;
  for (guint64 i = 0; i < n_trees; i++)
    play_one_tree (GPOINTER_TO_INT (is_fake_time));

  g_test_message ("%" G_GUINT64_FORMAT " timers fired", n_fired);
  g_assert_cmpuint (n_fired, >, n_trees * 10);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  n_operations = dice_init (30000);

  g_test_add_data_func ("/random/on-the-main-loop", GINT_TO_POINTER (FALSE),
                        test_timers_keep_their_promises);
  g_test_add_data_func ("/random/in-fake-time", GINT_TO_POINTER (TRUE),
                        test_timers_keep_their_promises);

  return fake_clock_run_tests ();
}
