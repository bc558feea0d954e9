/* A program that is no game: it fetches a server's greeting, behind an ordinary _async/_finish pair.
 * Steps have time limits, a connection is always closed, and Ctrl-C cancels at any point. */

#include <gameflow.h>
#include <glib-unix.h>

#define FAILS(transition) game_transition_set_kind (transition, GAME_TRANSITION_KIND_FAIL)
#define STEP(work, finish, self)                                                                   \
  game_async_state_new_with_funcs ((GameWorkFunc) (work), (GameFinishFunc) (finish), self)

typedef struct
{
  GSocketClient *client;
  GSocketConnectable *address;
  GIOStream *stream;
  char greeting[80];
} Peer;

static void
dial (GameState *step, GCancellable *cancel, GAsyncReadyCallback done, gpointer data, Peer *self)
{
  g_print ("attempt %u\n", game_retry_get_attempt (GAME_RETRY (game_state_get_root (step))));
  g_socket_client_connect_async (self->client, self->address, cancel, done, data);
}

static gboolean
dial_finish (GameState *step, GAsyncResult *result, GError **error, Peer *self)
{
  self->stream = G_IO_STREAM (g_socket_client_connect_finish (self->client, result, error));
  return self->stream != NULL;
}

static void
hear (GameState *step, GCancellable *cancel, GAsyncReadyCallback done, gpointer data, Peer *self)
{
  g_input_stream_read_all_async (g_io_stream_get_input_stream (self->stream), self->greeting,
                                 sizeof self->greeting - 1, G_PRIORITY_DEFAULT, cancel, done, data);
}

static gboolean
hear_finish (GameState *step, GAsyncResult *result, GError **error, Peer *self)
{
  GInputStream *input = g_io_stream_get_input_stream (self->stream);
  gsize length = 0;
  gboolean has_read = g_input_stream_read_all_finish (input, result, &length, error);

  if (has_read && length == 0)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CONNECTION_CLOSED, "hung up");
  self->greeting[length] = '\0';
  return has_read && length > 0;
}

/* It follows a failed dial too. */
static void
leave (GameState *step, GCancellable *cancel, GAsyncReadyCallback done, gpointer data, Peer *self)
{
  g_autoptr (GTask) task = self->stream ? NULL : g_task_new (step, NULL, done, data);

  if (self->stream)
    g_io_stream_close_async (self->stream, G_PRIORITY_DEFAULT, cancel, done, data);
  else
    g_task_return_boolean (task, TRUE);
}

static gboolean
leave_finish (GameState *step, GAsyncResult *result, GError **error, Peer *self)
{
  return !self->stream || g_io_stream_close_finish (self->stream, result, error);
}

/* Even if a read that never returned has kept it from closing. */
static void
drop_stream (GameState *attempt, Peer *self)
{
  g_clear_object (&self->stream);
}

static gboolean
is_worth_retrying (GameState *retry, gpointer unused)
{
  const GError *error = game_state_get_error (retry);

  g_print ("  %s\n", error->message);
  return !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED);
}

static GameState *
peer_build_flow (Peer *self)
{
  GameState *flow = game_retry_new (5, 0.1);
  GameMachine *attempt = game_machine_add (GAME_MACHINE (flow), "attempt", game_sequence_new ());

  game_retry_set_filter (GAME_RETRY (flow), is_worth_retrying, NULL, NULL);
  game_machine_add (attempt, "connecting", STEP (dial, dial_finish, self));
  game_machine_add (attempt, "reading", STEP (hear, hear_finish, self));
  game_state_set_clean_up (game_machine_add (attempt, "closing", STEP (leave, leave_finish, self)),
                           GAME_CLEAN_UP_ALWAYS);
  FAILS (game_machine_on_timeout (attempt, "connecting", NULL, 1));
  FAILS (game_machine_on_timeout (attempt, "reading", NULL, 1));
  g_signal_connect (attempt, "exited", G_CALLBACK (drop_stream), self);

  return flow;
}

static void
peer_greet_async (Peer *self, GCancellable *cancellable, GAsyncReadyCallback done, gpointer data)
{
  g_autoptr (GameState) flow = peer_build_flow (self);

  game_state_supervise_async (flow, cancellable, done, data);
  game_state_start (flow);
}

static const char *
peer_greet_finish (Peer *self, GAsyncResult *result, GError **error)
{
  g_autoptr (GObject) flow = g_async_result_get_source_object (result);

  return game_state_supervise_finish (GAME_STATE (flow), result, error) ? self->greeting : NULL;
}

static void
keep_result (GObject *source, GAsyncResult *result, gpointer kept)
{
  *(GAsyncResult **) kept = g_object_ref (result);
}

static gboolean
on_interrupt (gpointer cancellable)
{
  g_cancellable_cancel (cancellable);
  return G_SOURCE_CONTINUE;
}

/* The other end is moody: it hangs up on the first caller, ignores the second and greets the third. */
static gboolean
on_incoming (GSocketService *service, GIOStream *caller, GObject *source, GPtrArray *callers)
{
  g_ptr_array_add (callers, g_object_ref (caller));
  if (callers->len > 2)
    g_output_stream_write_all (g_io_stream_get_output_stream (caller), "hello", 5, NULL, NULL,
                               NULL);
  return callers->len == 2 || g_io_stream_close (caller, NULL, NULL);
}

int
main (void)
{
  g_autoptr (GPtrArray) callers = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GSocketService) service = g_socket_service_new ();
  g_autoptr (GSocketAddress) any_port = g_inet_socket_address_new_from_string ("127.0.0.1", 0);
  g_autoptr (GSocketAddress) address = NULL;
  g_autoptr (GSocketClient) client = g_object_new (G_TYPE_SOCKET_CLIENT, "enable-proxy", 0, NULL);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;
  const char *greeting;
  Peer peer;

  if (!g_socket_listener_add_address (G_SOCKET_LISTENER (service), any_port, G_SOCKET_TYPE_STREAM,
                                      G_SOCKET_PROTOCOL_TCP, NULL, &address, &error))
    {
      g_printerr ("Cannot listen on the loopback address: %s\n", error->message);
      return 1;
    }
  g_signal_connect (service, "incoming", G_CALLBACK (on_incoming), callers);
  g_unix_signal_add (SIGINT, on_interrupt, cancellable);

  peer = (Peer){ client, G_SOCKET_CONNECTABLE (address) };
  peer_greet_async (&peer, cancellable, keep_result, &result);
  while (!result)
    g_main_context_iteration (NULL, TRUE);

  greeting = peer_greet_finish (&peer, result, &error);
  g_print ("%s: %s\n", greeting ? "online" : "offline", greeting ? greeting : error->message);
  return 0;
}
