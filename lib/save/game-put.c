/* The second stage of a restore: making each state stand, and hold, as its record says. No hook is
 * called. */

#include "game-save-private.h"

#include "bind/game-bind-private.h"
#include "game-look-ahead-private.h"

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
    record->changed |= GAME_CHANGED_ENABLED;
  if (!game_setters_set_base (state_of (node), "clock-rate", &rate) &&
      game_clock_set_rate (node, g_value_get_double (&rate)))
    record->changed |= GAME_CHANGED_RATE;
}

static void
renew (GameDeadline *deadline)
{
  deadline->serial = game_deadline_new (0).serial;
}

/* Each gets a new age, and so must the timeouts between them. */
static void
put_timers (GameRecord *record)
{
  g_autoptr (GPtrArray) timeouts = g_ptr_array_new ();
  guint n_renewed = 0;

  GAME_FOR_EACH_TRANSITION (t, record->node)
    if (t->trigger == GAME_TRIGGER_TIMEOUT)
      g_ptr_array_add (timeouts, &t->deadline);

  for (guint i = 0; i < record->n_notes; i++)
    if (record->notes[i].kind == GAME_NOTE_TIMER)
      {
        g_auto (GameTimer) timer = { { 0 } };
        guint n_older;

        game_unpack_timer (record->notes[i].value, &timer, &n_older);
        while (n_renewed < MIN (n_older, timeouts->len))
          renew (timeouts->pdata[n_renewed++]);

        renew (&timer.deadline);
        game_reserve_timer_id (timer.id);
        game_timers_add (record->node, &timer);
      }

  while (n_renewed < timeouts->len)
    renew (timeouts->pdata[n_renewed++]);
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
        game_record_put (child, tree, FALSE);
    }

  for (guint level = 0; level < depth; level++)
    game_record_put (stack[level], tree, suspended || level < depth - 1);
}

/* For the record and all inside it, once they have been placed. */
void
game_record_put (GameRecord *record, GameTree *tree, gboolean suspended)
{
  GameNode *node = record->node;
  gboolean complete = game_record_is (record, GAME_SAVED_COMPLETE);

  if (!record->is_placed)
    return;

  game_record_look_ahead (record);
  if (game_node_is (node, GAME_NODE_COMPLETE) != complete)
    record->changed |= GAME_CHANGED_COMPLETE;

  if (game_record_is (record, GAME_SAVED_ACTIVE))
    {
      game_activate_silently (tree, node);
      game_node_set_flag (node, GAME_NODE_SUSPENDED, suspended);
    }
  put_contents (record);

  if (game_node_is_machine (node))
    put_machine_children (tree, record, suspended);
  else
    GAME_FOR_EACH_RECORD (child, record)
      game_record_put (child, tree, suspended);

  /* Last, since a child that becomes active makes its ancestors incomplete. */
  game_set_complete (node, complete);
}
