/* The third stage of a restore, under a tickless engine: setting the clocks going. */

#include "game-save-private.h"

/* How a clock came to its saved reading. */
typedef struct
{
  GameNode *node; /* held */
  guint32 activation;
  GArray *stretches; /* the last of which ends at the restore */
} Past;

static void
past_clear (Past *self)
{
  game_node_unref (self->node);
  g_array_unref (self->stretches);
}

static void
add_past (GArray *pasts, GameNode *node, GVariant *note, gint64 now)
{
  Past past = { node, node->activation, game_unpack_stretches (note, now) };

  game_node_ref (node);
  g_array_append_val (pasts, past);
}

/* A past serves only a clock that has its saved pace, and has not run at another. */
static void
put_pasts (GameState *top, gpointer data)
{
  GArray *pasts = data;

  for (guint i = 0; i < pasts->len; i++)
    {
      const Past *past = &g_array_index (pasts, Past, i);
      const GameStretch *last =
          &g_array_index (past->stretches, GameStretch, past->stretches->len - 1);
      GameNode *node = past->node;

      if (game_node_is (node, GAME_NODE_TICKLESS) && node->activation == past->activation &&
          node->extras->clock.since == last->until && node->extras->clock.pace == last->pace)
        game_schedule_put_stretches (game_node_get_tree (node)->schedule, node, past->stretches);
    }
}

/* The records must have been put. */
void
game_save_reschedule (GameSave *self, GameSchedule *schedule)
{
  GVariant *last_tick = game_record_find_note (self->records, GAME_NOTE_LAST_TICK);
  GArray *pasts = g_array_new (FALSE, FALSE, sizeof (Past));
  GameNode *top = self->records->node;
  gint64 now = game_schedule_get_time (schedule);

  g_array_set_clear_func (pasts, (GDestroyNotify) past_clear);

  for (GameRecord *record = self->records; record < self->records + self->n_records; record++)
    if (record->is_placed && game_record_is (record, GAME_SAVED_ACTIVE))
      {
        GVariant *note = game_record_find_note (record, GAME_NOTE_STRETCHES);

        game_schedule_admit (schedule, record->node, now);
        if (note)
          add_past (pasts, record->node, note, now);
      }

  if (!top->parent)
    {
      schedule->last_tick = last_tick ? now - g_variant_get_int64 (last_tick) : GAME_NEVER;
      schedule->is_ticking = FALSE;
    }

  /* A pace that comes from a setter is not there until the tree settles. */
  put_pasts (state_of (top), pasts);
  game_state_defer (state_of (top), put_pasts, pasts, (GDestroyNotify) g_array_unref);
}
