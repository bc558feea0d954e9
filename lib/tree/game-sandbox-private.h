/* While the explorer runs a program, this stands between the thread's trees and the outside. It
 * belongs to the thread, because a program may build and start its tree before the explorer sees it. */

#pragma once

#include "game-node-private.h"

typedef struct _GameSandbox GameSandbox;

struct _GameSandbox
{
  gboolean is_watched; /* GAMEFLOW_DEBUG and GAMEFLOW_RECORD apply */

  void (*built) (GameSandbox *self, GameNode *root, GObject *owner); /* from a chart */
  void (*starting) (GameSandbox *self, GameNode *root);

  /* In place of a state's work, unless it is NULL. Takes @task, and gives it the tag below. */
  void (*work) (GameSandbox *self, GameNode *node, GTask *task);

  /* In place of a critical, and of GameState::uncaught. */
  void (*mistake) (GameSandbox *self, const char *message);
  void (*uncaught) (GameSandbox *self, GameNode *node, const GError *error, gboolean stops);
};

#define GAME_SANDBOX_TAG ((gpointer) game_sandbox_get)

/* NULL, as a rule. */
GameSandbox *game_sandbox_get (void);
/* Returns the one before. */
GameSandbox *game_sandbox_swap (GameSandbox *sandbox);
