#pragma once

#include "fixture.h"
#include "model/feed.h"

#define OPENING "('gameflow-recording', 1, 0)\n"

/* It goes when the process exits. */
const char *scratch_folder (void);
/* A file in that folder, which holds @contents unless that is NULL. */
GFile *scratch_file (const char *name, const char *contents);
/* In place, as the recorder does. */
void overwrite (GFile *file, const char *contents, gsize size);
void append_to (GFile *file, const char *text);
char *dup_contents (GFile *file);

/* A recording in version 1 of the format. */
GFile *sample_file (void);
/* What sample.c does, in the present version. It begins as the other does. */
GFile *present_sample_file (void);
/* All of a file, which must be sound. */
ViewerReader *read_file (GFile *file);

/* By a path from the first root. */
ViewerState *find_state (const ViewerRecording *recording, const char *path);
/* The position after the first such step. */
guint find_step (const ViewerRecording *recording, const char *kind, const char *path);
/* The states that are present, as in "+m{~a, +b!, c}": running, suspended, and complete. */
char *describe_state (const ViewerState *state, guint position);

/* Turns the main loop until it holds. The test's own time limit ends a wait that is in vain. */
#define await(condition)                                                                           \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_test_message ("waiting until %s", #condition);                                               \
    while (!(condition))                                                                           \
      if (!g_main_context_iteration (NULL, FALSE))                                                 \
        g_usleep (1000);                                                                           \
  }                                                                                                \
  G_STMT_END

#define assert_matches(text, pattern)                                                              \
  G_STMT_START                                                                                     \
  {                                                                                                \
    if (!g_pattern_match_simple (pattern, text))                                                   \
      g_assert_cmpstr (text, ==, pattern);                                                         \
  }                                                                                                \
  G_STMT_END
