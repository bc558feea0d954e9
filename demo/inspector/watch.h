/* Watches any tree through the public API, and describes it in Pango markup. */

#pragma once

#include <gameflow.h>

#define DEMO_WATCH_STEPS 11

typedef struct _DemoWatch DemoWatch;

DemoWatch *demo_watch_new (GameState *root);
void demo_watch_free (DemoWatch *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DemoWatch, demo_watch_free)

char *demo_watch_describe_tree (DemoWatch *self);
char *demo_watch_describe_steps (DemoWatch *self);
