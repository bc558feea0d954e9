#include "growth.h"
#include "model/replay.h"

/* Each start has a child and a transition that no other had. Parsing would only slow the test. */
static void
replay_restarts (guint n)
{
  g_autoptr (ViewerRecording) r = viewer_recording_new ();
  ViewerState *root = viewer_replay_new_state (r, &r->forest, "m", VIEWER_SORT_MACHINE);

  for (guint i = 0; i < n; i++)
    {
      ViewerState *child = viewer_replay_new_state (r, root, "a", VIEWER_SORT_LEAF);
      ViewerTransition *transition;

      viewer_replay_add (r, root);
      viewer_replay_add (r, child);
      transition = viewer_replay_add_transition (r, &(ViewerTransition){ root, child, "e", "go" });
      viewer_replay_remove (r, root);

      g_assert_cmpuint (viewer_history_get_last (&child->status), ==, 0);
      g_assert_false (viewer_history_get_last (&transition->present));
    }
}

const GrowthCase viewer_cases[] = {
  { "replay-restarts", replay_restarts, 10000 },
  { NULL },
};
