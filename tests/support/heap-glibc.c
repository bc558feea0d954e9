#include "heap.h"

#include <errno.h>
#include <malloc.h>
#include <stdlib.h>
#include <sys/resource.h>

void *__libc_malloc (size_t size);
void *__libc_calloc (size_t nmemb, size_t size);
void *__libc_realloc (void *ptr, size_t size);
void *__libc_memalign (size_t alignment, size_t size);

static _Atomic gsize n_allocations;

void *
malloc (size_t size)
{
  n_allocations++;
  return __libc_malloc (size);
}

void *
calloc (size_t nmemb, size_t size)
{
  n_allocations++;
  return __libc_calloc (nmemb, size);
}

void *
realloc (void *ptr, size_t size)
{
  n_allocations++;
  return __libc_realloc (ptr, size);
}

int
posix_memalign (void **memptr, size_t alignment, size_t size)
{
  n_allocations++;
  *memptr = __libc_memalign (alignment, size);

  return *memptr != NULL ? 0 : ENOMEM;
}

gsize
heap_count_allocations (void)
{
  return n_allocations;
}

gsize
heap_count_bytes_in_use (void)
{
  struct mallinfo2 info = mallinfo2 ();

  return info.uordblks + info.hblkhd;
}

void
heap_cap (void)
{
  const struct rlimit gigabyte = { 1 << 30, 1 << 30 };

  g_assert_no_errno (setrlimit (RLIMIT_AS, &gigabyte));
}
