/* A message that shows for a while, over whichever screen is up. */

#pragma once

#include <gameflow.h>

#define DEMO_TYPE_NOTICE (demo_notice_get_type ())
G_DECLARE_FINAL_TYPE (DemoNotice, demo_notice, DEMO, NOTICE, GameMachine)

void demo_notice_tell (DemoNotice *self, const char *text);
void demo_notice_warn (DemoNotice *self, const char *text, const char *cause);
