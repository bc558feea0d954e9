/* Nothing that a main loop brings is lost, whichever callback runs that loop. */

#include "fixture.h"

typedef struct
{
  GameEngine *root;
  GameState *job;
  GameState *level;
  GameState *side;
  GBytes *saved;
  GTask *task;
  GCancellable *cancellable;
  GSourceFunc news; /* comes in the next nested loop */
  guint n_answers;
} Scene;

static void
spin (void)
{
  for (guint i = 0; i < 20; i++)
    g_main_context_iteration (NULL, FALSE);
}

static void
run_loop (GameState *state, gpointer data)
{
  Scene *scene = data;

  if (scene->news)
    {
      g_idle_add_full (G_PRIORITY_DEFAULT, g_steal_pointer (&scene->news), scene, NULL);
      spin ();
    }
}

static gboolean
guard (GameState *state, gpointer scene)
{
  run_loop (state, scene);
  return TRUE;
}

static GameState *
recreate (GameState *parent, const char *name, GVariant *data, gpointer scene)
{
  run_loop (parent, scene);
  return game_callback_state_new ();
}

static void
work (GameAsyncState *state, GCancellable *cancellable, GAsyncReadyCallback callback, gpointer data,
      gpointer scene)
{
  ((Scene *) scene)->task = g_task_new (state, NULL, callback, data);
}

static void
count_answer (GObject *state, GAsyncResult *result, gpointer scene)
{
  ((Scene *) scene)->n_answers++;
}

static gboolean
reply (gpointer data)
{
  g_autoptr (GTask) task = g_steal_pointer (&((Scene *) data)->task);

  g_task_return_boolean (task, TRUE);
  return G_SOURCE_REMOVE;
}

static gboolean
post (gpointer scene)
{
  game_engine_post (((Scene *) scene)->root, "posted", NULL);
  return G_SOURCE_REMOVE;
}

static gboolean
cancel (gpointer scene)
{
  g_cancellable_cancel (((Scene *) scene)->cancellable);
  return G_SOURCE_REMOVE;
}

static gboolean
end_side (gpointer scene)
{
  game_state_complete (((Scene *) scene)->side);
  return G_SOURCE_REMOVE;
}

static void
ask_can_send (Scene *scene)
{
  g_assert_true (game_state_can_send (scene->job, "ask", NULL));
}

static void
ask_for_action (Scene *scene)
{
  g_object_unref (game_state_create_action (scene->job, "ask", NULL));
}

static void
restore_with_exit (Scene *scene)
{
  g_assert_true (game_state_restore (scene->level, scene->saved, NULL, NULL, NULL));
}

static void
restore_with_recreate (Scene *scene)
{
  GSourceFunc news = g_steal_pointer (&scene->news);

  game_group_remove_all (GAME_GROUP (scene->level));
  scene->news = news;
  g_assert_true (game_state_restore (scene->level, scene->saved, recreate, scene, NULL));
}

static void
set_up (Scene *scene)
{
  GameMachine *top;
  GameGroup *group;
  GameState *enemy = game_callback_state_new ();

  scene->root = g_object_new (GAME_TYPE_ENGINE, "tickless", TRUE, NULL);
  scene->cancellable = g_cancellable_new ();
  top = GAME_MACHINE (scene->root);
  group = game_machine_add (top, "all", game_group_new ());
  scene->level = game_group_add (group, "level", game_group_new ());
  scene->side = game_group_add (group, "side", game_callback_state_new ());
  scene->job = game_group_add (group, "job", game_machine_new ());

  game_machine_add (GAME_MACHINE (scene->job), "work",
                    game_async_state_new_with_funcs (work, NULL, scene));
  game_transition_set_guard (game_machine_on_event (top, "all/job", NULL, "ask"), guard, scene,
                             NULL);
  game_transition_set_kind (game_machine_on_event (top, "all/job", NULL, "posted"),
                            GAME_TRANSITION_KIND_COMPLETE);
  game_machine_on_error (top, "all/job", NULL);
  game_callback_state_set_exit_func (GAME_CALLBACK_STATE (enemy), run_loop, scene, NULL);

  game_state_start (GAME_STATE (top));
  game_group_add (GAME_GROUP (scene->level), "enemy", enemy);
  scene->saved = game_state_save (scene->level);
  game_state_supervise_async (scene->side, NULL, count_answer, scene);
  game_state_supervise_async (scene->job, scene->cancellable, NULL, NULL);
}

static void
test_news_waits_its_turn (void)
{
  void (*const callers[]) (Scene *) = { ask_can_send, ask_for_action, restore_with_exit,
                                        restore_with_recreate };
  const GSourceFunc news[] = { reply, post, cancel, end_side };

  for (guint i = 0; i < G_N_ELEMENTS (callers) * G_N_ELEMENTS (news); i++)
    {
      GSourceFunc piece = news[i % G_N_ELEMENTS (news)];
      Scene scene = { NULL };

      set_up (&scene);
      scene.news = piece;
      callers[i / G_N_ELEMENTS (news)](&scene);
      g_assert_null (scene.news);
      spin ();

      if (piece == end_side)
        g_assert_cmpuint (scene.n_answers, ==, 1);
      else if (piece == cancel)
        g_assert_error (game_state_get_error (game_state_find (scene.job, "work")), G_IO_ERROR,
                        G_IO_ERROR_CANCELLED);
      else
        g_assert_true (game_state_get_is_complete (scene.job));

      game_state_stop (GAME_STATE (scene.root));
      if (scene.task)
        reply (&scene);
      spin ();
      g_bytes_unref (scene.saved);
      g_object_unref (scene.cancellable);
      g_assert_finalize_object (scene.root);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("nested-loops", test_news_waits_its_turn);

  return g_test_run ();
}
