/* Bad input. It runs under a cap on memory, and any critical is fatal. */

#include "dice.h"
#include "forge.h"
#include "heap.h"
#include "sample.h"
#include "saving.h"

#include <math.h>

/* Flags: 1 is a machine, 2 a group and 3 a crowd; 4 is active, and 2048 has a clock. */
#define LEAF "[(4, 0)]", " "
#define PAIR "[(5, 2), (4, 0), (4, 0)]", " a b "
#define TIMER(kind, id, rest)                                                                      \
  "(0, 4, <(byte " #kind ", uint32 " #id ", uint32 0, " rest ", @mv nothing)>)"
#define MALFORMED "it has a part that is malformed, missing or left over"
#define LATER "1.0, 0.0, 0.0, 0.0, 'e'"
#define REQUEST(verb)                                                                              \
  "[(0, 6, <(byte " #verb ", uint32 0, @ms nothing, @mv nothing, @m(ayiay) nothing)>)]"

/* Of format 1, which is checked as the format 2 that it becomes. */
static const struct
{
  const char *states, *names, *clocks, *notes, *message;
} old_forgeries[] = {
  { "[]", "", "[]", "[]", "it lacks a state" },
  { "[(5, 4294967295)]", " ", "[]", "[]", "/ lacks a state" },
  { "[(4, 0), (4, 0)]", " a ", "[]", "[]", "*belong nowhere" },
  { "[(4, 0)]", " a", "[]", "[]", MALFORMED },
  { LEAF, "[(1, 1, 0)]", "[]", MALFORMED },
  { "[(5, 1), (4, 0)]", " a", "[]", "[]", MALFORMED },
  { "[(5, 1), (4, 0)]", " a/b ", "[]", "[]", "*no proper name" },
  { "[(5, 1), (4, 0)]", " \xff ", "[]", "[]", "*no proper name" },
  { "[(6, 3), (4, 0), (4, 0), (4, 0)]", " a b a ", "[]", "[]", "/ has two children of one name" },
  { "[(4100, 0)]", " ", "[]", "[]", MALFORMED },
  { "[(0, 0)]", " ", "[]", "[]", "/ is not active" },
  { "[(5, 1), (1, 1), (4, 0)]", " m a ", "[]", "[]", "/m/a is active in a state that is not" },
  { "[(4, 1), (4, 0)]", " a ", "[]", "[]", "*neither a machine nor a group" },
  { "[(5, 2), (132, 0), (128, 0)]", " a b ", "[]", "[]", "/ remembers two children" },
  { "[(36, 0)]", " ", "[]", "[]", "*has failed, but has no error" },
  { "[(7, 0)]", " ", "[]", "[]", "*lacks its agents" },
  { PAIR, "[]", "[]", "/ has two children at one place*" },
  { PAIR, "[]", "[(2, 1, <uint32 2>)]", "*a gap there" },
  { PAIR, "[]", "[(2, 1, <1>)]", MALFORMED },
  { PAIR, "[]", "[(2, 0, <1>), (1, 0, <1>)]", MALFORMED },
  { "[(2052, 0)]", " ", "[]", "[]", MALFORMED },
  { "[(2052, 0)]", " ", "[(1, nan, 0)]", "[]", "*impossible clock" },
  { "[(2052, 0)]", " ", "[(1, inf, 0)]", "[]", "*impossible clock" },
  { "[(2052, 0)]", " ", "[(1, -1, 0)]", "[]", "*impossible clock" },
  { "[(2052, 0)]", " ", "[(1, 1, nan)]", "[]", "*impossible clock" },
  { "[(2052, 0)]", " ", "[(1, 1, 0.5)]", "[]", "*impossible clock" },
  { LEAF, "[]", "[(1, 0, <1>)]", MALFORMED },
  { LEAF, "[]", "[(0, 11, <1>)]", MALFORMED },
  { LEAF, "[]", "[(0, 2, <nan>)]", "*kind 2" },
  { LEAF, "[]", "[(0, 8, <[(int64 -1, int64 0, 0.0, 1.0)]>)]", "*kind 8" },
  { LEAF, "[]", "[(0, 8, <[(int64 1, int64 0, 0.0, nan)]>)]", "*kind 8" },
  { LEAF, "[]", "[(0, 9, <int64 9223372036854775807>)]", "*kind 9" },
  { LEAF, "[]", "[(0, 10, <1>)]", "*is no crowd" },
  { LEAF, "[]", "[" TIMER (7, 2, LATER) "]", "*kind 4" },
  { LEAF, "[]", "[" TIMER (0, 3, LATER) "]", "*kind 4" },
  { LEAF, "[]", "[" TIMER (0, 2, LATER) ", " TIMER (0, 2, LATER) "]", "*two timers of one id" },
  { LEAF, "[]", "[" TIMER (0, 2, "nan, 0.0, 0.0, 0.0, 'e'") "]", "*kind 4" },
  { LEAF, "[]", "[" TIMER (0, 2, "1.0, 0.0, 0.0, 0.0, ''") "]", "*kind 4" },
  { LEAF, "[]", "[" TIMER (1, 2, "1.0, 0.0, 0.0, 1.0, 'e'") "]", "*kind 4" },
  { LEAF, "[]", REQUEST (0), "*kind 6" },
  { LEAF, "[]", REQUEST (3), "*kind 6" },
  { LEAF, "[]", REQUEST (5), "*kind 6" },
  { LEAF, "[]", REQUEST (8), "*kind 6" },
  { "[(5, 1), (0, 0)]", " a ", "[]", "[(1, 5, <('', uint32 0)>)]", "/a *kind 5" },
};

static const char *const forgeries[][2] = {
  { "u4294967295 u4 u0 s .", "*belong nowhere" },
  { "u1 u4 u0 s . y0", "*belong nowhere" },
  { "u1 u4 u0 s", "*cut short*" },
  { "u1 u4 u0 s y1 u99 .", "*cut short*" },
  { "u1 u65540 u0 s .", "*flags of no known kind" },
  { "u1 u4 u0 s [200 ] .", "*of no known kind" },
  { "u1 u4 u0 s [1 y1 ] .", "*kind 1" },
  { "u1 u4 u0 s [1 t1 ] .", "*kind 1" },
  { "u1 u4 u0 s [0 v ] .", "*kind 0" },
  { "u1 u4 u0 s [0 s* u0 ] .", "*kind 0" },
  { "u1 u4 u0 s [0 s(( u0 ] .", "*kind 0" },
  { "u1 u4 u0 s [0 si u1 y0 ] .", "*kind 0" },
  { "u1 u4 u0 s [3 s u0 s ] .", "*kind 3" },
  { "u1 u4 u0 s [5 y0 s d1 d1 d0.5 ] .", "*kind 5" },
  { "u1 u4 u0 s [14 dnan ] .", "*kind 14" },
  { "u1 u4 u0 s [15 d-1 ] .", "*kind 15" },
  { "u1 u4 u0 s [16 u3 ] .", "*kind 16" },
  { "u1 u4 u0 s [17 y1 u0 ] .", "*impossible fate" },
  { "u1 u4 u0 s [17 y64 u0 ] .", "*impossible fate" },
  { "u1 u4 u0 s [20 u0 s v ] .", "*kind 20" },
  { "u2 u5 u1 s . u0 u0 sa [13 v1 ] .", "/a has a note that only an active state can have" },
  { "u2 u6 u1 s . u16388 u0 sa .", "/a has been removed, but is more than a name" },
};

static GBytes *
save_sample (void)
{
  g_autoptr (GameState) root = sample_new (TRUE);
  GBytes *saved;

  sample_extend (root);
  sample_play (root);
  sample_play_on (root);
  saved = game_state_save (root);
  game_state_stop (root);

  return saved;
}

static void
test_impossible_saves_are_refused (void)
{
  g_autoptr (Fixture) f = saving_new_started ("{a, b}", NULL);

  for (guint i = 0; i < G_N_ELEMENTS (old_forgeries); i++)
    {
      g_autoptr (GBytes) saved = forge (old_forgeries[i].states, old_forgeries[i].names,
                                        old_forgeries[i].clocks, old_forgeries[i].notes);
      g_autofree char *message =
          g_strconcat ("The save is damaged: ", old_forgeries[i].message, NULL);

      assert_refused (f, saved, GAME_FLOW_ERROR_DAMAGED, message);
    }

  for (guint i = 0; i < G_N_ELEMENTS (forgeries); i++)
    {
      g_autoptr (GBytes) saved = forge_fields (forgeries[i][0]);
      g_autofree char *message = g_strconcat ("The save is damaged: ", forgeries[i][1], NULL);

      assert_refused (f, saved, GAME_FLOW_ERROR_DAMAGED, message);
    }
}

static void
assert_damaged (GameState *root, gconstpointer data, gsize size)
{
  g_autoptr (GBytes) bytes = g_bytes_new (data, size);
  g_autoptr (GError) error = NULL;

  g_assert_false (game_state_restore (root, bytes, sample_recreate, NULL, &error));
  g_assert_error (error, GAME_FLOW_ERROR, GAME_FLOW_ERROR_DAMAGED);
}

static void
test_every_truncation_and_flipped_bit_is_refused (void)
{
  g_autoptr (GameState) root = sample_new (TRUE);
  g_autoptr (GameTracer) tracer = game_tracer_new (root);
  g_autoptr (GByteArray) sample = g_bytes_unref_to_array (save_sample ());
  g_autoptr (GBytes) before = NULL;
  gulong handler;

  sample_play (root);
  before = game_state_save (root);
  handler = g_signal_connect (tracer, "step", G_CALLBACK (abort), NULL);

  for (guint size = 0; size < sample->len; size++)
    assert_damaged (root, sample->data, size);

  for (guint bit = 0; bit < 8 * sample->len; bit++)
    {
      sample->data[bit / 8] ^= 1 << bit % 8;
      assert_damaged (root, sample->data, sample->len);
      sample->data[bit / 8] ^= 1 << bit % 8;
    }

  g_byte_array_append (sample, (const guint8 *) "", 1);
  assert_damaged (root, sample->data, sample->len);

  assert_saves_as (root, before);
  g_signal_handler_disconnect (tracer, handler);
  game_state_stop (root);
}

static void
test_envelope_names_its_fault (void)
{
  g_autoptr (Fixture) f = saving_new_started ("{a}", NULL);
  g_autoptr (GBytes) foreign = g_bytes_new_static ("[settings]\n", 11);
  g_autoptr (GBytes) newer = forge_seal ("?", 1, 3);
  g_autoptr (GBytes) unnumbered = forge_seal ("?", 1, 0);

  assert_refused (f, foreign, GAME_FLOW_ERROR_DAMAGED, "This is no GameFlow save*");
  assert_refused (f, newer, GAME_FLOW_ERROR_TOO_NEW, "*format version 3*");
  assert_refused (f, unnumbered, GAME_FLOW_ERROR_DAMAGED, "*no version");
}

static GVariant *
save_bytes (GameState *state, gpointer bytes)
{
  return g_variant_new_from_bytes (G_VARIANT_TYPE_BYTESTRING, bytes, TRUE);
}

static void
test_size_is_limited_both_ways (void)
{
  const gsize size = (256 << 20) + 1;
  g_autoptr (Fixture) f = saving_new_started ("{a}", NULL);
  g_autoptr (GBytes) huge = g_bytes_new_take (g_malloc0 (size), size);
  GameCallbackState *hoard = game_machine_add (f->machine, "hoard", game_callback_state_new ());

  assert_refused (f, huge, GAME_FLOW_ERROR_DAMAGED, "*larger than the limit of 256 MiB");

  game_callback_state_set_save_data_func (hoard, save_bytes, huge, NULL);
  expect_critical ("/: save: *larger than the limit of 256 MiB*");
  g_assert_null (game_state_save (f->root));
}

static GBytes *
forge_nested (guint n_levels)
{
  g_autoptr (GString) states = g_string_new ("[");
  g_autoptr (GString) names = g_string_new (" ");

  for (guint i = 1; i < n_levels; i++)
    {
      g_string_append (states, "(6, 1), ");
      g_string_append (names, "g ");
    }

  return forge (g_string_append (states, "(6, 0)]")->str, names->str, "[]", "[]");
}

static GameState *
build_group (GameState *parent, const char *name, GVariant *data, gpointer unused)
{
  return game_group_new ();
}

static void
test_nesting_is_limited (void)
{
  g_autoptr (Fixture) f = saving_new_started ("[inner[]]", NULL);
  g_autoptr (GBytes) deepest = forge_nested (256);
  g_autoptr (GBytes) too_deep = forge_nested (257);
  g_autoptr (GBytes) abyss = forge_nested (20000);
  g_autoptr (GError) error = NULL;

  assert_refused (f, too_deep, GAME_FLOW_ERROR_DAMAGED, "*past 256 levels");
  assert_refused (f, abyss, GAME_FLOW_ERROR_DAMAGED, "*past 256 levels");

  g_assert_false (game_state_restore (state_of (f, "inner"), deepest, build_group, NULL, &error));
  g_assert_error (error, GAME_FLOW_ERROR, GAME_FLOW_ERROR_MISMATCH);
  g_assert_true (game_state_restore (f->root, deepest, build_group, NULL, NULL));
}

static void
test_beat_that_begins_after_it_is_due_does_no_harm (void)
{
  g_autoptr (Fixture) f = saving_new ("(a)", NULL);
  g_autoptr (GBytes) saved =
      forge ("[(5, 1), (4, 0)]", " a ", "[]", "[" TIMER (1, 2, "1.0, 1e180, 1.0, 1.0, 'e'") "]");

  game_engine_set_tickless (f->engine, TRUE);
  fixture_show (f, HOOK_EVENT);
  restore (f, "root", saved);
  game_engine_advance (f->engine, 5);
  assert_trace (f, "=a a?e");
}

static void
mutate (guint8 *body, gsize size)
{
  static const double extremes[] = { 0, -1, 1e-320, 1e300, G_MAXDOUBLE, INFINITY, NAN };
  guint8 *word = body + (one_in (2) ? roll (size / 8) * 8 : roll (size - 8));

  if (one_in (2))
    body[roll (size)] ^= 1 << roll (8);
  else if (one_in (2))
    memcpy (word, &extremes[roll (G_N_ELEMENTS (extremes))], 8);
  else
    memmove (word, body + (gsize) roll (size / 8) * 8, 8);
}

static void
try_mutants (GBytes *saved, guint64 n_mutants)
{
  const guint8 *body = (const guint8 *) g_bytes_get_data (saved, NULL) + FORGE_HEADER_SIZE;
  gsize size = g_bytes_get_size (saved) - FORGE_HEADER_SIZE;
  guint64 n_accepted = 0;

  for (guint64 i = 0; i < n_mutants; i++)
    {
      g_autofree guint8 *mutant = g_memdup2 (body, size);

      for (guint n = 1 + roll (3); n > 0; n--)
        mutate (mutant, size);
      n_accepted += sample_try_body (mutant, size);
    }

  g_assert_cmpuint (n_accepted, >=, n_mutants / 20);
  g_assert_cmpuint (n_accepted, <, n_mutants);
}

/* What fuzz-restore.c does at length. */
static void
test_mutants_with_a_sound_checksum_do_no_harm (void)
{
  g_autoptr (GBytes) old = load_sample ("version-1.save");
  g_autoptr (GBytes) saved = save_sample ();
  guint64 n_mutants = dice_init (1500);

  try_mutants (old, n_mutants / 3);
  try_mutants (saved, n_mutants - n_mutants / 3);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  heap_cap ();

  add_test ("damage", test_impossible_saves_are_refused);
  add_test ("damage", test_every_truncation_and_flipped_bit_is_refused);
  add_test ("damage", test_envelope_names_its_fault);
  add_test ("damage", test_size_is_limited_both_ways);
  add_test ("damage", test_nesting_is_limited);
  add_test ("damage", test_beat_that_begins_after_it_is_due_does_no_harm);
  add_test ("damage", test_mutants_with_a_sound_checksum_do_no_harm);

  return g_test_run ();
}
