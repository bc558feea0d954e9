/* The strongly connected components of a directed graph. */

#pragma once

#include <glib.h>

/* @successors has a list of vertex numbers for each vertex. Returns each vertex's component, as a
 * number below @n_vertices, and fills @order with the vertices so that a component's are together
 * and no edge leads to an earlier component. */
guint *game_find_components (GSList *const *successors, guint n_vertices, guint *order);
