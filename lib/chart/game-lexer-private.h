/* The words and signs of a chart file. No word is reserved: the parser knows where it is a keyword. */

#pragma once

#include "game-faults-private.h"

/* A sign of one character stands for itself. */
typedef enum
{
  GAME_TOKEN_END = 0,
  GAME_TOKEN_WORD = 256,
  GAME_TOKEN_STRING,     /* with its quotes */
  GAME_TOKEN_NUMBER,     /* with the letters that follow it */
  GAME_TOKEN_TO,         /* -> */
  GAME_TOKEN_DO,         /* => */
  GAME_TOKEN_DETAIL,     /* :: */
  GAME_TOKEN_COMPARISON, /* == != < <= > >= */
  GAME_TOKEN_BAD,        /* whose fault has been noted */
} GameTokenKind;

typedef struct
{
  int kind;
  gboolean is_joined; /* to the one before it, with no space between */
  const char *start;
  gsize length;
  GameSpan span;
} GameToken;

/* Starts as { faults, text, 1, 1 }. The text must be UTF-8. */
typedef struct
{
  GameFaults *faults;
  const char *next;
  guint line;
  guint column;
} GameLexer;

GameToken game_lexer_next (GameLexer *self);
GameSpan game_find_end_of_text (const char *text);
void game_token_append_text (const GameToken *self, GString *text);
