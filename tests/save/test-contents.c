/* What a save holds, and what it leaves out. */

#include "saving.h"

static void
test_timeout_fires_once_after_two_restores (void)
{
  g_autoptr (Fixture) f = saving_new_started ("{a, b}", "a>b after=1");
  g_autoptr (GBytes) saved = NULL;

  fixture_tick (f, 12);
  saved = save (f, "root");
  restore (f, "root", saved);
  restore (f, "root", saved);
  fixture_tick (f, 27);
  assert_trace (f, "-a =a -a =a");

  fixture_tick (f, 1);
  assert_trace (f, "-a +b");
  fixture_tick (f, 80);
  assert_trace (f, "");
}

static void
test_deep_history_goes_through_bytes (void)
{
  static const char tree[] = "{game{x, y{p, q}}, menu}";
  g_autoptr (Fixture) f = saving_new_started (tree, "deep game");
  g_autoptr (Fixture) twin = saving_new (tree, "deep game");
  g_autoptr (GBytes) saved = NULL;

  fixture_do (f, "go_to game/y/q; go_to menu");
  saved = save (f, "root");
  restore (twin, "root", saved);
  g_assert_true (game_machine_get_previous (twin->machine) == state_of (twin, "game"));

  fixture_do (twin, "go_to game");
  assert_trace (twin, "=menu -menu +game +y +q");
}

static void
test_stack_keeps_its_order (void)
{
  g_autoptr (Fixture) f = saving_new_started ("{a[x], b, c}", NULL);
  g_autoptr (Fixture) twin = saving_new ("{a[x], b, c}", NULL);
  g_autoptr (GBytes) saved = NULL;

  fixture_do (f, "push c; push b");
  saved = save (f, "root");
  restore (twin, "root", saved);
  assert_tree (twin, "+{~a[~x], +b, ~c}");

  fixture_do (twin, "pop; pop");
  assert_trace (twin, "x.suspend a.suspend c.suspend =a =x =b =c -b c.resume -c a.resume x.resume");
}

static void
test_complete_and_disabled_states_stay_so (void)
{
  g_autoptr (Fixture) f = saving_new_started ("{g[a, b], end}", "g>end done");
  g_autoptr (Fixture) twin = saving_new ("{g[a, b], end}", "g>end done");
  g_autoptr (GBytes) saved = NULL;

  fixture_do (f, "a.complete; b.disable");
  saved = save (f, "root");
  restore (twin, "root", saved);
  assert_tree (twin, "+{+g[+a!, +b], end}");
  g_assert_false (game_state_get_enabled (state_of (twin, "b")));

  fixture_do (twin, "b.complete");
  assert_trace (twin, "=g =a =b b.completed g.completed -b -a -g +end");
}

static void
test_clocks_go_on_to_the_bit (void)
{
  g_autoptr (Fixture) f = saving_new_started ("{a}", NULL);
  g_autoptr (Fixture) twin = saving_new ("{a}", NULL);
  g_autoptr (GBytes) saved = NULL;

  game_state_set_clock_rate (state_of (f, "a"), 0.3);
  fixture_tick (f, 1001);
  saved = save (f, "root");
  restore (twin, "root", saved);

  for (guint i = 0; i < 100; i++)
    {
      fixture_tick (f, 1);
      fixture_tick (twin, 1);
      g_assert_cmpfloat (game_state_get_elapsed (state_of (twin, "a")), ==,
                         game_state_get_elapsed (state_of (f, "a")));
    }
  g_assert_cmpuint (game_state_get_ticks (state_of (twin, "a")), ==, 1101);
}

static void
test_timers_keep_their_order_and_payloads (void)
{
  g_autoptr (Fixture) f = saving_new_started ("{a}", NULL);
  g_autoptr (Fixture) twin = saving_new ("{a}", NULL);
  g_autoptr (GBytes) saved = NULL;

  game_state_send_every (state_of (f, "a"), TICK, "beat", NULL);
  fixture_set_action (f, game_machine_on_timeout (f->machine, "a", NULL, TICK), "timeout");
  game_state_send_buffered (state_of (f, "a"), TICK, "jump", NULL);
  game_state_send_later (state_of (f, "a"), TICK, "late", g_variant_new_int32 (7));
  saved = save (f, "root");

  fixture_set_action (twin, game_machine_on_timeout (twin->machine, "a", NULL, TICK), "timeout");
  fixture_show (twin, HOOK_EVENT);
  fixture_on (twin, "a?late", "say_event");
  restore (twin, "root", saved);
  fixture_tick (twin, 2);
  assert_trace (twin, "=a a?beat timeout a?late event=late:7 a?jump a?beat");
}

static void
test_timer_ids_still_cancel (void)
{
  g_autoptr (Fixture) f = saving_new_started ("{a, b}", "a>b");
  guint id = game_state_send_later (state_of (f, "a"), TICK, "e", NULL);
  g_autoptr (GBytes) saved = save (f, "root");

  restore (f, "root", saved);
  game_state_cancel_send (state_of (f, "a"), id);
  fixture_tick (f, 2);
  assert_trace (f, "-a =a");
}

static void
test_delay_keeps_the_duration_that_it_entered_with (void)
{
  g_autoptr (Fixture) f = saving_new_started ("<s<>, end>", "delay s d 0.1");
  g_autoptr (Fixture) twin = saving_new ("<s<>, end>", "delay s d 9");
  g_autoptr (GBytes) saved = NULL;

  fixture_tick (f, 1);
  saved = save (f, "root");
  restore (twin, "root", saved);
  fixture_tick (twin, 2);
  assert_trace (twin, "=s");

  fixture_tick (twin, 1);
  assert_trace (twin, "s.completed -s +end");
}

static void
test_waiting_requests_wait_on (void)
{
  g_autoptr (Fixture) f = saving_new_started ("<a, menu, end>", "a>end done");
  g_autoptr (Fixture) twin = saving_new ("<a, menu, end>", "a>end done");
  g_autoptr (GBytes) saved = NULL;

  fixture_do (f, "push menu");
  game_state_send (state_of (f, "a"), "e", g_variant_new_int32 (3));
  fixture_do (f, "a.complete");
  saved = save (f, "root");
  restore (twin, "root", saved);
  assert_trace (twin, "a.suspend =a =menu");

  fixture_on (twin, "a?e", "say_event");
  fixture_do (twin, "pop");
  assert_trace (twin, "-menu a.resume event=e:3 a.completed -a +end");
}

static void
test_suspension_from_outside_is_left_out (void)
{
  g_autoptr (Fixture) f = saving_new_started ("{game{a, b}, menu}", "game: a>b");
  g_autoptr (GBytes) saved = NULL;

  fixture_do (f, "push menu; a.send e");
  saved = save (f, "game");
  restore (f, "game", saved);
  assert_trace (f, "-menu -a -game =game =a -a +b");
}

static void
test_errors_are_held_as_they_were (void)
{
  g_autoptr (Fixture) f = saving_new_started ("{a, b, c}", "a>b error");
  g_autoptr (Fixture) twin = saving_new_started ("{a, b, c}", "c>a error");
  g_autoptr (GBytes) saved = NULL;

  fail (f, "a", "not UTF-8: \xff");
  saved = save (f, "root");
  fixture_do (twin, "go_to c");
  fail (twin, "c", "other");
  restore (twin, "root", saved);

  g_assert_error (game_state_get_error (state_of (twin, "b")), G_IO_ERROR, G_IO_ERROR_BUSY);
  g_assert_null (error_of (twin, "c"));

  fixture_do (twin, "go_to c");
  g_assert_cmpstr (error_of (twin, "a"), ==, "not UTF-8: \xff");
  g_assert_null (error_of (twin, "b"));
}

static void
test_inactive_state_is_told_only_if_it_saved_data (void)
{
  g_autoptr (Fixture) f = saving_new_started ("{a, b, c}", NULL);
  g_autoptr (GBytes) saved = NULL;

  set_data (f, "c", "42");
  saved = save (f, "root");
  restore (f, "root", saved);
  assert_trace (f, "-a =a =c:42");
}

static void
test_transitions_and_engine_settings_are_left_out (void)
{
  g_autoptr (Fixture) f = saving_new_started ("(a, b)", NULL);
  g_autoptr (GBytes) saved = save (f, "root");

  sketch_apply (f, "a>b");
  game_engine_set_time_scale (f->engine, 2);
  assert_saves_as (f->root, saved);

  restore (f, "root", saved);
  fixture_do (f, "send e");
  assert_trace (f, "-a =a -a +b");
  g_assert_cmpfloat (game_engine_get_time_scale (f->engine), ==, 2);
}

static void
test_overflowed_clock_is_saved_as_it_reads (void)
{
  g_autoptr (Fixture) f = saving_new_started ("{a}", NULL);

  for (guint i = 0; i < 4; i++)
    {
      g_autoptr (GBytes) saved = NULL;

      for (guint j = 0; j <= i; j++)
        game_state_tick (f->root, G_MAXDOUBLE);
      saved = save (f, "root");
      restore (f, "root", saved);
      g_assert_cmpfloat (game_state_get_elapsed (f->root), ==, G_MAXDOUBLE);
    }
}

static GVariant *
nest (guint n_levels)
{
  return n_levels > 0 ? g_variant_new_variant (nest (n_levels - 1)) : g_variant_new_int32 (1);
}

static GVariant *
save_nested (GameState *state, gpointer n_levels)
{
  return nest (GPOINTER_TO_UINT (n_levels));
}

static void
count_message (const char *domain, GLogLevelFlags level, const char *message, gpointer count)
{
  g_assert_true (g_pattern_match_simple ("/a: save: *nested too deep*", message));
  ++*(guint *) count;
}

/* As a state's data, as a timer's payload, or as that of a waiting event. */
static void
assert_read_back_or_refused (guint place, guint n_levels)
{
  g_autoptr (Fixture) f = saving_new ("{menu}", NULL);
  GameState *a = game_machine_add (f->machine, "a", game_callback_state_new ());
  g_autoptr (GBytes) saved = NULL;
  guint n_criticals = 0;
  guint handler = g_log_set_handler ("GameFlow", G_LOG_LEVEL_CRITICAL, count_message, &n_criticals);
  GLogLevelFlags fatal = g_log_set_always_fatal (G_LOG_LEVEL_ERROR);

  fixture_do (f, "start; go_to a; push menu");
  if (place == 0)
    game_callback_state_set_save_data_func (GAME_CALLBACK_STATE (a), save_nested,
                                            GUINT_TO_POINTER (n_levels), NULL);
  else if (place == 1)
    game_state_send_later (a, 1, "e", nest (n_levels));
  else
    game_state_send (a, "e", nest (n_levels));
  saved = game_state_save (f->root);

  g_log_set_always_fatal (fatal);
  g_log_remove_handler ("GameFlow", handler);

  g_assert_cmpuint (n_criticals, ==, saved == NULL);
  g_assert_true (saved || n_levels > 100);
  if (saved)
    restore (f, "root", saved);
}

static void
test_deep_value_is_read_back_or_refused (void)
{
  for (guint place = 0; place < 3; place++)
    for (guint n_levels = 100; n_levels < 140; n_levels++)
      assert_read_back_or_refused (place, n_levels);
}

static void
test_malformed_payload_is_saved_as_it_reads (void)
{
  g_autoptr (Fixture) f = saving_new_started ("{a}", NULL);
  g_autoptr (GBytes) saved = NULL;

  game_state_send_later (
      f->root, 0, "e", g_variant_new_from_data (G_VARIANT_TYPE_STRING, "ab", 2, FALSE, NULL, NULL));
  saved = save (f, "root");
  restore (f, "root", saved);

  fixture_on (f, "a?e", "say_event");
  fixture_tick (f, 1);
  assert_trace (f, "-a =a event=e:''");
}

static void
test_changed_durations_are_saved_and_others_are_left_to_the_program (void)
{
  g_autoptr (Fixture) f = saving_new ("{a, b, s<>}", "delay s d 1; delay s e 1");
  g_autoptr (Fixture) updated = saving_new ("{a, b, s<>}", "delay s d 2; delay s e 2");
  GameTransition *timeout = game_machine_on_timeout (f->machine, "b", "a", 1);
  GameTransition *other = game_machine_on_timeout (updated->machine, "b", "a", 2);
  g_autoptr (GBytes) before = NULL;
  g_autoptr (GBytes) after = NULL;

  fixture_start (f);
  before = save (f, "root");
  game_delay_set_duration (GAME_DELAY (state_of (f, "/s/d")), 8);
  game_transition_set_duration (timeout, 9);
  after = save (f, "root");

  restore (updated, "root", after);
  g_assert_cmpfloat (game_delay_get_duration (GAME_DELAY (state_of (updated, "/s/d"))), ==, 8);
  g_assert_cmpfloat (game_delay_get_duration (GAME_DELAY (state_of (updated, "/s/e"))), ==, 2);
  g_assert_cmpfloat (game_transition_get_duration (other), ==, 9);

  restore (updated, "root", before);
  g_assert_cmpfloat (game_delay_get_duration (GAME_DELAY (state_of (updated, "/s/d"))), ==, 2);
  g_assert_cmpfloat (game_transition_get_duration (other), ==, 2);
}

static void
test_part_of_a_tick_is_left_over (void)
{
  g_autoptr (Fixture) f = saving_new ("(a)", NULL);
  g_autoptr (GBytes) saved = NULL;

  game_engine_set_interval (f->engine, TICK);
  fixture_start (f);
  game_engine_advance (f->engine, 0.75 * TICK);
  saved = save (f, "root");
  game_engine_advance (f->engine, 0.5 * TICK);

  restore (f, "root", saved);
  g_assert_cmpfloat_with_epsilon (game_engine_get_alpha (f->engine), 0.75, 1e-9);
  game_engine_advance (f->engine, 0.25 * TICK);
  g_assert_cmpuint (game_state_get_ticks (f->root), ==, 1);
}

static void
test_same_play_gives_the_same_bytes (void)
{
  g_autoptr (Fixture) f = saving_new ("[level{a}, music]", "level: a>a");
  g_autoptr (GBytes) start = NULL;
  g_autoptr (GBytes) end = NULL;

  fixture_on (f, "+a", "send_later 0.05 e");
  fixture_on (f, "music.run", "send_later 0 beat");
  fixture_start (f);
  start = save (f, "level");
  fixture_tick (f, 9);
  end = save (f, "level");

  restore (f, "level", start);
  fixture_tick (f, 9);
  assert_saves_as (state_of (f, "level"), end);
}

static void
test_postponed_events_keep_their_order (void)
{
  g_autoptr (Fixture) f = saving_new ("{busy{inner}, idle}", "busy>idle");
  g_autoptr (GBytes) saved = NULL;

  game_transition_set_kind (game_machine_on_event (f->machine, "busy", NULL, "tea"),
                            GAME_TRANSITION_KIND_POSTPONE);
  game_transition_set_kind (game_machine_on_event (f->machine, "busy/inner", NULL, "cake"),
                            GAME_TRANSITION_KIND_POSTPONE);
  fixture_start (f);
  for (int i = 1; i <= 3; i++)
    game_state_send (f->root, i == 2 ? "cake" : "tea", g_variant_new_int32 (i));
  saved = save (f, "root");

  fixture_do (f, "send tea");
  restore (f, "root", saved);
  fixture_on (f, "idle?tea", "say_event");
  fixture_on (f, "idle?cake", "say_event");
  fixture_do (f, "send e");
  assert_trace (
      f, "-inner -busy =busy =inner -inner -busy +idle event=tea:1 event=cake:2 event=tea:3");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("contents", test_timeout_fires_once_after_two_restores);
  add_test ("contents", test_deep_history_goes_through_bytes);
  add_test ("contents", test_stack_keeps_its_order);
  add_test ("contents", test_complete_and_disabled_states_stay_so);
  add_test ("contents", test_clocks_go_on_to_the_bit);
  add_test ("contents", test_timers_keep_their_order_and_payloads);
  add_test ("contents", test_timer_ids_still_cancel);
  add_test ("contents", test_delay_keeps_the_duration_that_it_entered_with);
  add_test ("contents", test_waiting_requests_wait_on);
  add_test ("contents", test_suspension_from_outside_is_left_out);
  add_test ("contents", test_errors_are_held_as_they_were);
  add_test ("contents", test_inactive_state_is_told_only_if_it_saved_data);
  add_test ("contents", test_transitions_and_engine_settings_are_left_out);
  add_test ("contents", test_overflowed_clock_is_saved_as_it_reads);
  add_test ("contents", test_deep_value_is_read_back_or_refused);
  add_test ("contents", test_malformed_payload_is_saved_as_it_reads);
  add_test ("contents", test_changed_durations_are_saved_and_others_are_left_to_the_program);
  add_test ("contents", test_part_of_a_tick_is_left_over);
  add_test ("contents", test_same_play_gives_the_same_bytes);
  add_test ("contents", test_postponed_events_keep_their_order);

  return g_test_run ();
}
