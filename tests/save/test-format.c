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

static GBytes *
load_sample (void)
{
  return load (g_test_get_filename (G_TEST_DIST, "save", "version-1.save", NULL));
}

static GameState *
restore_sample (GBytes *sample)
{
  GameState *root = sample_new (TRUE);
  g_autoptr (GError) error = NULL;

  game_state_restore (root, sample, sample_recreate, NULL, &error);
  g_assert_no_error (error);

  return root;
}

static void
test_sample_holds_every_kind_of_record (void)
{
  g_autoptr (GBytes) sample = load_sample ();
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
test_sample_goes_on_as_its_tree_does (void)
{
  g_autoptr (GBytes) sample = load_sample ();
  g_autoptr (GameState) original = sample_new (TRUE);
  g_autoptr (GameState) restored = restore_sample (sample);
  g_autofree char *expected = NULL;
  g_autofree char *found = NULL;

  /* This holds for as long as version 1 is the one that is written. */
  assert_saves_as (restored, sample);

  sample_play (original);
  expected = tell_future (original);
  found = tell_future (restored);
  g_assert_cmpstr (found, ==, expected);
}

static void
test_bytes_need_no_alignment (void)
{
  g_autoptr (GBytes) sample = load_sample ();
  gsize size = g_bytes_get_size (sample);
  g_autofree guint8 *buffer = g_malloc (size + 1);
  g_autoptr (GBytes) shifted = g_bytes_new_static (buffer + 1, size);
  g_autoptr (GameState) root = NULL;

  memcpy (buffer + 1, g_bytes_get_data (sample, NULL), size);
  root = restore_sample (shifted);
  assert_saves_as (root, sample);
  game_state_stop (root);
}

/* The example in doc/save-format.md. */
static void
test_bytes_are_as_described (void)
{
  g_autoptr (Fixture) f = saving_new_started ("{game, menu}", NULL);
  g_autoptr (GBytes) described =
      forge ("[(2053, 2), (2052, 0), (4, 0)]", " game menu ", "[(1, 0.5, 0), (1, 0.5, 0)]",
             "[(1, 0, <42>), (2, 1, <uint32 1>)]");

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

  add_test ("format", test_sample_holds_every_kind_of_record);
  add_test ("format", test_sample_goes_on_as_its_tree_does);
  add_test ("format", test_bytes_need_no_alignment);
  add_test ("format", test_bytes_are_as_described);
  add_test ("format", test_new_ids_do_not_clash_with_restored_ones);
  add_test ("format", test_new_process_goes_on_from_the_third_step);

  return g_test_run ();
}
