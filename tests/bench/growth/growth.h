/* Work that could easily grow with the square of its size. The tests check what each job does, and
 * the benchmark how its time grows. */

#pragma once

#include <glib.h>

typedef struct
{
  const char *name;
  void (*job) (guint n); /* does its work on n things, and asserts the outcome */
  guint size;            /* the benchmark times this n, and ten times as many */
  gboolean
      test_tenfold; /* where only the larger would show a recursion, by overflowing the stack */
} GrowthCase;

/* Each topic has a file here and in meson.build, with a table whose last case has no name. */
#define GROWTH_FOR_EACH_TOPIC(F)                                                                   \
  F (bind) F (core) F (events) F (inspect) F (save) F (time) F (viewer)

#define GROWTH_DECLARE(topic) extern const GrowthCase topic##_cases[];
GROWTH_FOR_EACH_TOPIC (GROWTH_DECLARE)
