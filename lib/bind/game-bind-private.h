/* A property's base is the value that it gets back when no setter overrides it any more. These calls
 * return FALSE, and do nothing, unless a setter overrides the property now. */

#pragma once

#include <glib-object.h>

/* @value must have been initialised to the property's type. */
gboolean game_setters_get_base (gpointer object, const char *property, GValue *value);
gboolean game_setters_get_winner (gpointer object, const char *property, GValue *value);

/* To be tried before writing the property itself, which a setter that goes on winning would not
 * notice. */
gboolean game_setters_set_base (gpointer object, const char *property, const GValue *value);

/* For a busy tree, which sees to the property as it settles. @property must be canonical. */
void game_setters_remove (gpointer state, gpointer object, const char *property);
