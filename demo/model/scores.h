/* The table of high scores, and its file. */

#pragma once

#include <gio/gio.h>

/* How many the table shows. One that is pushed off the end stays in the file. */
#define DEMO_MAX_SCORES 8

typedef struct
{
  int points;
  int levels; /* how many were cleared */
  GDate date;
} DemoScore;

typedef struct
{
  char *path;         /* NULL if nothing is saved */
  GString *text;      /* only added to, so that all that a person wrote survives */
  GArray *table;      /* of DemoScore, best first */
  const char *notice; /* the last trouble with the file, in a line for the screen, or NULL */
} DemoScores;

char *demo_scores_dup_default_path (void);

DemoScores *demo_scores_open (const char *path);
void demo_scores_free (DemoScores *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DemoScores, demo_scores_free)

int demo_scores_add (DemoScores *self, int points, int levels);
