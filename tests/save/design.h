/* The design of a random tree that ends by itself, and random updates to it. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef enum
{
  SORT_PLAIN,
  SORT_DELAY,
  SORT_MACHINE, /* whose transitions lead from each child to the next */
  SORT_SEQUENCE,
  SORT_GROUP,
  N_SORTS,
} Sort;

typedef enum
{
  DATA_NONE,
  DATA_KEPT,
  DATA_HOOKS, /* which a delay cannot have */
  N_DATA_WAYS,
} DataWay;

typedef struct
{
  guint id;
  double length;
} Timeout;

/* A state. */
typedef struct _Design
{
  guint id; /* the same in every version */
  char *name;
  Sort sort;
  DataWay data;
  double length; /* after which a leaf completes */
  GArray *timeouts;
  gboolean timeouts_are_edited;
  GPtrArray *former_paths;
  struct _Design *parent;
  GPtrArray *children;
} Design;

Design *design_new_random (void);
/* A copy with random edits, and the former paths that those call for. */
Design *design_new_update (Design *old);
void design_free (Design *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Design, design_free)

/* It and all inside it, borrowed. */
GPtrArray *design_list (Design *self);
Design *design_find (Design *self, guint id);
char *design_dup_path (Design *self);

G_END_DECLS
