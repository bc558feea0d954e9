/* A canvas that keeps the words drawn on it, and checks that every shape is a sane one. */

#pragma once

#include <gameflow.h>

char *draw_to_text (GameState *root);
double draw_to_digest (GameState *root); /* the same for the same picture */
gboolean shows (GameState *root, const char *words);
