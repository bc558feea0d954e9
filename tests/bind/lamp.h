/* An object with a property of each sort, for setters to write. */

#pragma once

#include "fixture.h"

G_DECLARE_FINAL_TYPE (TestLamp, test_lamp, TEST, LAMP, GObject)

/* Each write goes into the trace of @f, if there is one, as NAME=VALUE. */
GObject *lamp_new (Fixture *f);
