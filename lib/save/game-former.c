/* Where states were in earlier versions of a program. */

#include "game-marks-private.h"

#include "tree/game-diagnostics-private.h"
#include "game-save.h"

static GQuark
former_paths_quark (void)
{
  static GQuark quark;

  return quark ? quark : (quark = g_quark_from_static_string ("game-former-paths"));
}

const GPtrArray *
game_node_get_former_paths (GameNode *self)
{
  return self->extras ? g_object_get_qdata (state_of (self), former_paths_quark ()) : NULL;
}

void
game_node_forget_former_path (GameNode *self, const char *path)
{
  GPtrArray *paths = (GPtrArray *) game_node_get_former_paths (self);
  guint index;

  if (paths && g_ptr_array_find_with_equal_func (paths, path, g_str_equal, &index))
    g_ptr_array_remove_index (paths, index);
}

static gboolean
is_path (const char *path)
{
  g_auto (GStrv) names = g_strsplit (path + (*path == '/'), "/", -1);
  char **name = names;

  while (*name && (g_str_equal (*name, ".") || g_str_equal (*name, "..")))
    name++;
  for (; *name; name++)
    if (!game_is_state_name (*name))
      return FALSE;

  return names[0] != NULL;
}

/**
 * game_state_add_former_path:
 * @self: a state
 * @path: where it was, or a state that it replaces, as seen from its parent
 *
 * Lets saves from an earlier version of the program find a state that was renamed or moved.
 *
 * The path is looked up in the save. Its first name is sought among the children of the state's
 * parent, and then further and further out. So the old name is enough for a state that was renamed,
 * or wrapped in a new parent. A path may begin with `/` for the root, or with `..` for the state
 * above the parent.
 *
 * If the save does not have @self, the state takes the place, the clock and the data of the first of
 * its former paths that the save has. Those inside it are matched by their names from there.
 *
 * Any other saved state that a former path names, and that is gone now, is merged into @self: its
 * data is let go, and where it was active, @self enters afresh. That is how an update drops a state.
 *
 * See [Saving](saving.html#updating-a-program).
 *
 * Since: 1.2
 */
void
game_state_add_former_path (GameState *self, const char *path)
{
  GPtrArray *paths;

  g_return_if_fail (GAME_IS_STATE (self));
  g_return_if_fail (path != NULL);

  if (!is_path (path))
    {
      game_report (node_of (self), "add_former_path",
                   "\"%s\" is no path. Give the names of states, with a slash between them", path);
      return;
    }

  paths = (GPtrArray *) game_node_get_former_paths (node_of (self));
  if (!paths)
    {
      paths = g_ptr_array_new_with_free_func (g_free);
      game_node_ensure_extras (node_of (self));
      g_object_set_qdata_full (G_OBJECT (self), former_paths_quark (), paths,
                               (GDestroyNotify) g_ptr_array_unref);
    }

  if (!g_ptr_array_find_with_equal_func (paths, path, g_str_equal, NULL))
    g_ptr_array_add (paths, g_strdup (path));
}
