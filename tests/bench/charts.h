/* The charts of harness.h, built from GameFlow's states. None is started. */

#pragma once

#include <gameflow.h>

#include "harness.h"

/* A state of a class of its own, whose hooks count. The outer and inner ones are machines. */
GameState *bench_state_new (StateId id);

/* Likewise for a crowd's chart: its hooks count each agent, with a call for each. */
GameState *bench_crowd_state_new (StateId id);

GameState *bench_toggle_new (void);
GameState *bench_nested_new (void);

/* The charts of the toggle and the crowd, with states that @state_new makes. */
typedef GameState *(*BenchStateFunc) (StateId id);
GameMachine *bench_pair_new (BenchStateFunc state_new);
GameMachine *bench_ring_new (BenchStateFunc state_new);

/* A group of @size agents, which are also stored in @agents. */
GameState *bench_group_new (GameState **agents, long size);

/* Sends the agents of a started group to their first places. */
void bench_group_spread (GameState **agents, long size);

/* Stops a root, and drops the reference. */
void bench_root_free (GameState *root);
