#include "chart.h"

#include <stdlib.h>

static GFile *sources;

/* From now on charts come from @folder, and not from the resources, and reload as they are saved. */
void
demo_follow_charts_in (const char *folder)
{
  g_autofree char *debug = g_strjoin (",", "reload", g_getenv ("GAMEFLOW_DEBUG"), NULL);

  g_setenv ("GAMEFLOW_DEBUG", debug, TRUE);
  sources = g_file_new_for_path (folder);
}

static void
quit_on_error (const GError *error)
{
  if (error != NULL)
    {
      g_printerr ("%s\n", error->message);
      exit (EXIT_FAILURE);
    }
}

GameChart *
demo_chart_load (const char *path)
{
  g_autoptr (GFile) resources = g_file_new_for_uri ("resource:///gameflow-demo");
  g_autoptr (GFile) file = g_file_resolve_relative_path (sources ? sources : resources, path);
  g_autoptr (GError) error = NULL;
  GameChart *chart = game_chart_new_from_file (file, &error);

  quit_on_error (error);
  return chart;
}

void
demo_chart_apply (GameChart *chart, gpointer root)
{
  g_autoptr (GError) error = NULL;

  game_chart_apply (chart, root, &error);
  quit_on_error (error);
}

/* The length of the state's first timeout, so that an animation lasts as long as its chart says. */
double
demo_get_timeout (GameState *state)
{
  g_autoptr (GListModel) transitions = game_state_list_transitions (state);

  for (guint i = 0; i < g_list_model_get_n_items (transitions); i++)
    {
      g_autoptr (GameTransition) transition = g_list_model_get_item (transitions, i);

      if (game_transition_get_duration (transition) > 0)
        return game_transition_get_duration (transition);
    }
  return G_MAXDOUBLE;
}

GameState *
demo_state_new (DemoHooks hooks)
{
  GameState *state = game_callback_state_new_with_funcs (hooks.enter, hooks.run, hooks.exit, NULL);

  game_callback_state_set_event_func (GAME_CALLBACK_STATE (state), hooks.event, NULL, NULL);
  game_callback_state_set_draw_func (GAME_CALLBACK_STATE (state), hooks.draw, NULL, NULL);
  game_callback_state_set_save_data_func (GAME_CALLBACK_STATE (state), hooks.save, NULL, NULL);
  game_callback_state_set_restore_data_func (GAME_CALLBACK_STATE (state), hooks.restore, NULL,
                                             NULL);
  return state;
}

/* A polled transition. A diagram cannot read a function, so it shows the label. */
GameTransition *
demo_when (GameMachine *machine, const char *from, const char *to, GameGuardFunc condition,
           const char *label)
{
  GameTransition *transition = game_machine_on_condition (machine, from, to, condition, NULL, NULL);

  game_transition_set_label (transition, label);
  return transition;
}
