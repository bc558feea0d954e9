#include "scratch.h"

#include <glib/gstdio.h>

static void
remove_and_free (gpointer path)
{
  g_autoptr (GDir) dir = g_dir_open (path, 0, NULL);
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    remove_and_free (g_build_filename (path, name, NULL));
  g_assert_no_errno (g_remove (path));
  g_free (path);
}

const char *
make_scratch_folder (void)
{
  char *path = g_dir_make_tmp ("gameflow-demo-XXXXXX", NULL);

  g_assert_nonnull (path);
  g_test_queue_destroy (remove_and_free, path);
  return path;
}
