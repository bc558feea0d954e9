#include "fixture.h"

#define MAX_TICKS 3600

Fixture *
fixture_new (const char *scores_path)
{
  Fixture *f = g_new0 (Fixture, 1);

  f->root = GAME_STATE (demo_tree_new (scores_path));
  f->session = demo_session_of (f->root);
  f->world = demo_world_of (find (f, GAME));
  f->entries = g_string_new (NULL);
  game_engine_set_manual (GAME_ENGINE (f->root), TRUE);
  game_state_start (f->root);
  return f;
}

void
fixture_free (Fixture *f)
{
  game_state_stop (f->root);
  g_assert_finalize_object (f->root);
  g_string_free (f->entries, TRUE);
  g_free (f);
}

void
fixture_set_levels (Fixture *f, const char *map, guint count)
{
  g_auto (GStrv) rows = g_strsplit (map, "\n", -1);
  g_autofree char *sky = g_strnfill (strlen (rows[0]), DEMO_TILE_AIR);
  g_autoptr (GString) text = g_string_new ("Arena\nA test\n\n");
  g_autoptr (GError) error = NULL;

  for (guint row = g_strv_length (rows); row < DEMO_ROWS; row++)
    g_string_append_printf (text, "%s\n", sky);
  g_string_append (text, map);

  g_ptr_array_set_size (f->session->levels, 0);
  while (f->session->levels->len < count)
    {
      g_ptr_array_add (f->session->levels, demo_level_parse (text->str, &error));
      g_assert_no_error (error);
    }
}

void
fixture_begin_game (Fixture *f)
{
  for (int i = 0; i < 3; i++)
    tap (f, "confirm");
  run_until (f, DEMO_GAMEPLAY_PATH);
}

Fixture *
fixture_new_playing (const char *map)
{
  Fixture *f = fixture_new (NULL);

  fixture_set_levels (f, map, 1);
  fixture_begin_game (f);
  return f;
}

void
run_ticks (Fixture *f, int ticks)
{
  for (int i = 0; i < ticks; i++)
    game_state_tick (f->root, DEMO_TICK);
}

void
run_for (Fixture *f, double seconds)
{
  run_ticks (f, (int) round (seconds / DEMO_TICK));
}

/* Returns how many ticks it took. */
int
run_until (Fixture *f, const char *path)
{
  int ticks = 0;

  for (; !is_running (f, path); ticks++)
    {
      if (ticks == MAX_TICKS)
        g_error ("%s never ran", path);
      run_ticks (f, 1);
    }
  return ticks;
}

int
run_until_in (Fixture *f, DemoBody *body, const char *state)
{
  g_autofree char *path = game_state_dup_path (game_state_find (body->mind, state));

  return run_until (f, path);
}

void
tap (Fixture *f, const char *button)
{
  demo_pad_press (f->root, button);
  demo_pad_release (f->root, button);
}

gpointer
find (Fixture *f, const char *path)
{
  GameState *state = game_state_find (f->root, path);

  if (state == NULL)
    g_error ("There is no %s", path);
  return state;
}

gboolean
is_running (Fixture *f, const char *path)
{
  return game_state_get_active (find (f, path)) && !game_state_get_suspended (find (f, path));
}

DemoBody *
actor (Fixture *f, const char *name)
{
  g_autofree char *path = g_strconcat (DEMO_GAMEPLAY_PATH "/playing/update/", name, NULL);

  return demo_body_of (find (f, path));
}

const char *
state_of (DemoBody *body)
{
  return game_state_get_name (demo_body_get_state (body));
}

void
place (DemoBody *body, double x)
{
  body->x = body->last_x = x;
}

void
strike (DemoBody *body, const char *event, double vx, double vy)
{
  g_assert_true (game_state_send (body->mind, event, g_variant_new ("(dd)", vx, vy)));
}

static void
note_entry (GameState *state, GString *entries)
{
  g_string_append_printf (entries, "%s ", game_state_get_name (state));
}

void
watch (Fixture *f, GameState *machine)
{
  for (GameState *child = game_state_get_first_child (machine); child != NULL;
       child = game_state_get_next_sibling (child))
    g_signal_connect (child, "entered", G_CALLBACK (note_entry), f->entries);
}
