/* Tarjan's algorithm, with a stack of its own, since a path may be as long as the graph. */

#include "game-check-private.h"

typedef struct
{
  guint visit; /* from 1, in the order of the search */
  guint low;   /* the earliest visit that it leads back to; G_MAXUINT once it has its component */
  GSList *unexplored;
} Vertex;

typedef struct
{
  GSList *const *successors;
  Vertex *vertices;
  guint n_visited;
  guint *path;
  guint path_length;
  guint *open; /* visited, and without a component */
  guint n_open;
  guint *components;
  guint *order;
  guint n_unplaced;
} Search;

static void
descend (Search *self, guint v)
{
  self->n_visited++;
  self->vertices[v] = (Vertex){ self->n_visited, self->n_visited, self->successors[v] };
  self->path[self->path_length++] = v;
  self->open[self->n_open++] = v;
}

static void
close_component (Search *self, guint head)
{
  guint member;

  do
    {
      member = self->open[--self->n_open];
      self->vertices[member].low = G_MAXUINT;
      self->components[member] = head;
      self->order[--self->n_unplaced] = member;
    }
  while (member != head);
}

static void
advance (Search *self)
{
  guint v = self->path[self->path_length - 1];
  Vertex *vertex = &self->vertices[v];

  /* The edge that led down is looked at again on the way back. */
  for (; vertex->unexplored; vertex->unexplored = vertex->unexplored->next)
    {
      guint next = GPOINTER_TO_UINT (vertex->unexplored->data);

      if (!self->vertices[next].visit)
        {
          descend (self, next);
          return;
        }

      vertex->low = MIN (vertex->low, self->vertices[next].low);
    }

  self->path_length--;
  if (vertex->low == vertex->visit)
    close_component (self, v);
}

guint *
game_find_loops (GSList *const *successors, guint n_vertices, guint *order)
{
  g_autofree Vertex *vertices = g_new0 (Vertex, n_vertices);
  g_autofree guint *path = g_new (guint, n_vertices);
  g_autofree guint *open = g_new (guint, n_vertices);
  Search search = {
    .successors = successors,
    .vertices = vertices,
    .path = path,
    .open = open,
    .components = g_new (guint, n_vertices),
    .order = order,
    .n_unplaced = n_vertices,
  };

  for (guint v = 0; v < n_vertices; v++)
    {
      if (!vertices[v].visit)
        descend (&search, v);
      while (search.path_length > 0)
        advance (&search);
    }

  return search.components;
}
