#include "play/player.h"
#include "support.h"

static guint n_news;

static void
count_news (gpointer unused)
{
  n_news++;
}

static ViewerPlayer *
play (const char *text)
{
  g_autoptr (GFile) file = scratch_file ("a.flow", text);
  g_autoptr (GError) error = NULL;
  ViewerPlayer *player = viewer_player_new (file, &error);

  g_assert_no_error (error);
  viewer_player_start (player, count_news, NULL);

  return player;
}

static ViewerPlayer *
play_lock (void)
{
  g_autoptr (GFile) file =
      g_file_new_for_path (g_test_get_filename (G_TEST_DIST, "viewer/data/lock.flow", NULL));
  g_autofree char *text = dup_contents (file);

  return play (text);
}

/* Makes the moves that have those labels, which commas part. */
static void
make (ViewerPlayer *player, const char *labels)
{
  g_auto (GStrv) each = g_strsplit (labels, ", ", -1);

  for (char **label = each; *label; label++)
    {
      g_autoptr (GArray) moves = viewer_trial_list_moves (player->trial);
      guint i = 0;

      while (i < moves->len && !g_str_equal (g_array_index (moves, ViewerMove, i).label, *label))
        i++;
      if (i == moves->len || !g_array_index (moves, ViewerMove, i).is_possible)
        g_error ("“%s” is not on offer", *label);

      viewer_player_make (player, &g_array_index (moves, ViewerMove, i));
    }
}

/* The possible moves. A guard that agrees has a plus. */
static void
assert_offers (ViewerPlayer *player, const char *expected)
{
  g_autoptr (GArray) moves = viewer_trial_list_moves (player->trial);
  g_autoptr (GString) labels = g_string_new (NULL);

  for (guint i = 0; i < moves->len; i++)
    {
      const ViewerMove *move = &g_array_index (moves, ViewerMove, i);

      if (move->is_possible)
        g_string_append_printf (labels, "%s%s%s", labels->len ? ", " : "", move->is_on ? "+" : "",
                                move->label);
    }

  g_assert_cmpstr (labels->str, ==, expected);
}

static void
assert_recorded (ViewerPlayer *player, const char *expected)
{
  g_autoptr (ViewerReader) reader = read_file (player->recording);
  g_autofree char *tree = describe_state (find_state (reader->recording, "/"), G_MAXUINT);

  assert_matches (tree, expected);
}

static void
test_the_lock_can_be_opened (void)
{
  g_autoptr (ViewerPlayer) player = play_lock ();

  g_assert_null (player->faults);
  g_assert_cmpstr (player->findings, ==, NULL);
  assert_offers (player, "code, battery < 5, is_right, jammed, Cancel");

  make (player, "code");
  assert_recorded (player, "+lock{+shut, *");

  make (player, "is_right, code");
  assert_offers (player, "code, battery < 5, +is_right, jammed, turn_bolt succeeds, "
                         "turn_bolt fails, turn_bolt fails: timed-out, Wait 2 s, Cancel");

  make (player, "turn_bolt fails, Wait 0.05 s, turn_bolt succeeds, stop_motor succeeds");
  assert_recorded (player, "*, +open, flat}");

  make (player, "Wait 5 s, Wait 5 s, key.*");
  assert_recorded (player, "+lock{+shut, *");
}

static void
test_a_guard_sets_off_a_when (void)
{
  g_autoptr (ViewerPlayer) player = play_lock ();

  make (player, "battery < 5, battery < 5");
  assert_offers (player, "code, battery < 5, is_right, jammed, Cancel");

  make (player, "battery < 5, Wait 10 s");
  assert_recorded (player, "*, +flat}");
}

static void
test_a_cancellation_runs_the_clean_up (void)
{
  g_autoptr (ViewerPlayer) player = play_lock ();

  make (player, "is_right, code, Cancel");
  assert_recorded (player, "*+brake*");
  g_assert_null (viewer_trial_get_outcome (player->trial));

  make (player, "stop_motor succeeds");
  assert_matches (viewer_trial_get_outcome (player->trial), "Failed: *");
  assert_offers (player, "");
}

static void
test_conditions_rates_and_engines_play_too (void)
{
  g_autoptr (ViewerPlayer) player =
      play ("Engine e { a { poll sees -> b; } Delay b { duration: 3s; clock-rate: 2; } }");

  make (player, "sees, Wait 1.5 s");
  g_assert_cmpstr (viewer_trial_get_outcome (player->trial), ==, "Completed");
}

static void
test_moves_can_be_taken_back (void)
{
  g_autoptr (ViewerPlayer) player = play_lock ();

  make (player, "is_right, code, turn_bolt succeeds");
  viewer_player_rewind (player, 2);
  assert_recorded (player, "*+motor{+turn}, brake*");

  viewer_player_rewind (player, 0);
  assert_offers (player, "code, battery < 5, is_right, jammed, Cancel");
}

static void
save (ViewerPlayer *player, const char *text)
{
  guint before = n_news;

  /* By way of another file, as most editors do. */
  g_assert_true (g_file_set_contents (g_file_peek_path (player->file), text, -1, NULL));
  await (n_news > before);
}

static void
test_it_follows_the_file (void)
{
  g_autoptr (ViewerPlayer) player = play ("m { a { on go -> bb; } b { on go -> a; } }");

  g_assert_null (player->trial);
  assert_matches (player->faults, "a.flow:1:*\"bb\"*^~*");

  save (player, "m { a { on go -> b; } b { on back -> a; } }");
  g_assert_null (player->faults);
  make (player, "go, back, go");

  save (player, "m { a { on go -> ");
  g_assert_nonnull (player->faults);
  assert_recorded (player, "+m{a, +b}");

  save (player, "m {\n  a { on go -> c; }\n  c;\n}");
  assert_recorded (player, "+m{a, +c}");
  assert_matches (player->findings, "a.flow:3:3: /c: this state has no way out*");
  g_assert_cmpuint (player->moves->len, ==, 1);

  overwrite (player->file, "m;", 2);
  await (!player->findings && !player->faults);
  assert_recorded (player, "+m");
}

static void
test_it_leaves_nothing_behind (void)
{
  ViewerPlayer *player = play_lock ();
  g_autoptr (GFile) recording = g_object_ref (player->recording);
  g_autoptr (GFile) missing = scratch_file ("missing.flow", NULL);
  g_autoptr (GError) error = NULL;

  make (player, "is_right, code");
  viewer_player_free (player);
  g_assert_false (g_file_query_exists (recording, NULL));

  g_assert_null (viewer_player_new (missing, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("play", test_the_lock_can_be_opened);
  add_test ("play", test_a_guard_sets_off_a_when);
  add_test ("play", test_a_cancellation_runs_the_clean_up);
  add_test ("play", test_conditions_rates_and_engines_play_too);
  add_test ("play", test_moves_can_be_taken_back);
  add_test ("play", test_it_follows_the_file);
  add_test ("play", test_it_leaves_nothing_behind);

  return g_test_run ();
}
