/* A program that makes every kind of record. Its door has a guard that always refuses. */

#include "probe.h"

static gboolean
refuse (GameState *state, gpointer data)
{
  return FALSE;
}

static GameState *
add_leaves (GameState *parent, const char *names)
{
  g_auto (GStrv) each = g_strsplit (names, " ", -1);

  for (char **name = each; *name; name++)
    container_add (parent, *name, game_callback_state_new ());

  return parent;
}

static GameState *
new_door (void)
{
  GameMachine *door = GAME_MACHINE (add_leaves (game_machine_new (), "shut open locked broken"));

  game_machine_on_event (door, "shut", "open", "pull");
  game_machine_on_timeout (door, "open", "shut", 1);
  game_machine_on_event (door, "shut", "locked", "turn");
  game_transition_set_guard (game_machine_on_event (door, "locked", "shut", "turn"), refuse, NULL,
                             NULL);
  game_machine_on_event (door, NULL, "broken", "kick");
  game_state_set_terminal (game_state_find (GAME_STATE (door), "broken"), TRUE);

  return GAME_STATE (door);
}

static void
play (GameState *game)
{
  game_state_tick (game, 0.5);
  game_state_complete (game_state_find (game, "title"));
  game_state_send (game, "pull", NULL);
  game_state_tick (game, 1);
  game_state_send (game, "turn", g_variant_new ("(si)", "<b>brass</b>\n", 7));
  game_state_tick (game, 0.5);
  game_state_send (game, "turn", g_variant_new_string ("it's iron"));
  game_state_send (game, "pul", NULL);
  game_state_push (game, "menu");
  game_state_tick (game, 1);
  game_machine_pop (GAME_MACHINE (game));
  game_machine_pop (GAME_MACHINE (game));
}

static void
edit (GameMachine *game, GameGroup *level)
{
  GameTransition *transition = game_machine_on_event (game, "level", "menu", "escape");

  game_transition_set_kind (transition, GAME_TRANSITION_KIND_PUSH);
  game_machine_remove_transition (game, transition);

  game_group_remove (level, game_group_add (level, "bat", game_callback_state_new ()));
  game_state_tick (GAME_STATE (game), 1);
  game_group_add (level, "bat", game_callback_state_new ());
}

static void
fail (GameMachine *game)
{
  GameState *bat = game_state_find (GAME_STATE (game), "level/bat");

  game_machine_on_error (game, "level", NULL);
  game_state_fail_literal (bat, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, "No wings");
}

static void
swarm (GameState *game, GameGroup *level)
{
  GameMachine *chart = GAME_MACHINE (add_leaves (game_machine_new (), "resting flying"));
  GameCrowd *bees;

  game_machine_on_event (chart, "resting", "flying", "buzz");
  game_transition_set_guard (game_machine_on_event (chart, "flying", "resting", "land"), refuse,
                             NULL, NULL);
  bees = game_group_add (level, "bees", game_crowd_new (chart));

  for (guint i = 0; i < 5; i++)
    game_crowd_add (bees);
  game_state_tick (game, 0.5);
  game_crowd_send_many (bees, (guint[]){ 1, 3 }, 2, "buzz", NULL);
  game_crowd_send_many (bees, (guint[]){ 1, 3 }, 2, "land", NULL);
  game_state_tick (game, 0.5);
}

static void
resume_from_a_save (GameState *game)
{
  g_autoptr (GBytes) saved = NULL;

  game_state_push (game, "title");
  saved = game_state_save (game);
  game_state_stop (game);

  game_state_restore (game, saved, NULL, NULL, NULL);
  game_state_tick (game, 1);
}

static void
keep_and_buffer (GameState *game, GSimpleAction *lamp)
{
  GameState *title = game_state_find (game, "title");

  game_state_keep_property (title, lamp, "enabled");
  game_state_restart (title);
  g_simple_action_set_enabled (lamp, FALSE);

  game_state_send_buffered (title, 0.5, "pull", NULL);
  game_state_tick (game, 0.5);
  game_state_send (game, "xyzzy", NULL);
}

static void
retry_and_cancel (GameState *game, GameGroup *level)
{
  GameMachine *job = GAME_MACHINE (game_sequence_new ());
  GameState *retry = game_machine_add (job, "retry", add_leaves (game_retry_new (2, 1), "dig"));
  GameState *tidy = game_machine_add (job, "tidy", game_callback_state_new ());

  game_state_set_clean_up (tidy, GAME_CLEAN_UP_ON_FAILURE);
  game_state_go_to (game, "level");
  game_group_add (level, "job", GAME_STATE (job));

  game_state_fail_literal (game_state_find (retry, "dig"), G_IO_ERROR, G_IO_ERROR_BUSY, "Rock");
  game_state_tick (game, 1);
  game_state_cancel (GAME_STATE (job));
  game_state_complete (tidy);
}

int
main (void)
{
  g_autoptr (GameState) game = add_leaves (game_sequence_new (), "title");
  g_autoptr (GSimpleAction) lamp = g_simple_action_new ("lamp", NULL);
  GameGroup *level = game_machine_add (GAME_MACHINE (game), "level", game_group_new ());

  game_state_set_name (game, "game");
  add_leaves (game, "menu");
  game_group_add (level, "door", new_door ());

  game_state_start (game);
  play (game);
  edit (GAME_MACHINE (game), level);
  fail (GAME_MACHINE (game));
  swarm (game, level);
  resume_from_a_save (game);
  keep_and_buffer (game, lamp);
  retry_and_cancel (game, level);
  game_state_stop (game);

  return 0;
}
