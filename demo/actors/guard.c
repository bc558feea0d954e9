#include "guard.h"

#include "actor.h"
#include "guard-sight.h"
#include "guard-states.h"
#include "model/chart.h"

static gboolean
sees_threat (GameState *source, gpointer user_data)
{
  return demo_guard_find_threat (source) != NULL;
}

static GameChart *
load_chart (void)
{
  GameChart *chart = demo_chart_load ("actors/guard.flow");

  game_chart_bind_type (chart, "Idle", DEMO_TYPE_GUARD_IDLE);
  game_chart_bind_type (chart, "Alarmed", DEMO_TYPE_GUARD_ALARMED);
  game_chart_bind_type (chart, "Shoot", DEMO_TYPE_GUARD_SHOOT);
  game_chart_bind_type (chart, "Ragdoll", DEMO_TYPE_GUARD_RAGDOLL);
  game_chart_bind_guard (chart, "sees_threat", sees_threat, NULL, NULL);
  demo_guard_bind_alarmed (chart);
  return chart;
}

GameState *
demo_guard_new (void)
{
  static GameChart *chart;
  GameMachine *guard = demo_actor_new (DEMO_ROLE_GUARD, 24, 46);

  if (chart == NULL)
    chart = load_chart ();
  demo_chart_apply (chart, guard);
  return GAME_STATE (guard);
}
