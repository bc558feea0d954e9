#include "save-file.h"

#include <string.h>

/* Raise this whenever the data of any `save_data` changes its type or its meaning, so that an older
 * game can tell a save from a later one before it loads it. */
#define VERSION 1

#define MAX_HEADER 32

static const char *const words[] = { [DEMO_SAVE_GAME] = "game", [DEMO_SAVE_RUN] = "run" };
static const char *const meanings[] = {
  [DEMO_SAVE_GAME] = "a player's game", [DEMO_SAVE_RUN] = "a run of the autopilot"
};

#define FAIL(error, code, ...) (g_set_error (error, GAME_FLOW_ERROR, code, __VA_ARGS__), FALSE)

static gboolean
check_is_no_special_file (const char *path, GError **error)
{
  if (!g_file_test (path, G_FILE_TEST_EXISTS) || g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return TRUE;

  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE, "It is not an ordinary file");
  return FALSE;
}

/* It writes a new file and renames it, so a crash or a full disk leaves the old one whole. */
gboolean
demo_save_file_write (const char *path, DemoSaveKind kind, GBytes *saved, GError **error)
{
  g_autoptr (GString) contents = g_string_new (NULL);

  g_string_printf (contents, "Moonstep %s %d\n", words[kind], VERSION);
  g_string_append_len (contents, g_bytes_get_data (saved, NULL), (gssize) g_bytes_get_size (saved));
  return check_is_no_special_file (path, error) &&
         g_file_set_contents_full (path, contents->str, (gssize) contents->len,
                                   G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                   0666, error);
}

static gboolean
check_header (const char *header, DemoSaveKind kind, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (header, " ", -1);
  DemoSaveKind other = kind == DEMO_SAVE_GAME ? DEMO_SAVE_RUN : DEMO_SAVE_GAME;
  guint64 version;

  if (g_strv_length (parts) != 3 || !g_str_equal (parts[0], "Moonstep") ||
      !(g_str_equal (parts[1], words[kind]) || g_str_equal (parts[1], words[other])) ||
      !g_ascii_string_to_unsigned (parts[2], 10, 1, G_MAXINT, &version, NULL))
    return FAIL (error, GAME_FLOW_ERROR_DAMAGED, "It is not a save of Moonstep");
  if (version > VERSION)
    return FAIL (error, GAME_FLOW_ERROR_TOO_NEW,
                 "It has version %d, and this game reads version %d", (int) version, VERSION);
  if (!g_str_equal (parts[1], words[kind]))
    return FAIL (error, GAME_FLOW_ERROR_MISMATCH, "It holds %s, not %s", meanings[other],
                 meanings[kind]);
  return TRUE;
}

/* A restore reads the whole save before it looks at the tree. So for a sound one, all that can be
 * wrong is that it does not fit this blank state. */
static gboolean
check_is_sound (GBytes *saved, GError **error)
{
  g_autoptr (GameState) blank = game_callback_state_new ();
  g_autoptr (GError) refusal = NULL;

  if (game_state_restore (blank, saved, NULL, NULL, &refusal))
    game_state_stop (blank);
  if (refusal == NULL || g_error_matches (refusal, GAME_FLOW_ERROR, GAME_FLOW_ERROR_MISMATCH))
    return TRUE;

  g_propagate_error (error, g_steal_pointer (&refusal));
  return FALSE;
}

/* Returns what to restore. The file is mapped, so a huge one is refused without being read. */
GBytes *
demo_save_file_read (const char *path, DemoSaveKind kind, GError **error)
{
  g_autoptr (GMappedFile) file = NULL;
  g_autoptr (GBytes) contents = NULL;
  g_autoptr (GBytes) saved = NULL;
  g_autofree char *header = NULL;
  const char *start, *end;
  gsize size, skip;

  if (!check_is_no_special_file (path, error) ||
      (file = g_mapped_file_new (path, FALSE, error)) == NULL)
    return NULL;

  contents = g_mapped_file_get_bytes (file);
  start = g_bytes_get_data (contents, &size);
  end = size > 0 ? memchr (start, '\n', MIN (size, MAX_HEADER)) : NULL;
  header = end != NULL ? g_strndup (start, end - start) : g_strdup ("");
  if (!check_header (header, kind, error))
    return NULL;

  skip = end + 1 - start;
  saved = g_bytes_new_from_bytes (contents, skip, size - skip);
  return check_is_sound (saved, error) ? g_steal_pointer (&saved) : NULL;
}
