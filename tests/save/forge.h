/* Saves that are made from doc/save-format.md alone, with none of the library's code. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define FORGE_HEADER_SIZE 48

/* Puts a sound header in front of any body. */
GBytes *forge_seal (gconstpointer body, gsize size, guint32 version);

/* @names has a space after each name. The others are arrays in GVariant's text form. */
GBytes *forge (const char *states, const char *names, const char *clocks, const char *notes);

/* The body of a sound save. */
GVariant *forge_open (GBytes *saved);

G_END_DECLS
