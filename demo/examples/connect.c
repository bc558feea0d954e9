/* A program that is no game: it connects to a server and reads its greeting, gives each attempt a
 * time limit, and tries again with growing pauses. Ctrl-C cancels it at any point.
 *
 * There is no step enum and no timer to remove. Leaving a state cancels its I/O and ends its timers,
 * whatever the reason for leaving. */

#include <gameflow.h>
#include <glib-unix.h>

#define MAX_ATTEMPTS 5

typedef struct
{
  GSocketClient *client;
  GSocketConnectable *address;
  GSocketConnection *connection;
  guint attempts;
} Flow;

static Flow flow;

/* A cancelled call belongs to an activation that has ended: its state must not hear of it. */
static void
fail (GameState *state, const GError *error)
{
  if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    game_state_send (state, "error", g_variant_new_string (error ? error->message : "hung up"));
}

static void
on_connected (GObject *client, GAsyncResult *result, gpointer state)
{
  g_autoptr (GError) error = NULL;
  GSocketConnection *connection =
      g_socket_client_connect_finish (G_SOCKET_CLIENT (client), result, &error);

  if (connection)
    {
      flow.connection = connection;
      game_state_complete (state);
    }
  else
    {
      fail (state, error);
    }
}

static void
start_connecting (GameState *state, gpointer unused)
{
  g_print ("attempt %u\n", ++flow.attempts);
  g_clear_object (&flow.connection);
  g_socket_client_connect_async (flow.client, flow.address, game_state_get_cancellable (state),
                                 on_connected, state);
}

static void
on_read (GObject *input, GAsyncResult *result, gpointer state)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *line =
      g_data_input_stream_read_line_finish_utf8 (G_DATA_INPUT_STREAM (input), result, NULL, &error);

  if (line)
    game_state_send (state, "greeted", g_variant_new_string (line));
  else
    fail (state, error);
}

static void
start_reading (GameState *state, gpointer unused)
{
  g_autoptr (GDataInputStream) input =
      g_data_input_stream_new (g_io_stream_get_input_stream (G_IO_STREAM (flow.connection)));

  g_data_input_stream_read_line_async (input, G_PRIORITY_DEFAULT,
                                       game_state_get_cancellable (state), on_read, state);
}

static void
back_off (GameState *state, gpointer unused)
{
  GVariant *reason = game_state_get_event_data (state);
  guint pause = 50 << flow.attempts;

  g_print ("  %s\n", reason ? g_variant_get_string (reason, NULL) : "timed out");

  if (flow.attempts == MAX_ATTEMPTS)
    {
      game_state_send (state, "give-up", NULL);
      return;
    }

  g_print ("  again in %u ms\n", pause);
  game_state_send_later (state, pause / 1000.0, "retry", NULL);
}

static void
finish (GameState *state, gpointer unused)
{
  GVariant *greeting = game_state_get_event_data (state);

  g_print ("%s: %s\n", game_state_get_name (state),
           greeting ? g_variant_get_string (greeting, NULL) : game_state_get_event (state));
  game_state_stop (GAME_STATE (game_state_get_engine (state)));
}

static GameState *
add (gpointer machine, const char *name, GameStateFunc enter)
{
  return game_machine_add (machine, name,
                           game_callback_state_new_with_funcs (enter, NULL, NULL, NULL));
}

static GameEngine *
build (void)
{
  GameEngine *engine = game_engine_new ();
  GameMachine *machine = game_machine_add (GAME_MACHINE (engine), "flow", game_machine_new ());
  GameMachine *attempt = game_machine_add (machine, "attempt", game_sequence_new ());

  add (attempt, "connecting", start_connecting);
  add (attempt, "reading", start_reading);
  add (machine, "waiting", back_off);
  game_state_set_terminal (add (machine, "online", finish), TRUE);
  game_state_set_terminal (add (machine, "offline", finish), TRUE);

  game_machine_on_event (machine, "attempt", "online", "greeted");
  game_machine_on_event (machine, "attempt", "waiting", "error");
  game_machine_on_timeout (machine, "attempt", "waiting", 1.0);
  game_machine_on_event (machine, "waiting", "attempt", "retry");
  game_machine_on_event (machine, "waiting", "offline", "give-up");
  game_machine_on_event (machine, NULL, "offline", "cancel");

  return engine;
}

static gboolean
on_interrupt (gpointer engine)
{
  game_state_send (engine, "cancel", NULL);
  return G_SOURCE_CONTINUE;
}

/* The other end is moody: it hangs up on the first caller, ignores the second and greets the third. */
static gboolean
on_incoming (GSocketService *service, GSocketConnection *connection, GObject *source,
             GPtrArray *callers)
{
  g_ptr_array_add (callers, g_object_ref (connection));

  if (callers->len == 1)
    g_io_stream_close (G_IO_STREAM (connection), NULL, NULL);
  else if (callers->len > 2)
    g_output_stream_printf (g_io_stream_get_output_stream (G_IO_STREAM (connection)), NULL, NULL,
                            NULL, "hello\n");

  return TRUE;
}

int
main (void)
{
  g_autoptr (GPtrArray) callers = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GSocketService) service = g_socket_service_new ();
  g_autoptr (GSocketAddress) any_port = g_inet_socket_address_new_from_string ("127.0.0.1", 0);
  g_autoptr (GSocketAddress) address = NULL;
  g_autoptr (GSocketClient) client =
      g_object_new (G_TYPE_SOCKET_CLIENT, "enable-proxy", FALSE, NULL);
  g_autoptr (GameEngine) engine = build ();
  g_autoptr (GError) error = NULL;

  if (!g_socket_listener_add_address (G_SOCKET_LISTENER (service), any_port, G_SOCKET_TYPE_STREAM,
                                      G_SOCKET_PROTOCOL_TCP, NULL, &address, &error))
    {
      g_printerr ("Cannot listen on the loopback address: %s\n", error->message);
      return 1;
    }
  g_signal_connect (service, "incoming", G_CALLBACK (on_incoming), callers);
  g_unix_signal_add (SIGINT, on_interrupt, engine);

  flow = (Flow){ client, G_SOCKET_CONNECTABLE (address) };
  game_engine_play (engine);
  g_clear_object (&flow.connection);

  return 0;
}
