#include <glib/gstdio.h>
#include <string.h>

#include "fixture.h"
#include "headless/autopilot.h"
#include "saving/save-file.h"
#include "scratch.h"
#include "text-canvas.h"

static const char *
get_sample (const char *name)
{
  return g_test_get_filename (G_TEST_DIST, "demo", "data", name, NULL);
}

/* Both samples hold the same moment: a hit-stop, with bullets and a guard in the air. */
static void
assert_opens (const char *name, DemoSaveKind kind, const char *path)
{
  g_autoptr (Fixture) f = fixture_new (NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) saved = demo_save_file_read (get_sample (name), kind, &error);

  g_assert_no_error (error);
  if (kind == DEMO_SAVE_RUN)
    demo_add_autopilot (GAME_ENGINE (f->root), 0);
  demo_restore (path != NULL ? find (f, path) : f->root, saved, &error);
  g_assert_no_error (error);

  g_assert_true (shows (f->root, "3 · The Rooftops\n005180"));
  g_assert_cmpint (f->session->lives, ==, 4);
  g_assert_cmpint (f->world->tally.coins, ==, 5);
  g_assert_cmpfloat_with_epsilon (f->world->ninja->x, 1969.654, 0.001);
  g_assert_cmpstr (state_of (actor (f, "guards/guard-3")), ==, "ragdoll");
  g_assert_cmpstr (state_of (actor (f, "guards/guard-4")), ==, "shoot");
  g_assert_true (demo_target_of (actor (f, "guards/guard-4")->mind) == f->world->ninja);
  g_assert_cmpint (actor (f, "bullets/bullet-4")->owner, ==, actor (f, "guards/guard-4")->number);

  for (int second = 0; second < 20; second++)
    {
      run_for (f, 1);
      g_assert_true (shows (f->root, "inspector"));
    }
}

static void
test_version_1_opens (void)
{
  assert_opens ("game-v1.save", DEMO_SAVE_GAME, GAME);
  assert_opens ("run-v1.save", DEMO_SAVE_RUN, NULL);
}

static void
assert_refused (const char *path, const char *contents, gsize length, const char *pattern)
{
  g_autoptr (GError) error = NULL;

  /* Replacing a file would wait for the disk each time. */
  g_remove (path);
  g_assert_true (g_file_set_contents (path, contents, (gssize) length, NULL));
  g_assert_null (demo_save_file_read (path, DEMO_SAVE_GAME, &error));
  if (!g_pattern_match_simple (pattern, error->message))
    g_test_fail_printf ("Expected %s, not %s", pattern, error->message);
}

static void
test_a_bad_header_names_the_cause (void)
{
  static const char *const cases[][2] = {
    { "", "*not a save of Moonstep" },
    { "\n", "*not a save of Moonstep" },
    { "Moonstep game 1", "*not a save of Moonstep" },
    { "Moonstep game 0\n", "*not a save of Moonstep" },
    { "Moonstep game one\n", "*not a save of Moonstep" },
    { "Moonstep \xff 1\n", "*not a save of Moonstep" },
    { "[High Scores]\nVersion=1\n", "*not a save of Moonstep" },
    { "Moonstep game 2\n", "It has version 2, and this game reads version 1" },
    { "Moonstep run 1\n", "It holds a run of the autopilot, not a player's game" },
  };
  g_autofree char *path = g_build_filename (make_scratch_folder (), "save", NULL);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_refused (path, cases[i][0], strlen (cases[i][0]), cases[i][1]);
}

static void
test_damage_anywhere_is_found (void)
{
  g_autofree char *path = g_build_filename (make_scratch_folder (), "save", NULL);
  g_autofree char *sample = NULL;
  gsize length;

  g_assert_true (g_file_get_contents (get_sample ("game-v1.save"), &sample, &length, NULL));
  for (gsize at = 0; at < length; at += at < 64 ? 1 : 97)
    {
      assert_refused (path, sample, at, "?*");
      sample[at] ^= 2;
      assert_refused (path, sample, length, "?*");
      sample[at] ^= 2;
    }
}

static void
test_a_folder_is_neither_read_nor_replaced (void)
{
  const char *folder = make_scratch_folder ();
  g_autoptr (GBytes) nothing = g_bytes_new_static ("", 0);
  g_autoptr (GError) read_error = NULL;
  g_autoptr (GError) write_error = NULL;

  g_assert_null (demo_save_file_read (folder, DEMO_SAVE_GAME, &read_error));
  g_assert_error (read_error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE);
  g_assert_false (demo_save_file_write (folder, DEMO_SAVE_GAME, nothing, &write_error));
  g_assert_error (write_error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/demo/save-file/version-1-opens", test_version_1_opens);
  g_test_add_func ("/demo/save-file/a-bad-header-names-the-cause",
                   test_a_bad_header_names_the_cause);
  g_test_add_func ("/demo/save-file/damage-anywhere-is-found", test_damage_anywhere_is_found);
  g_test_add_func ("/demo/save-file/a-folder-is-neither-read-nor-replaced",
                   test_a_folder_is_neither_read_nor_replaced);

  return g_test_run ();
}
