/* Every colour in the game. */

#pragma once

#include <glib.h>

typedef guint32 DemoColor; /* 0xRRGGBBAA */

#define DEMO_INK 0x0e0e22ffu
#define DEMO_STONE 0x1c1b3bffu
#define DEMO_NIGHT 0x211f55ffu
#define DEMO_SLATE 0x302d5cffu
#define DEMO_DUSK 0x504483ffu
#define DEMO_HAZE 0x6d5799ffu
#define DEMO_ROSE 0xc77d9effu
#define DEMO_MIST 0xa9a6dbffu
#define DEMO_PAPER 0xfbf3dfffu
#define DEMO_GOLD 0xffd070ffu
#define DEMO_WOOD 0xc98a5effu
#define DEMO_RED 0xff4f6bffu
#define DEMO_BLUE 0x6cc4f5ffu
#define DEMO_GREEN 0x7bee9fffu
#define DEMO_LEAF 0x2a8a7cffu
#define DEMO_PINE 0x1d5f63ffu

static inline DemoColor
demo_fade (DemoColor color, double opacity)
{
  return (color & ~0xffu) | (DemoColor) ((color & 0xffu) * CLAMP (opacity, 0, 1));
}
