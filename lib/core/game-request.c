#include "game-request-private.h"

/* A list that has grown past this gives its memory back when it is emptied. */
#define MAX_KEPT 65536

GameRequests *
game_requests_new (void)
{
  GameRequests *self = g_new (GameRequests, 1);

  self->items = g_array_new (FALSE, FALSE, sizeof (GameRequest));
  self->events = g_string_new (NULL);

  return self;
}

void
game_requests_free (GameRequests *self)
{
  game_requests_remove_all (self);
  g_array_unref (self->items);
  g_string_free (self->events, TRUE);
  g_free (self);
}

void
game_requests_append (GameRequests *self, const GameRequest *request)
{
  GameRequest kept = *request;

  g_object_ref (state_of (kept.node));
  if (kept.other)
    g_object_ref (state_of (kept.other));
  if (kept.states)
    g_ptr_array_ref (kept.states);
  if (kept.data)
    g_variant_ref (kept.data);

  /* The buffer moves as it grows, so what is stored is an offset, counted from 1. */
  if (kept.event)
    {
      kept.event = GSIZE_TO_POINTER (self->events->len + 1);
      g_string_append_len (self->events, request->event, (gssize) strlen (request->event) + 1);
    }

  g_array_append_val (self->items, kept);
}

/* The result is good until the list changes. */
GameRequest
game_requests_get (const GameRequests *self, guint index)
{
  GameRequest request = g_array_index (self->items, GameRequest, index);

  if (request.event)
    request.event = self->events->str + GPOINTER_TO_SIZE (request.event) - 1;

  return request;
}

/* This may finalize states, so their code must have no way to append to @self. */
void
game_requests_remove_all (GameRequests *self)
{
  for (guint i = 0; i < self->items->len; i++)
    {
      GameRequest *request = &g_array_index (self->items, GameRequest, i);

      g_clear_pointer (&request->data, g_variant_unref);
      g_clear_pointer (&request->states, g_ptr_array_unref);
      if (request->other)
        g_object_unref (state_of (request->other));
      g_object_unref (state_of (request->node));
    }

  if (self->items->len > MAX_KEPT)
    {
      g_free (g_array_steal (self->items, NULL));
      g_string_free (self->events, TRUE);
      self->events = g_string_new (NULL);
    }

  g_array_set_size (self->items, 0);
  g_string_truncate (self->events, 0);
}
