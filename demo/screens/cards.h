/* The screens between levels. Each keeps the books as it enters; none knows what comes next. */

#pragma once

#include <gameflow.h>

void demo_bind_cards (GameChart *chart);
