/* A libFuzzer target for all that lies behind the checksum. lib/save/FORMAT.md tells how to run it. */

#include "sample.h"

int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);

/* GLib's own way to end would leave libFuzzer no chance to keep the input. */
static void
abort_on_message (const char *domain, GLogLevelFlags level, const char *message, gpointer unused)
{
  g_log_default_handler (domain, level, message, NULL);
  if (level & (G_LOG_LEVEL_ERROR | G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING))
    abort ();
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  g_log_set_default_handler (abort_on_message, NULL);
  sample_try_body (data, size);

  return 0;
}
