/* The third stage of a restore: making each state hold what its record says. */

#include "game-look-ahead-private.h"

#include "bind/game-bind-private.h"
#include "step/game-failure-private.h"

/* If a setter holds the property, @value is what that gives back later. Meanwhile the property has the
 * setter's value, whatever the program has written over that since. Returns whether that is so. */
static gboolean
leave_to_setter (gpointer object, const char *property, GValue *value)
{
  return game_setters_set_base (object, property, value) &&
         game_setters_get_winner (object, property, value);
}

static void
put_settings (GameRecord *record)
{
  GameNode *node = record->node;
  GValue enabled = { G_TYPE_BOOLEAN };
  GValue rate = { G_TYPE_DOUBLE };
  double saved_rate = 1;

  game_record_get (record, GAME_NOTE_RATE, &saved_rate);
  g_value_set_boolean (&enabled, !game_record_is (record, GAME_SAVED_DISABLED));
  g_value_set_double (&rate, saved_rate);
  leave_to_setter (state_of (node), "enabled", &enabled);
  leave_to_setter (state_of (node), "clock-rate", &rate);

  if (game_node_set_flag (node, GAME_NODE_DISABLED, !g_value_get_boolean (&enabled)))
    record->marks |= GAME_RECORD_NEW_ENABLED;
  if (game_clock_set_rate (node, g_value_get_double (&rate)))
    record->marks |= GAME_RECORD_NEW_RATE;
}

/* Takes a name and a value. Gives the object that has the property, or NULL. */
static GObject *
take_property (GameInput *fields, GameNode *node, gboolean is_kept, GParamSpec **pspec,
               GValue *value)
{
  g_autoptr (GVariant) packed = NULL;
  const char *name;
  GameKept *kept;

  game_input_take (fields, "sv", &name, &packed);
  kept = is_kept ? game_node_find_kept (node, name) : NULL;

  if (is_kept)
    *pspec = kept ? kept->pspec : NULL;
  else
    *pspec = game_types.state_props[g_str_equal (name, "enabled") ? GAME_STATE_PROP_ENABLED
                                                                  : GAME_STATE_PROP_CLOCK_RATE];

  if (!*pspec || !game_kept_unpack (*pspec, packed, value))
    return NULL;

  return kept ? g_weak_ref_get (&kept->object) : g_object_ref (state_of (node));
}

void
game_record_put_kept (GameRecord *self)
{
  GAME_FOR_EACH_NOTE (note, self, GAME_NOTE_KEPT)
  {
    g_auto (GValue) value = G_VALUE_INIT;
    GParamSpec *pspec;
    g_autoptr (GObject) object = take_property (&note.fields, self->node, TRUE, &pspec, &value);

    if (!object)
      continue;

    leave_to_setter (object, pspec->name, &value);
    g_object_set_property (object, pspec->name, &value);
  }
}

/* Once the tree has settled, and so the setters have their hold. */
void
game_record_put_overrides (GameRecord *self)
{
  GAME_FOR_EACH_NOTE (note, self, GAME_NOTE_OVERRIDE)
  {
    g_auto (GValue) value = G_VALUE_INIT;
    g_auto (GValue) winner = G_VALUE_INIT;
    g_autoptr (GObject) object = NULL;
    GParamSpec *pspec;
    guint is_kept;

    game_input_take (&note.fields, "y", &is_kept);
    object = take_property (&note.fields, self->node, is_kept != 0, &pspec, &value);
    if (object &&
        game_setters_get_winner (object, pspec->name, g_value_init (&winner, pspec->value_type)))
      g_object_set_property (object, pspec->name, &value);
  }
}

void
game_record_put_error (GameRecord *self)
{
  g_autoptr (GError) error = NULL;

  GAME_FOR_EACH_NOTE (note, self, GAME_NOTE_ERROR)
  {
    g_clear_error (&error);
    error = game_input_take_error (&note.fields);
  }

  /* An inactive state shows its error only while it has the flag. */
  if (game_record_is (self, GAME_SAVED_FAILED))
    self->node->flags |= GAME_NODE_FAILED;
  game_node_set_error (self->node, error);
  game_node_set_flag (self->node, GAME_NODE_FAILED, game_record_is (self, GAME_SAVED_FAILED));
}

static void
put_requests (GameRecord *record)
{
  GAME_FOR_EACH_NOTE (note, record, GAME_NOTE_WAITING)
  {
    GameRequest request;

    game_input_take_request (&note.fields, &request);
    request.node = record->node;
    if (game_node_is_group (record->node) ||
        (request.verb != &game_if_none_is_left_verb && request.verb != &game_if_all_are_verb))
      game_queue_keep (&request);

    /* Nothing starts in a state that is to be cancelled when it resumes. */
    if (request.verb == &game_cancel_verb)
      {
        g_atomic_int_set (&record->node->extras->is_asked_to_cancel, TRUE);
        game_node_be_wary (record->node);
      }
    record->node->is_moving_on |= request.verb == &game_move_on_verb;
    game_saved_request_clear (&request);
  }
}

static void
put_suffixes (GameRecord *record)
{
  GameNode *node = record->node;

  game_node_reset_suffixes (node, game_record_is (record, GAME_SAVED_COUNTS_SUFFIXES));

  GAME_FOR_EACH_NOTE (note, record, GAME_NOTE_SUFFIX)
  {
    const char *stem;
    guint64 number;

    game_input_take (&note.fields, game_note_formats[GAME_NOTE_SUFFIX], &stem, &number);
    if (game_node_get_suffixes (node))
      g_hash_table_insert (game_node_get_suffixes (node), g_strdup (stem),
                           GSIZE_TO_POINTER (number));
  }
}

static void
put_history (GameRecord *record)
{
  GameMachineNode *machine = machine_of (record->node);

  machine->previous = machine->remembered = NULL;

  GAME_FOR_EACH_RECORD (child, record)
    if (game_record_is_placed (child))
      {
        if (game_record_is (child, GAME_SAVED_PREVIOUS))
          machine->previous = child->node;
        if (game_record_is (child, GAME_SAVED_REMEMBERED))
          machine->remembered = child->node;
      }
}

/* The record must have been placed and, if it is active, must stand. */
void
game_record_put (GameRecord *self, GameSave *save)
{
  GameNode *node = self->node;

  game_record_look_ahead (self);
  game_set_complete (node, game_record_is (self, GAME_SAVED_COMPLETE));
  if (game_node_is_machine (node))
    put_history (self);
  if (!game_record_is (self, GAME_SAVED_ACTIVE))
    game_record_put_error (self);

  /* The save has no word on how such a state is set. */
  if (game_record_is_marked (self, GAME_RECORD_NEW))
    return;

  game_node_set_flag (node, GAME_NODE_WORK_DONE, game_record_is (self, GAME_SAVED_WORK_DONE));
  if (node->parent && !game_record_is (self, GAME_SAVED_ACTIVE))
    game_node_set_flag (node, GAME_NODE_WAS_ACTIVE, game_record_is (self, GAME_SAVED_HAS_RUN));

  put_settings (self);
  game_record_put_fate (self, save);
  put_requests (self);
  if (children_of (node))
    put_suffixes (self);
  game_record_put_time (self, save);
}
