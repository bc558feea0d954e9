/* A small program to explore: an owner with some numbers, and a chart.
 *
 * The owner's properties are x, y and z. A chart has these names:
 *
 *   inc_x, dec_x, zero_x    actions, and likewise for y and z
 *   x_to_y, y_to_z          actions that copy
 *   inc_hidden, is_hidden   an action and a guard, on a number that is no property
 *   raise, blunder          actions that fail their state, and that make a mistake
 *   job                     work, which counts its starts and then waits in `task`
 */

#pragma once

#include "fixture.h"

#define TYPE_PROGRAM (program_get_type ())
G_DECLARE_FINAL_TYPE (Program, program, TEST, PROGRAM, GObject)

struct _Program
{
  GObject parent_instance;

  int x, y, z;
  int hidden;
  GameState *root;
  GTask *task;
};

extern guint n_jobs;

Program *program_new (GameChart *chart);
GameChart *program_load (const char *text);
GameExplorer *program_explore (const char *text);

/* Whether the state at that path is active. */
gboolean program_is_in (GObject *program, const char *path);

/* Asserts that a search finds that fault by those moves, which commas part, and that they replay. */
void assert_finds (GameExplorer *explorer, GameExplorerError code, const char *moves);
void assert_passes (GameExplorer *explorer);
