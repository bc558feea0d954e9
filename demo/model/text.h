/* Reads text as editors save it. */

#pragma once

#include <gio/gio.h>

char *demo_text_decode (const char *bytes, gsize length, GError **error);
