#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Seeds the dice from GAMEFLOW_TEST_SEED, and returns how many operations to run:
 * GAMEFLOW_TEST_OPERATIONS, or else @n_operations. Prints both. */
guint64 dice_init (guint64 n_operations);

/* From 0 to @n - 1. */
guint roll (guint n);
gboolean one_in (guint n);

G_END_DECLS
