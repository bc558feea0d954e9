/* A libFuzzer target for all that lies behind the checksum. doc/contributing.md tells how to run it. */

#include "sample.h"

int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  g_log_set_always_fatal (G_LOG_LEVEL_CRITICAL);
  sample_try_body (data, size);

  return 0;
}
