/* The configurations that a crowd has met. Every list of them is sorted by what they are, and not
 * by when they were met, so that a restored crowd takes its agents in the same order. */

#include "game-crowd-private.h"

#include "tree/game-diagnostics-private.h"
#include "tree/game-sorting-private.h"

gboolean
game_configuration_has_mark (const GameConfiguration *self, guint mark)
{
  return g_array_binary_search (self->marks, &mark, game_compare_uints, NULL);
}

/* Big-endian, so that keys sort alike on every processor. */
static void
append_to_key (GByteArray *key, guint32 number)
{
  number = GUINT32_TO_BE (number);
  g_byte_array_append (key, (const guint8 *) &number, sizeof number);
}

static GBytes *
key_new (const GArray *frames, const GArray *marks, const GameSharedState *goal)
{
  GByteArray *key = g_byte_array_new ();

  for (guint i = 0; i < frames->len; i++)
    {
      append_to_key (key, g_array_index (frames, GameFrame, i).state->index + 1);
      append_to_key (key, g_array_index (frames, GameFrame, i).flags);
    }

  append_to_key (key, 0);
  append_to_key (key, goal ? goal->index + 1 : 0);
  for (guint i = 0; i < marks->len; i++)
    append_to_key (key, g_array_index (marks, guint, i));

  return g_byte_array_free_to_bytes (key);
}

static void
insert_in_order (GPtrArray *list, gpointer item, gboolean are_frames)
{
  const GameConfiguration *new = are_frames ? ((GameFrame *) item)->configuration : item;
  guint low = 0;
  guint high = list->len;

  while (low < high)
    {
      guint middle = (low + high) / 2;
      const GameConfiguration *other =
          are_frames ? ((GameFrame *) list->pdata[middle])->configuration : list->pdata[middle];

      if (g_bytes_compare (other->key, new->key) < 0)
        low = middle + 1;
      else
        high = middle;
    }

  g_ptr_array_insert (list, (int) low, item);
}

static gboolean
is_frozen (const GameFrame *frame)
{
  for (const GameFrame *above = frame->parent; above; above = above->parent)
    if (above->flags != 0 && !(above->flags & GAME_LINGERING))
      return TRUE;

  return frame->flags != 0;
}

/* Returns the number of cells that they need. */
static guint
link_frames (GameConfiguration *self)
{
  guint n_cells = 0;

  for (GameFrame *frame = self->frames; frame < self->frames + self->n_frames; frame++)
    {
      GameFrame *parent = frame > self->frames ? frame - 1 : NULL;

      while (parent && parent->state != frame->state->parent)
        parent = parent->parent;

      frame->configuration = self;
      frame->parent = parent;
      frame->is_frozen = is_frozen (frame);
      frame->cell = n_cells;
      n_cells += frame->state->n_cells;
      insert_in_order (frame->state->frames, frame, TRUE);
    }

  return n_cells;
}

static void
list_countdowns (GameConfiguration *self)
{
  g_autoptr (GArray) list = g_array_new (FALSE, FALSE, sizeof (GameCountdown));

  for (GameFrame *frame = game_configuration_get_innermost (self); frame; frame = frame->parent)
    for (guint i = 0; !frame->is_frozen && i < frame->state->n_arrows; i++)
      {
        const GameArrow *arrow = &frame->state->arrows[i];

        if (arrow->trigger == GAME_TRIGGER_TIMEOUT &&
            (arrow->count_cell != GAME_NO_CELL || !game_configuration_has_mark (self, arrow->mark)))
          g_array_append_vals (list,
                               &(GameCountdown){ frame, arrow, frame->state->depth, frame->cell,
                                                 arrow->length_cell, arrow->count_cell,
                                                 game_arrow_read_length (arrow) },
                               1);
      }

  self->n_countdowns = list->len;
  self->countdowns = g_memdup2 (list->data, list->len * sizeof (GameCountdown));
}

static gboolean
is_unfinished (const GameConfiguration *self)
{
  const GameFrame *innermost = game_configuration_get_innermost (self);

  return !innermost || self->goal || innermost->flags & GAME_NODE_SUSPENDED ||
         innermost->state->n_children > 0;
}

static GameConfiguration *
add_configuration (GameCrowdNode *self, const GArray *frames, GArray *marks, GameSharedState *goal,
                   GBytes *key)
{
  GameConfiguration *added = g_new (GameConfiguration, 1);

  *added = (GameConfiguration){
    .index = self->n_configurations++,
    .frames = g_memdup2 (frames->data, frames->len * sizeof (GameFrame)),
    .n_frames = frames->len,
    .goal = goal,
    .marks = g_array_copy (marks),
    .key = g_bytes_ref (key),
  };

  /* It doubles at each power of two. */
  if ((added->index & (added->index - 1)) == 0)
    self->configurations =
        g_renew (GameConfiguration *, self->configurations, MAX (2 * added->index, 1));
  self->configurations[added->index] = added;
  g_hash_table_insert (self->by_key, key, added);

  game_population_widen (self, link_frames (added));
  list_countdowns (added);
  if (is_unfinished (added))
    insert_in_order (self->unfinished, added, FALSE);

  return added;
}

/* Of each frame it reads the state and the flags. It sorts @marks. Returns NULL after a mistake. */
GameConfiguration *
game_configuration_find (GameCrowdNode *self, const GArray *frames, GArray *marks,
                         GameSharedState *goal)
{
  g_autoptr (GBytes) key = NULL;
  GameConfiguration *found;

  g_array_sort (marks, game_compare_uints);
  key = key_new (frames, marks, goal);
  found = g_hash_table_lookup (self->by_key, key);
  if (found)
    return found;

  /* The first, of those who have yet to enter, does not count. */
  if (self->n_configurations <= GAME_MAX_CONFIGURATIONS)
    return add_configuration (self, frames, marks, goal, key);

  if (!self->is_overgrown)
    game_report (self->node, "GameCrowd",
                 "the agents have reached more than 60,000 combinations of states, stacks and "
                 "history. A change that leads to another is dropped. Use less history, or fewer "
                 "states that can be pushed");
  self->is_overgrown = TRUE;

  return NULL;
}

/* Of an agent that has yet to enter, and remembers nothing. */
GameConfiguration *
game_configuration_find_outside (GameCrowdNode *self, GameSharedState *goal)
{
  g_autoptr (GArray) none = g_array_new (FALSE, FALSE, sizeof (guint));

  return game_configuration_find (self, none, none, goal);
}

void
game_configurations_init (GameCrowdNode *self)
{
  self->by_key = g_hash_table_new (g_bytes_hash, g_bytes_equal);
  self->unfinished = g_ptr_array_new ();
  game_configuration_find_outside (self, NULL);
}

static void
configuration_free (GameConfiguration *self)
{
  for (guint i = 0; i < self->n_frames; i++)
    game_routes_free (self->frames[i].routes);

  game_routes_free (self->routes);
  game_agents_clear (&self->agents);
  g_free (self->frames);
  g_free (self->countdowns);
  g_array_unref (self->marks);
  g_bytes_unref (self->key);
  g_free (self);
}

void
game_configurations_clear (GameCrowdNode *self)
{
  g_clear_pointer (&self->by_key, g_hash_table_unref);
  g_clear_pointer (&self->unfinished, g_ptr_array_unref);
  for (guint i = 0; i < self->n_states; i++)
    g_ptr_array_set_size (self->states[i].frames, 0);

  while (self->n_configurations > 0)
    configuration_free (self->configurations[--self->n_configurations]);
  g_clear_pointer (&self->configurations, g_free);
  self->is_overgrown = self->has_arrivals = self->has_lingerers = FALSE;
}
