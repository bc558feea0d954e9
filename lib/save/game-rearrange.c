/* When states have moved, merged or changed their sort: giving the records the shape of the tree as
 * it is now, and deciding anew which of them are active. */

#include "game-look-ahead-private.h"

#define HISTORY_FLAGS (GAME_SAVED_PREVIOUS | GAME_SAVED_REMEMBERED)

/* Where two children of a machine have an equal claim to run, the first of these gives way. */
typedef enum
{
  WORTH_HOLLOW, /* what ran inside it has gone elsewhere */
  WORTH_COMPLETE,
  WORTH_MERGED,
  WORTH_FULL,
} Worth;

typedef struct
{
  guint index;
  guint cover;
  Worth worth;
} Claim;

typedef struct
{
  GameSave *save;
  GArray *records;
} Arranger;

static GameRecord *
record_at (Arranger *self, guint index)
{
  return &g_array_index (self->records, GameRecord, index);
}

/* It keeps its data. */
static void
deactivate (GameRecord *top)
{
  for (GameRecord *record = top; record < top + top->size; record++)
    if (game_record_is (record, GAME_SAVED_ACTIVE))
      {
        record->flags &= ~(GAME_SAVED_ACTIVE | GAME_SAVED_WORK_DONE);
        record->marks &= ~GAME_RECORD_FRESH;
        record->kinds &= ~GAME_ACTIVATION_NOTES;
        if (!game_record_is (record, GAME_SAVED_FAILED))
          record->kinds &= ~GAME_NOTE_BIT (ERROR);
      }
}

static void
activate (GameRecord *record, guint cover)
{
  record->flags &= ~(GAME_SAVED_COMPLETE | GAME_SAVED_FAILED | GAME_SAVED_WORK_DONE);
  record->flags |= GAME_SAVED_ACTIVE;
  record->marks |= GAME_RECORD_FRESH | GAME_RECORD_RESHAPED;
  record->kinds &= ~(GAME_ACTIVATION_NOTES | GAME_NOTE_BIT (ERROR) | GAME_NOTE_BIT (ATTEMPT));
  record->cover = cover;
}

static int
compare_claims (gconstpointer first, gconstpointer second)
{
  const Claim *a = first;
  const Claim *b = second;

  if (a->cover != b->cover)
    return a->cover < b->cover ? -1 : 1;

  return a->worth != b->worth ? (int) b->worth - (int) a->worth : (int) (a->index - b->index);
}

/* Children that were not one above the other cannot be so now. */
static void
settle_claims (Arranger *self, GameRecord *machine, GArray *claims)
{
  for (guint i = 1; i < claims->len; i++)
    if (g_array_index (claims, Claim, i).cover == g_array_index (claims, Claim, i - 1).cover)
      {
        deactivate (record_at (self, g_array_index (claims, Claim, i).index));
        machine->marks |= GAME_RECORD_RESHAPED;
      }
}

static gboolean
had_active_child (GameRecord *record)
{
  GAME_FOR_EACH_RECORD (child, record)
    if (game_record_is (child, GAME_SAVED_ACTIVE))
      return TRUE;

  return FALSE;
}

/* For the record at @index, once its children have been added. @saved is the one that it was, or
 * NULL, and @claims are those of its active children. */
static Worth
decide (Arranger *self, guint index, GameRecord *saved, GArray *claims)
{
  GameRecord *record = record_at (self, index);
  GameRecord *merged = g_hash_table_lookup (self->save->merged, record->node);
  gboolean has_new_sort = game_record_get_sort (record) != game_node_get_saved_sort (record->node);
  gboolean was_active = game_record_is (record, GAME_SAVED_ACTIVE);
  const Claim *best;

  g_array_sort (claims, compare_claims);
  best = claims->len > 0 ? &g_array_index (claims, Claim, 0) : NULL;
  if (game_node_is_machine (record->node))
    settle_claims (self, record, claims);

  if (has_new_sort)
    record->flags &= ~(GAME_SAVED_EXACT | GAME_SAVED_COUNTS_SUFFIXES);
  if (has_new_sort || game_node_is_group (record->node))
    record->marks |= GAME_RECORD_RESHAPED;
  if (merged)
    record->flags |= merged->flags & HISTORY_FLAGS;

  /* A crowd has no other way to start its agents. */
  if (was_active && has_new_sort && game_node_is_crowd (record->node))
    activate (record, record->cover);

  if (!was_active && best)
    {
      activate (record, best->cover);
      return best->worth;
    }
  if (!was_active && merged && game_record_is (merged, GAME_SAVED_ACTIVE))
    {
      activate (record, merged->cover);
      return WORTH_MERGED;
    }

  if (saved && !has_new_sort && (!best || best->worth == WORTH_HOLLOW) && had_active_child (saved))
    return WORTH_HOLLOW;

  return game_record_is (record, GAME_SAVED_COMPLETE) ? WORTH_COMPLETE : WORTH_FULL;
}

/* A state that has given its record to one inside it keeps the clock, and so its timeouts. */
static GameRecord
make_record (GameNode *node, GameRecord *saved)
{
  GameRecord record = saved ? *saved : (GameRecord){ "" };

  record.node = node;
  if (!saved)
    record.marks = GAME_RECORD_NEW;
  if (saved && saved->node != node)
    record.kinds &= GAME_NOTE_BIT (TRANSITION);
  if (!saved || saved->node != node)
    record.flags &= ~(GAME_SAVED_COMPLETE | GAME_SAVED_FAILED | GAME_SAVED_DISABLED);

  return record;
}

static Worth add_state (Arranger *self, GameNode *node, GameRecord *saved);

static void
add_child (Arranger *self, guint parent, GameNode *node, GameRecord *saved, GArray *claims)
{
  Claim claim = { self->records->len };
  GameRecord *record;

  claim.worth = add_state (self, node, saved);
  if (self->records->len == claim.index)
    return;

  record = record_at (self, claim.index);
  claim.cover = record->cover;
  if (game_record_is (record, GAME_SAVED_ACTIVE))
    g_array_append_val (claims, claim);

  if (saved && saved->parent && saved->parent->node == record_at (self, parent)->node)
    return;

  /* It has moved here, or is new. */
  if (game_record_is_marked (record_at (self, parent), GAME_RECORD_NEW))
    record_at (self, parent)->flags |= record->flags & HISTORY_FLAGS;
  if (game_record_is (record, GAME_SAVED_ACTIVE))
    record_at (self, parent)->marks |= GAME_RECORD_RESHAPED;
  record->flags &= ~(GAME_SAVED_SPAWNED | GAME_SAVED_REPLACES);
  record->flags |= game_node_is (node, GAME_NODE_SPAWNED) ? GAME_SAVED_SPAWNED : 0;
}

static gboolean
has_stayed (const GameRecord *record, const GameNode *parent)
{
  return record->node && record->parent && record->parent->node == parent &&
         (record->node->parent == parent || game_record_is_marked (record, GAME_RECORD_BUILT));
}

/* Adds the children that were not there, from @next up to the slot @end. Returns where it got to. */
static GameNode *
add_newcomers (Arranger *self, guint index, GameRecord *saved, GameNode *next, guint end,
               GArray *claims)
{
  for (; next && next->slot < end; next = game_node_get_next_sibling (next))
    {
      GameRecord *record = g_hash_table_lookup (self->save->by_node, next);
      GameRecord *namesake =
          saved ? game_save_find_child (self->save, saved, game_node_get_name (next)) : NULL;

      if (!(record && record->node == next && has_stayed (record, next->parent)) &&
          !(namesake && game_record_is_marked (namesake, GAME_RECORD_BUILT)))
        add_child (self, index, next, record, claims);
    }

  return next;
}

/* Those that have stayed keep their saved order, and the others go between them. */
static void
add_children (Arranger *self, guint index, GameRecord *saved, GArray *claims)
{
  GameNode *node = record_at (self, index)->node;
  GameNode *next = game_node_get_first_child (node);

  if (saved && saved->node == node && children_of (node))
    GAME_FOR_EACH_RECORD (child, saved)
      {
        if (!child->node && game_record_is (child, GAME_SAVED_REMOVED))
          g_array_append_val (self->records, *child);
        if (!has_stayed (child, node))
          continue;

        if (child->node->parent == node)
          next = add_newcomers (self, index, saved, next, child->node->slot, claims);
        add_child (self, index, child->node, child, claims);
      }

  add_newcomers (self, index, saved, next, G_MAXUINT, claims);
}

/* Adds nothing for a state of which the save has nothing to say. */
static Worth
add_state (Arranger *self, GameNode *node, GameRecord *saved)
{
  g_autoptr (GArray) claims = g_array_new (FALSE, FALSE, sizeof (Claim));
  GameRecord record = make_record (node, saved);
  guint index = self->records->len;
  GameRecord *added;
  Worth worth;

  g_array_append_val (self->records, record);
  add_children (self, index, saved, claims);

  added = record_at (self, index);
  added->size = self->records->len - index;
  worth = decide (self, index, saved, claims);

  if (added->size > 1 || game_record_is (added, GAME_SAVED_ACTIVE))
    added->flags &= ~GAME_SAVED_REMOVED;
  else if (!saved && !game_record_is (added, HISTORY_FLAGS))
    g_array_set_size (self->records, index);

  return worth;
}

void
game_save_rearrange (GameSave *self)
{
  Arranger arranger = { self, g_array_new (FALSE, TRUE, sizeof (GameRecord)) };

  game_save_index (self);
  add_state (&arranger, self->top, self->records);

  self->as_saved = self->records;
  self->n_as_saved = self->n_records;
  self->n_records = arranger.records->len;
  g_array_set_size (arranger.records, self->n_records + GAME_NEAR);
  self->records = (GameRecord *) g_array_free (arranger.records, FALSE);

  GAME_FOR_ALL_RECORDS (record, self)
  if (record->node)
    game_node_ref (record->node);
}
