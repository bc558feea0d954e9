#include "heap.h"

/* GCC has these functions, but installs no header for them. */
size_t __sanitizer_get_current_allocated_bytes (void);
int __sanitizer_install_malloc_and_free_hooks (void (*malloc_hook) (const volatile void *, size_t),
                                               void (*free_hook) (const volatile void *));

static _Atomic gsize n_allocations;
static gboolean is_capped;

static void
on_malloc (const volatile void *block, size_t size)
{
  if (++n_allocations % 1024 == 0 || size > 1 << 20)
    if (is_capped && heap_count_bytes_in_use () > 1 << 30)
      G_BREAKPOINT ();
}

static void
on_free (const volatile void *block)
{
}

static void
watch (void)
{
  static gboolean is_watching;

  if (!is_watching)
    is_watching = __sanitizer_install_malloc_and_free_hooks (on_malloc, on_free) != 0;
}

gsize
heap_count_allocations (void)
{
  watch ();

  return n_allocations;
}

gsize
heap_count_bytes_in_use (void)
{
  return __sanitizer_get_current_allocated_bytes ();
}

/* The sanitizer reserves terabytes of address space, so that cannot be what is capped. */
void
heap_cap (void)
{
  watch ();
  is_capped = TRUE;
}
