#include "dice.h"
#include "herd.h"

#define AGENTS_FIELDS "dauasa(uibd)a(auia(ubb)auaua(yuad))a(uysmvau)asa(uiud)"
#define AGENTS_TYPE "(" AGENTS_FIELDS ")"
#define AGENTS_TYPE_1 "(ddauau(auadaya(su))a{s(auadaya(su))}a(ausmv))"
#define SUM_OFFSET 16
#define HEADER_SIZE 48

/* Agent 1 has been removed, 4 has yet to enter, 3 has spent a timeout, and an event waits for 0. */
static const char sample[] =
    "(0.5, [1], ['a', 'b', 'c'], [(0, 1, false, 2.0), (2, -1, false, 0.5), (2, 3, false, 1.0)], "
    "[([4], -1, [], [], [], []), "
    "([0], -1, [(0, false, false), (1, false, false)], [], [], [(0, 0, [0.0]), (0, 1, [0.0])]), "
    "([2], -1, [(0, false, false), (2, false, false)], [], [], [(0, 0, [0.0]), (0, 2, [0.25])]), "
    "([3], -1, [(0, false, false), (2, false, false)], [], [1], [(0, 0, [0.0]), (0, 2, [0.0])])], "
    "[(0, 0, 'next', just <7>, [0])], ['late'], [(2, 2, 0, 9.25)])";

/* The same in format 1, as in version-1.save, which has no timer. */
static const char sample_1[] =
    "(0.5, 0.0, [1], [4], ([0, 3, 2], [0.0, 0.0, 0.0], [0, 0, 0], [('./a', 0)]), "
    "{'a': ([0], [0.0], [0], []), 'b': ([3, 2], [0.0, 0.25], [1, 0], [('', 0), ('./../c', 0)])}, "
    "[([0], 'next', just <7>)])";

static void
add_timeouts (Herd *h)
{
  herd_set_action (h, game_machine_on_timeout (h->chart, "b", NULL, 0.5));
  game_machine_on_timeout (h->chart, "b", "c", 1);
  game_machine_on_timeout (h->chart, NULL, "a", 2);
}

static Herd *
timed_herd_new (void)
{
  Herd *h = herd_new ();

  add_timeouts (h);
  herd_gather (h, NULL, 0);

  return h;
}

static Herd *
sample_herd_new (void)
{
  Herd *h = timed_herd_new ();

  for (guint i = 0; i < 4; i++)
    game_crowd_add (h->crowd);
  game_state_start (h->root);
  game_crowd_remove (h->crowd, 1);
  send_to (h, "next", 3);
  game_state_tick (h->root, 0.25);
  send_to (h, "next", 2);
  game_state_tick (h->root, 0.25);

  game_crowd_send_later (h->crowd, (guint[]){ 2 }, 1, (double[]){ 9 }, 1, "late");
  game_state_push (h->root, "other");
  game_crowd_add (h->crowd);
  game_crowd_add (h->crowd);
  game_crowd_send (h->crowd, 0, "next", g_variant_new_int32 (7));
  game_crowd_send (h->crowd, 1, "next", NULL);
  game_crowd_remove (h->crowd, 1);
  g_string_truncate (h->trace, 0);

  return h;
}

static GVariant *
swap_unless_little_endian (GVariant *value)
{
  g_autoptr (GVariant) held = g_variant_take_ref (value);

  return G_BYTE_ORDER == G_LITTLE_ENDIAN ? g_variant_ref (held) : g_variant_byteswap (held);
}

static void
put_size (GString *bytes, gsize offset, gsize size)
{
  guint32 stored = GUINT32_TO_LE (size);

  memcpy (bytes->str + offset, &stored, sizeof stored);
}

/* A well-sealed save with *@agents, which it consumes, in place of those that it stores there. They
 * are a note: its size, and then their type, their size and their bytes. */
static GBytes *
forge (GBytes *saved, GVariant **agents)
{
  g_autoptr (GVariant) given = swap_unless_little_endian (*agents);
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);
  GString *bytes =
      g_string_new_len (g_bytes_get_data (saved, NULL), (gssize) g_bytes_get_size (saved));
  gsize size = g_variant_get_size (given);
  gsize sum_size = HEADER_SIZE - SUM_OFFSET;
  gsize type = HEADER_SIZE;
  gsize start;
  guint32 old_size;
  gpointer old;

  while (strcmp (bytes->str + type, AGENTS_TYPE) != 0)
    g_assert_cmpuint (++type, <, bytes->len);
  start = type + sizeof AGENTS_TYPE + 4;
  memcpy (&old_size, bytes->str + start - 4, 4);
  old_size = GUINT32_FROM_LE (old_size);

  old = g_memdup2 (bytes->str + start, old_size);
  *agents = swap_unless_little_endian (
      g_variant_new_from_data (G_VARIANT_TYPE (AGENTS_TYPE), old, old_size, FALSE, g_free, old));

  g_string_erase (bytes, (gssize) start, old_size);
  g_string_erase (bytes, (gssize) type, strlen (AGENTS_TYPE));
  g_string_insert (bytes, (gssize) type, g_variant_get_type_string (given));
  start = type + strlen (g_variant_get_type_string (given)) + 1 + 4;
  g_string_insert_len (bytes, (gssize) start, g_variant_get_data (given), (gssize) size);
  put_size (bytes, start - 4, size);
  put_size (bytes, type - 4, start + size - type);
  put_size (bytes, SUM_OFFSET - 4, bytes->len - HEADER_SIZE);

  g_checksum_update (checksum, (guint8 *) bytes->str, SUM_OFFSET);
  g_checksum_update (checksum, (guint8 *) bytes->str + HEADER_SIZE,
                     (gssize) bytes->len - HEADER_SIZE);
  g_checksum_get_digest (checksum, (guint8 *) bytes->str + SUM_OFFSET, &sum_size);

  return g_string_free_to_bytes (bytes);
}

static GVariant *
parse (const char *text)
{
  g_autoptr (GError) error = NULL;
  const char *present = strstr (text, "@a(ud)") ? "(" AGENTS_FIELDS "a(ud))" : AGENTS_TYPE;
  const char *type = strchr (text, '{') ? AGENTS_TYPE_1 : present;
  GVariant *value = g_variant_parse (G_VARIANT_TYPE (type), text, NULL, NULL, &error);

  g_assert_no_error (error);

  return value;
}

static void
restore (Herd *h, GBytes *saved)
{
  g_autoptr (GError) error = NULL;

  game_state_restore (h->root, saved, NULL, NULL, &error);
  g_assert_no_error (error);
}

static void
test_the_saved_form_is_as_documented (void)
{
  g_autoptr (Herd) h = sample_herd_new ();
  g_autoptr (GBytes) saved = game_state_save (h->root);
  g_autoptr (GVariant) expected = parse (sample);
  g_autoptr (GVariant) agents = g_variant_ref (expected);
  g_autoptr (GBytes) forged = forge (saved, &agents);

  g_assert_cmpvariant (agents, expected);
  g_assert_true (g_bytes_equal (forged, saved));
}

static void
assert_goes_on_from_the_sample (Herd *h)
{
  assert_states (h, "a-bb-");

  game_machine_pop (GAME_MACHINE (h->root));
  assert_steps (h, "a.resume:0 b.resume:2,3 +a:4 -a:0 +b:0");
  game_state_tick (h->root, 0.25);
  assert_steps (h, "action:2");
  game_state_tick (h->root, 0.25);
  assert_steps (h, "action:0 -b:3 +c:3");
  g_assert_cmpuint (game_crowd_add (h->crowd), ==, 1);
}

/* The probes have exit and resume, and no restore_data. */
static void
restore_sample (GBytes *saved)
{
  g_autoptr (Herd) h = timed_herd_new ();

  restore (h, saved);
  assert_steps (h, "+a:0 a.suspend:0 +b:2 b.suspend:2 +b:3 b.suspend:3");
  assert_goes_on_from_the_sample (h);
}

static void
test_a_restored_crowd_goes_on_as_the_original_does (void)
{
  g_autoptr (Herd) original = sample_herd_new ();
  g_autoptr (GBytes) saved = game_state_save (original->root);

  assert_goes_on_from_the_sample (original);
  restore_sample (saved);
}

static void
test_a_save_of_format_1_opens (void)
{
  g_autoptr (GMappedFile) file = g_mapped_file_new (
      g_test_get_filename (G_TEST_DIST, "crowd", "version-1.save", NULL), FALSE, NULL);
  g_autoptr (GBytes) saved = g_mapped_file_get_bytes (file);

  restore_sample (saved);
}

static gboolean
do_everything (Herd *h, GameState *state)
{
  game_state_go_to (state, "b");
  game_crowd_add (h->crowd);
  game_crowd_send_later (h->crowd, (guint[]){ 0 }, 1, (double[]){ 0 }, 1, "next");

  return FALSE;
}

static void
test_what_the_hooks_of_pairs_request_is_dropped (void)
{
  g_autoptr (Herd) h = herd_new_started (1);
  g_autoptr (GBytes) saved = game_state_save (h->root);

  herd_on (h, "+a", do_everything);
  restore (h, saved);
  herd_tick (h, 1);

  assert_steps (h, "-a:0 +a:0");
  g_assert_cmpuint (game_crowd_get_n_agents (h->crowd, NULL), ==, 1);
}

/* Saves agents 0, 1 and 2 in a, b and c after half a second, and restores them into @after. */
static void
restore_into (Herd *after)
{
  g_autoptr (Herd) before = herd_new_started (3);
  g_autoptr (GBytes) saved = NULL;

  send_to (before, "next", 1, 2, 2);
  game_state_tick (before->root, 0.5);
  saved = game_state_save (before->root);

  herd_gather (after, NULL, 0);
  restore (after, saved);
}

static void
test_a_state_takes_the_agents_of_its_former_path (void)
{
  g_autoptr (Herd) h = herd_new ();
  GameMachine *wrapper = herd_add (h, h->chart, "m", GAME_TYPE_MACHINE);

  game_machine_remove (h->chart, herd_state (h, "b"));
  herd_add (h, wrapper, "d", GAME_TYPE_STATE);
  game_state_add_former_path (herd_add (h, wrapper, "e", GAME_TYPE_STATE), "b");
  restore_into (h);

  assert_steps (h, "+a:0 +m:1 +e:1 +c:2");
  g_assert_cmpfloat (game_crowd_get_agent_elapsed (h->crowd, 1), ==, 0.5);
}

static void
test_agents_enter_afresh_a_state_that_theirs_has_merged_with (void)
{
  g_autoptr (Herd) h = herd_new ();

  game_machine_remove (h->chart, herd_state (h, "b"));
  game_state_add_former_path (herd_state (h, "c"), "b");
  restore_into (h);

  assert_states (h, "acc");
  g_assert_cmpfloat (game_crowd_get_agent_elapsed (h->crowd, 1), ==, 0);
  g_assert_cmpfloat (game_crowd_get_agent_elapsed (h->crowd, 2), ==, 0.5);
}

static void
test_a_state_whose_sort_has_changed_goes_on (void)
{
  g_autoptr (Herd) h = herd_new ();
  g_autoptr (Herd) flat = herd_new ();
  g_autoptr (GBytes) saved = NULL;

  game_machine_remove (h->chart, herd_state (h, "b"));
  game_machine_remove (h->chart, herd_state (h, "c"));
  herd_add (h, herd_add (h, h->chart, "b", GAME_TYPE_MACHINE), "d", GAME_TYPE_STATE);
  game_machine_add (h->chart, "c", game_delay_new (0.75));
  game_machine_on_complete (h->chart, "c", "a");
  restore_into (h);
  assert_steps (h, "+a:0 +b:1 +d:1");

  game_state_tick (h->root, 0.25);
  assert_states (h, "ada");

  saved = game_state_save (h->root);
  herd_gather (flat, NULL, 0);
  restore (flat, saved);
  assert_states (flat, "aba");
}

static gboolean
remove_and_send (Herd *h, GameState *state)
{
  game_crowd_remove (h->crowd, 0);
  send_to (h, "next", 1);

  return FALSE;
}

static void
test_the_requests_of_those_who_make_way_are_dropped (void)
{
  g_autoptr (Herd) h = herd_new_started (2);
  g_autoptr (GBytes) saved = game_state_save (h->root);

  game_crowd_add (h->crowd);
  herd_on (h, "-a", remove_and_send);
  restore (h, saved);

  assert_steps (h, "-a:0,1 +a:0,1");
  assert_states (h, "aa");
  g_assert_cmpuint (game_crowd_add (h->crowd), ==, 2);
}

static void
test_an_inactive_crowd_keeps_its_agents (void)
{
  g_autoptr (Herd) original = herd_new_started (3);
  g_autoptr (Herd) copy = herd_new_started (9);
  g_autoptr (GBytes) saved = NULL;

  game_state_go_to (original->root, "other");
  game_crowd_remove (original->crowd, 1);
  saved = game_state_save (original->root);

  restore (copy, saved);
  game_state_go_to (copy->root, "crowd");
  assert_steps (copy, "-a:0,1,2,3,4,5,6,7,8 +a:0,2");
}

static void
test_a_save_outlives_an_update_of_the_chart (void)
{
  g_autoptr (Herd) before = herd_new_started (2);
  g_autoptr (Herd) after = herd_new ();
  g_autoptr (GBytes) saved = NULL;

  send_to (before, "next", 0, 1, 1);
  game_state_tick (before->root, 1.5);
  saved = game_state_save (before->root);

  game_machine_remove (after->chart, herd_state (after, "a"));
  game_machine_add (after->chart, "d", game_callback_state_new ());
  game_machine_on_timeout (after->chart, NULL, "d", 2);
  herd_gather (after, NULL, 0);
  restore (after, saved);

  game_state_tick (after->root, 0.25);
  assert_states (after, "bc");
  game_state_tick (after->root, 0.25);
  assert_states (after, "dd");
}

static void
test_spent_timeouts_are_known_by_their_targets (void)
{
  g_autoptr (Herd) before = sample_herd_new ();
  g_autoptr (Herd) after = herd_new ();
  g_autoptr (GBytes) saved = game_state_save (before->root);

  /* The timeout that agent 3 has spent is gone, and the next must not be taken for it. */
  game_machine_on_timeout (after->chart, "b", "c", 1);
  herd_gather (after, NULL, 0);
  restore (after, saved);
  game_machine_pop (GAME_MACHINE (after->root));

  game_state_tick (after->root, 0.5);
  assert_states (after, "b-bca");
}

static void
test_a_save_goes_to_and_from_a_tickless_engine (void)
{
  for (guint tickless = 0; tickless < 2; tickless++)
    {
      g_autoptr (Herd) from = herd_new ();
      g_autoptr (Herd) to = herd_new ();
      g_autoptr (GBytes) saved = NULL;

      herd_gather (from,
                   g_object_new (GAME_TYPE_ENGINE, "manual", TRUE, "tickless", tickless, "interval",
                                 0.25, NULL),
                   1);
      herd_gather (to,
                   g_object_new (GAME_TYPE_ENGINE, "manual", TRUE, "tickless", !tickless,
                                 "interval", 0.25, NULL),
                   0);
      game_state_start (from->root);
      game_engine_advance (GAME_ENGINE (from->root), 0.25);
      send_to (from, "next", 0);
      game_engine_advance (GAME_ENGINE (from->root), 0.5);
      saved = game_state_save (from->root);

      restore (to, saved);
      game_engine_advance (GAME_ENGINE (to->root), 0.25);
      g_assert_cmpfloat_with_epsilon (game_crowd_get_agent_elapsed (to->crowd, 0), 0.75, 1e-9);
    }
}

static void
test_a_clock_that_has_overflowed_can_be_saved (void)
{
  g_autoptr (Herd) h = herd_new_started (1);
  g_autoptr (GBytes) saved = NULL;

  for (guint i = 0; i < 3; i++)
    game_state_tick (h->root, G_MAXDOUBLE);
  send_to (h, "next", 0);
  saved = game_state_save (h->root);

  restore (h, saved);
  assert_states (h, "b");
}

static void
assert_refused (Herd *h, GBytes *saved, GVariant *agents, int code, const char *pattern)
{
  g_autoptr (GVariant) exchanged = agents;
  g_autoptr (GBytes) forged = forge (saved, &exchanged);
  g_autoptr (GError) error = NULL;

  g_assert_false (game_state_restore (h->root, forged, NULL, NULL, &error));
  g_assert_error (error, GAME_FLOW_ERROR, code);
  if (!g_pattern_match_simple (pattern, error->message))
    g_assert_cmpstr (error->message, ==, pattern);
  assert_steps (h, "");
}

static void
test_agents_that_are_damaged_or_do_not_fit_change_nothing (void)
{
  static const struct
  {
    const char *text, *from, *to, *message;
  } edits[] = {
    { sample, "(0.5,", "(nan,", "*clock*" },
    { sample, "(0.5,", "(-1.0,", "*clock*" },
    { sample, "([4]", "([1]", "*missing, or there twice" },
    { sample, "[1], ['a'", "[4000000000], ['a'", "*missing, or there twice" },
    { sample, "(1, false, false)", "(4, false, false)", "*states or spent timeouts*" },
    { sample, "[(0, false, false), (1", "[(1", "*states or spent timeouts*" },
    { sample, "[], [1], [(0", "[], [3], [(0", "*states or spent timeouts*" },
    { sample, "[0.25]", "[]", "*clocks are wrong" },
    { sample, "[0.25]", "[inf]", "*clocks are wrong" },
    { sample, "(2, 3, false", "(2, 4, false", "*a timeout is wrong" },
    { sample, "<7>, [0]", "<7>, [1]", "*waiting event*" },
    { sample, "'next'", "'*'", "*waiting event*" },
    { sample, "(2, 2, 0, 9", "(2, 2, 1, 9", "*waiting event*" },
    { sample, "9.25)]", "9.25)], @a(ud) [(4, 1.0)]", "*a delay is wrong" },
    { sample, "9.25)]", "9.25)], @a(ud) [(1, -1.0)]", "*a delay is wrong" },
    { sample_1, "[1], [4]", "[1], [1]", "*missing, or there twice" },
    { sample_1, "[0.0, 0.25]", "[0.0]", "*wrong form" },
    { sample_1, "[1, 0]", "[3, 0]", "*wrong form" },
    { sample_1, "[0, 3, 2]", "[0, 3, 4]", "*wrong form" },
    { sample_1, "([0], 'next'", "([5], 'next'", "*waiting event*" },
  };
  g_autoptr (Herd) h = sample_herd_new ();
  g_autoptr (GBytes) saved = game_state_save (h->root);
  g_autoptr (GBytes) afterwards = NULL;
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (edits); i++)
    {
      g_assert_cmpuint (
          g_string_replace (g_string_assign (text, edits[i].text), edits[i].from, edits[i].to, 1),
          ==, 1);
      assert_refused (h, saved, parse (text->str), GAME_FLOW_ERROR_DAMAGED, edits[i].message);
    }

  assert_refused (h, saved, g_variant_ref_sink (g_variant_new_int32 (1)), GAME_FLOW_ERROR_DAMAGED,
                  "*");

  g_string_replace (g_string_assign (text, sample), "'b'", "'z'", 1);
  assert_refused (h, saved, parse (text->str), GAME_FLOW_ERROR_MISMATCH,
                  "* at /crowd: *in the state \"z\", which the crowd's chart lacks*");

  afterwards = game_state_save (h->root);
  g_assert_true (g_bytes_equal (afterwards, saved));
}

static GVariant *
garble (GVariant *value)
{
  gsize size = g_variant_get_size (value);
  guint8 *data = g_memdup2 (g_variant_get_data (value), size);
  g_autoptr (GVariant) garbled = NULL;

  for (guint n = 1 + roll (3); n > 0; n--)
    data[roll (size)] = one_in (2) ? roll (6) : roll (256);
  garbled = g_variant_ref_sink (
      g_variant_new_from_data (g_variant_get_type (value), data, size, FALSE, g_free, data));

  return g_variant_get_normal_form (garbled);
}

static void
test_garbled_agents_are_refused_or_else_run (void)
{
  g_autoptr (Herd) h = sample_herd_new ();
  g_autoptr (GBytes) saved = game_state_save (h->root);
  g_autoptr (GVariant) sound = parse (sample);
  g_autoptr (GVariant) sound_1 = parse (sample_1);
  guint64 n_tries = dice_init (3000);
  guint64 n_taken = 0;

  for (guint64 i = 0; i < n_tries; i++)
    {
      g_autoptr (GVariant) agents = garble (one_in (3) ? sound_1 : sound);
      g_autoptr (GBytes) forged = forge (saved, &agents);

      if (!game_state_restore (h->root, forged, NULL, NULL, NULL))
        continue;

      n_taken++;
      game_machine_pop (GAME_MACHINE (h->root));
      game_state_tick (h->root, 3);
      game_state_send (h->root, "next", NULL);
      g_assert_cmpuint (game_crowd_get_n_agents (h->crowd, NULL), ==,
                        game_crowd_get_n_agents (h->crowd, herd_state (h, "a")) +
                            game_crowd_get_n_agents (h->crowd, herd_state (h, "b")) +
                            game_crowd_get_n_agents (h->crowd, herd_state (h, "c")));
      g_string_truncate (h->trace, 0);
    }

  g_assert_cmpuint (n_taken, >, 0);
  g_assert_cmpuint (n_taken, <, n_tries);
}

static Herd *
waiting_herd_new (const char *name, double duration)
{
  Herd *h = herd_new ();

  game_machine_add (h->chart, name, game_delay_new (duration));
  if (!g_str_equal (name, "w"))
    game_state_add_former_path (herd_state (h, name), "w");
  herd_start (h, 1);

  return h;
}

static void
test_a_duration_is_saved_if_play_has_changed_it (void)
{
  g_autoptr (Herd) h = waiting_herd_new ("w", 1);
  g_autoptr (Herd) updated = waiting_herd_new ("v", 2);
  GameDelay *delay = GAME_DELAY (herd_state (updated, "v"));
  g_autoptr (GBytes) as_built = game_state_save (h->root);
  g_autoptr (GBytes) changed = NULL;

  game_delay_set_duration (GAME_DELAY (herd_state (h, "w")), 5);
  changed = game_state_save (h->root);

  restore (updated, changed);
  g_assert_cmpfloat (game_delay_get_duration (delay), ==, 5);
  restore (updated, as_built);
  g_assert_cmpfloat (game_delay_get_duration (delay), ==, 2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("saving", test_the_saved_form_is_as_documented);
  add_test ("saving", test_a_restored_crowd_goes_on_as_the_original_does);
  add_test ("saving", test_a_save_of_format_1_opens);
  add_test ("saving", test_what_the_hooks_of_pairs_request_is_dropped);
  add_test ("saving", test_a_state_takes_the_agents_of_its_former_path);
  add_test ("saving", test_agents_enter_afresh_a_state_that_theirs_has_merged_with);
  add_test ("saving", test_a_state_whose_sort_has_changed_goes_on);
  add_test ("saving", test_the_requests_of_those_who_make_way_are_dropped);
  add_test ("saving", test_an_inactive_crowd_keeps_its_agents);
  add_test ("saving", test_a_save_outlives_an_update_of_the_chart);
  add_test ("saving", test_spent_timeouts_are_known_by_their_targets);
  add_test ("saving", test_a_save_goes_to_and_from_a_tickless_engine);
  add_test ("saving", test_a_clock_that_has_overflowed_can_be_saved);
  add_test ("saving", test_agents_that_are_damaged_or_do_not_fit_change_nothing);
  add_test ("saving", test_garbled_agents_are_refused_or_else_run);
  add_test ("saving", test_a_duration_is_saved_if_play_has_changed_it);

  return g_test_run ();
}
