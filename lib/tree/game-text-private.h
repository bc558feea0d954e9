/* A string that needs no allocation while it is short, as nearly all names are. */

#pragma once

#include <glib.h>
#include <string.h>

#define GAME_TEXT_SIZE 16

/* All zeroes is the empty string. The last byte is set when the string is on the heap. */
typedef union
{
  char in_place[GAME_TEXT_SIZE];
  char *on_heap;
} GameText;

static inline const char *
game_text_get (const GameText *self)
{
  return self->in_place[GAME_TEXT_SIZE - 1] ? self->on_heap : self->in_place;
}

static inline void
game_text_clear (GameText *self)
{
  if (self->in_place[GAME_TEXT_SIZE - 1])
    g_free (self->on_heap);
  memset (self, 0, sizeof *self);
}

/* @string may be the present value. */
static inline void
game_text_set (GameText *self, const char *string)
{
  GameText text = { { 0 } };

  if (g_strlcpy (text.in_place, string, GAME_TEXT_SIZE) >= GAME_TEXT_SIZE)
    {
      text.on_heap = g_strdup (string);
      text.in_place[GAME_TEXT_SIZE - 1] = TRUE;
    }

  game_text_clear (self);
  *self = text;
}
