/* The charts of harness.h, built from GameFlow's states. None is started. */

#pragma once

#include <gameflow.h>

#include "harness.h"

/* A state of a class of its own, whose hooks count. The outer and inner ones are machines. */
GameState *bench_state_new (StateId id);

GameState *bench_toggle_new (void);
GameState *bench_nested_new (void);

/* A group of @size agents, which are also stored in @agents. */
GameState *bench_crowd_new (GameState **agents, long size);

/* Spreads the agents of a started crowd evenly over their states. */
void bench_crowd_spread (GameState **agents, long size);

/* Stops a root, and drops the reference. */
void bench_root_free (GameState *root);
