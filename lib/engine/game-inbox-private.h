/* Events on their way from other threads: the only part of a tree that has a lock. */

#pragma once

#include <glib.h>

typedef struct
{
  char *event;
  GVariant *data;
} GamePost;

typedef struct
{
  GAsyncQueue *posts;
  GMainContext *context; /* woken by a post; NULL while closed; under the queue's lock */
} GameInbox;

void game_inbox_init (GameInbox *self);
void game_inbox_clear (GameInbox *self);
void game_inbox_set_context (GameInbox *self, GMainContext *context);
void game_inbox_put (GameInbox *self, const char *event, GVariant *data);

void game_post_free (GamePost *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GamePost, game_post_free)
