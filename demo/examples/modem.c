/* A modem's connection, as an ordinary GObject. Its logic is all in modem.flow, so no method here
 * asks what state it is in. */

#include "modem.h"

struct _ModemLink
{
  GObject parent_instance;

  GameState *flow;
  ModemRadio *radio;
  gboolean connected;
};

enum
{
  PROP_RADIO = 1,
  PROP_CONNECTED,
};

G_DEFINE_FINAL_TYPE (ModemLink, modem_link, G_TYPE_OBJECT)

static void
dial (GameAsyncState *state, GTask *task, gpointer radio)
{
  modem_radio_dial (radio, task);
}

static void
hang_up (GameAsyncState *state, GTask *task, gpointer radio)
{
  if (modem_radio_is_in_call (radio))
    modem_radio_hang_up (radio, task);
  else
    g_task_return_boolean (task, TRUE);
}

static void
poll_radio (GameState *state, gpointer radio)
{
  modem_radio_poll (radio);
}

ModemLink *
modem_link_new (ModemRadio *radio)
{
  ModemLink *self = g_object_new (MODEM_TYPE_LINK, "radio", radio, NULL);
  g_autoptr (GFile) file = g_file_new_for_uri ("resource:///modem/modem.flow");
  g_autoptr (GError) error = NULL;
  g_autoptr (GameChart) chart = game_chart_new_from_file (file, &error);

  g_assert_no_error (error);
  game_chart_bind_work (chart, "dial", dial, radio, NULL);
  game_chart_bind_work (chart, "hang_up", hang_up, radio, NULL);
  game_chart_bind_action (chart, "poll", poll_radio, radio, NULL);
  self->flow = game_chart_build (chart, self, &error);
  g_assert_no_error (error);
  game_state_start (self->flow);

  return self;
}

GameState *
modem_link_get_flow (ModemLink *self)
{
  return self->flow;
}

void
modem_link_connect_async (ModemLink *self, GCancellable *cancellable, GAsyncReadyCallback callback,
                          gpointer user_data)
{
  game_state_call_with_task (self->flow, "connect", NULL,
                             g_task_new (self, cancellable, callback, user_data));
}

gboolean
modem_link_connect_finish (ModemLink *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

void
modem_link_disconnect_async (ModemLink *self, GAsyncReadyCallback callback, gpointer user_data)
{
  game_state_call_with_task (self->flow, "disconnect", NULL,
                             g_task_new (self, NULL, callback, user_data));
}

gboolean
modem_link_disconnect_finish (ModemLink *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

static void
modem_link_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  if (id == PROP_RADIO)
    g_value_set_object (value, MODEM_LINK (object)->radio);
  else
    g_value_set_boolean (value, MODEM_LINK (object)->connected);
}

static void
modem_link_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  if (id == PROP_RADIO)
    MODEM_LINK (object)->radio = g_value_dup_object (value);
  else
    MODEM_LINK (object)->connected = g_value_get_boolean (value);
}

static void
modem_link_finalize (GObject *object)
{
  g_object_unref (MODEM_LINK (object)->flow);
  g_object_unref (MODEM_LINK (object)->radio);

  G_OBJECT_CLASS (modem_link_parent_class)->finalize (object);
}

static void
modem_link_class_init (ModemLinkClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = modem_link_get_property;
  object_class->set_property = modem_link_set_property;
  object_class->finalize = modem_link_finalize;

  g_object_class_install_property (
      object_class, PROP_RADIO,
      g_param_spec_object ("radio", NULL, NULL, MODEM_TYPE_RADIO,
                           G_PARAM_READWRITE | G_PARAM_CONSTRUCT_ONLY));
  g_object_class_install_property (
      object_class, PROP_CONNECTED,
      g_param_spec_boolean ("connected", NULL, NULL, FALSE, G_PARAM_READWRITE));
}

static void
modem_link_init (ModemLink *self)
{
}
