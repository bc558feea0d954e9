/* Looking a path up, and spelling one. */

#include "game-children-private.h"

/* A path leads through a crowd to its chart. */
static GameNode *
find_named (GameNode *parent, const char *name)
{
  GameNode *chart = game_node_get_chart (parent);

  if (GAME_UNLIKELY (chart))
    return g_str_equal (game_node_get_name (chart), name) ? chart : NULL;

  return game_node_find_child (parent, name);
}

/* The child that has the first name in @path. */
static GameNode *
find_first (GameNode *parent, const char *path)
{
  const char *slash = strchr (path, '/');
  g_autofree char *name = slash ? g_strndup (path, slash - path) : NULL;

  return find_named (parent, name ? name : path);
}

GameNode *
game_path_find_below (GameNode *from, const char *path, GameNode **stuck)
{
  for (path += strspn (path, "/"); from && *path; path += strspn (path, "/"))
    {
      *stuck = from;
      from = find_first (from, path);
      path += strcspn (path, "/");
    }

  return from;
}

GameNode *
game_path_find (GameNode *from, const char *path, GameNode **stuck)
{
  *stuck = NULL;

  if (*path == '\0')
    return from;
  if (*path == '/')
    return game_path_find_below (game_node_get_root (from), path, stuck);

  for (; from; from = from->parent)
    {
      GameNode *first = find_first (from, path);

      if (first)
        return game_path_find_below (first, path + strcspn (path, "/"), stuck);
    }

  return NULL;
}

char *
game_path_dup (GameNode *node)
{
  GString *path = g_string_new (node->parent ? NULL : "/");

  for (; node->parent; node = node->parent)
    {
      g_string_prepend (path, game_node_get_name (node));
      g_string_prepend_c (path, '/');
    }

  return g_string_free (path, FALSE);
}
