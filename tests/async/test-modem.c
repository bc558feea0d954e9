/* The example, through its public methods and on real time. */

#include "fake-clock.h"
#include "fixture.h"
#include "modem.h"

static ModemRadio *radio;
static ModemLink *modem;
static GString *answers;

static void
note_answer (GObject *source, GAsyncResult *result, gpointer method)
{
  g_autoptr (GEnumClass) codes = g_type_class_ref (G_TYPE_IO_ERROR_ENUM);
  g_autoptr (GError) error = NULL;
  gboolean is_done = g_str_equal (method, "connect")
                         ? modem_link_connect_finish (MODEM_LINK (source), result, &error)
                         : modem_link_disconnect_finish (MODEM_LINK (source), result, &error);

  g_assert_true (is_done || error->domain == G_IO_ERROR);
  g_string_append_printf (answers, "%s=%s ", (char *) method,
                          is_done ? "ok" : g_enum_get_value (codes, error->code)->value_nick);
}

static void
dial (GCancellable *cancellable)
{
  modem_link_connect_async (modem, cancellable, note_answer, (gpointer) "connect");
}

static void
hang_up (void)
{
  modem_link_disconnect_async (modem, note_answer, (gpointer) "disconnect");
}

/* Lets time pass, and compares the answers and what is up by then. */
static void
expect (guint milliseconds, const char *expected)
{
  gboolean connected;

  fake_clock_wait (NULL, milliseconds);
  g_object_get (modem, "connected", &connected, NULL);
  g_string_append_printf (answers, "[%s%s]", modem_radio_is_in_call (radio) ? "call" : "",
                          connected ? ", connected" : "");
  g_assert_cmpstr (answers->str, ==, expected);
  g_string_truncate (answers, 0);
}

static void
test_it_refuses_with_a_fitting_error (void)
{
  hang_up ();
  expect (1, "disconnect=not-connected []");

  g_object_set (radio, "roaming", TRUE, NULL);
  dial (NULL);
  expect (1, "connect=permission-denied []");

  g_object_set (radio, "roaming", FALSE, NULL);
  dial (NULL);
  dial (NULL);
  expect (1, "connect=busy []");
  expect (250, "connect=ok [call, connected]");

  dial (NULL);
  expect (1, "connect=exists [call, connected]");
  hang_up ();
  dial (NULL);
  expect (1, "connect=busy [call]");
  expect (250, "disconnect=ok []");
}

static void
test_it_passes_on_why_dialling_failed (void)
{
  g_object_set (radio, "in-range", FALSE, NULL);
  dial (NULL);
  expect (250, "connect=network-unreachable []");
}

static void
test_disconnect_hangs_up_a_call_that_gets_through (void)
{
  dial (NULL);
  hang_up ();
  expect (250, "[call]");
  expect (200, "connect=cancelled disconnect=ok []");
}

static void
test_disconnect_does_not_hang_up_a_call_that_fails (void)
{
  g_object_set (radio, "in-range", FALSE, NULL);
  dial (NULL);
  hang_up ();
  expect (250, "connect=cancelled disconnect=ok []");
}

static void
test_cancelled_connect_hangs_up (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();

  dial (cancellable);
  g_cancellable_cancel (cancellable);
  expect (250, "[call]");
  expect (200, "connect=cancelled []");
}

static void
test_it_drops_the_link_after_15_s_with_no_network (void)
{
  dial (NULL);
  expect (1200, "connect=ok [call, connected]");

  /* It polls at each 5 s. This gap is seen from 5 s to 15 s, and the next from 20 s on. */
  g_object_set (radio, "in-range", FALSE, NULL);
  expect (13000, "[call, connected]");
  g_object_set (radio, "in-range", TRUE, NULL);
  expect (2000, "[call, connected]");
  g_object_set (radio, "in-range", FALSE, NULL);
  expect (18900, "[call, connected]");
  expect (200, "[call]");
  expect (200, "[]");
}

/* Though it is watching a property all the while. */
static void
test_it_never_wakes_while_idle (void)
{
  guint n_polls, n_for_nothing;

  test_disconnect_hangs_up_a_call_that_gets_through ();
  n_polls = fake_clock_count_polls ();
  fake_clock_wait (NULL, 1);
  n_for_nothing = fake_clock_count_polls () - n_polls;
  fake_clock_wait (NULL, 3600 * 1000);
  g_assert_cmpuint (fake_clock_count_polls () - n_polls, ==, n_for_nothing + n_for_nothing);

  g_object_set (radio, "in-call", TRUE, NULL);
  expect (4900, "[call]");
  expect (400, "[]");
}

static void
run_with_modem (gconstpointer test)
{
  radio = g_object_new (MODEM_TYPE_RADIO, NULL);
  modem = modem_link_new (radio);
  answers = g_string_new (NULL);

  ((GTestFunc) test) ();

  g_string_free (answers, TRUE);
  g_assert_finalize_object (modem);
  g_assert_finalize_object (radio);
}

#define add_modem_test(func) g_test_add_data_func ("/modem/" #func, test_##func, run_with_modem)

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_modem_test (it_refuses_with_a_fitting_error);
  add_modem_test (it_passes_on_why_dialling_failed);
  add_modem_test (disconnect_hangs_up_a_call_that_gets_through);
  add_modem_test (disconnect_does_not_hang_up_a_call_that_fails);
  add_modem_test (cancelled_connect_hangs_up);
  add_modem_test (it_drops_the_link_after_15_s_with_no_network);
  add_modem_test (it_never_wakes_while_idle);

  return fake_clock_run_tests ();
}
