/* Keeps a recording up to date from the main loop: a file that is opened, or that of a command. */

#pragma once

#include "child.h"
#include "reader.h"

typedef enum
{
  VIEWER_FEED_LOADING, /* what the file held when it was opened */
  VIEWER_FEED_FOLLOWING,
  VIEWER_FEED_CANCELLED,
  VIEWER_FEED_FAILED,
} ViewerFeedPhase;

typedef struct _ViewerFeed ViewerFeed;

/* With @is_new the recording is another one, and the last is freed when this returns. */
typedef void (*ViewerFeedFunc) (gboolean is_new, gpointer user_data);

struct _ViewerFeed
{
  char *title;
  GFile *file;
  ViewerReader *reader;
  ViewerFeedPhase phase;
  GError *error;       /* once it has failed */
  gboolean is_running; /* the command is */
  char *outcome;       /* of the command, afterwards */

  /*< private >*/
  ViewerChild *command;
  gboolean owns_file;
  gboolean is_at_rest; /* the last read found nothing new */
  GCancellable *cancellable;
  guint source;
  ViewerFeedFunc func;
  gpointer user_data;
};

ViewerFeed *viewer_feed_new_for_file (GFile *file, GError **error);
/* With a NULL @environment the command has this process's. */
ViewerFeed *viewer_feed_new_for_command (const char *const *argv, char **environment,
                                         GError **error);
/* Ends the command and all that it has started, and deletes its recording. */
void viewer_feed_free (ViewerFeed *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ViewerFeed, viewer_feed_free)

/* Calls @func whenever there is news. */
void viewer_feed_start (ViewerFeed *self, ViewerFeedFunc func, gpointer user_data);
/* Looks for news now, and not at its next turn. */
void viewer_feed_poll (ViewerFeed *self);
/* Keeps what has been read. */
void viewer_feed_cancel (ViewerFeed *self);

/* How the command is doing, or else when the recording was made. */
char *viewer_feed_dup_status (ViewerFeed *self);
/* Why the recording is not all that the program did, or NULL. */
char *viewer_feed_dup_notice (ViewerFeed *self);
