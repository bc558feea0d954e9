/* A design at work, as a crowd or as a group with a machine for each agent. It writes down all that
 * each agent meets. What an agent's callbacks answer and request depends only on its own past, so
 * the order among agents does not matter. */

#pragma once

#include "design.h"

#define MAX_AGENTS 24

typedef struct
{
  gboolean is_alive, is_doomed, is_newborn;
  guint n_draws; /* from its own dice */
} Agent;

typedef struct _World World;

typedef struct
{
  World *world;
  int index;
} Tie;

struct _World
{
  const Design *design;
  gboolean is_crowd;
  GameChart *chart; /* NULL if its machines are built by calls */
  GObject *owner;
  GameState *root, *host;
  Tie ties[MAX_ARROWS];

  Agent agents[MAX_AGENTS];
  GString *logs[MAX_AGENTS];
  guint n_steps[MAX_AGENTS]; /* in this operation */
  guint luck;                /* of this operation; with 0, no hook makes a request of its state */
  gboolean may_be_suspended; /* the host, in this operation */
  gboolean is_muted;
  gboolean hushes_newborns;
  gboolean has_looped; /* so it has been stopped, and is of no more use */
  guint64 n_batches;
};

/* The tree is {host, other}, and is not started. */
void world_init (World *self, const Design *design, gboolean is_crowd, gboolean from_file);
void world_rebuild (World *self);
void world_clear (World *self);

/* A GameRecreateFunc. */
GameState *world_new_machine (GameState *parent, const char *name, GVariant *data,
                              gpointer user_data);

void world_add (World *self, guint agent);
void world_remove (World *self, guint agent);
gboolean world_send (World *self, guint agent, const char *event, GVariant *data);
void world_send_later (World *self, guint agent, double delay, const char *event);
GameState *world_get_state (World *self, guint agent);
double world_get_elapsed (World *self, guint agent);
