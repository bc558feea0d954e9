/* A chart as it is drawn at the cursor, in the coordinates of its layout. */

#pragma once

#include "model/layout.h"
#include "pane.h"

/* Gives each box and arrow a size that holds whatever it may say at any moment. */
void viewer_figure_measure (ViewerChart *chart, ViewerPainter *painter);
graphene_rect_t viewer_figure_get_box (const ViewerLayout *layout, const ViewerBox *box);
void viewer_figure_paint (const ViewerChart *chart, const ViewerLayout *layout,
                          const ViewerView *view);
