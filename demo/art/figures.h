/* How the cast looks. Each state picks a pose; nothing here knows about states. */

#pragma once

#include "canvas.h"

typedef struct
{
  DemoPoint feet;
  int facing;    /* 1 is right, -1 is left */
  double stride; /* the angle between a leg and the vertical */
  double crouch; /* from 0 to 1 */
  double tilt;   /* the whole figure's rotation, forwards */
  double arm;    /* the arm's angle below the horizontal */
  double wind;   /* from 0 to 1: how far the scarf streams out */
  double time;
  double fade; /* from 0, solid, to 1, invisible */
  double zoom; /* added to the natural scale of 1 */
} DemoPose;

void demo_draw_ninja (DemoCanvas *canvas, const DemoPose *pose);
void demo_draw_slash (DemoCanvas *canvas, const DemoPose *pose, double progress);
void demo_draw_guard (DemoCanvas *canvas, const DemoPose *pose);
void demo_draw_slime (DemoCanvas *canvas, const DemoPose *pose, DemoColor color);
void demo_draw_bubble (DemoCanvas *canvas, DemoPoint at, DemoColor color, const char *text);
