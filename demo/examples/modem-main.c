/* Puts the modem through its paces, and prints each answer. */

#include "modem.h"

static guint n_answers_due;

static void
print_answer (const char *method, GError *error)
{
  g_print ("  %s: %s\n", method, error ? error->message : "done");
  g_clear_error (&error);
  n_answers_due--;
}

static void
on_connected (GObject *link, GAsyncResult *result, gpointer unused)
{
  GError *error = NULL;

  modem_link_connect_finish (MODEM_LINK (link), result, &error);
  print_answer ("connect", error);
}

static void
on_disconnected (GObject *link, GAsyncResult *result, gpointer unused)
{
  GError *error = NULL;

  modem_link_disconnect_finish (MODEM_LINK (link), result, &error);
  print_answer ("disconnect", error);
}

static void
try (ModemLink *link, const char *title, guint n_connects, guint n_disconnects)
{
  g_print ("%s\n", title);
  n_answers_due = n_connects + n_disconnects;

  while (n_connects-- > 0)
    modem_link_connect_async (link, NULL, on_connected, NULL);
  while (n_disconnects-- > 0)
    modem_link_disconnect_async (link, on_disconnected, NULL);

  while (n_answers_due > 0)
    g_main_context_iteration (NULL, TRUE);
}

int
main (void)
{
  g_autoptr (ModemRadio) radio = g_object_new (MODEM_TYPE_RADIO, "roaming", TRUE, NULL);
  g_autoptr (ModemLink) link = modem_link_new (radio);

  try (link, "While roaming", 1, 0);
  g_object_set (radio, "roaming", FALSE, NULL);
  try (link, "A change of mind", 1, 1);
  try (link, "Twice at once", 2, 0);
  try (link, "And off again", 0, 1);

  return 0;
}
