/* The draw hook of each of the ninja's states. */

#pragma once

#include <gameflow.h>

#define DEMO_SLASH_TIME 0.28
#define DEMO_ESCAPE_TIME 0.6

void demo_ninja_draw_walking (GameState *state, GObject *canvas, gpointer user_data);
void demo_ninja_draw_crouching (GameState *state, GObject *canvas, gpointer user_data);
void demo_ninja_draw_jumping (GameState *state, GObject *canvas, gpointer user_data);
void demo_ninja_draw_falling (GameState *state, GObject *canvas, gpointer user_data);
void demo_ninja_draw_slashing (GameState *state, GObject *canvas, gpointer user_data);
void demo_ninja_draw_dead (GameState *state, GObject *canvas, gpointer user_data);
void demo_ninja_draw_escaping (GameState *state, GObject *canvas, gpointer user_data);
