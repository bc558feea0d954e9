/* The class of a state with `work`. */

#include "game-build-private.h"

struct _GameChartWork
{
  GameAsyncState parent_instance;

  GameClosure closure; /* a GameTaskFunc */
};

G_DEFINE_FINAL_TYPE (GameChartWork, game_chart_work, GAME_TYPE_ASYNC_STATE)

static void
game_chart_work_start_task (GameAsyncState *state, GTask *task)
{
  const GameClosure *closure = &GAME_CHART_WORK (state)->closure;

  ((GameTaskFunc) closure->func) (state, task, closure->data);
}

static void
game_chart_work_finalize (GObject *object)
{
  game_closure_replace (&GAME_CHART_WORK (object)->closure, NULL, (GameClosure){ NULL });

  G_OBJECT_CLASS (game_chart_work_parent_class)->finalize (object);
}

static void
game_chart_work_class_init (GameChartWorkClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = game_chart_work_finalize;
  GAME_ASYNC_STATE_CLASS (klass)->start_task = game_chart_work_start_task;
}

static void
game_chart_work_init (GameChartWork *self)
{
}

void
game_chart_work_set_func (GameChartWork *self, GameClosure closure)
{
  game_closure_replace (&self->closure, node_of (self), closure);
}
