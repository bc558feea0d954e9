/* The stored format: a sample that must be read for good, and saves from other processes. */

#include "forge.h"
#include "sample.h"
#include "saving.h"

#include <glib/gstdio.h>

static GBytes *
load (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GError) error = NULL;
  GBytes *bytes = g_file_load_bytes (file, NULL, NULL, &error);

  g_assert_no_error (error);

  return bytes;
}

static GameState *
restore_sample (GBytes *sample, gboolean tickless, gboolean is_extended)
{
  GameState *root = sample_new (tickless);
  g_autoptr (GError) error = NULL;

  if (is_extended)
    sample_extend (root);
  game_state_restore (root, sample, sample_recreate, NULL, &error);
  g_assert_no_error (error);

  return root;
}

static void
test_sample_of_format_1_holds_every_kind_of_record (void)
{
  g_autoptr (GBytes) sample = load_sample ("version-1.save");
  g_autoptr (GVariant) body = forge_open (sample);
  g_autoptr (GVariantIter) states = NULL;
  g_autoptr (GVariantIter) notes = NULL;
  guint all_flags = 0, sorts = 0, note_kinds = 0, timer_kinds = 0, verbs = 0;
  guint32 flags;
  GVariant *value;
  guint8 kind;

  g_variant_get (body, "(a(uu)@ay@a(tdd)a(uyv))", &states, NULL, NULL, &notes);

  while (g_variant_iter_next (states, "(uu)", &flags, NULL))
    {
      all_flags |= flags;
      sorts |= 1 << (flags & 3);
    }

  while (g_variant_iter_loop (notes, "(uyv)", NULL, &kind, &value))
    {
      guint8 first = 0;

      if (kind == 4 || kind == 6)
        g_variant_get_child (value, 0, "y", &first);
      note_kinds |= 1 << kind;
      timer_kinds |= (kind == 4) << first;
      verbs |= (kind == 6) << first;
    }

  g_assert_cmphex (all_flags, ==, 0xfff);
  g_assert_cmphex (sorts, ==, 0xf);
  g_assert_cmphex (note_kinds, ==, 0x7ff);
  g_assert_cmphex (timer_kinds, ==, 0xf);
  g_assert_cmphex (verbs, ==, 0x7f);
}

static guint32
read_number (const guint8 *bytes)
{
  return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (guint32) bytes[3] << 24;
}

static void
gather_kinds (const char *name, guint32 *all_flags, guint32 *note_kinds)
{
  g_autoptr (GBytes) sample = load_sample (name);
  const guint8 *at = (const guint8 *) g_bytes_get_data (sample, NULL) + FORGE_HEADER_SIZE + 4;

  for (guint n_states = read_number (at - 4); n_states > 0; n_states--, at++)
    {
      guint32 flags = read_number (at);

      *all_flags |= flags;
      at += 8 + strlen ((const char *) at + 8) + 1 + (flags & 2048 ? 24 : 0);
      for (; *at != 255; at += 5 + read_number (at + 1))
        *note_kinds |= 1 << *at;
    }
}

static void
test_samples_of_format_2_hold_every_flag_and_note (void)
{
  guint32 all_flags = 0;
  guint32 note_kinds = 0;

  gather_kinds ("version-2.save", &all_flags, &note_kinds);
  gather_kinds ("version-2-fixed-steps.save", &all_flags, &note_kinds);

  g_assert_cmphex (all_flags, ==, 0xffff - 512);
  g_assert_cmphex (note_kinds, ==, 0x3fffff);
}

static void
write_step (GameTracer *tracer, GameStepKind kind, GameState *state, const char *detail,
            GString *trace)
{
  GVariant *data = game_state_get_event_data (state);
  g_autofree char *payload = data ? g_variant_print (data, FALSE) : NULL;

  g_string_append_printf (
      trace, "%a %d %s %s %s\n", game_state_get_elapsed (game_state_get_root (state)), kind,
      game_state_get_name (state), detail ? detail : "", payload ? payload : "");
}

/* Stops the tree. */
static char *
tell_future (GameState *root)
{
  g_autoptr (GameTracer) tracer = game_tracer_new (root);
  g_autofree char *text = game_state_to_text (root);
  GString *trace = g_string_new (text);

  g_signal_connect (tracer, "step", G_CALLBACK (write_step), trace);
  game_machine_pop (GAME_MACHINE (game_state_find (root, "world/screens")));
  game_group_add (GAME_GROUP (game_state_find (root, "world/enemies")), "slime",
                  game_callback_state_new ());
  game_engine_advance (GAME_ENGINE (root), 4);
  game_state_go_to (root, "world/screens/options");
  game_state_stop (root);

  return g_string_free (trace, FALSE);
}

static void
assert_goes_on (const char *name, gboolean tickless, guint version)
{
  g_autoptr (GBytes) sample = load_sample (name);
  g_autoptr (GameState) original = sample_new (tickless);
  g_autoptr (GameState) restored = restore_sample (sample, tickless, version == 2);
  g_autofree char *expected = NULL;
  g_autofree char *found = NULL;

  if (version == 2)
    sample_extend (original);
  sample_play (original);

  /* This holds for as long as that format is the one that is written. */
  if (version == 2)
    {
      sample_play_on (original);
      assert_saves_as (original, sample);
      assert_saves_as (restored, sample);
    }

  expected = tell_future (original);
  found = tell_future (restored);
  g_assert_cmpstr (found, ==, expected);
}

static void
test_samples_go_on_as_their_trees_do (void)
{
  assert_goes_on ("version-1.save", TRUE, 1);
  assert_goes_on ("version-1-fixed-steps.save", FALSE, 1);
  assert_goes_on ("version-2.save", TRUE, 2);
  assert_goes_on ("version-2-fixed-steps.save", FALSE, 2);
}

/* It was made of "[town[player, rat], farm[cow], boss{fight}]", 10 s after a bat came for the rat.
 * The fight had timeouts of 30 s and 5 s. */
static void
test_format_1_is_restored_with_the_facts_that_it_has (void)
{
  g_autoptr (GBytes) sample = load_sample ("version-1-town.save");
  g_autoptr (Fixture) f = saving_new ("[town[hero, rat, bat], farm[cow, pig], boss{fight}]", NULL);
  GameMachine *boss = machine_of (f, "boss");

  fixture_set_action (f, game_machine_on_timeout (boss, "fight", NULL, 30), "enrage");
  fixture_set_action (f, game_machine_on_timeout (boss, "fight", NULL, 5), "reward");
  fixture_do (f, "start; farm.add crow");
  assert_refused (f, sample, GAME_FLOW_ERROR_MISMATCH, "* at /town/player: it holds data*");

  game_state_add_former_path (state_of (f, "hero"), "player");
  restore (f, "root", sample);
  g_assert_nonnull (strstr (f->trace->str, "=hero:9000"));
  assert_tree (f, "+[+town[+hero, +bat], +farm[+cow, +pig], +boss{+fight}]");

  fixture_clear (f);
  fixture_hide (f, HOOK_RUN);
  game_state_tick (f->root, 20);
  assert_trace (f, "enrage");
}

static void
test_bytes_need_no_alignment (void)
{
  g_autoptr (GBytes) sample = load_sample ("version-2.save");
  gsize size = g_bytes_get_size (sample);
  g_autofree guint8 *buffer = g_malloc (size + 1);
  g_autoptr (GBytes) shifted = g_bytes_new_static (buffer + 1, size);
  g_autoptr (GameState) root = NULL;

  memcpy (buffer + 1, g_bytes_get_data (sample, NULL), size);
  root = restore_sample (shifted, TRUE, TRUE);
  assert_saves_as (root, sample);
  game_state_stop (root);
}

static void
test_bytes_are_as_described (void)
{
  g_autoptr (Fixture) f = saving_new_started ("{game, menu}", NULL);
  g_autoptr (GBytes) described =
      forge_fields ("u3 u34821 u2 s t1 d0.5 d0 . u34820 u0 sgame t1 d0.5 d0 [0 v42 ] . "
                    "u32772 u0 smenu [1 u1 ] .");

  game_state_tick (f->root, 0.5);
  fixture_do (f, "push menu");
  set_data (f, "game", "42");
  assert_saves_as (f->root, described);
}

static void
test_new_ids_do_not_clash_with_restored_ones (void)
{
  g_autoptr (Fixture) f = saving_new ("a", NULL);
  g_autoptr (GBytes) saved =
      forge ("[(4, 0)]", " ", "[]",
             "[(0, 4, <(byte 0, uint32 5000, uint32 0, 1.0, 0.0, 0.0, 0.0, 'e', @mv nothing)>)]");

  restore (f, "root", saved);
  g_assert_cmpuint (game_state_send_later (f->root, 1, "e", NULL), >, 5000);
}

static Fixture *
steps_new (void)
{
  Fixture *f = saving_new ("<intro, steps<one, two, three, four>>", NULL);

  fixture_set_action (f, game_machine_on_complete (f->machine, "intro", "steps"), "action");

  return f;
}

static void
test_new_process_goes_on_from_the_third_step (void)
{
  g_autoptr (Fixture) f = steps_new ();
  g_autoptr (GBytes) saved = NULL;
  g_autofree char *path = NULL;

  if (g_test_subprocess ())
    {
      saved = load (g_getenv ("SAVE_FILE"));
      restore (f, "root", saved);
      assert_trace (f, "=steps =three");
      fixture_do (f, "three.complete");
      assert_trace (f, "three.completed -three +four");
      return;
    }

  fixture_do (f, "start; intro.complete; one.complete; two.complete");
  saved = save (f, "root");

  g_close (g_file_open_tmp (NULL, &path, NULL), NULL);
  g_file_set_contents (path, g_bytes_get_data (saved, NULL), (gssize) g_bytes_get_size (saved),
                       NULL);
  g_setenv ("SAVE_FILE", path, TRUE);
  g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
  g_unlink (path);
  g_test_trap_assert_passed ();
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("format", test_sample_of_format_1_holds_every_kind_of_record);
  add_test ("format", test_samples_of_format_2_hold_every_flag_and_note);
  add_test ("format", test_samples_go_on_as_their_trees_do);
  add_test ("format", test_format_1_is_restored_with_the_facts_that_it_has);
  add_test ("format", test_bytes_need_no_alignment);
  add_test ("format", test_bytes_are_as_described);
  add_test ("format", test_new_ids_do_not_clash_with_restored_ones);
  add_test ("format", test_new_process_goes_on_from_the_third_step);

  return g_test_run ();
}
