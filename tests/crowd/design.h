/* A random nested chart that a crowd can run, as plain data. */

#pragma once

#include <gameflow.h>

#define MAX_STATES 14
#define MAX_ARROWS 24
#define NONE (-1)

#define PICK(array) ((array)[roll (G_N_ELEMENTS (array))])

extern const char *const design_events[4];
extern const double design_durations[7];

typedef enum
{
  SORT_PLAIN,
  SORT_DELAY,
  SORT_MACHINE,
  SORT_SEQUENCE,
} Sort;

/* The chart is the first, and parents come before their children. */
typedef struct
{
  Sort sort;
  int parent;
  char name[8];
  char former_name[8];
  gboolean is_gone, is_terminal, handles_events, loops;
  GameHistory history;
  double seconds;
} Box;

typedef struct
{
  int from, to;
  gboolean is_from_any; /* the source is a machine, and it is declared there */
  GameTrigger trigger;
  GameTransitionKind kind;
  const char *event;
  double seconds;
  gboolean is_gone, repeats, has_guard, has_action;
} Arrow;

typedef struct
{
  Box boxes[MAX_STATES];
  Arrow arrows[MAX_ARROWS];
  int n_boxes, n_arrows;
  guint salt;
  gboolean is_for_one_agent;
} Design;

Design design_roll (void);

/* Makes a change of the kind that a reload brings. */
void design_edit (Design *self);

/* From the chart, as in "s1/s4". */
char *design_dup_path (const Design *self, int box);

/* As a chart file, less what only calls can say. Its hooks are named for themselves, and the others
 * "condition3", "guard3" and "action3". A “when” tests the owner's property "level". */
char *design_print (const Design *self);

/* Whether it has a “when” with no target, which remembers having fired until it refuses. */
gboolean design_has_a_latch (const Design *self);
