/* A menu: a machine that slides in, is used, slides out, and only then sends its choice. */

#pragma once

#include <gameflow.h>

typedef struct
{
  const char *label;
  const char *event; /* sent outwards when the item is chosen */
  gboolean optional; /* it shows only if some state would take the event */
} DemoMenuItem;

#define DEMO_TYPE_MENU (demo_menu_get_type ())
G_DECLARE_FINAL_TYPE (DemoMenu, demo_menu, DEMO, MENU, GameMachine)

GameState *demo_menu_new (const char *heading, const DemoMenuItem *items, const char *cancel_event);
