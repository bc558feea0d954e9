/* What can be reached from where, once a search has all its spots and edges. */

#include "game-explorer-private.h"

static gboolean
is_cancel (const GameSearch *self, const GameEdge *edge)
{
  return ((const GameMove *) self->explorer->moves->pdata[edge->move])->kind == GAME_MOVE_CANCEL;
}

/* Also marks every spot that leads to a marked one. */
static void
spread_back (const GameSearch *self, guint8 *marks, gboolean by_cancelling)
{
  guint n_spots = self->spots->len;
  g_autofree guint32 *last_in = g_new0 (guint32, n_spots); /* edges, counted from 1 */
  g_autofree guint32 *previous_in = g_new (guint32, self->edges->len);
  g_autofree guint32 *sources = g_new (guint32, self->edges->len);
  g_autofree guint32 *pending = g_new (guint32, n_spots);
  guint n_pending = 0;

  for (guint i = 0; i < n_spots; i++)
    {
      if (marks[i])
        pending[n_pending++] = i;

      for (guint e = game_search_get_spot (self, i)->first_edge;
           e < game_search_get_edges_end (self, i); e++)
        {
          const GameEdge *edge = &g_array_index (self->edges, GameEdge, e);

          if (!by_cancelling && is_cancel (self, edge))
            continue;

          sources[e] = i;
          previous_in[e] = last_in[edge->to];
          last_in[edge->to] = e + 1;
        }
    }

  while (n_pending > 0)
    for (guint e = last_in[pending[--n_pending]]; e > 0; e = previous_in[e - 1])
      if (!marks[sources[e - 1]])
        {
          marks[sources[e - 1]] = TRUE;
          pending[n_pending++] = sources[e - 1];
        }
}

static int
find_unmarked (const GameSearch *self, const guint8 *marks)
{
  for (guint i = 0; i < self->spots->len; i++)
    if (!marks[i] && game_search_get_spot (self, i)->flags & GAME_SPOT_RUNNING)
      return (int) i;

  return -1;
}

int
game_search_find_hopeless (const GameSearch *self, guint goal)
{
  g_autofree guint8 *marks = g_new (guint8, self->spots->len);

  for (gsize i = 0; i < self->spots->len; i++)
    marks[i] = self->holds->data[i * self->explorer->goals->len + goal];
  spread_back (self, marks, TRUE);

  return find_unmarked (self, marks);
}

int
game_search_find_stuck (const GameSearch *self)
{
  g_autofree guint8 *marks = g_new0 (guint8, self->spots->len);
  gboolean has_choice = FALSE;

  for (guint i = 0; i < self->spots->len; i++)
    {
      const GameSpot *spot = game_search_get_spot (self, i);

      marks[i] = (spot->flags & GAME_SPOT_TERMINAL) != 0;
      has_choice |= (spot->flags & GAME_SPOT_HAS_CHOICE) != 0;

      for (guint e = spot->first_edge; e < game_search_get_edges_end (self, i); e++)
        {
          const GameEdge *edge = &g_array_index (self->edges, GameEdge, e);

          marks[i] |= !is_cancel (self, edge) &&
                      game_search_get_spot (self, edge->to)->shape != spot->shape;
        }
    }

  spread_back (self, marks, FALSE);

  return has_choice ? find_unmarked (self, marks) : -1;
}
