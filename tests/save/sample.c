#include "sample.h"

#include "forge.h"

static GVariant *
save_score (GameState *state, gpointer unused)
{
  return g_variant_new_parsed ("{'score': <1200>}");
}

static gboolean
never (GameState *state, gpointer unused)
{
  return FALSE;
}

static void
finish_at_once (GameAsyncState *state, GCancellable *cancellable, GAsyncReadyCallback callback,
                gpointer data, gpointer unused)
{
  g_autoptr (GTask) task = g_task_new (state, cancellable, callback, data);

  g_task_return_boolean (task, TRUE);
}

static void
run_pending (void)
{
  while (g_main_context_iteration (NULL, FALSE))
    continue;
}

static GameMachine *
pair_new (const char *first, const char *second)
{
  GameMachine *machine = GAME_MACHINE (game_machine_new ());

  game_machine_add (machine, first, game_callback_state_new ());
  game_machine_add (machine, second, game_callback_state_new ());

  return machine;
}

static GameState *
swarm_new (void)
{
  GameMachine *chart = pair_new ("rest", "fly");

  game_machine_on_event (chart, "rest", "fly", "scare");
  game_machine_on_timeout (chart, "fly", "rest", 2);
  game_machine_on_timeout (chart, NULL, NULL, 0.1);

  return game_crowd_new (chart);
}

static GameState *
hero_new (void)
{
  GameMachine *hero = pair_new ("idle", "run");

  game_machine_on_event (hero, "idle", "run", "go");
  game_machine_on_timeout (hero, "run", "idle", 1);
  game_transition_set_guard (game_machine_on_timeout (hero, "run", "idle", 0.1), never, NULL, NULL);
  game_callback_state_set_save_data_func (
      GAME_CALLBACK_STATE (game_state_find (GAME_STATE (hero), "idle")), save_score, NULL, NULL);

  return GAME_STATE (hero);
}

GameState *
sample_new (gboolean tickless)
{
  GameMachine *root = g_object_new (GAME_TYPE_ENGINE, "manual", TRUE, "tickless", tickless, NULL);
  GameGroup *world = game_machine_add (root, "world", game_group_new ());
  GameMachine *screens, *options;
  GameGroup *game;

  game_group_add (world, "hero", hero_new ());
  game_group_add (world, "fuse", game_delay_new (3));
  game_group_add (world, "loader", game_async_state_new_with_funcs (finish_at_once, NULL, NULL));
  game_group_add (world, "radio", game_callback_state_new ());
  game_group_add (world, "enemies", game_group_new ());
  game_group_add (world, "bats", swarm_new ());

  screens = game_group_add (world, "screens", game_machine_new ());
  game = game_machine_add (screens, "game", game_group_new ());
  game_group_add (game, "door", game_callback_state_new ());
  game_group_add (game, "moths", swarm_new ());
  game_group_add (game, "lamp", game_callback_state_new ());
  game_group_add (game, "spark", game_callback_state_new ());
  game_group_add (game, "ember", game_callback_state_new ());
  game_machine_add (screens, "menu", game_callback_state_new ());
  options = game_machine_add (screens, "options", GAME_STATE (pair_new ("sound", "video")));
  game_machine_set_history (options, GAME_HISTORY_SHALLOW);

  game_machine_on_error (root, NULL, NULL);

  return GAME_STATE (root);
}

static gpointer
find (GameState *root, const char *below_world)
{
  return game_state_find (game_state_get_first_child (root), below_world);
}

static void
populate (GameState *root)
{
  for (guint i = 0; i < 14; i++)
    game_group_add (find (root, "enemies"), "slime", game_callback_state_new ());
  game_group_remove (find (root, "enemies"), find (root, "enemies/slime-14"));

  for (guint i = 0; i < 3; i++)
    game_crowd_add (find (root, "bats"));
  game_crowd_add (find (root, "screens/game/moths"));
  game_crowd_send (find (root, "bats"), 2, "scare", NULL);
  game_crowd_remove (find (root, "bats"), 1);
}

static void
open_menu (GameState *lamp)
{
  game_state_push (lamp, "menu");
  game_state_send_buffered (lamp, 0.05, "flicker", NULL);
}

static void
cover_game (GameState *root)
{
  GameState *lamp = find (root, "screens/game/lamp");
  GameState *door = find (root, "screens/game/door");

  game_state_push (door, "options");
  game_state_go_to (door, "options/video");
  game_machine_pop (find (root, "screens"));

  /* The menu comes between the lamp's completion and its moving on. */
  game_state_complete (find (root, "screens/game/ember"));
  g_signal_connect (lamp, "completed", G_CALLBACK (open_menu), NULL);
  game_state_complete (lamp);
  game_group_remove (find (root, "screens/game"), find (root, "screens/game/ember"));
  game_group_remove (find (root, "screens/game"), find (root, "screens/game/spark"));

  game_state_send (door, "knock", g_variant_new_int32 (3));
  game_state_fail_literal (door, G_IO_ERROR, G_IO_ERROR_BUSY, "Stuck");
  game_state_complete (door);
  game_crowd_send (find (root, "screens/game/moths"), 0, "scare", g_variant_new_string ("boo"));
  game_crowd_add (find (root, "screens/game/moths"));
}

void
sample_play (GameState *root)
{
  GameState *hero = find (root, "hero");

  game_state_start (root);
  run_pending ();
  populate (root);

  game_state_send (hero, "go", NULL);
  game_state_set_clock_rate (hero, 0.5);
  game_state_send_later (hero, 0.75, "blink", g_variant_new_string ("left"));
  game_state_send_every (hero, 0.4, "breathe", NULL);
  game_state_fail_literal (find (root, "radio"), G_IO_ERROR, G_IO_ERROR_NOT_FOUND, "No signal");
  game_state_set_enabled (find (root, "enemies"), FALSE);

  for (guint i = 0; i < 3; i++)
    game_engine_advance (GAME_ENGINE (root), 0.11);

  game_state_send_buffered (hero, 0.05, "jump", NULL);
  cover_game (root);
}

static gboolean
always (GameState *state, gpointer unused)
{
  return TRUE;
}

static void
do_nothing (GameState *state, gpointer unused)
{
}

static void
run_idly (GameState *state, double delta, gpointer unused)
{
}

static gboolean
ignore_error (GameState *root, const GError *error)
{
  return TRUE;
}

static GameState *
job_new (void)
{
  GameMachine *job = GAME_MACHINE (game_sequence_new ());

  game_machine_add (job, "copy", game_callback_state_new ());
  game_machine_add (job, "erase", game_callback_state_new ());
  game_state_set_clean_up (game_machine_add (job, "close", game_delay_new (1)),
                           GAME_CLEAN_UP_ALWAYS);

  return GAME_STATE (job);
}

static GameState *
shop_new (void)
{
  GameMachine *shop = pair_new ("shut", "open");
  GameState *open = game_state_find (GAME_STATE (shop), "open");
  GameTransition *when = game_machine_when (shop, "open", "shut");

  game_callback_state_set_exit_func (GAME_CALLBACK_STATE (open), do_nothing, NULL, NULL);
  game_callback_state_set_run_func (GAME_CALLBACK_STATE (open), run_idly, NULL, NULL);
  game_machine_on_event (shop, "shut", "open", "unlock");
  game_transition_set_kind (game_machine_on_event (shop, "open", NULL, "order"),
                            GAME_TRANSITION_KIND_POSTPONE);
  game_transition_set_repeats (game_machine_on_timeout (shop, "open", NULL, 0.04), TRUE);
  game_transition_set_guard (when, always, NULL, NULL);
  game_transition_set_duration (when, 2);
  game_state_keep_property (GAME_STATE (shop), shop, "history");
  game_state_add_setters (open, shop, "clock-rate", 0.5, NULL);

  return GAME_STATE (shop);
}

void
sample_extend (GameState *root)
{
  GameGroup *world = GAME_GROUP (game_state_get_first_child (root));
  GameMachine *office = game_group_add (world, "office", game_machine_new ());
  GameMachine *retry = game_group_add (world, "retry", game_retry_new (3, 1));
  GameGroup *ward = game_group_add (world, "ward", game_group_new ());

  game_machine_add (office, "job", job_new ());
  game_machine_add (office, "sorry", game_callback_state_new ());
  game_machine_on_error (office, "job", "sorry");
  game_machine_add (retry, "dial", game_callback_state_new ());
  game_group_add (world, "shop", shop_new ());
  game_group_add (ward, "stopped", game_callback_state_new ());
  game_group_add (ward, "stopping", job_new ());
  game_group_add (ward, "cat", game_callback_state_new ());
  g_signal_connect (root, "uncaught", G_CALLBACK (ignore_error), NULL);
}

void
sample_play_on (GameState *root)
{
  GameState *shop = find (root, "shop");

  game_state_fail_literal (find (root, "office/job/copy"), G_IO_ERROR, G_IO_ERROR_NO_SPACE, "Full");
  game_state_fail_literal (find (root, "retry/dial"), G_IO_ERROR, G_IO_ERROR_BUSY, "Engaged");
  game_state_cancel (find (root, "ward/stopped"));
  game_state_cancel (find (root, "ward/stopping"));
  game_state_cancel (find (root, "screens/game/moths"));
  game_group_remove (find (root, "ward"), find (root, "ward/cat"));
  game_group_add (find (root, "ward"), "cat", game_callback_state_new ());
  game_delay_set_duration (find (root, "fuse"), 6);

  game_state_send (shop, "unlock", g_variant_new_string ("key"));
  game_state_send (shop, "order", g_variant_new_int32 (1));
  game_state_set_clock_rate (shop, 1.5);
  game_machine_set_history (GAME_MACHINE (shop), GAME_HISTORY_DEEP);
  game_engine_advance (GAME_ENGINE (root), 0.04);
}

GameState *
sample_recreate (GameState *parent, const char *name, GVariant *data, gpointer unused)
{
  return g_str_has_prefix (name, "slime") ? game_callback_state_new () : NULL;
}

/* Any rate is a sound one, but fake time delivers every beat that a huge one brings. */
static void
slow_down (GameState *state)
{
  game_state_set_clock_rate (state, MIN (game_state_get_clock_rate (state), 2));

  for (GameState *child = game_state_get_first_child (state); child;
       child = game_state_get_next_sibling (child))
    slow_down (child);
}

static void
run_on (GameState *root)
{
  GameState *screens = find (root, "screens");

  g_free (game_state_to_text (root));
  if (game_engine_get_tickless (GAME_ENGINE (root)))
    slow_down (root);

  game_engine_advance (GAME_ENGINE (root), 0.06);
  if (screens)
    game_machine_pop (GAME_MACHINE (screens));
  game_state_send (root, "scare", NULL);
  game_state_draw (root, NULL);
  game_engine_advance (GAME_ENGINE (root), 0.06);
  run_pending ();
}

/* What a tree saves, another must read. */
static void
pass_on (GameState *root)
{
  g_autoptr (GBytes) saved = game_state_save (root);
  g_autoptr (GError) error = NULL;

  game_state_restore (root, saved, sample_recreate, NULL, &error);
  g_assert_no_error (error);
}

static gboolean
try_save (GBytes *saved, gboolean tickless)
{
  g_autoptr (GameState) root = sample_new (tickless);
  g_autoptr (GError) error = NULL;
  gboolean accepted;

  sample_extend (root);
  accepted = game_state_restore (root, saved, sample_recreate, NULL, &error);
  g_assert_true (accepted == (error == NULL));
  if (!accepted)
    {
      g_assert_false (game_state_get_active (root));
      g_assert_null (game_state_get_first_child (find (root, "enemies")));
      return FALSE;
    }

  run_on (root);
  if (game_state_get_active (root))
    pass_on (root);
  game_state_stop (root);
  run_pending ();

  return TRUE;
}

gboolean
sample_try_body (const guint8 *body, gsize size)
{
  for (guint32 version = 1; version <= 2; version++)
    {
      g_autoptr (GBytes) saved = forge_seal (body, size, version);

      if (try_save (saved, TRUE) && try_save (saved, FALSE))
        return TRUE;
    }

  return FALSE;
}
