/* The fourth stage of a restore: setting the clocks going. */

#include "game-look-ahead-private.h"

#include "engine/game-driver-private.h"

/* How a clock came to its saved reading. That serves only one that has its saved pace, and has not run
 * at another since the restore. */
static void
put_past (GameSave *save, GameRecord *record, GArray *stretches)
{
  GameNode *node = record->node;
  GameStretch stretch = { 0 };
  guint n_stretches = 0;

  if (!game_node_is (node, GAME_NODE_TICKLESS) || node->activation != record->activation)
    return;

  GAME_FOR_EACH_NOTE (note, record, GAME_NOTE_STRETCH)
  {
    game_input_take (&note.fields, game_note_formats[GAME_NOTE_STRETCH], &stretch.since,
                     &stretch.until, &stretch.elapsed, &stretch.pace);
    stretch.since = save->now - stretch.since;
    stretch.until = save->now - stretch.until;
    g_array_set_size (stretches, ++n_stretches);
    g_array_index (stretches, GameStretch, n_stretches - 1) = stretch;
  }

  if (node->extras->clock.since == stretch.until && node->extras->clock.pace == stretch.pace)
    game_schedule_put_stretches (game_node_get_tree (node)->schedule, node, stretches);
}

/* Again once the tree has settled, since a pace that comes from a setter is not there before. */
void
game_save_put_pasts (GameSave *self)
{
  g_autoptr (GArray) stretches = g_array_new (FALSE, FALSE, sizeof (GameStretch));

  GAME_FOR_ALL_RECORDS (record, self)
  if (game_record_has (record, GAME_NOTE_STRETCH) && game_record_is_placed (record))
    put_past (self, record, stretches);
}

static void
put_beat (GameSave *self, GameSchedule *schedule)
{
  GamePacer *pacer;
  gint64 age;

  if (schedule)
    {
      schedule->last_tick =
          game_record_get (self->records, GAME_NOTE_LAST_TICK, &age) ? self->now - age : GAME_NEVER;
      schedule->is_ticking = FALSE;
    }
  else if (game_node_is_engine (self->top))
    {
      GameDriver *driver = game_engine_get_driver (state_of (self->top));

      game_driver_feed (driver);
      pacer = &driver->pacer;
      pacer->owed = 0;
      game_record_get (self->records, GAME_NOTE_OWED, &pacer->owed);
      game_driver_schedule (driver);
    }
}

/* The records must have been put. */
void
game_save_reschedule (GameSave *self, GameSchedule *schedule)
{
  self->now = schedule ? game_schedule_get_time (schedule) : 0;

  if (!self->top->parent && game_node_is (self->top, GAME_NODE_ACTIVE))
    put_beat (self, schedule);
  if (!schedule)
    {
      game_trial_note_restored (self->top);
      return;
    }

  GAME_FOR_ALL_RECORDS (record, self)
  if (game_record_is_placed (record) && game_record_is (record, GAME_SAVED_ACTIVE))
    {
      game_record_look_ahead (record);
      game_schedule_admit (schedule, record->node, self->now);
      game_record_get (record, GAME_NOTE_TICKED, &record->node->extras->clock.ticked);
    }

  game_save_put_pasts (self);
}
