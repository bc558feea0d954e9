/* Making a tree as a save has it. All the states are put in place before any hook is called. */

#include "game-save-private.h"

#include "game-look-ahead-private.h"

/* After the clocks, on which the agents' timeouts count. */
static void
put_agents (GameSave *self)
{
  for (GameRecord *record = self->records; record < self->records + self->n_records; record++)
    if (record->is_placed && game_record_get_sort (record) == GAME_SAVED_CROWD)
      ops_of (record->node)
          ->restore_agents (record->node, game_record_find_note (record, GAME_NOTE_AGENTS));
}

static void
call_hook (GameTree *tree, GameRecord *record)
{
  GameNode *node = record->node;
  GVariant *data = game_record_find_note (record, GAME_NOTE_DATA);
  gboolean is_active = game_node_is (node, GAME_NODE_ACTIVE);

  if (is_active)
    game_tree_trace (tree, GAME_STEP_KIND_RESTORE, node, NULL);
  if (is_active || data)
    hooks_of (node)->restore_data (state_of (node), data);
  if (game_node_is_running (node))
    game_queue_resume_waiting (node);
  if (is_active)
    game_node_tell_listeners (node, tree, GAME_NOTICE_RESTORE);
}

static void
notify (GameRecord *record)
{
  GameNode *node = record->node;

  if (game_node_is (node, GAME_NODE_ACTIVE))
    game_node_notify (node, GAME_STATE_PROP_ACTIVE);
  if (game_node_is (node, GAME_NODE_SUSPENDED))
    game_node_notify (node, GAME_STATE_PROP_SUSPENDED);
  if (record->changed & GAME_CHANGED_COMPLETE)
    game_node_notify (node, GAME_STATE_PROP_IS_COMPLETE);
  if (record->changed & GAME_CHANGED_ENABLED)
    game_node_notify (node, GAME_STATE_PROP_ENABLED);
  if (record->changed & GAME_CHANGED_RATE)
    game_node_notify (node, GAME_STATE_PROP_CLOCK_RATE);
}

static void
announce (GameTree *tree, GameRecord *record)
{
  if (!record->is_placed)
    return;

  game_record_look_ahead (record);
  call_hook (tree, record);
  notify (record);

  GAME_FOR_EACH_RECORD (child, record)
    announce (tree, child);
  if (game_node_is_machine (record->node))
    game_notify_stack (record->node);
}

/* In place of the top's entry. Whatever the save does not know enters after this, as usual. */
static void
restore_top (GameSave *self, GameTree *tree)
{
  game_record_place_children (self->records, tree);
  game_record_put (self->records, tree, FALSE);
  if (tree->schedule)
    game_save_reschedule (self, tree->schedule);
  put_agents (self);
  announce (tree, self->records);
}

/* As game_arrive() does on its way from @node to the top. */
static void
arrive_at_top (GameSave *self, GameTree *tree, GameNode *node)
{
  GameNode *next = game_node_get_child_toward (node, self->records->node);

  if (!next)
    {
      restore_top (self, tree);
      if (game_node_is_in_machine (node))
        game_notify_stack (node->parent);
      game_arrive (tree, node, NULL);
      return;
    }

  if (!game_node_is_running (node))
    game_arrive_alone (tree, node);

  if (game_node_is_machine (node))
    {
      machine_of (node)->remembered = NULL;
      arrive_at_top (self, tree, next);
      return;
    }

  GAME_FOR_EACH_CHILD (child, node)
    if (child == next)
      arrive_at_top (self, tree, child);
    else
      game_arrive (tree, child, NULL);
}

/* @self must have been matched. Its top is a stopped root, or a state of a started tree. The tree
 * must be busy. */
void
game_save_restore (GameSave *self)
{
  GameNode *top = self->records->node;
  GameTree *tree = game_node_get_tree (top);
  GameChange change = { .kind = GAME_CHANGE_NOTHING, .scope = top };

  if (game_node_is (tree->root, GAME_NODE_ACTIVE))
    {
      tree->mute = (GameMute){ top, g_main_depth () };
      game_plan_go (&change, top);
      game_change_leave (tree, &change);
      if (game_node_is (top, GAME_NODE_ACTIVE))
        game_exit (tree, top);
      tree->mute = (GameMute){ NULL };
    }
  else
    {
      game_root_prepare (top);
    }

  arrive_at_top (self, tree, change.scope);
}
