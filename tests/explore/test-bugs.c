/* Planted bugs. Each is found by a shortest list of moves, which replays, and each mended program
 * passes. */

#include "program.h"

typedef struct
{
  const char *name;
  const char *chart; /* with an @ in place of the part that is wrong, or mended */
  const char *wrong;
  const char *mended;
  void (*set_up) (GameExplorer *explorer);
  GameExplorerError code;
  const char *moves;
} Bug;

/* x counts the edits, y is what is being written, and z what is on the disk. */
static void
write_to_disk (GameExplorer *explorer, Program *program, GameState *state, const GError *error)
{
  if (!error)
    program->z = program->y;
}

static gboolean
nothing_is_lost (GObject *program, gpointer unused)
{
  return !program_is_in (program, "closed") ||
         TEST_PROGRAM (program)->z == TEST_PROGRAM (program)->x;
}

static void
set_up_editor (GameExplorer *explorer)
{
  g_signal_connect (explorer, "work-returned", G_CALLBACK (write_to_disk), NULL);
  game_explorer_add_invariant (explorer, "nothing is lost", nothing_is_lost, NULL, NULL);
}

/* x is 1 while the device is open. */
static gboolean
is_closed_at_the_end (GObject *program, gpointer unused)
{
  return game_state_get_active (TEST_PROGRAM (program)->root) || TEST_PROGRAM (program)->x == 0;
}

static void
set_up_device (GameExplorer *explorer)
{
  game_explorer_add_invariant (explorer, "it is closed at the end", is_closed_at_the_end, NULL,
                               NULL);
}

static gboolean
is_never_both (GObject *program, gpointer unused)
{
  return !program_is_in (program, "door/locked") || !program_is_in (program, "motor/running");
}

static void
set_up_door (GameExplorer *explorer)
{
  game_explorer_add_invariant (explorer, "the motor never runs against the lock", is_never_both,
                               NULL, NULL);
}

/* y counts the failures in this run. */
static gboolean
has_had_its_tries (GObject *program, gpointer unused)
{
  return !program_is_in (program, "failed") || TEST_PROGRAM (program)->y == 2;
}

static void
set_up_dialler (GameExplorer *explorer)
{
  game_explorer_add_invariant (explorer, "it tries twice", has_had_its_tries, NULL, NULL);
}

static gboolean
is_at_rest (GObject *program, gpointer unused)
{
  return program_is_in (program, "a/idle");
}

static void
set_up_rest (GameExplorer *explorer)
{
  game_explorer_add_goal (explorer, "it can rest", is_at_rest, NULL, NULL);
}

/* x is 1 while the line is up. */
static void
dial (GameExplorer *explorer, Program *program, GameState *state, const GError *error)
{
  if (!error)
    program->x = g_str_equal (game_state_get_name (state), "dial");
}

static gboolean
is_down_when_idle (GObject *program, gpointer unused)
{
  return !program_is_in (program, "idle") || TEST_PROGRAM (program)->x == 0;
}

static void
set_up_line (GameExplorer *explorer)
{
  g_signal_connect (explorer, "work-returned", G_CALLBACK (dial), NULL);
  game_explorer_add_invariant (explorer, "an idle line is down", is_down_when_idle, NULL, NULL);
}

/* clang-format off */
static const Bug bugs[] = {
  { "lost-update",
    "doc { on edit if x < 2 and not in closed => inc_x;"
    "  clean { on edit if x < 2 -> dirty => inc_x; on close -> closed; }"
    "  dirty { after 2s -> writing; on close -> postpone; }"
    "  writing { enter => x_to_y; work => job; on close -> postpone; @ done -> clean; catch -> dirty; }"
    "  closed { terminal: true; } }",
    "", "on edit -> postpone;", set_up_editor, GAME_EXPLORER_ERROR_INVARIANT,
    "send edit, send close, wait 2 s, send edit, reply /writing" },
  { "missing-clean-up",
    "Sequence s { open { work => job; done -> use => inc_x; } use { work => job; }"
    "  close { @ work => job; enter => zero_x; } }",
    "", "clean-up: always;", set_up_device, GAME_EXPLORER_ERROR_INVARIANT,
    "reply /open, fail /use with failed" },
  { "event-just-before-a-timeout",
    "Group g { door { open { after 5s @ -> locked; } locked { terminal: true; } }"
    "  motor { off { on start if in /door/open -> running; } running { after 1s -> spent; } spent { terminal: true; } } }",
    "", "if not in /motor/running", set_up_door, GAME_EXPLORER_ERROR_INVARIANT,
    "wait 4.999 s, send start, wait 0.001 s" },
  { "stale-counter",
    "m { idle { on go -> dial => zero_y @; }"
    "  dial { work => job; done -> idle; catch if x < 1 -> dial => inc_x, inc_y; catch -> failed => inc_y; }"
    "  failed { on reset -> idle; } }",
    "", ", zero_x", set_up_dialler, GAME_EXPLORER_ERROR_INVARIANT,
    "send go, fail /dial with failed, reply /dial, send go, fail /dial with failed" },
  { "deadlock-between-regions",
    "Group g { a { idle { on left -> has_one; } has_one { when not in /b/has_one -> has_both; } has_both { after 1s -> idle; } }"
    "  b { idle { on right @ -> has_one; } has_one { when in /a/idle for 1s -> idle; } } }",
    "", "if x > 0", set_up_rest, GAME_EXPLORER_ERROR_GOAL,
    "send right, send left" },
  { "abandoned-call-gets-through",
    "m { idle { on connect -> dial; } dial { work => job; done -> up; catch -> idle; on disconnect -> @; }"
    "  up { on disconnect -> hang_up; } hang_up { work => job; patience: 0; done -> idle; catch -> up; } }",
    "idle", "hang_up", set_up_line, GAME_EXPLORER_ERROR_INVARIANT,
    "send connect, send disconnect, late reply /dial" },
  { "error-stops-a-service",
    "m { idle { on poll -> polling; } polling { work => job; done -> idle; catch timed-out -> idle; @ } }",
    "", "catch -> idle;", NULL, GAME_EXPLORER_ERROR_UNCAUGHT,
    "send poll, fail /polling with failed" },
  { "callback-raises-in-a-flow",
    "Sequence s { a { work => job; after 1s @ => raise; } }",
    "", "if x < 0", NULL, GAME_EXPLORER_ERROR_UNCAUGHT,
    "wait 1 s" },
  { "mistake-on-a-rare-path",
    "m { a { on e -> b; } b { on f -> a; after 1s -> c; } c { on f -> a; on e @; } }",
    "=> blunder", "-> b", NULL, GAME_EXPLORER_ERROR_MISTAKE,
    "send e, wait 1 s, send e" },
};
/* clang-format on */

static GameExplorer *
explore_variant (const Bug *bug, const char *part)
{
  g_autoptr (GString) text = g_string_new (bug->chart);
  GameExplorer *explorer;

  g_string_replace (text, "@", part, 0);
  explorer = program_explore (text->str);
  if (bug->set_up)
    bug->set_up (explorer);

  return explorer;
}

static void
find_bug (gconstpointer data)
{
  const Bug *bug = data;
  g_autoptr (GameExplorer) wrong = explore_variant (bug, bug->wrong);
  g_autoptr (GameExplorer) mended = explore_variant (bug, bug->mended);

  assert_finds (wrong, bug->code, bug->moves);
  assert_passes (mended);
  g_assert_cmpuint (n_jobs, ==, 0);
}

/* A subclass whose hooks pair a lock with its activation, and which keeps that in its save. */

#define TYPE_HOLDER (holder_get_type ())
G_DECLARE_FINAL_TYPE (Holder, holder, TEST, HOLDER, GameState)

struct _Holder
{
  GameState parent_instance;

  int n_locks;
  gboolean is_mended;
};

G_DEFINE_FINAL_TYPE (Holder, holder, GAME_TYPE_STATE)

static void
holder_lock (GameState *state)
{
  TEST_HOLDER (state)->n_locks++;
}

static void
holder_suspend (GameState *state)
{
  TEST_HOLDER (state)->n_locks--;
}

/* A suspended state gets its exit with no resume before it. */
static void
holder_exit (GameState *state)
{
  if (!TEST_HOLDER (state)->is_mended || TEST_HOLDER (state)->n_locks > 0)
    TEST_HOLDER (state)->n_locks--;
}

static GVariant *
holder_save_data (GameState *state)
{
  return g_variant_new_int32 (TEST_HOLDER (state)->n_locks);
}

static void
holder_class_init (HolderClass *klass)
{
  GameStateClass *state_class = GAME_STATE_CLASS (klass);

  state_class->enter = holder_lock;
  state_class->resume = holder_lock;
  state_class->suspend = holder_suspend;
  state_class->exit = holder_exit;
  state_class->save_data = holder_save_data;
}

static void
holder_init (Holder *self)
{
}

static GObject *
build_game (gpointer is_mended)
{
  GameMachine *game = GAME_MACHINE (game_machine_new ());
  Holder *level = g_object_new (TYPE_HOLDER, NULL);

  level->is_mended = GPOINTER_TO_INT (is_mended);
  game_machine_add (game, "title", game_callback_state_new ());
  game_machine_add (game, "level", GAME_STATE (level));
  game_machine_add (game, "menu", game_callback_state_new ());
  game_machine_on_event (game, "title", "level", "play");
  game_transition_set_kind (game_machine_on_event (game, "level", "menu", "pause"),
                            GAME_TRANSITION_KIND_PUSH);
  game_transition_set_kind (game_machine_on_event (game, "menu", NULL, "back"),
                            GAME_TRANSITION_KIND_POP);
  game_machine_on_event (game, "menu", "title", "quit");

  return G_OBJECT (game);
}

static gboolean
locks_are_paired (GObject *game, gpointer unused)
{
  return TEST_HOLDER (game_state_find (GAME_STATE (game), "level"))->n_locks >= 0;
}

static void
test_a_subclass_unlocks_twice (void)
{
  g_autoptr (GameExplorer) wrong = game_explorer_new (build_game, GINT_TO_POINTER (FALSE), NULL);
  g_autoptr (GameExplorer) mended = game_explorer_new (build_game, GINT_TO_POINTER (TRUE), NULL);

  game_explorer_add_invariant (wrong, "locks are paired", locks_are_paired, NULL, NULL);
  game_explorer_add_invariant (mended, "locks are paired", locks_are_paired, NULL, NULL);

  assert_finds (wrong, GAME_EXPLORER_ERROR_INVARIANT, "send play, send pause, send quit");
  assert_passes (mended);
}

static void
bounce (GameState *state, gpointer event)
{
  game_state_send (state, event, NULL);
}

static GObject *
build_rally (gpointer answer)
{
  GameMachine *rally = GAME_MACHINE (game_machine_new ());

  game_machine_add (rally, "a", game_callback_state_new ());
  game_transition_set_action (game_machine_on_event (rally, "a", NULL, "serve"), bounce,
                              (gpointer) "ping", NULL);
  game_transition_set_action (game_machine_on_event (rally, "a", NULL, "ping"), bounce, answer,
                              NULL);

  return G_OBJECT (rally);
}

static void
test_an_event_sends_itself_for_ever (void)
{
  g_autoptr (GameExplorer) wrong = game_explorer_new (build_rally, (gpointer) "ping", NULL);
  g_autoptr (GameExplorer) mended = game_explorer_new (build_rally, (gpointer) "pong", NULL);

  assert_finds (wrong, GAME_EXPLORER_ERROR_MISTAKE, "send serve");
  assert_passes (mended);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (bugs); i++)
    {
      g_autofree char *path = g_strconcat ("/bugs/", bugs[i].name, NULL);

      g_test_add_data_func (path, &bugs[i], find_bug);
    }

  add_test ("bugs", test_a_subclass_unlocks_twice);
  add_test ("bugs", test_an_event_sends_itself_for_ever);

  return g_test_run ();
}
