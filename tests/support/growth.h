#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Fails unless @job costs about the same for each of @n things, from 1,000 of them up to 100,000. */
void assert_linear (void (*job) (guint n));

G_END_DECLS
