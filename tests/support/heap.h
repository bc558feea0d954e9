#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* What the whole program does with malloc(), through glibc or through AddressSanitizer. */

/* Calls that allocated or reallocated since the first call of this function. */
gsize heap_count_allocations (void);
gsize heap_count_bytes_in_use (void);

/* From now on the process dies if it takes much more than a gigabyte. */
void heap_cap (void);

G_END_DECLS
