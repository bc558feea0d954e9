#include "dice.h"
#include "herd.h"

#define BODY_TYPE "(a(uu)aya(tdd)a(uyv))"
#define AGENTS_TYPE "(ddauau(auadaya(su))a{s(auadaya(su))}a(ausmv))"
#define SUM_OFFSET 16
#define HEADER_SIZE 48

/* Agent 1 has been removed, 4 has yet to enter, 3 has spent a timeout, and an event waits for 0. */
static const char sample[] =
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

  game_state_push (h->root, "other");
  game_crowd_add (h->crowd);
  game_crowd_add (h->crowd);
  game_crowd_send (h->crowd, 0, "next", g_variant_new_int32 (7));
  game_crowd_send (h->crowd, 1, "next", NULL);
  game_crowd_remove (h->crowd, 1);
  g_string_truncate (h->trace, 0);

  return h;
}

/* Exchanges the agents inside @value with *@agents. */
static GVariant *
exchange (GVariant *value, GVariant **agents)
{
  GVariantBuilder builder;

  if (g_variant_is_of_type (value, G_VARIANT_TYPE (AGENTS_TYPE)))
    {
      GVariant *given = *agents;

      *agents = g_variant_ref (value);
      return given;
    }
  if (!g_variant_is_container (value))
    return g_variant_ref (value);

  g_variant_builder_init (&builder, g_variant_get_type (value));
  for (gsize i = 0; i < g_variant_n_children (value); i++)
    {
      g_autoptr (GVariant) child = g_variant_get_child_value (value, i);
      g_autoptr (GVariant) exchanged = exchange (child, agents);

      g_variant_builder_add_value (&builder, exchanged);
    }

  return g_variant_ref_sink (g_variant_builder_end (&builder));
}

static GVariant *
swap_unless_little_endian (GVariant *value)
{
  g_autoptr (GVariant) held = g_variant_take_ref (value);

  return G_BYTE_ORDER == G_LITTLE_ENDIAN ? g_variant_ref (held) : g_variant_byteswap (held);
}

/* A well-sealed save with *@agents, which it consumes, in place of those that it stores there. */
static GBytes *
forge (GBytes *saved, GVariant **agents)
{
  g_autoptr (GBytes) rest =
      g_bytes_new_from_bytes (saved, HEADER_SIZE, g_bytes_get_size (saved) - HEADER_SIZE);
  g_autoptr (GVariant) body = swap_unless_little_endian (
      g_variant_new_from_bytes (G_VARIANT_TYPE (BODY_TYPE), rest, FALSE));
  g_autoptr (GVariant) forged = swap_unless_little_endian (exchange (body, agents));
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);
  gsize length = g_variant_get_size (forged);
  gsize sum_size = HEADER_SIZE - SUM_OFFSET;
  guint32 stored_length = GUINT32_TO_LE (length);
  guint8 *data = g_malloc (HEADER_SIZE + length);

  memcpy (data, g_bytes_get_data (saved, NULL), SUM_OFFSET);
  memcpy (data + SUM_OFFSET - 4, &stored_length, 4);
  g_variant_store (forged, data + HEADER_SIZE);
  g_checksum_update (checksum, data, SUM_OFFSET);
  g_checksum_update (checksum, data + HEADER_SIZE, (gssize) length);
  g_checksum_get_digest (checksum, data + SUM_OFFSET, &sum_size);

  return g_bytes_new_take (data, HEADER_SIZE + length);
}

static GVariant *
parse (const char *text)
{
  g_autoptr (GError) error = NULL;
  GVariant *value = g_variant_parse (G_VARIANT_TYPE (AGENTS_TYPE), text, NULL, NULL, &error);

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
test_a_restored_crowd_goes_on_as_the_original_does (void)
{
  g_autoptr (Herd) original = sample_herd_new ();
  g_autoptr (Herd) copy = timed_herd_new ();
  g_autoptr (GBytes) saved = game_state_save (original->root);
  Herd *both[] = { original, copy };

  restore (copy, saved);
  assert_steps (copy, "");
  assert_states (copy, "a-bb-");

  for (guint i = 0; i < G_N_ELEMENTS (both); i++)
    {
      Herd *h = both[i];

      h->keeps_order = TRUE;
      game_machine_pop (GAME_MACHINE (h->root));
      assert_steps (h, "a.resume:0 b.resume:3,2 +a:4 -a:0 +b:0");
      game_state_tick (h->root, 0.25);
      assert_steps (h, "action:2");
      game_state_tick (h->root, 0.25);
      assert_steps (h, "action:0 -b:3 +c:3");
      g_assert_cmpuint (game_crowd_add (h->crowd), ==, 1);
    }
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

  assert_steps (h, "-a:0,1");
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
    const char *from, *to, *message;
  } edits[] = {
    { "(0.5,", "(nan,", "*clock*" },
    { "(0.5,", "(-1.0,", "*clock*" },
    { "(0.5, 0.0", "(0.5, 0.1", "*clock*" },
    { "[1], [4]", "[1], [1]", "*missing, or there twice" },
    { "[1], [4]", "[4000000000], [4]", "*missing, or there twice" },
    { "([3, 2]", "([3, 0]", "*missing, or there twice" },
    { "[0.0, 0.25]", "[0.0]", "*time of entry*" },
    { "[0.0, 0.25]", "[0.0, inf]", "*time of entry*" },
    { "[1, 0]", "[3, 0]", "*spent timeouts*" },
    { "'b'", "'a'", "*a state is there twice" },
    { "[1, 0]", "[]", "*time of entry*" },
    { "[0, 3, 2]", "[0, 3, 4]", "*not those of its states" },
    { "[0, 3, 2], [0.0, 0.0, 0.0], [0, 0, 0]", "[0], [0.0], [0]", "*not those of its states" },
    { "([0], 'next'", "([1], 'next'", "*waiting event*" },
    { "([0], 'next'", "([5], 'next'", "*waiting event*" },
    { "'next'", "'*'", "*waiting event*" },
  };
  g_autoptr (Herd) h = sample_herd_new ();
  g_autoptr (GBytes) saved = game_state_save (h->root);
  g_autoptr (GBytes) afterwards = NULL;
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (edits); i++)
    {
      g_assert_cmpuint (
          g_string_replace (g_string_assign (text, sample), edits[i].from, edits[i].to, 1), ==, 1);
      assert_refused (h, saved, parse (text->str), GAME_FLOW_ERROR_DAMAGED, edits[i].message);
    }

  assert_refused (h, saved, g_variant_ref_sink (g_variant_new_int32 (1)), GAME_FLOW_ERROR_DAMAGED,
                  "*");

  g_string_replace (g_string_assign (text, sample), "'b'", "'z'", 1);
  assert_refused (h, saved, parse (text->str), GAME_FLOW_ERROR_MISMATCH,
                  "/crowd: *in the state \"z\", which the crowd's chart lacks");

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
  guint64 n_tries = dice_init (3000);
  guint64 n_taken = 0;

  for (guint64 i = 0; i < n_tries; i++)
    {
      g_autoptr (GVariant) agents = garble (sound);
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

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("saving", test_the_saved_form_is_as_documented);
  add_test ("saving", test_a_restored_crowd_goes_on_as_the_original_does);
  add_test ("saving", test_the_requests_of_those_who_make_way_are_dropped);
  add_test ("saving", test_an_inactive_crowd_keeps_its_agents);
  add_test ("saving", test_a_save_outlives_an_update_of_the_chart);
  add_test ("saving", test_spent_timeouts_are_known_by_their_targets);
  add_test ("saving", test_a_save_goes_to_and_from_a_tickless_engine);
  add_test ("saving", test_a_clock_that_has_overflowed_can_be_saved);
  add_test ("saving", test_agents_that_are_damaged_or_do_not_fit_change_nothing);
  add_test ("saving", test_garbled_agents_are_refused_or_else_run);

  return g_test_run ();
}
