/* What outlasts a level: the context of the whole tree. */

#pragma once

#include <gameflow.h>

#include "level.h"
#include "scores.h"

#define DEMO_LIVES 5

#define DEMO_TYPE_SESSION (demo_session_get_type ())
G_DECLARE_FINAL_TYPE (DemoSession, demo_session, DEMO, SESSION, GObject)

struct _DemoSession
{
  GObject parent_instance;

  char *scores_path;
  DemoScores *scores;
  GPtrArray *levels;

  guint level; /* the index of the one being played, and so the number cleared */
  int lives, points;

  /* Neither is saved: no rewind takes a score out of the file. */
  int recorded; /* the best points with which this game has ended */
  int rank;     /* where that came in the high scores, or -1 */
};

DemoSession *demo_session_new (const char *scores_path);
DemoSession *demo_session_of (GameState *state);
void demo_session_read_scores (DemoSession *self);
void demo_session_record_score (DemoSession *self);
void demo_session_forget_score (DemoSession *self);
const DemoLevel *demo_session_get_level (DemoSession *self);
