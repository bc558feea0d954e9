/* What is wrong with a chart file, written as a compiler would write it. */

#pragma once

#include "game-description-private.h"

#define GAME_MAX_FAULTS_SHOWN 100

/* Starts as { name, text }, which it borrows. */
typedef struct
{
  const char *name;
  const char *text;
  GArray *shown;
  guint n_faults;
} GameFaults;

void game_faults_add (GameFaults *self, GameSpan span, const char *format, ...)
    G_GNUC_PRINTF (3, 4);
char *game_faults_to_string (GameFaults *self);
void game_faults_clear (GameFaults *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (GameFaults, game_faults_clear)

/* Whether another fault would only be counted, so that no advice need be sought for it. */
static inline gboolean
game_faults_are_full (const GameFaults *self)
{
  return self->n_faults >= GAME_MAX_FAULTS_SHOWN;
}

/* The search for what was meant. Starts as { what was written }, and borrows all its texts. */
typedef struct
{
  const char *written;
  const char *best;
  guint distance;
} GameGuess;

void game_guess_consider (GameGuess *self, const char *candidate);
void game_faults_add_unknown (GameFaults *self, GameSpan span, const char *what,
                              const GameGuess *guess, const char *advice);

/* The number of bytes in the line break at @c, if there is one. */
static inline guint
game_measure_line_break (const char *c)
{
  return *c == '\r' ? 1 + (c[1] == '\n') : *c == '\n';
}
