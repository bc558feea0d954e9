#include "saving.h"

static GVariant *
save_data (GameState *state)
{
  GVariant *data = g_object_get_data (G_OBJECT (state), "data");

  return data ? g_variant_ref (data) : NULL;
}

static void
keep_data (GameState *state, GVariant *data)
{
  g_object_set_data_full (G_OBJECT (state), "data", data ? g_variant_ref (data) : NULL,
                          (GDestroyNotify) g_variant_unref);
}

static void
restore_data (GameState *state, GVariant *data)
{
  Fixture *f = g_object_get_data (G_OBJECT (game_state_get_root (state)), "fixture");
  const char *script = g_object_steal_data (G_OBJECT (state), "on-restore");
  g_autofree char *text = data ? g_variant_print (data, FALSE) : NULL;
  guint n_refusals = GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (state), "refusals"));

  g_assert_false (f->in_callback);
  keep_data (state, data);
  if (state != f->root || !f->root_is_hidden)
    fixture_say (f, "=%s%s%s", game_state_get_name (state), text ? ":" : "", text ? text : "");

  f->in_callback = TRUE;
  if (script)
    fixture_do (f, script);
  f->in_callback = FALSE;

  if (n_refusals > 0)
    {
      g_object_set_data (G_OBJECT (state), "refusals", GUINT_TO_POINTER (n_refusals - 1));
      game_state_fail_literal (state, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, "Bad data");
    }
}

static void
give_hooks_to_classes (GameState *state)
{
  GAME_STATE_GET_CLASS (state)->save_data = save_data;
  GAME_STATE_GET_CLASS (state)->restore_data = restore_data;

  for (GameState *child = game_state_get_first_child (state); child;
       child = game_state_get_next_sibling (child))
    give_hooks_to_classes (child);
}

Fixture *
saving_new (const char *tree, const char *statements)
{
  g_autoptr (Fixture) one_of_each = flow_new ("({a}, [b], <@c>)");
  Fixture *f = flow_new (tree);

  give_hooks_to_classes (one_of_each->root);
  g_object_set_data (G_OBJECT (f->root), "fixture", f);
  if (f->engine)
    game_engine_set_manual (f->engine, TRUE);
  if (statements)
    sketch_apply (f, statements);

  return f;
}

Fixture *
saving_new_started (const char *tree, const char *statements)
{
  Fixture *f = saving_new (tree, statements);

  fixture_start (f);

  return f;
}

void
set_data (Fixture *f, const char *name, const char *text)
{
  g_autoptr (GVariant) data = text ? g_variant_parse (NULL, text, NULL, NULL, NULL) : NULL;

  g_assert_true (!text == !data);
  keep_data (state_of (f, name), data);
}

void
on_restore (Fixture *f, const char *name, const char *script)
{
  g_object_set_data (G_OBJECT (state_of (f, name)), "on-restore", (gpointer) script);
}

void
refuse_restores (Fixture *f, const char *name, guint n_times)
{
  g_object_set_data (G_OBJECT (state_of (f, name)), "refusals", GUINT_TO_POINTER (n_times));
}

GBytes *
save (Fixture *f, const char *name)
{
  GBytes *saved = game_state_save (state_of (f, name));

  g_assert_nonnull (saved);
  fixture_clear (f);

  return saved;
}

void
restore (Fixture *f, const char *name, GBytes *saved)
{
  g_autoptr (GError) error = NULL;
  gboolean restored = game_state_restore (state_of (f, name), saved, NULL, NULL, &error);

  g_assert_no_error (error);
  g_assert_true (restored);
}

GameState *
recreate (GameState *parent, const char *name, GVariant *data, gpointer fixture)
{
  fixture_say (fixture, "new(%s)", name);

  return fixture_build (fixture, data ? g_variant_get_string (data, NULL) : name);
}

void
restore_all (Fixture *f, GBytes *saved)
{
  g_autoptr (GError) error = NULL;
  gboolean restored = game_state_restore (f->root, saved, recreate, f, &error);

  g_assert_no_error (error);
  g_assert_true (restored);
}

GBytes *
load_sample (const char *name)
{
  g_autoptr (GFile) file =
      g_file_new_for_path (g_test_get_filename (G_TEST_DIST, "save", name, NULL));
  g_autoptr (GError) error = NULL;
  GBytes *bytes = g_file_load_bytes (file, NULL, NULL, &error);

  g_assert_no_error (error);

  return bytes;
}

void
assert_saves_as (GameState *state, GBytes *saved)
{
  g_autoptr (GBytes) again = game_state_save (state);

  g_assert_cmpmem (g_bytes_get_data (again, NULL), g_bytes_get_size (again),
                   g_bytes_get_data (saved, NULL), g_bytes_get_size (saved));
}

void
assert_refused (Fixture *f, GBytes *saved, GameFlowError code, const char *message)
{
  g_autoptr (GBytes) before = game_state_get_active (f->root) ? save (f, "root") : NULL;
  g_autoptr (GError) error = NULL;

  g_assert_false (game_state_restore (f->root, saved, NULL, NULL, &error));
  g_assert_error (error, GAME_FLOW_ERROR, (int) code);
  if (!g_pattern_match_simple (message, error->message))
    g_assert_cmpstr (error->message, ==, message);

  assert_trace (f, "");
  if (before)
    assert_saves_as (f->root, before);
}
