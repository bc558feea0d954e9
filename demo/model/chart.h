/* Two ways to make a machine: from a chart file, and by shorthand for plain functions. */

#pragma once

#include <gameflow.h>

void demo_follow_charts_in (const char *folder);
GameChart *demo_chart_load (const char *path);
void demo_chart_apply (GameChart *chart, gpointer root);

double demo_get_timeout (GameState *state);

/* Any of these may be left out. */
typedef struct
{
  GameStateFunc enter;
  GameRunFunc run;
  GameStateFunc exit;
  GameEventFunc event;
  GameDrawFunc draw;
  GameSaveDataFunc save;
  GameRestoreDataFunc restore;
} DemoHooks;

GameState *demo_state_new (DemoHooks hooks);

/* DEMO_STATE (.run = idle_run, .draw = idle_draw) */
#define DEMO_STATE(...) demo_state_new ((DemoHooks){ __VA_ARGS__ })

GameTransition *demo_when (GameMachine *machine, const char *from, const char *to,
                           GameGuardFunc condition, const char *label);
