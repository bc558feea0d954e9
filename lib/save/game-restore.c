/* Making a tree as a save has it. All the states are put in place before any hook is called. */

#include "game-save-private.h"

#include "bind/game-bind-private.h"
#include "core/game-diagnostics-private.h"

typedef enum
{
  CHANGED_COMPLETE = 1 << 0,
  CHANGED_ENABLED = 1 << 1,
  CHANGED_RATE = 1 << 2,
} Changed;

/* Children */

static void
remove_unsaved_children (GameTree *tree, GameRecord *record)
{
  g_autoptr (GHashTable) saved = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) children = game_node_list_children (record->node);

  GAME_FOR_EACH_RECORD (child, record)
    g_hash_table_add (saved, child->node);

  for (guint i = children->len; i > 0; i--)
    if (!g_hash_table_contains (saved, node_of (children->pdata[i - 1])))
      game_take_out (tree, node_of (children->pdata[i - 1]));
}

/* Hooks have run since the state was built. They may have taken its name, or the state itself. */
static gboolean
add_built (GameTree *tree, GameNode *parent, GameRecord *record)
{
  GameNode *namesake = game_node_find_child (parent, record->name);
  const char *fault;

  if (namesake)
    game_take_out (tree, namesake);

  fault = game_node_find_child (parent, record->name)
              ? "has lost its name to another"
              : game_find_fault_in_child (parent, record->node);
  if (fault)
    {
      game_report (parent, "restore", "the state that was built for \"%s\" %s", record->name,
                   fault);
      return FALSE;
    }

  g_object_ref (state_of (record->node));
  game_put_in (parent, record->node, record->name);
  return TRUE;
}

static void
order_children (GameTree *tree, GameRecord *record)
{
  g_autoptr (GPtrArray) order = g_ptr_array_new ();
  g_autoptr (GListModel) observer = game_node_ref_observer (record->node);
  guint n_children = children_of (record->node)->n_children;

  GAME_FOR_EACH_RECORD (child, record)
    if (child->is_placed)
      g_ptr_array_add (order, child->node);

  if (!game_node_put_first (record->node, (GameNode **) order->pdata, order->len))
    return;

  game_tree_tell_edit (tree, GAME_EDIT_CHANGE_STATE, record->node, NULL);
  if (observer)
    g_list_model_items_changed (observer, 0, n_children, n_children);
}

static void
place_children (GameTree *tree, GameRecord *record)
{
  gboolean is_exact = game_record_is_exact (record, record->node);

  record->is_placed = TRUE;
  if (is_exact)
    remove_unsaved_children (tree, record);

  GAME_FOR_EACH_RECORD (child, record)
    if (child->node &&
        (child->node->parent == record->node || add_built (tree, record->node, child)))
      place_children (tree, child);

  if (is_exact)
    order_children (tree, record);
}

/* What a state holds */

/* A setter that goes on winning keeps its hold, and gives the saved value back later. */
static void
put_settings (GameRecord *record)
{
  GameNode *node = record->node;
  GVariant *note = game_record_find_note (record, GAME_NOTE_RATE);
  gboolean disabled = game_record_is (record, GAME_SAVED_DISABLED);
  GValue enabled = G_VALUE_INIT;
  GValue rate = G_VALUE_INIT;

  g_value_set_boolean (g_value_init (&enabled, G_TYPE_BOOLEAN), !disabled);
  g_value_set_double (g_value_init (&rate, G_TYPE_DOUBLE), note ? g_variant_get_double (note) : 1);

  if (!game_setters_set_base (state_of (node), "enabled", &enabled) &&
      game_node_set_flag (node, GAME_NODE_DISABLED, disabled))
    record->changed |= CHANGED_ENABLED;
  if (!game_setters_set_base (state_of (node), "clock-rate", &rate) &&
      game_clock_set_rate (node, g_value_get_double (&rate)))
    record->changed |= CHANGED_RATE;
}

/* Each gets a new age, and so must the timeouts between them. */
static void
put_timers (GameRecord *record)
{
  GameNode *node = record->node;
  g_autoptr (GPtrArray) timeouts = g_ptr_array_new ();
  guint n_renewed = 0;

  GAME_FOR_EACH_TRANSITION (t, node)
    if (t->trigger == GAME_TRIGGER_TIMEOUT)
      g_ptr_array_add (timeouts, &t->deadline);

  for (guint i = 0; i <= record->n_notes; i++)
    {
      gboolean is_timer = i < record->n_notes && record->notes[i].kind == GAME_NOTE_TIMER;
      g_auto (GameTimer) timer = { { 0 } };
      guint n_older = i < record->n_notes ? 0 : timeouts->len;

      if (is_timer)
        game_unpack_timer (record->notes[i].value, &timer, &n_older);

      for (; n_renewed < MIN (n_older, timeouts->len); n_renewed++)
        ((GameDeadline *) timeouts->pdata[n_renewed])->serial = game_deadline_new (0).serial;

      if (is_timer)
        {
          timer.deadline.serial = game_deadline_new (0).serial;
          game_reserve_timer_id (timer.id);
          game_timers_add (node, &timer);
        }
    }
}

static guint
hash_timeout (gconstpointer name)
{
  const char *way;
  guint32 rank;

  g_variant_get ((GVariant *) name, "(&su)", &way, &rank);

  return g_str_hash (way) ^ rank * 2654435761U;
}

static void
put_spent_timeouts (GameRecord *record)
{
  g_autoptr (GHashTable) spent = g_hash_table_new (hash_timeout, g_variant_equal);
  g_autoptr (GHashTable) ranks = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < record->n_notes; i++)
    if (record->notes[i].kind == GAME_NOTE_SPENT_TIMEOUT)
      g_hash_table_add (spent, record->notes[i].value);

  GAME_FOR_EACH_TRANSITION (t, record->node)
    if (t->trigger == GAME_TRIGGER_TIMEOUT)
      {
        g_autoptr (GVariant) name = g_variant_ref_sink (game_pack_timeout (t, ranks));

        if (g_hash_table_contains (spent, name))
          t->phase = GAME_TIMEOUT_SPENT;
      }
}

static void
put_note (GameNode *node, const GameNote *note)
{
  if (note->kind == GAME_NOTE_ERROR)
    {
      g_autoptr (GError) error = game_unpack_error (note->value);

      game_node_set_error (node, error);
    }
  else if (note->kind == GAME_NOTE_WAITING)
    {
      GameRequest request;

      game_unpack_request (note->value, &request);
      request.node = node;
      game_queue_keep (&request);
      game_unpacked_request_clear (&request);
    }
  else if (note->kind == GAME_NOTE_SUFFIX && game_node_get_suffixes (node))
    {
      char *stem;
      guint64 number;

      g_variant_get (note->value, "(st)", &stem, &number);
      g_hash_table_insert (game_node_get_suffixes (node), stem, GSIZE_TO_POINTER (number));
    }
}

static void
put_contents (GameRecord *record)
{
  GameNode *node = record->node;
  GameSavedClock clock = record->clock ? *record->clock : (GameSavedClock){ 0 };

  node->ticks = clock.ticks;
  node->elapsed = clock.elapsed;
  node->elapsed_error = clock.elapsed_error;

  put_settings (record);
  game_node_set_error (node, NULL);
  if (children_of (node))
    game_node_reset_suffixes (node, game_record_is (record, GAME_SAVED_COUNTS_SUFFIXES));
  for (guint i = 0; i < record->n_notes; i++)
    put_note (node, &record->notes[i]);

  if (game_record_find_note (record, GAME_NOTE_TIMER))
    put_timers (record);
  if (game_record_find_note (record, GAME_NOTE_SPENT_TIMEOUT))
    put_spent_timeouts (record);

  game_node_set_flag (node, GAME_NODE_FAILED, game_record_is (record, GAME_SAVED_FAILED));
  game_node_set_flag (node, GAME_NODE_WORK_DONE, game_record_is (record, GAME_SAVED_WORK_DONE));
  game_node_set_flag (node, GAME_NODE_EDITED, game_record_is (record, GAME_SAVED_EDITED));
}

/* Where a state stands */

static void put_state (GameTree *tree, GameRecord *record, gboolean suspended);

static void
put_machine_children (GameTree *tree, GameRecord *record, gboolean suspended)
{
  GameMachineNode *machine = machine_of (record->node);
  g_autofree GameRecord **stack = NULL;
  guint depth = 0;

  GAME_FOR_EACH_RECORD (child, record)
    depth += game_record_is (child, GAME_SAVED_ACTIVE);
  stack = g_new0 (GameRecord *, depth);
  machine->previous = machine->remembered = NULL;

  GAME_FOR_EACH_RECORD (child, record)
    {
      if (child->is_placed && game_record_is (child, GAME_SAVED_PREVIOUS))
        machine->previous = child->node;
      if (child->is_placed && game_record_is (child, GAME_SAVED_REMEMBERED))
        machine->remembered = child->node;

      if (game_record_is (child, GAME_SAVED_ACTIVE))
        stack[game_record_get_level (child)] = child;
      else
        put_state (tree, child, FALSE);
    }

  for (guint level = 0; level < depth; level++)
    put_state (tree, stack[level], suspended || level < depth - 1);
}

static void
put_state (GameTree *tree, GameRecord *record, gboolean suspended)
{
  GameNode *node = record->node;
  gboolean complete = game_record_is (record, GAME_SAVED_COMPLETE);

  if (!record->is_placed)
    return;

  if (game_node_is (node, GAME_NODE_COMPLETE) != complete)
    record->changed |= CHANGED_COMPLETE;

  if (game_record_is (record, GAME_SAVED_ACTIVE))
    {
      game_activate_silently (tree, node);
      game_node_set_flag (node, GAME_NODE_SUSPENDED, suspended);
    }
  put_contents (record);

  if (game_node_is (node, GAME_NODE_MACHINE))
    put_machine_children (tree, record, suspended);
  else
    GAME_FOR_EACH_RECORD (child, record)
      put_state (tree, child, suspended);

  /* Last, since a child that becomes active makes its ancestors incomplete. */
  game_set_complete (node, complete);
}

/* Its parent has been admitted. A clock goes on from its own origin if its pace is as it was. */
static void
admit (GameSchedule *schedule, GameRecord *record, gint64 now)
{
  GVariant *note = game_record_find_note (record, GAME_NOTE_TICKLESS_CLOCK);
  GameNode *node = record->node;
  double elapsed;
  gint64 span;
  double pace;

  game_schedule_admit (schedule, node, now);
  if (!note)
    return;

  g_variant_get (note, "(dxd)", &elapsed, &span, &pace);
  if (pace == node->extras->clock.pace)
    {
      node->elapsed = elapsed;
      node->extras->clock.since = now - span;
      game_schedule_update (node);
    }
}

static void
put_schedule (GameSave *self, GameSchedule *schedule)
{
  GVariant *last_tick = game_record_find_note (self->records, GAME_NOTE_LAST_TICK);
  gint64 now = game_schedule_get_time (schedule);

  for (GameRecord *record = self->records; record < self->records + self->n_records; record++)
    if (record->is_placed && game_record_is (record, GAME_SAVED_ACTIVE))
      admit (schedule, record, now);

  if (!self->records->node->parent)
    schedule->last_tick = last_tick ? now - g_variant_get_int64 (last_tick) : GAME_NEVER;
}

/* Telling the states */

static void
call_hook (GameTree *tree, GameRecord *record)
{
  GameNode *node = record->node;
  GVariant *data = game_record_find_note (record, GAME_NOTE_DATA);
  gboolean is_active = game_node_is (node, GAME_NODE_ACTIVE);

  node->flags |= GAME_NODE_RESTORING;

  if (is_active)
    game_tree_trace (tree, GAME_STEP_KIND_RESTORE, node, NULL);
  if (ops_of (node)->restore_agents)
    ops_of (node)->restore_agents (node, game_record_find_note (record, GAME_NOTE_AGENTS));
  if (is_active || data)
    hooks_of (node)->restore_data (state_of (node), data);
  if (game_node_is_running (node))
    game_queue_resume_waiting (node);
  if (is_active)
    game_node_tell_listeners (node, tree, GAME_NOTICE_ENTER);

  node->flags &= ~GAME_NODE_RESTORING;
}

static void
notify (GameRecord *record)
{
  GameNode *node = record->node;

  if (game_node_is (node, GAME_NODE_ACTIVE))
    game_node_notify (node, GAME_STATE_PROP_ACTIVE);
  if (game_node_is (node, GAME_NODE_SUSPENDED))
    game_node_notify (node, GAME_STATE_PROP_SUSPENDED);
  if (record->changed & CHANGED_COMPLETE)
    game_node_notify (node, GAME_STATE_PROP_IS_COMPLETE);
  if (record->changed & CHANGED_ENABLED)
    game_node_notify (node, GAME_STATE_PROP_ENABLED);
  if (record->changed & CHANGED_RATE)
    game_node_notify (node, GAME_STATE_PROP_CLOCK_RATE);
}

static void
announce (GameTree *tree, GameRecord *record)
{
  if (!record->is_placed)
    return;

  call_hook (tree, record);
  notify (record);

  GAME_FOR_EACH_RECORD (child, record)
    announce (tree, child);
  if (game_node_is (record->node, GAME_NODE_MACHINE))
    game_notify_stack (record->node);
}

/* In place of the top's entry. Whatever the save does not know enters after this, as usual. */
static void
restore_top (GameTree *tree, GameNode *node, gpointer data)
{
  GameSave *self = data;

  node->flags &= ~GAME_NODE_RESTORING;

  place_children (tree, self->records);
  put_state (tree, self->records, FALSE);
  if (tree->schedule)
    put_schedule (self, tree->schedule);
  announce (tree, self->records);
}

/* @self must have been matched. Its top is a stopped root, or a state of a started tree. */
void
game_save_restore (GameSave *self)
{
  GameNode *top = self->records->node;
  GameTree *tree = game_node_get_tree (top);
  GameChange change = { .kind = GAME_CHANGE_NOTHING, .scope = top };

  tree->restorer = (GameClosure){ G_CALLBACK (restore_top), self };
  top->flags |= GAME_NODE_RESTORING;

  if (!game_node_is (tree->root, GAME_NODE_ACTIVE))
    {
      game_root_start (top);
      return;
    }

  game_queue_begin (tree);

  tree->muted = top;
  game_plan_go (&change, top);
  game_change_leave (tree, &change);
  if (game_node_is (top, GAME_NODE_ACTIVE))
    game_exit (tree, top);
  tree->muted = NULL;

  game_arrive (tree, change.scope, top);
  game_queue_end (tree);
}
