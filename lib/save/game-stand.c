/* The second stage of a restore: making the saved states active, in the order in which they once
 * entered and were suspended. Each gets the first hook of any pair whose second is still to come. */

#include "game-look-ahead-private.h"

static gboolean
is_active (const GameRecord *record)
{
  return game_record_is_placed (record) && game_record_is (record, GAME_SAVED_ACTIVE);
}

/* A fresh state gets its hooks later, once the data of those around it is there. */
static gboolean
takes_hooks (GameTree *tree, const GameRecord *record)
{
  return !*tree->caught && !game_record_is_marked (record, GAME_RECORD_FRESH);
}

static void
pair_exit (GameTree *tree, GameRecord *record)
{
  GameNode *node = record->node;
  gboolean has_exit = game_node_has_hook (node, GAME_HOOK (exit));

  /* That takes the place of the class's enter, but not of one that a chart has added. */
  if (has_exit && game_node_has_hook (node, GAME_HOOK (restore_data)))
    {
      if (game_node_has_added_hook (node, GAME_HOOK (exit)))
        game_node_call_added_hooks (node, GAME_HOOK (enter));
      return;
    }

  record->marks |= GAME_RECORD_MAY_EXIT;
  if (has_exit)
    hooks_of (node)->enter (state_of (node));
}

static void
pair_entry (GameTree *tree, GameRecord *record)
{
  GameState *state = state_of (record->node);

  pair_exit (tree, record);
  if (!takes_hooks (tree, record))
    return;

  if (!game_record_is_marked (record, GAME_RECORD_UNHEARD) &&
      g_signal_has_handler_pending (state, game_types.exited_signal, 0, TRUE))
    g_signal_emit (state, game_types.entered_signal, 0);
  record->marks |= GAME_RECORD_MAY_EMIT;
}

static void
pair_resume (GameTree *tree, GameRecord *record)
{
  if (game_node_has_hook (record->node, GAME_HOOK (resume)))
    hooks_of (record->node)->suspend (state_of (record->node));
}

static void
call_pair (GameTree *tree, GameRecord *record, void (*pair) (GameTree *, GameRecord *))
{
  GameNode *node = record->node;

  if (!takes_hooks (tree, record))
    return;

  tree->caller = node;
  tree->data = node->extras ? node->extras->payload : NULL;
  pair (tree, record);
  tree->data = NULL;
  tree->caller = NULL;

  /* It failed the first time too, and the save has what came of that. */
  if (game_record_is (record, GAME_SAVED_FAILED))
    g_clear_error (tree->caught);
}

static void
suspend (GameTree *tree, GameRecord *record)
{
  g_autoptr (GPtrArray) children = NULL;

  if (!is_active (record) || !game_node_is_running (record->node))
    return;

  children = record->size > 1 ? g_ptr_array_new () : NULL;
  GAME_FOR_EACH_RECORD (child, record)
    g_ptr_array_add (children, child);
  for (guint i = children ? children->len : 0; i > 0; i--)
    suspend (tree, children->pdata[i - 1]);

  record->node->flags |= GAME_NODE_SUSPENDED;
  call_pair (tree, record, pair_resume);
}

static void stand (GameTree *tree, GameRecord *record);

static int
compare_covers (gconstpointer first, gconstpointer second)
{
  guint a = (*(GameRecord *const *) first)->cover;
  guint b = (*(GameRecord *const *) second)->cover;

  return (a < b) - (a > b);
}

static void
stand_stack (GameTree *tree, GameRecord *record)
{
  g_autoptr (GPtrArray) stack = g_ptr_array_new ();

  GAME_FOR_EACH_RECORD (child, record)
    if (is_active (child))
      g_ptr_array_add (stack, child);
  g_ptr_array_sort (stack, compare_covers);

  for (guint level = 0; level < stack->len; level++)
    {
      if (level > 0)
        suspend (tree, stack->pdata[level - 1]);
      stand (tree, stack->pdata[level]);
    }
}

static void
stand (GameTree *tree, GameRecord *record)
{
  GameNode *node = record->node;
  guint n_active = 0;

  game_record_look_ahead (record);
  game_activate_silently (tree, node);
  record->activation = node->activation;

  game_record_put_error (record);
  if (game_record_has (record, GAME_NOTE_PAYLOAD))
    game_node_ensure_extras (node);
  if (node->extras)
    {
      g_clear_pointer (&node->extras->payload, g_variant_unref);
      node->extras->payload = game_record_dup_value (record, GAME_NOTE_PAYLOAD);
    }
  call_pair (tree, record, pair_entry);

  if (game_node_is_machine (node))
    GAME_FOR_EACH_RECORD (child, record)
      n_active += is_active (child);

  if (n_active > 1)
    stand_stack (tree, record);
  else
    GAME_FOR_EACH_RECORD (child, record)
      if (is_active (child))
        stand (tree, child);
}

/* The records must have been placed, and the tree must catch raises. What the hooks ask of the tree
 * is dropped, since the save has what came of it. */
void
game_save_stand (GameSave *self, GameTree *tree)
{
  GameAsking asking = game_asking_begin (tree);

  if (is_active (self->records))
    stand (tree, self->records);
  game_asking_end (&asking);
}
