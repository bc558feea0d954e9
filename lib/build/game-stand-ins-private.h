/* Charts for the tools, which have none of the program's code. */

#pragma once

#include "game-chart.h"

#include "chart/game-description-private.h"

typedef struct
{
  /* @question is a name in a test, with its comparison: "jammed", or "battery < 5". */
  gboolean (*ask) (GameState *state, const char *question, gpointer user_data);
  void (*work) (GameAsyncState *state, GTask *task, const char *name, gpointer user_data);
} GameStandIns;

/* Builds a tree that follows reloads. Its functions do nothing, though `send` sends. `set` and
 * `keep` are left out, and a named time is one second. A class is left out too.
 *
 * A plain state that only the program's code can complete does so after a second. If it has a class
 * and its failure would be caught, it is work instead, under the name of the class. */
GameState *game_chart_build_with_stand_ins (GameChart *self, const GameStandIns *stand_ins,
                                            gpointer user_data);

/* To be called when an answer may have changed, as a watched property would notify. */
void game_stand_ins_ask_again (GameState *root);

/* Each in the order of the file, and once. The errors are codes of G_IO_ERROR, as int. */
GStrv game_chart_list_questions (GameChart *self);
GStrv game_chart_list_sent_events (GameChart *self);
GArray *game_chart_list_caught_errors (GameChart *self);

/* As game_chart_new_from_file(), with @name for the file in messages. */
GameChart *game_chart_load (GFile *file, const char *name, GError **error);

/* Both last until the next reload. */
const GameDescription *game_chart_get_description (GameChart *self);
const char *game_chart_get_text (GameChart *self);
