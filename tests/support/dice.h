#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Seeds the dice from GAMEFLOW_TEST_SEED, and returns how many operations to run:
 * GAMEFLOW_TEST_OPERATIONS, or else @n_operations. Prints both. */
guint64 dice_init (guint64 n_operations);

/* From 0 to @n - 1. */
guint roll (guint n);
gboolean one_in (guint n);

/* A reference to one of the items of @list, which it consumes, or NULL if there is none. */
gpointer roll_item (GListModel *list);

G_END_DECLS
