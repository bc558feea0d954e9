/* Saves that are made from lib/save/FORMAT.md alone, with none of the library's code. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define FORGE_HEADER_SIZE 48

/* Puts a sound header in front of any body. */
GBytes *forge_seal (gconstpointer body, gsize size, guint32 version);

/* Of format 1. @names has a space after each name. The others are arrays in GVariant's text form. */
GBytes *forge (const char *states, const char *names, const char *clocks, const char *notes);

/* Of format 2, from words: a letter of the format and its field, as in "u5" or "sidle"; "v" and a
 * value with no space in it; "[" with a kind, and "]", round a note; and "." after a state's notes. */
GBytes *forge_fields (const char *words);

/* The body of a sound save of format 1. */
GVariant *forge_open (GBytes *saved);

G_END_DECLS
