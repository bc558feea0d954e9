/* A state with so many transitions that they are looked up, and not walked. */

#include "fixture.h"

static void
add_filler (Fixture *f)
{
  for (guint i = 0; i < 40; i++)
    game_machine_on_event (f->machine, "a", NULL, "filler");
  game_machine_on_timeout (f->machine, "a", NULL, 1);
}

static GameTransition *
add_refusing (Fixture *f, const char *event, const char *step)
{
  GameTransition *t = game_machine_on_event (f->machine, "a", NULL, event);

  add_filler (f);
  fixture_set_guard (f, t, step);
  return t;
}

static void
test_the_oldest_is_asked_first_through_edits (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a}");
  GameTransition *exact;

  add_filler (f);
  add_refusing (f, "key.*", "keys?");
  exact = add_refusing (f, "key.a.up", "exact?");
  add_refusing (f, "*", "any?");
  add_refusing (f, "key.a.*", "a?");
  add_refusing (f, "key.ab.*", "ab?");
  fixture_do (f, "send key.a.up");
  assert_trace (f, "keys? exact? any? a?");

  game_machine_remove_transition (f->machine, exact);
  add_refusing (f, "key.a.up", "again?");
  fixture_do (f, "send key.a.up; send key.ab; send keys");
  assert_trace (f, "keys? any? a? again? keys? any? ab? any?");
  g_assert_false (game_state_can_send (f->root, "cancel", NULL));
  assert_trace (f, "");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("many-events", test_the_oldest_is_asked_first_through_edits);

  return g_test_run ();
}
