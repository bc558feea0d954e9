/* Sparks, rings of sound and floating words. They have no effect on the game. */

#pragma once

#include "canvas.h"

typedef struct _DemoEffects DemoEffects;

DemoEffects *demo_effects_new (void);
void demo_effects_free (DemoEffects *self);

void demo_effects_burst (DemoEffects *self, DemoPoint at, DemoColor color, int count);
void demo_effects_ring (DemoEffects *self, DemoPoint at, double radius);
void demo_effects_say (DemoEffects *self, DemoPoint at, const char *text);

void demo_effects_advance (DemoEffects *self, double delta);
void demo_effects_draw (DemoEffects *self, DemoCanvas *canvas, double ahead);

GVariant *demo_effects_save (const DemoEffects *self);
void demo_effects_restore (DemoEffects *self, GVariant *data);
