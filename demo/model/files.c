#include "files.h"

#include <errno.h>

char *
demo_dup_data_path (const char *name)
{
  return g_build_filename (g_get_user_data_dir (), "gameflow-demo", name, NULL);
}

gboolean
demo_make_folder_for (const char *path, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);
  int code = g_mkdir_with_parents (folder, 0700) == 0 ? 0 : errno;

  if (code != 0)
    g_set_error_literal (error, G_FILE_ERROR, g_file_error_from_errno (code), g_strerror (code));
  return code == 0;
}

/* Keeps a file that cannot be read. Returns its new name, which no earlier file had. */
char *
demo_move_aside (const char *path, GError **error)
{
  g_autoptr (GFile) from = g_file_new_for_path (path);

  for (guint n = 1;; n++)
    {
      g_autofree char *name = g_strdup_printf ("%s.unreadable-%u", path, n);
      g_autoptr (GFile) to = g_file_new_for_path (name);

      if (g_file_move (from, to, G_FILE_COPY_NO_FALLBACK_FOR_MOVE, NULL, NULL, NULL, error))
        return g_steal_pointer (&name);
      if (!g_error_matches (*error, G_IO_ERROR, G_IO_ERROR_EXISTS))
        return NULL;
      g_clear_error (error);
    }
}
