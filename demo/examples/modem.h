#pragma once

#include <gameflow.h>

G_BEGIN_DECLS

/* The mock hardware: modem-radio.c. Each command takes a fifth of a second.
 *
 * The world sets its properties “roaming” and “in-range”. “has-network” is what the last poll found,
 * and “in-call” whether a call is up. */
#define MODEM_TYPE_RADIO (modem_radio_get_type ())
G_DECLARE_FINAL_TYPE (ModemRadio, modem_radio, MODEM, RADIO, GObject)

/* Both return a boolean on @task. A call may get through even though it is cancelled. */
void modem_radio_dial (ModemRadio *self, GTask *task);
void modem_radio_hang_up (ModemRadio *self, GTask *task);
void modem_radio_poll (ModemRadio *self);
gboolean modem_radio_is_in_call (ModemRadio *self);

/* What a daemon would offer: modem.c. Its property “connected” notifies. */
#define MODEM_TYPE_LINK (modem_link_get_type ())
G_DECLARE_FINAL_TYPE (ModemLink, modem_link, MODEM, LINK, GObject)

ModemLink *modem_link_new (ModemRadio *radio);
/* For tests and tracers. */
GameState *modem_link_get_flow (ModemLink *self);

void modem_link_connect_async (ModemLink *self, GCancellable *cancellable,
                               GAsyncReadyCallback callback, gpointer user_data);
gboolean modem_link_connect_finish (ModemLink *self, GAsyncResult *result, GError **error);
void modem_link_disconnect_async (ModemLink *self, GAsyncReadyCallback callback,
                                  gpointer user_data);
gboolean modem_link_disconnect_finish (ModemLink *self, GAsyncResult *result, GError **error);

G_END_DECLS
