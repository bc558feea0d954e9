/* A random tree that uses every feature, and whose hooks do random things. All that decides its
 * future is in its save, so two worlds of one seed can be compared. */

#pragma once

#include <gameflow.h>

G_BEGIN_DECLS

typedef struct
{
  GameState *root;
  GString *trace; /* each step, and after each operation a digest of all that can be read */

  /*< private >*/
  GameTracer *tracer;
  GPtrArray *tasks;
  guint32 design;
  guint32 luck;
  guint budget;
  GameState *weather; /* its clock rate is kept, and watched */
  gboolean is_restoring;
  guint n_until_refusal;
} World;

/* It is not started. */
World *world_new (guint32 seed);
void world_free (World *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (World, world_free)

/* Makes random calls. The tree is started afterwards. */
void world_play (World *self, guint32 seed, guint n_operations);
/* Unless @refusal is 0, the restore_data with that number raises an error. */
gboolean world_restore (World *self, GBytes *saved, guint refusal);

G_END_DECLS
