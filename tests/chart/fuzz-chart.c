/* A libFuzzer target. It loads the input, and runs what loads. What follows a form feed is reloaded
 * into the running tree. To run it:
 *
 *   CC=clang meson setup _build-fuzz -Db_sanitize=address,undefined -Db_lundef=false \
 *     -Dc_args=-fsanitize=fuzzer-no-link -Dintrospection=disabled -Dvapi=disabled
 *   meson compile -C _build-fuzz fuzz-chart
 *   mkdir corpus && find demo -name "*.flow" -exec cp {} corpus ";"
 *   _build-fuzz/tests/chart/fuzz-chart -max_len=1000 corpus
 */

#include "build/game-stand-ins-private.h"
#include "gameflow.h"

int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);

/* A chart may well fail, or run away. Any other message is a fault of the library's. */
static void
abort_on_message (const char *domain, GLogLevelFlags level, const char *message, gpointer unused)
{
  if (level & G_LOG_LEVEL_CRITICAL && !strstr (message, "runaway"))
    {
      g_log_default_handler (domain, level, message, NULL);
      abort ();
    }
}

static gboolean
ask (GameState *state, const char *question, gpointer unused)
{
  return strlen (question) % 2 == 1;
}

static void
work (GameAsyncState *state, GTask *task, const char *name, gpointer tasks)
{
  g_queue_push_tail (tasks, g_object_ref (task));
}

static void
reply (GQueue *tasks)
{
  for (guint n = tasks->length; n > 0; n--)
    {
      g_autoptr (GTask) task = g_queue_pop_head (tasks);

      g_task_return_boolean (task, TRUE);
      while (!g_task_get_completed (task))
        g_main_context_iteration (NULL, TRUE);
    }
}

/* A chain of requests may be a million long, which would leave no time for other inputs. */
static void
stop_if_endless (GameTracer *tracer, GameStepKind kind, GameState *state, const char *detail,
                 guint *n_steps)
{
  if (++*n_steps == 300)
    game_state_stop (game_tracer_get_root (tracer));
}

static void
play (GameState *root, GQueue *tasks)
{
  for (const char *event = "e\0f\0"; *event && game_state_get_active (root); event += 2)
    {
      game_state_tick (root, 1);
      game_state_send (root, event, NULL);
      reply (tasks);
    }
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  g_autofree char *text = g_strndup ((const char *) data, size);
  char *second = strchr (text, '\f');
  g_autoptr (GError) error = NULL;
  g_autoptr (GameChart) chart = NULL;
  g_autoptr (GameState) root = NULL;
  g_autoptr (GameTracer) tracer = NULL;
  GQueue tasks = G_QUEUE_INIT;
  guint n_steps = 0;

  g_log_set_default_handler (abort_on_message, NULL);
  if (second)
    *second++ = '\0';

  chart = game_chart_new_from_string (text, &error);
  if (!chart)
    {
      g_assert (g_utf8_validate (error->message, -1, NULL));
      return 0;
    }

  root = game_chart_build_with_stand_ins (chart, &(GameStandIns){ ask, work }, &tasks);
  tracer = game_tracer_new (root);
  g_signal_connect (tracer, "step", G_CALLBACK (stop_if_endless), &n_steps);

  game_state_start (root);
  play (root, &tasks);
  if (second && game_chart_reload (chart, second, NULL))
    play (root, &tasks);

  game_state_destroy (root);
  reply (&tasks);

  return 0;
}
