/* The last stage of a restore: entering what the save does not know.
 *
 * A failure or a cancellation can leave a running parent with children that it knows, and that are not
 * to enter. So those stay out, unless an update has given them another parent or sort. */

#include "game-look-ahead-private.h"

static void fill (GameSave *save, GameTree *tree, GameRecord *record);

static void
fill_empty_machine (GameSave *save, GameTree *tree, GameRecord *record)
{
  GameNode *node = record->node;

  if (!save->as_saved)
    GAME_FOR_EACH_RECORD (child, record)
      if (game_record_is_placed (child))
        return;

  /* A retry that waits is empty too. */
  if (!game_timers_find_wait (node))
    game_arrive (tree, node, NULL);
}

/* For a group with inactive children. They take their turns among the others. */
static void
fill_group (GameSave *save, GameTree *tree, GameRecord *record)
{
  g_autoptr (GHashTable) records = g_hash_table_new (NULL, NULL);

  GAME_FOR_EACH_RECORD (child, record)
    if (game_record_is_placed (child))
      g_hash_table_insert (records, child->node, child);

  GAME_FOR_EACH_CHILD (node, record->node)
    {
      GameRecord *child = g_hash_table_lookup (records, node);
      gboolean is_doomed = node->extras && node->extras->n_removals > 0;

      if (child && game_node_is (node, GAME_NODE_ACTIVE))
        fill (save, tree, child);
      else if ((!child || save->as_saved) && !is_doomed)
        game_arrive (tree, node, NULL);
    }
}

static void
fill (GameSave *save, GameTree *tree, GameRecord *record)
{
  GameNode *node = record->node;
  const GameChildren *children = children_of (node);

  game_record_look_ahead (record);
  if (!children || !game_node_is_running (node))
    return;

  if (game_node_is_machine (node) && !node->current)
    fill_empty_machine (save, tree, record);
  else if (game_node_is_group (node) && children->n_active < children->n_children)
    fill_group (save, tree, record);
  else
    GAME_FOR_EACH_RECORD (child, record)
      if (game_record_is_placed (child) && game_record_is (child, GAME_SAVED_ACTIVE))
        fill (save, tree, child);
}

void
game_save_fill (GameSave *self, GameTree *tree)
{
  fill (self, tree, self->records);
}
