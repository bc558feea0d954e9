/* The work of an async state: when it starts, and what becomes of its reply. */

#pragma once

#include "game-async-state.h"

typedef struct _GameCall GameCall;

typedef struct
{
  GameAsyncState *state;
  gboolean detached;
  GameCall *call;      /* that is out, and still wanted */
  GAsyncResult *reply; /* that work_finish has yet to get */
} GameWork;

/* @self must last as long as @state. */
void game_work_init (GameWork *self, GameAsyncState *state);
