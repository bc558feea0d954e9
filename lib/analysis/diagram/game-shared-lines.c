#include "game-diagram-private.h"

static guint
hash_ends (gconstpointer data)
{
  const GameArrow *arrow = data;

  return arrow->from->id * 65599 + arrow->to->id;
}

static gboolean
equal_ends (gconstpointer first, gconstpointer second)
{
  const GameArrow *a = first;
  const GameArrow *b = second;

  return a->from == b->from && a->to == b->to;
}

static gboolean
equal_looks (gconstpointer first, gconstpointer second)
{
  const GameArrow *a = first;
  const GameArrow *b = second;

  return equal_ends (a, b) && a->style == b->style && a->kind == b->kind;
}

GPtrArray *
game_share_lines (const GPtrArray *arrows, gboolean by_look)
{
  GPtrArray *lines = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GHashTable) table = g_hash_table_new (hash_ends, by_look ? equal_looks : equal_ends);

  for (guint i = 0; i < arrows->len; i++)
    {
      GPtrArray *line = g_hash_table_lookup (table, arrows->pdata[i]);

      if (!line)
        {
          line = g_ptr_array_new ();
          g_ptr_array_add (lines, line);
          g_hash_table_insert (table, arrows->pdata[i], line);
        }
      g_ptr_array_add (line, arrows->pdata[i]);
    }

  return lines;
}
