/* The outline of a tree, which is the same wherever the same can happen next. */

#include <gameflow.h>

#include "save/game-save-private.h"

static GameState *
lamp_new (void)
{
  GameMachine *lamp = GAME_MACHINE (game_machine_new ());

  game_machine_add (lamp, "off", game_callback_state_new ());
  game_machine_add (lamp, "on", game_callback_state_new ());
  game_machine_on_event (lamp, "off", "on", "press");
  game_machine_on_timeout (lamp, "on", "off", 1);
  game_state_keep_property (GAME_STATE (lamp), lamp, "terminal");

  return GAME_STATE (lamp);
}

/* A digit is a tick of so many tenths of a second. P presses, S sets a timer and C cancels it, and K
 * changes a kept property. */
static GString *
outline_after (const char *play)
{
  g_autoptr (GameState) lamp = lamp_new ();
  GString *outline = g_string_new (NULL);
  guint id = 0;

  for (game_state_start (lamp); *play; play++)
    if (*play == 'P')
      game_state_send (lamp, "press", NULL);
    else if (*play == 'S')
      id = game_state_send_later (lamp, 1, "bell", NULL);
    else if (*play == 'C')
      game_state_cancel_send (lamp, id);
    else if (*play == 'K')
      game_state_set_terminal (lamp, TRUE);
    else
      game_state_tick (lamp, g_ascii_digit_value (*play) / 10.0);

  g_assert_true (game_write_outline (node_of (lamp), FALSE, outline, NULL));
  game_state_stop (lamp);

  return outline;
}

static gboolean
are_alike (const char *first, const char *second)
{
  g_autoptr (GString) a = outline_after (first);
  g_autoptr (GString) b = outline_after (second);

  return g_string_equal (a, b);
}

static void
test_the_past_makes_no_difference (void)
{
  g_assert_true (are_alike ("", "999"));
  g_assert_true (are_alike ("P3", "7P12"));
  g_assert_true (are_alike ("S3", "9SCS21"));
  g_assert_true (are_alike ("P55", "P99P991"));
}

static void
test_what_is_to_come_does (void)
{
  g_assert_false (are_alike ("", "P"));
  g_assert_false (are_alike ("P3", "P4"));
  g_assert_false (are_alike ("", "S"));
  g_assert_false (are_alike ("S3", "S4"));
  g_assert_false (are_alike ("", "K"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/outline/the-past-makes-no-difference", test_the_past_makes_no_difference);
  g_test_add_func ("/outline/what-is-to-come-does", test_what_is_to_come_does);

  return g_test_run ();
}
