/* Picks how GTK draws. */

#pragma once

void demo_avoid_software_gl (void);
