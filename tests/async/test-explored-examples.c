/* The two examples, in every order of events, timers and replies. The test acts out their work. */

#include "fixture.h"
#include "modem.h"

int connect_main (void);

#define main connect_main
#include "connect.c" // NOLINT(bugprone-suspicious-include)
#undef main

static gboolean
is_named (GameState *state, const char *name)
{
  return g_str_equal (game_state_get_name (state), name);
}

static void
stay_quiet (const char *text)
{
}

static void
search (GameExplorer *explorer)
{
  GPrintFunc print = g_set_print_handler (stay_quiet);
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) untaken = NULL;

  game_explorer_search (explorer, &error);
  g_set_print_handler (print);
  g_assert_no_error (error);

  untaken = game_explorer_list_untaken (explorer);
  g_assert_cmpstr (untaken[0], ==, NULL);
  g_test_message ("%u configurations", game_explorer_get_n_configurations (explorer));
}

/* A stream whose read never returns cannot be closed, and is only dropped. */
static void
drop_if_out_of_patience (GameState *closing, GParamSpec *pspec, GSimpleAction *stream)
{
  if (g_error_matches (game_state_get_error (closing), G_IO_ERROR, G_IO_ERROR_PENDING))
    g_simple_action_set_enabled (stream, FALSE);
}

/* The flow's context stands for the stream, and is enabled while that is open. */
static GObject *
build_flow (gpointer peer)
{
  g_autoptr (GObject) stream = g_object_new (G_TYPE_SIMPLE_ACTION, "name", "s", "enabled", 0, NULL);
  GameState *flow = peer_build_flow (peer);

  game_state_set_context (flow, stream);
  game_state_keep_property (flow, stream, "enabled");
  g_signal_connect (game_state_find (flow, "attempt/closing"), "notify::error-message",
                    G_CALLBACK (drop_if_out_of_patience), stream);

  return G_OBJECT (flow);
}

/* A connection that comes late is never taken from its result, and so closes by itself. */
static void
act_out_stream (GameExplorer *explorer, GameState *flow, GameState *step, const GError *error)
{
  if (is_named (step, "connecting") && !error && game_state_get_active (step))
    g_simple_action_set_enabled (game_state_get_context (flow), TRUE);
  if (is_named (step, "closing"))
    g_simple_action_set_enabled (game_state_get_context (flow), FALSE);
}

static gboolean
is_closed_between_attempts (GObject *flow, gpointer unused)
{
  return game_state_get_active (game_state_find (GAME_STATE (flow), "attempt")) ||
         !g_action_get_enabled (game_state_get_context (GAME_STATE (flow)));
}

static void
test_connect_always_closes (void)
{
  Peer peer = { NULL };
  g_autoptr (GameExplorer) explorer = game_explorer_new (build_flow, &peer, NULL);

  g_signal_connect (explorer, "work-returned", G_CALLBACK (act_out_stream), NULL);
  game_explorer_add_invariant (explorer, "it is closed", is_closed_between_attempts, NULL, NULL);
  search (explorer);
}

/* No poll finds a network, so every link is dropped in the end. */
static GObject *
build_modem (gpointer unused)
{
  g_autoptr (ModemRadio) radio = g_object_new (MODEM_TYPE_RADIO, "in-range", FALSE, NULL);
  ModemLink *link = modem_link_new (radio);

  game_state_keep_property (modem_link_get_flow (link), radio, "roaming");
  game_state_keep_property (modem_link_get_flow (link), radio, "in-call");

  return G_OBJECT (link);
}

static ModemRadio *
radio_of (GObject *link)
{
  g_autoptr (ModemRadio) radio = NULL;

  g_object_get (link, "radio", &radio, NULL);
  return radio;
}

static gboolean
read_boolean (gpointer object, const char *property)
{
  gboolean value;

  g_object_get (object, property, &value, NULL);
  return value;
}

static void
act_out_radio (GameExplorer *explorer, GObject *link, GameState *step, const GError *error)
{
  if (!error)
    g_object_set (radio_of (link), "in-call", is_named (step, "dial"), NULL);
}

static gboolean
toggle (GObject *link, gpointer property)
{
  g_object_set (radio_of (link), property, !read_boolean (radio_of (link), property), NULL);
  return TRUE;
}

static gboolean
has_call_if_connected (GObject *link, gpointer unused)
{
  return !read_boolean (link, "connected") || modem_radio_is_in_call (radio_of (link));
}

static gboolean
is_connected (GObject *link, gpointer unused)
{
  return read_boolean (link, "connected");
}

static gboolean
is_down (GObject *link, gpointer unused)
{
  return !modem_radio_is_in_call (radio_of (link));
}

static void
test_modem_never_gets_stuck (void)
{
  g_autoptr (GameExplorer) explorer = game_explorer_new (build_modem, NULL, NULL);

  g_signal_connect (explorer, "work-returned", G_CALLBACK (act_out_radio), NULL);
  game_explorer_add_move (explorer, "roam", toggle, (gpointer) "roaming", NULL);
  game_explorer_add_invariant (explorer, "a link has a call", has_call_if_connected, NULL, NULL);
  game_explorer_add_goal (explorer, "it can connect", is_connected, NULL, NULL);
  game_explorer_add_goal (explorer, "it can hang up", is_down, NULL, NULL);
  search (explorer);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("explored-examples", test_connect_always_closes);
  add_test ("explored-examples", test_modem_never_gets_stuck);

  return g_test_run ();
}
