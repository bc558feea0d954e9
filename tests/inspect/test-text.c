#include "sketch.h"

#define assert_text(state, expected)                                                               \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autofree char *text = game_state_to_text (state);                                            \
    g_assert_cmpstr (text, ==, expected);                                                          \
  }                                                                                                \
  G_STMT_END

static void
test_active_states_are_listed_with_their_clocks (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("top{menu, title, level[m{a, b}, hud, intro]}");

  fixture_do (f, "tick; go_to level; tick; intro.complete; hud.disable; tick; push menu; tick");
  assert_text (f->root, "top (0.100 s)\n"
                        "  level (0.050 s, suspended)\n"
                        "    m (0.050 s, suspended)\n"
                        "      a (0.050 s, suspended)\n"
                        "    hud (0.025 s, suspended, disabled)\n"
                        "    intro (0.025 s, suspended, complete)\n"
                        "  menu (0.025 s)\n");
  assert_text (state_of (f, "m"), "m (0.050 s, suspended)\n"
                                  "  a (0.050 s, suspended)\n");
}

static void
test_an_inactive_state_has_no_lines (void)
{
  g_autoptr (Fixture) f = fixture_new ("{a, b}");

  assert_text (f->root, "");
  fixture_start (f);
  assert_text (state_of (f, "b"), "");
}

static void
test_pending_timeouts_come_in_the_order_of_firing (void)
{
  g_autoptr (Fixture) f = sketch_new (
      "top{a, b}",
      "a>b after=2; a>b after=0.025 guarded; a>- after=1 label=blink; a>b after=1 push");

  fixture_do (f, "start; tick");
  assert_text (state_of (f, "a"), "a (0.025 s)\n"
                                  "  * in 0.975 s: blink\n"
                                  "  * in 0.975 s: after 1 s -> /b (push)\n"
                                  "  * in 1.975 s: after 2 s -> /b\n");
}

static void
test_timers_of_every_kind_count_on_the_slowed_clock (void)
{
  g_autoptr (Fixture) f = sketch_new ("top{}", "delay top d 2; d>- after=1.5");
  GameState *d = state_of (f, "/d");

  fixture_start (f);
  game_state_set_clock_rate (d, 0.5);
  game_state_send_later (d, 1, "hit", g_variant_new_int32 (3));
  game_state_send_every (d, 0.2, "beat", NULL);
  game_state_send_buffered (d, 0.75, "jump", NULL);
  game_state_cancel_send (d, game_state_send_later (d, 1, "never", NULL));
  game_state_tick (f->root, 1);

  assert_text (f->root, "top (1.000 s)\n"
                        "  d (0.500 s, rate 0.5)\n"
                        "    * in 0.100 s: send beat, every 0.2 s\n"
                        "    * in 0.250 s: stop offering jump\n"
                        "    * in 0.500 s: send hit 3\n"
                        "    * in 1.000 s: after 1.5 s\n"
                        "    * in 1.500 s: complete\n");
}

static void
test_tickless_clocks_are_read_as_they_stand (void)
{
  g_autoptr (Fixture) f = sketch_new ("top(a, b)", "a>b after=3600");

  game_engine_set_manual (f->engine, TRUE);
  game_engine_set_tickless (f->engine, TRUE);
  fixture_start (f);
  game_engine_advance (f->engine, 2);

  assert_text (f->root, "top (2.000 s)\n"
                        "  a (2.000 s)\n"
                        "    * in 3598.000 s: after 3600 s -> /b\n");
}

static void
test_work_is_awaited_and_its_error_held (void)
{
  g_autoptr (Fixture) f = sketch_new ("top{}", "async top read; async top close; read>close error");

  fixture_start (f);
  assert_text (f->root, "top (0.000 s)\n"
                        "  read (0.000 s)\n"
                        "    * awaits its work\n");

  sketch_apply (f, "close>- done");
  sketch_reply (state_of (f, "/read"), "Broken\npipe");
  sketch_reply (state_of (f, "/close"), NULL);
  assert_text (f->root, "top (0.000 s)\n"
                        "  close (0.000 s, complete)\n"
                        "    * error: Broken\\npipe\n");
}

static void
test_abandoned_work_is_named (void)
{
  g_autoptr (Fixture) f = sketch_new ("top{s<>}", "async s read; async top close; s>close");

  fixture_do (f, "start; send e; tick");
  assert_text (f->root, "top (0.025 s)\n"
                        "  * the abandoned work of /s/read has not returned\n"
                        "  close (0.025 s)\n"
                        "    * cannot start until the abandoned work of /s/read returns\n"
                        "    * in 9.975 s: give up waiting\n");

  sketch_reply (state_of (f, "/s/read"), NULL);
  assert_text (f->root, "top (0.025 s)\n"
                        "  close (0.025 s)\n"
                        "    * awaits its work\n");

  sketch_reply (state_of (f, "/close"), NULL);
}

static void
test_a_name_stays_on_its_line (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("top[]");

  game_group_add (group_of (f, "top"), "größe\n%s", game_callback_state_new ());
  assert_text (f->root, "top (0.000 s)\n"
                        "  größe\\n%s (0.000 s)\n");
}

static GameState *
say_text (Fixture *f, GameState *state, gpointer data)
{
  g_autofree char *text = game_state_to_text (f->root);

  fixture_say (f, "%s", text);
  return NULL;
}

static void
test_a_hook_sees_a_change_half_made (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("top{a, m{b}}");

  fixture_call_once (f, "-a", say_text, NULL);
  fixture_call_once (f, "+m", say_text, NULL);
  fixture_do (f, "go_to m");
  assert_trace (f, "-a top (0.000 s)\n  a (0.000 s)\n +m top (0.000 s)\n  m (0.000 s)\n +b");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("text", test_active_states_are_listed_with_their_clocks);
  add_test ("text", test_an_inactive_state_has_no_lines);
  add_test ("text", test_pending_timeouts_come_in_the_order_of_firing);
  add_test ("text", test_timers_of_every_kind_count_on_the_slowed_clock);
  add_test ("text", test_tickless_clocks_are_read_as_they_stand);
  add_test ("text", test_work_is_awaited_and_its_error_held);
  add_test ("text", test_abandoned_work_is_named);
  add_test ("text", test_a_name_stays_on_its_line);
  add_test ("text", test_a_hook_sees_a_change_half_made);

  return g_test_run ();
}
