/* A mock of the hardware. */

#include "modem.h"

#define COMMAND_MS 200

enum
{
  PROP_ROAMING = 1,
  PROP_IN_RANGE,
  PROP_HAS_NETWORK,
  PROP_IN_CALL,
  N_PROPS,
};

struct _ModemRadio
{
  GObject parent_instance;

  gboolean values[N_PROPS];
};

G_DEFINE_FINAL_TYPE (ModemRadio, modem_radio, G_TYPE_OBJECT)

static void
modem_radio_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_boolean (value, MODEM_RADIO (object)->values[id]);
}

static void
modem_radio_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  MODEM_RADIO (object)->values[id] = g_value_get_boolean (value);
}

static void
modem_radio_class_init (ModemRadioClass *klass)
{
  static const char *const names[] = { NULL, "roaming", "in-range", "has-network", "in-call" };
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = modem_radio_get_property;
  object_class->set_property = modem_radio_set_property;

  for (guint id = PROP_ROAMING; id < N_PROPS; id++)
    g_object_class_install_property (object_class, id,
                                     g_param_spec_boolean (names[id], NULL, NULL,
                                                           id == PROP_IN_RANGE,
                                                           G_PARAM_READWRITE | G_PARAM_CONSTRUCT));
}

static void
modem_radio_init (ModemRadio *self)
{
}

static void
finish_later (ModemRadio *self, GTask *task, GSourceFunc finish)
{
  g_task_set_task_data (task, g_object_ref (self), g_object_unref);
  g_timeout_add_full (G_PRIORITY_DEFAULT, COMMAND_MS, finish, g_object_ref (task), g_object_unref);
}

static gboolean
finish_dialling (gpointer task)
{
  ModemRadio *self = g_task_get_task_data (task);
  gboolean is_through = self->values[PROP_IN_RANGE];

  g_object_set (self, "has-network", is_through, "in-call", is_through, NULL);
  if (is_through)
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_new_error (task, G_IO_ERROR, G_IO_ERROR_NETWORK_UNREACHABLE, "No carrier");

  return G_SOURCE_REMOVE;
}

void
modem_radio_dial (ModemRadio *self, GTask *task)
{
  finish_later (self, task, finish_dialling);
}

static gboolean
finish_hanging_up (gpointer task)
{
  g_object_set (g_task_get_task_data (task), "in-call", FALSE, NULL);
  g_task_return_boolean (task, TRUE);

  return G_SOURCE_REMOVE;
}

void
modem_radio_hang_up (ModemRadio *self, GTask *task)
{
  finish_later (self, task, finish_hanging_up);
}

void
modem_radio_poll (ModemRadio *self)
{
  g_object_set (self, "has-network", self->values[PROP_IN_RANGE], NULL);
}

gboolean
modem_radio_is_in_call (ModemRadio *self)
{
  return self->values[PROP_IN_CALL];
}
