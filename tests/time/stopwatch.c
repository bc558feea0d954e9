#include "stopwatch.h"

void
stopwatch_note (Fixture *f, const char *what)
{
  fixture_say (f, "%s@%.9g", what, game_state_get_elapsed (f->root));
}

void
stopwatch_note_entry (GameState *state, gpointer f)
{
  g_autofree char *what = g_strconcat ("+", game_state_get_name (state), NULL);

  stopwatch_note (f, what);
}

static void
note_tick (GameState *state, double delta, gpointer f)
{
  g_autofree char *what = g_strdup_printf ("run(%g)", delta);

  stopwatch_note (f, what);
}

static gboolean
note_event (GameState *state, const char *event, GVariant *data, gpointer f)
{
  if (g_str_equal (event, "next"))
    return FALSE;

  stopwatch_note (f, event);
  return TRUE;
}

Fixture *
stopwatch_new (gboolean manual)
{
  Fixture *f = fixture_new ("()");

  /* The fixture's own engine has a run hook, and so would never sleep. */
  g_object_unref (f->root);
  f->root = g_object_new (GAME_TYPE_ENGINE, "tickless", TRUE, "manual", manual, NULL);
  f->machine = GAME_MACHINE (f->root);
  f->engine = GAME_ENGINE (f->root);

  return f;
}

Fixture *
stopwatch_new_started (gboolean manual, const char *names)
{
  Fixture *f = stopwatch_new (manual);
  GameState *group = game_machine_add (f->machine, "all", game_group_new ());
  g_auto (GStrv) list = g_strsplit (names, " ", -1);

  for (char **name = list; *name; name++)
    stopwatch_add (f, group, *name);
  fixture_start (f);

  return f;
}

GameState *
stopwatch_add (Fixture *f, gpointer parent, const char *name)
{
  GameState *state = game_callback_state_new_with_funcs (stopwatch_note_entry, NULL, NULL, f);

  game_callback_state_set_event_func (GAME_CALLBACK_STATE (state), note_event, f, NULL);

  return container_add (parent, name, state);
}

GameState *
stopwatch_find (Fixture *f, const char *name)
{
  return game_state_find (game_state_get_first_child (f->root), name);
}

void
stopwatch_note_ticks (Fixture *f, GameState *state)
{
  game_callback_state_set_run_func (GAME_CALLBACK_STATE (state), note_tick, f, NULL);
}

GameTransition *
stopwatch_call_later (Fixture *f, double seconds, GameStateFunc action, gpointer data)
{
  GameState *machine =
      container_add (game_state_get_first_child (f->root), NULL, game_machine_new ());
  GameTransition *timeout;

  container_add (machine, "waiting", game_callback_state_new ());
  timeout = game_machine_on_timeout (GAME_MACHINE (machine), "waiting", NULL, seconds);
  game_transition_set_action (timeout, action, data, NULL);

  return timeout;
}
