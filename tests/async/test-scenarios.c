/* Faults that flows are known for, on real pipes, streams, threads and sockets. */

#include "job.h"

#include <gio/gunixinputstream.h>
#include <glib-unix.h>

typedef struct
{
  Fixture *f;
  GInputStream *input;
  char byte;
} Reader;

static void
read_byte (GameAsyncState *state, GCancellable *cancellable, GAsyncReadyCallback callback,
           gpointer data, gpointer user_data)
{
  Reader *reader = user_data;

  g_input_stream_read_async (reader->input, &reader->byte, 1, G_PRIORITY_DEFAULT, cancellable,
                             callback, data);
}

static gboolean
read_byte_finish (GameAsyncState *state, GAsyncResult *result, GError **error, gpointer user_data)
{
  Reader *reader = user_data;
  gssize length = g_input_stream_read_finish (reader->input, result, error);

  fixture_say (reader->f, "read=%c", length > 0 ? reader->byte : '?');

  return length > 0;
}

static void
close_input (GameAsyncState *state, GCancellable *cancellable, GAsyncReadyCallback callback,
             gpointer data, gpointer user_data)
{
  g_input_stream_close_async (((Reader *) user_data)->input, G_PRIORITY_DEFAULT, cancellable,
                              callback, data);
}

static gboolean
close_input_finish (GameAsyncState *state, GAsyncResult *result, GError **error, gpointer user_data)
{
  return g_input_stream_close_finish (((Reader *) user_data)->input, result, error);
}

static GameState *
add_read (Reader *reader)
{
  return game_machine_add (reader->f->machine, "read",
                           game_async_state_new_with_funcs (read_byte, read_byte_finish, reader));
}

static GInputStream *
closed_stream_new (void)
{
  GInputStream *stream = g_memory_input_stream_new ();

  g_input_stream_close (stream, NULL, NULL);

  return stream;
}

static void
wait_for (Fixture *f, const char *step)
{
  while (!strstr (f->trace->str, step))
    g_main_context_iteration (NULL, TRUE);
}

static void
test_stale_reply_reaches_nothing (void)
{
  g_autoptr (Fixture) f = flow_new ("<>");
  g_autoptr (GInputStream) closed = closed_stream_new ();
  g_autoptr (GInputStream) fresh = g_memory_input_stream_new_from_data ("x", 1, NULL);
  Reader reader = { f, closed };

  add_read (&reader);
  supervise (f, "root", NULL);
  fixture_do (f, "start");
  reader.input = fresh;
  fixture_do (f, "/read.restart");
  wait_for (f, "root=");
  assert_trace (f, "read=x root=ok");
}

static void
test_tree_may_be_freed_before_the_reply (void)
{
  g_autoptr (GInputStream) closed = closed_stream_new ();
  Reader reader = { flow_new ("<>"), closed };
  gpointer step = add_read (&reader);

  g_object_add_weak_pointer (step, &step);
  fixture_start (reader.f);
  fixture_free (reader.f);
  g_assert_nonnull (step);
  turn_loop ();
  g_assert_null (step);
}

/* The read times out, on real time, since the other end says nothing. */
static void
check_close_during_a_read (GInputStream *input, gboolean tickless)
{
  g_autoptr (Fixture) f = flow_new ("()");
  Reader reader = { f, input };

  game_engine_set_tickless (f->engine, tickless);
  add_read (&reader);
  game_machine_add (f->machine, "close",
                    game_async_state_new_with_funcs (close_input, close_input_finish, &reader));
  fails (game_machine_on_timeout (f->machine, "read", NULL, 0.02));
  game_machine_on_error (f->machine, "read", "close");
  fails (game_machine_on_complete (f->machine, "close", NULL));

  supervise (f, "root", NULL);
  game_state_start (f->root);
  wait_for (f, "root=");
  assert_trace (f, "root=/read timed out after 0.02 s");
  g_assert_true (g_input_stream_is_closed (input));
}

static void
test_close_during_a_read_of_a_pipe (void)
{
  for (int tickless = 0; tickless < 2; tickless++)
    {
      g_autoptr (GInputStream) input = NULL;
      int ends[2];

      g_assert_true (g_unix_open_pipe (ends, FD_CLOEXEC, NULL));
      input = g_unix_input_stream_new (ends[0], TRUE);
      check_close_during_a_read (input, tickless);
      close (ends[1]);
    }
}

static void
test_restored_step_waits_for_its_earlier_read (void)
{
  g_autoptr (Fixture) f = flow_new ("<>");
  g_autoptr (GInputStream) input = NULL;
  g_autoptr (GBytes) saved = NULL;
  Reader reader = { f };
  GameState *step = add_read (&reader);
  int ends[2];

  g_assert_true (g_unix_open_pipe (ends, FD_CLOEXEC, NULL));
  reader.input = input = g_unix_input_stream_new (ends[0], TRUE);
  fixture_start (f);
  saved = game_state_save (step);
  g_assert_true (game_state_restore (step, saved, NULL, NULL, NULL));
  turn_loop ();
  assert_trace (f, "");

  g_assert_cmpint (write (ends[1], "x", 1), ==, 1);
  wait_for (f, "read=");
  assert_trace (f, "read=x");
  close (ends[1]);
}

static void
test_close_during_a_read_of_a_socket (void)
{
  g_autoptr (GSocketListener) listener = g_socket_listener_new ();
  g_autoptr (GSocketAddress) any_port = g_inet_socket_address_new_from_string ("127.0.0.1", 0);
  g_autoptr (GSocketClient) client =
      g_object_new (G_TYPE_SOCKET_CLIENT, "enable-proxy", FALSE, NULL);
  g_autoptr (GSocketAddress) address = NULL;
  g_autoptr (GSocketConnection) connection = NULL;
  g_autoptr (GError) error = NULL;

  g_socket_listener_add_address (listener, any_port, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP,
                                 NULL, &address, &error);
  g_assert_no_error (error);
  connection = g_socket_client_connect (client, G_SOCKET_CONNECTABLE (address), NULL, &error);
  g_assert_no_error (error);
  check_close_during_a_read (g_io_stream_get_input_stream (G_IO_STREAM (connection)), TRUE);
}

typedef struct
{
  Fixture *f;
  const char *wanted;
  GAsyncQueue *permits; /* a thread ends when it gets one */
} Loader;

static void
load_in_thread (GTask *task, gpointer state, gpointer level, GCancellable *cancellable)
{
  g_async_queue_pop (g_object_get_data (G_OBJECT (task), "permits"));
  g_task_return_pointer (task, level, NULL);
}

static void
load (GameAsyncState *state, GCancellable *cancellable, GAsyncReadyCallback callback, gpointer data,
      gpointer user_data)
{
  Loader *loader = user_data;
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, data);

  g_task_set_check_cancellable (task, FALSE);
  g_task_set_task_data (task, (gpointer) loader->wanted, NULL);
  g_object_set_data (G_OBJECT (task), "permits", loader->permits);
  g_task_run_in_thread (task, load_in_thread);
  fixture_say (loader->f, "load=%s", loader->wanted);
}

static gboolean
load_finish (GameAsyncState *state, GAsyncResult *result, GError **error, gpointer user_data)
{
  fixture_say (((Loader *) user_data)->f, "level=%s",
               (char *) g_task_propagate_pointer (G_TASK (result), error));

  return TRUE;
}

static void
test_level_that_was_left_is_not_loaded (void)
{
  g_autoptr (Fixture) f = flow_new ("{menu, level}");
  g_autoptr (GAsyncQueue) permits = g_async_queue_new ();
  Loader loader = { f, "A", permits };

  game_machine_add (f->machine, "loading",
                    game_async_state_new_with_funcs (load, load_finish, &loader));
  game_machine_on_complete (f->machine, "loading", "level");
  fixture_start (f);
  fixture_do (f, "go_to loading; go_to menu");
  loader.wanted = "B";
  fixture_do (f, "go_to loading");
  assert_trace (f, "-menu load=A +menu -menu");

  g_async_queue_push (permits, permits);
  wait_for (f, "load=B");
  g_async_queue_push (permits, permits);
  wait_for (f, "+level");
  assert_trace (f, "load=B level=B +level");
}

static void
run_again (GObject *root, GAsyncResult *result, gpointer f)
{
  g_assert_false (game_state_supervise_finish (GAME_STATE (root), result, NULL));
  game_state_start (GAME_STATE (root));
  supervise (f, "root", NULL);
}

static void
test_callback_may_start_the_flow_again (void)
{
  g_autoptr (Fixture) f = flow_new ("(@a, @b)");

  game_engine_set_tickless (f->engine, TRUE);
  game_state_supervise_async (f->root, NULL, run_again, f);
  fixture_start (f);
  reply (f, "a", "boom");
  assert_trace (f, "a.finish -a +a a.work");
  reply (f, "a", NULL);
  reply (f, "b", NULL);
  assert_trace (f, "a.finish -a +b b.work b.finish -b root=ok");
}

static gboolean
is_not_cancelled (GameState *state, gpointer unused)
{
  return !g_error_matches (game_state_get_error (state), G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

/* Has come as far as the work of firmware. */
static Fixture *
device_new (GCancellable *cancellable)
{
  Fixture *f = flow_new ("{init<@power, @firmware>, cleanup<@release, @off>, backoff}");

  game_machine_on_error (f->machine, "init", "cleanup");
  game_machine_on_event (f->machine, "cleanup", NULL, "cancel");
  game_transition_set_guard (game_machine_on_complete (f->machine, "cleanup", "backoff"),
                             is_not_cancelled, NULL, NULL);
  fails (game_machine_on_complete (f->machine, "cleanup", NULL));

  supervise (f, "root", cancellable);
  game_state_start (f->root);
  reply (f, "power", NULL);
  fixture_clear (f);

  return f;
}

static void
test_cancellation_during_a_step_runs_the_clean_up (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (Fixture) f = device_new (cancellable);

  g_cancellable_cancel (cancellable);
  turn_loop ();
  assert_trace (f, "firmware.cancel -firmware -init +cleanup +release");
  reply (f, "firmware", NULL);
  reply (f, "release", NULL);
  reply (f, "off", NULL);
  assert_trace (
      f,
      "release.work release.finish -release +off off.work off.finish cleanup.completed -off -cleanup root=CANCELLED");
}

static void
test_cancellation_during_the_clean_up_lets_it_end (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (Fixture) f = device_new (cancellable);

  reply (f, "firmware", "boom");
  g_cancellable_cancel (cancellable);
  turn_loop ();
  assert_trace (f, "firmware.finish -firmware -init +cleanup +release release.work");
  reply (f, "release", NULL);
  reply (f, "off", NULL);
  assert_trace (
      f,
      "release.finish -release +off off.work off.finish cleanup.completed -off -cleanup root=CANCELLED");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("scenarios", test_stale_reply_reaches_nothing);
  add_test ("scenarios", test_tree_may_be_freed_before_the_reply);
  add_test ("scenarios", test_close_during_a_read_of_a_pipe);
  add_test ("scenarios", test_restored_step_waits_for_its_earlier_read);
  add_test ("scenarios", test_close_during_a_read_of_a_socket);
  add_test ("scenarios", test_level_that_was_left_is_not_loaded);
  add_test ("scenarios", test_callback_may_start_the_flow_again);
  add_test ("scenarios", test_cancellation_during_a_step_runs_the_clean_up);
  add_test ("scenarios", test_cancellation_during_the_clean_up_lets_it_end);

  return g_test_run ();
}
