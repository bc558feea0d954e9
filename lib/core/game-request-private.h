/* Requests, and lists that keep them for later. */

#pragma once

#include "game-node-private.h"

typedef struct _GameRequest GameRequest;

/* Whom a request is for. */
typedef enum
{
  GAME_FOR_TREE,       /* the state, while it stays in this tree */
  GAME_FOR_STATE,      /* the state, in whichever tree it is by then */
  GAME_FOR_ACTIVATION, /* the state's present activation */
  GAME_FOR_RUNNING,    /* likewise, but it waits while the state is suspended */
} GameAddressee;

typedef struct
{
  const char *name; /* NULL for bookkeeping, whose loss is no news to a tracer */
  void (*perform) (GameTree *tree, const GameRequest *request);
  GameAddressee addressee;
} GameVerb;

/* Borrows all that it points to. */
struct _GameRequest
{
  const GameVerb *verb;
  GameNode *node;
  GameNode *other;
  GPtrArray *states;
  const char *event;
  GVariant *data;
  guint32 activation;
};

/* Owns what its requests point to. Once it has grown, it is refilled without allocating. */
struct _GameRequests
{
  GArray *items;
  GString *events; /* end to end, each with its NUL */
};

GameRequests *game_requests_new (void);
void game_requests_free (GameRequests *self);
void game_requests_append (GameRequests *self, const GameRequest *request);
GameRequest game_requests_get (const GameRequests *self, guint index);
void game_requests_remove_all (GameRequests *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GameRequests, game_requests_free)
