#include "slot.h"

#include "model/files.h"
#include "model/session.h"
#include "notice.h"
#include "save-file.h"
#include "screens/tree.h"

#define DEMO_TYPE_SLOT (demo_slot_get_type ())
G_DECLARE_FINAL_TYPE (DemoSlot, demo_slot, DEMO, SLOT, GameGroup)

struct _DemoSlot
{
  GameGroup parent_instance;

  char *path;
  GameState *game;
  DemoNotice *notice;
  gboolean is_filled;  /* as the file was last seen */
  gboolean has_warned; /* that the game cannot be saved, so a second try at leaving goes through */
};

G_DEFINE_FINAL_TYPE (DemoSlot, demo_slot, GAME_TYPE_GROUP)

static DemoSlot *
slot_of (GameState *state)
{
  return game_state_find (state, DEMO_SLOT_PATH);
}

/* The file */

static void
keep_aside (DemoSlot *self, const GError *cause)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *aside = demo_move_aside (self->path, &error);
  g_autofree char *name = g_filename_display_basename (aside != NULL ? aside : self->path);
  g_autofree char *text =
      g_strdup_printf ("The saved game cannot be read. It is kept as %s.", name);

  self->is_filled = FALSE;
  demo_notice_warn (self->notice, text, cause->message);
}

/* Returns NULL if there is no file, or none that can be read. */
static GBytes *
read_or_keep_aside (DemoSlot *self, gboolean *is_unreadable)
{
  g_autoptr (GError) error = NULL;
  GBytes *saved = NULL;

  if (g_file_test (self->path, G_FILE_TEST_EXISTS))
    saved = demo_save_file_read (self->path, DEMO_SAVE_GAME, &error);
  self->is_filled = saved != NULL;
  *is_unreadable = error != NULL;
  if (error != NULL)
    keep_aside (self, error);
  return saved;
}

/* Returns FALSE if the file was one that cannot be read. The player has then been told. */
static gboolean
check_file (DemoSlot *self)
{
  gboolean is_unreadable;
  g_autoptr (GBytes) saved = read_or_keep_aside (self, &is_unreadable);

  return !is_unreadable;
}

static gboolean
write_file (DemoSlot *self, GError **error)
{
  g_autoptr (GBytes) saved = game_state_save (self->game);
  gboolean was_sound = check_file (self);

  if (!was_sound && g_file_test (self->path, G_FILE_TEST_EXISTS))
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                   "The old file can be neither read nor moved aside");
      return FALSE;
    }
  if (!demo_make_folder_for (self->path, error) ||
      !demo_save_file_write (self->path, DEMO_SAVE_GAME, saved, error))
    return FALSE;

  self->is_filled = TRUE;
  if (was_sound)
    demo_notice_tell (self->notice, "Saved");
  return TRUE;
}

/* What the player asks for. All of these are deferred, since a hook may not save or restore. */

static gboolean
has_game_to_save (DemoSlot *self)
{
  return game_state_get_active (self->game) &&
         !game_state_get_active (game_state_find (self->game, "ending"));
}

static void
save (GameState *state, gpointer user_data)
{
  DemoSlot *self = slot_of (state);
  g_autoptr (GError) error = NULL;

  if (!has_game_to_save (self))
    demo_notice_tell (self->notice, "There is no game to save");
  else if (!write_file (self, &error))
    demo_notice_warn (self->notice, "The game cannot be saved.", error->message);
}

static void
load (GameState *state, gpointer user_data)
{
  DemoSlot *self = slot_of (state);
  gboolean is_unreadable;
  g_autoptr (GBytes) saved = read_or_keep_aside (self, &is_unreadable);
  g_autoptr (GError) error = NULL;

  if (saved != NULL && demo_restore (self->game, saved, &error))
    {
      demo_session_forget_score (demo_session_of (state));
      demo_notice_tell (self->notice, "Loaded");
      return;
    }

  if (error != NULL)
    keep_aside (self, error);
  else if (!is_unreadable)
    demo_notice_tell (self->notice, "There is no saved game");

  /* If the menu has slid out, it comes back, and without Continue. */
  game_state_restart (game_state_find (state, DEMO_SCREENS "/lobby"));
}

/* Returns FALSE if the player should stay, because leaving would lose the game. */
static gboolean
save_to_leave (DemoSlot *self)
{
  GameRun *gameplay = game_state_find (self->game, "gameplay");
  g_autoptr (GError) error = NULL;

  if (!has_game_to_save (self))
    return TRUE;

  /* It goes on from the top of a fresh pause menu, whatever was open. */
  game_run_set_paused (gameplay, FALSE);
  game_run_set_paused (gameplay, TRUE);
  if (write_file (self, &error) || self->has_warned)
    return TRUE;

  demo_notice_warn (self->notice, "The game cannot be saved. Quit again to leave all the same.",
                    error->message);
  self->has_warned = TRUE;
  return FALSE;
}

static void
give_up (GameState *state, gpointer user_data)
{
  if (save_to_leave (slot_of (state)))
    game_state_go_to (game_state_find (state, DEMO_SCREENS), "attract");
}

static void
close_game (GameState *state, gpointer user_data)
{
  if (save_to_leave (slot_of (state)))
    game_state_stop (game_state_get_root (state));
}

/* The state */

static void
demo_slot_enter (GameState *state)
{
  check_file (DEMO_SLOT (state));
}

static gboolean
demo_slot_handle_event (GameState *state, const char *event, GVariant *data)
{
  GameStateFunc func = g_str_equal (event, "save")    ? save
                       : g_str_equal (event, "load")  ? load
                       : g_str_equal (event, "close") ? close_game
                                                      : NULL;

  if (func != NULL)
    game_state_defer (state, func, NULL, NULL);
  return func != NULL;
}

static void
demo_slot_finalize (GObject *object)
{
  g_free (DEMO_SLOT (object)->path);

  G_OBJECT_CLASS (demo_slot_parent_class)->finalize (object);
}

static void
demo_slot_class_init (DemoSlotClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = demo_slot_finalize;
  GAME_STATE_CLASS (klass)->enter = demo_slot_enter;
  GAME_STATE_CLASS (klass)->handle_event = demo_slot_handle_event;
}

static void
forget_warning (DemoSlot *self)
{
  self->has_warned = FALSE;
}

static void
demo_slot_init (DemoSlot *self)
{
  self->notice =
      game_group_add (GAME_GROUP (self), "notice", g_object_new (DEMO_TYPE_NOTICE, NULL));
  g_signal_connect_swapped (game_state_find (GAME_STATE (self->notice), "showing"), "completed",
                            G_CALLBACK (forget_warning), self);
}

static gboolean
is_filled (GameState *source, gpointer user_data)
{
  return slot_of (source)->is_filled;
}

static void
defer_load (GameState *source, gpointer user_data)
{
  game_state_defer (source, load, NULL, NULL);
}

static void
defer_give_up (GameState *source, gpointer user_data)
{
  game_state_defer (source, give_up, NULL, NULL);
}

void
demo_add_slot (GameEngine *engine, const char *path)
{
  GameState *root = GAME_STATE (engine);
  GameMachine *screens = game_state_find (root, DEMO_SCREENS);
  DemoSlot *self = g_object_new (DEMO_TYPE_SLOT, NULL);
  GameTransition *go_on = game_machine_on_event (screens, "lobby", NULL, "continue");

  self->path = g_strdup (path);
  self->game = game_state_find (root, DEMO_GAME_PATH);
  game_group_add (game_state_find (root, "/main"), "slot", GAME_STATE (self));

  game_transition_set_guard (go_on, is_filled, NULL, NULL);
  game_transition_set_action (go_on, defer_load, NULL, NULL);

  /* Its source is deeper than that of the way straight to the title, so it is asked first. */
  game_transition_set_action (game_machine_on_event (screens, "game/gameplay", NULL, "give-up"),
                              defer_give_up, NULL, NULL);
}
