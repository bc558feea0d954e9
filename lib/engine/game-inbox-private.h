/* Events on their way from other threads: the only part of a tree that has a lock. */

#pragma once

#include <glib.h>

#define GAME_MAX_POSTS 2000000

typedef struct
{
  char *event;
  GVariant *data;
} GamePost;

typedef struct
{
  GAsyncQueue *posts;

  /* Under the queue's lock */
  GMainContext *context; /* woken by a post */
  gboolean is_closed;
  gboolean is_full;
} GameInbox;

void game_inbox_init (GameInbox *self);
void game_inbox_clear (GameInbox *self);
void game_inbox_open (GameInbox *self, GMainContext *context);
void game_inbox_close (GameInbox *self);
void game_inbox_end_refusal (GameInbox *self);
gboolean game_inbox_put (GameInbox *self, const char *event, GVariant *data);

void game_post_free (GamePost *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GamePost, game_post_free)
