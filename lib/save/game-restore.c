/* Making a tree as a save has it or, if a hook refuses that, as it was before. */

#include "game-look-ahead-private.h"

#include "step/game-failure-private.h"

/* What waits for the setters. */
static void
finish (GameState *top, gpointer data)
{
  GameSave *self = data;

  GAME_FOR_ALL_RECORDS (record, self)
  if (game_record_is_placed (record))
    game_record_put_overrides (record);
  game_save_put_pasts (self);
}

/* The agents' timeouts count on the clocks. A kept property that notifies is no news to the states that
 * were saved with it. */
static void
put_all (GameSave *self, GameTree *tree)
{
  guint32 kinds = 0;

  self->last_age = tree->last_age;
  tree->mute = (GameMute){ self->top, g_main_depth () };
  GAME_FOR_ALL_RECORDS (record, self)
  if (game_record_is_placed (record))
    {
      game_record_put (record, self);
      kinds |= record->kinds;
    }
  tree->mute = (GameMute){ NULL };

  game_save_reschedule (self, tree->schedule);
  if (kinds & (GAME_NOTE_BIT (OVERRIDE) | GAME_NOTE_BIT (STRETCH)))
    game_defer (self->top, (GameClosure){ G_CALLBACK (finish), game_save_ref (self),
                                          (GDestroyNotify) game_save_unref });

  if (kinds & GAME_NOTE_BIT (AGENTS))
    GAME_FOR_ALL_RECORDS (record, self)
  if (game_record_is_placed (record) && game_record_has (record, GAME_NOTE_AGENTS) &&
      !*tree->caught)
    {
      g_autoptr (GVariant) agents = game_record_dup_value (record, GAME_NOTE_AGENTS);

      ops_of (record->node)->restore_agents (record->node, agents);
    }

  tree->mute = (GameMute){ self->top, g_main_depth () };
  if (kinds & GAME_NOTE_BIT (KEPT))
    GAME_FOR_ALL_RECORDS (record, self)
  if (game_record_is_placed (record) && !*tree->caught)
    game_record_put_kept (record);
  tree->mute = (GameMute){ NULL };
}

/* For a state that has had to become active, since one that was has moved into it or merged with it. */
static void
enter_afresh (GameTree *tree, GameRecord *record, GVariant *data)
{
  GameNode *node = record->node;
  GameNodeFlags standing = node->flags & (GAME_NODE_ACTIVE | GAME_NODE_SUSPENDED);

  /* It gets its data as the inactive state that it was, or it would take twice what enter takes. */
  node->flags &= ~standing;
  if (data)
    hooks_of (node)->restore_data (state_of (node), data);
  node->flags |= standing;
  if (*tree->caught)
    return;

  game_tree_trace (tree, GAME_STEP_KIND_ENTER, node, NULL);
  record->marks |= GAME_RECORD_MAY_EXIT | GAME_RECORD_MAY_EMIT;
  hooks_of (node)->enter (state_of (node));
  g_signal_emit (state_of (node), game_types.entered_signal, 0);
  game_node_tell_listeners (node, tree, GAME_NOTICE_ENTER);
  if (game_node_is (node, GAME_NODE_SUSPENDED))
    hooks_of (node)->suspend (state_of (node));
}

static void
call_hook (GameSave *self, GameTree *tree, GameRecord *record)
{
  GameNode *node = record->node;
  g_autoptr (GVariant) data = game_record_dup_value (record, GAME_NOTE_DATA);
  gboolean is_fresh = game_record_is_marked (record, GAME_RECORD_FRESH);
  gboolean goes_on = game_node_is (node, GAME_NODE_ACTIVE) && !is_fresh;

  if (goes_on)
    {
      game_tree_trace (tree, GAME_STEP_KIND_RESTORE, node, NULL);
      record->marks |= GAME_RECORD_MAY_EXIT;
    }

  tree->caller = node;
  if (is_fresh)
    enter_afresh (tree, record, data);
  else if (goes_on || data)
    hooks_of (node)->restore_data (state_of (node), data);
  tree->caller = NULL;

  /* What its guards read, and what it waits for, may not be as it was. */
  if (game_node_is_running (node))
    {
      game_queue_resume_waiting (node);
      game_when_touch_alone (tree, node);
      if (self->as_saved)
        game_look_again (node);
    }
  if (goes_on)
    game_node_tell_listeners (node, tree, GAME_NOTICE_RESTORE);
}

static void
notify (GameRecord *record)
{
  GameNode *node = record->node;

  if (game_node_is (node, GAME_NODE_ACTIVE) && !game_record_is_marked (record, GAME_RECORD_UNHEARD))
    game_node_notify (node, GAME_STATE_PROP_ACTIVE);
  if (game_node_is (node, GAME_NODE_SUSPENDED))
    game_node_notify (node, GAME_STATE_PROP_SUSPENDED);
  if (game_record_is_marked (record, GAME_RECORD_NEW_COMPLETE))
    game_node_notify (node, GAME_STATE_PROP_IS_COMPLETE);
  if (game_record_is_marked (record, GAME_RECORD_NEW_ENABLED))
    game_node_notify (node, GAME_STATE_PROP_ENABLED);
  if (game_record_is_marked (record, GAME_RECORD_NEW_RATE))
    game_node_notify (node, GAME_STATE_PROP_CLOCK_RATE);
}

/* A state that was saved complete has moved on already, but not in the parent that it has now. */
static void
move_on_if_done (GameRecord *record)
{
  GameNode *node = record->node;

  if (!game_node_is (node, GAME_NODE_ACTIVE) || game_node_is (node, GAME_NODE_COMPLETE))
    return;

  if (game_node_is_group (node))
    game_queue_request ((GameRequest){ &game_if_all_are_verb, node });
  else if (node->current && game_node_is (node->current, GAME_NODE_COMPLETE) &&
           !node->current->is_moving_on)
    game_queue_request ((GameRequest){ &game_move_on_verb, node->current });
}

static void
announce (GameSave *self, GameTree *tree, GameRecord *record)
{
  if (!game_record_is_placed (record) || *tree->caught)
    return;

  game_record_look_ahead (record);
  call_hook (self, tree, record);
  notify (record);

  GAME_FOR_EACH_RECORD (child, record)
    announce (self, tree, child);

  if (game_record_is_marked (record, GAME_RECORD_UNPAIRED))
    game_record_put_transitions (record, self);
  if (game_record_is_marked (record, GAME_RECORD_RESHAPED))
    move_on_if_done (record);
  if (game_node_is_machine (record->node))
    game_notify_stack (record->node);
}

/* For an active state, which is to release just what it has taken. The hooks that a chart has added
 * were paired before its class had its turn. */
static void
prepare_exit (GameTree *tree, GameRecord *record)
{
  GameNode *node = record->node;
  GameExtras *extras = game_node_ensure_extras (node);

  extras->skips_exit = !game_record_is_marked (record, GAME_RECORD_MAY_EXIT);
  extras->skips_exited =
      !game_record_is_marked (record, GAME_RECORD_MAY_EMIT | GAME_RECORD_UNHEARD);

  tree->caller = node;
  if (extras->skips_exit && game_record_is_marked (record, GAME_RECORD_MAY_EMIT) &&
      game_node_has_added_hook (node, GAME_HOOK (exit)))
    game_node_call_added_hooks (node, GAME_HOOK (exit));
  tree->caller = NULL;
}

/* Nothing more of the save is put afterwards. */
static void
give_up (GameSave *self, GameTree *tree)
{
  for (guint i = self->n_records; i > 0; i--)
    {
      GameRecord *record = &self->records[i - 1];

      if (game_record_is_placed (record) && game_node_is (record->node, GAME_NODE_ACTIVE))
        prepare_exit (tree, record);
      record->marks &= ~GAME_RECORD_PLACED;
    }
}

static void
perform_nothing (GameTree *tree, const GameRequest *request)
{
}

/* What users' code has asked for since the queue had @n_queued requests. */
static void
drop_requests (GameTree *tree, guint n_queued)
{
  static const GameVerb dropped = { NULL, perform_nothing, GAME_FOR_TREE };

  for (guint i = n_queued; i < tree->n_queued; i++)
    {
      GameRequest *request = &g_array_index (tree->queued->items, GameRequest, i);
      const char *name = request->verb->name;

      if (!name)
        continue;

      request->verb = &dropped;
      game_tree_trace_drop (tree, request->node, name, NULL, "the restore has failed");
    }
}

/* In place of the top's entry. @error is not NULL. */
static gboolean
restore_top (GameSave *self, GameTree *tree, GameUndo *undo, GError **error)
{
  guint n_queued;

  game_save_place_children (self, tree, undo);
  n_queued = tree->n_queued;

  tree->caught = error;
  game_save_stand (self, tree);
  put_all (self, tree);
  announce (self, tree, self->records);

  if (*error)
    {
      give_up (self, tree);
      drop_requests (tree, n_queued);
    }
  tree->caught = NULL;

  return *error == NULL;
}

/* As game_arrive() does on its way from @node to the top. */
static gboolean
arrive_at_top (GameSave *self, GameTree *tree, GameNode *node, GameUndo *undo, GError **error)
{
  GameNode *next = game_node_get_child_toward (node, self->top);

  if (!next)
    {
      if (!restore_top (self, tree, undo, error))
        return FALSE;

      if (game_node_is_in_machine (node))
        game_notify_stack (node->parent);
      game_note_for_whens (tree, node->parent);
      game_save_fill (self, tree);
      return TRUE;
    }

  if (!game_node_is_running (node))
    game_arrive_alone (tree, node);

  if (game_node_is_machine (node))
    {
      machine_of (node)->remembered = NULL;
      return arrive_at_top (self, tree, next, undo, error);
    }

  GAME_FOR_EACH_CHILD (child, node)
    if (child != next)
      game_arrive (tree, child, NULL);
    else if (!arrive_at_top (self, tree, child, undo, error))
      return FALSE;

  return TRUE;
}

/* The events that the states in @top let go as they exited belong to another time. */
static void
drop_postponed (GameTree *tree, GameNode *top)
{
  for (GList *l = tree->unblocked.head, *next; l; l = next)
    {
      GameRequest *request = l->data;

      next = l->next;
      if (!game_node_holds (top, request->node))
        continue;

      g_queue_delete_link (&tree->unblocked, l);
      game_tree_trace_drop (tree, request->node, "send", request->event,
                            "the state is being restored");
      game_request_free (request);
    }
}

/* Makes way for the top. Its exit would look like the end of the program if it is an engine. */
static void
leave (GameSave *self, GameTree *tree, const GameChange *change)
{
  GameNode *top = self->top;

  if (game_node_is_engine (top))
    {
      top->extras->skips_exited = TRUE;
      self->records->marks |= GAME_RECORD_UNHEARD;
    }

  tree->mute = (GameMute){ top, g_main_depth () };
  game_change_leave (tree, change);
  if (game_node_is (top, GAME_NODE_ACTIVE))
    game_exit (tree, top);
  tree->mute = (GameMute){ NULL };
  tree->caller = NULL;
  drop_postponed (tree, top);
}

/* Returns whether all that is in @scope is as @safety, which may be NULL, has it. */
static gboolean
roll_back (GameTree *tree, GameNode *scope, GBytes *safety, GameUndo *undo)
{
  g_autoptr (GameSave) save = safety ? game_save_read (safety, NULL) : NULL;
  g_autoptr (GameUndo) unused = game_undo_new ();
  g_autoptr (GError) error = NULL;

  if (!save)
    return FALSE;

  save->top = scope;
  save->is_own = TRUE;
  if (game_record_is (save->records, GAME_SAVED_ACTIVE) || scope->parent)
    leave (save, tree, &(GameChange){ .kind = GAME_CHANGE_NOTHING });
  else
    game_root_stop (tree);

  game_undo_put_back (undo, tree);
  game_save_bind_by_names (save, save->records, scope, NULL);

  return arrive_at_top (save, tree, scope, unused, &error);
}

/* @self must have been matched. Its top is a stopped root, or a state of a started tree. The tree
 * must be busy. */
gboolean
game_save_restore (GameSave *self, GError **error)
{
  GameNode *top = self->top;
  GameTree *tree = game_node_get_tree (top);
  GameChange change = { .kind = GAME_CHANGE_NOTHING, .scope = top };
  gboolean is_started = game_node_is (tree->root, GAME_NODE_ACTIVE);
  gboolean has_run = game_node_is (tree->root, GAME_NODE_WAS_ACTIVE);
  g_autoptr (GameUndo) undo = game_undo_new ();
  g_autoptr (GBytes) safety = NULL;
  GError *raised = NULL;

  if (is_started)
    game_plan_go (&change, top);

  /* The hooks inside an inactive state may count on what its enter sets up. */
  safety = game_write_body (change.scope, game_node_is (top, GAME_NODE_ACTIVE) ? NULL : top);

  if (is_started)
    leave (self, tree, &change);
  else
    game_root_prepare (top);

  if (arrive_at_top (self, tree, change.scope, undo, &raised))
    return TRUE;

  if (!roll_back (tree, change.scope, safety, undo))
    game_root_stop (tree);
  game_node_set_flag (tree->root, GAME_NODE_WAS_ACTIVE, has_run);

  g_propagate_error (error, raised);
  return FALSE;
}
