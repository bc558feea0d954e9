/* An account of one run of a random flow, kept from its trace. It ends the test, with the flow and
 * the log, as soon as a step or an error is lost. */

#pragma once

#include "flows.h"

G_BEGIN_DECLS

typedef struct
{
  GameState *last_step; /* of a sequence: the one that entered last */
  gboolean has_jumped;  /* of a sequence: a transition has chosen its next step */
  gboolean has_failed;  /* an error of its own has arisen in it */
  gboolean is_done;     /* its work has succeeded, or an on_error has excused it */
  gboolean is_cleaning_up;
  gboolean is_cancelled;
  gboolean may_be_cancelled;
  gboolean was_running; /* at a cancellation */
} Account;

typedef struct
{
  char *message;
  GameState *origin;
  gboolean is_traced;
  gboolean is_chosen; /* by a guard or a filter */
  gboolean is_taken;
  gboolean is_known; /* to a supervisor or as uncaught; or else it has had to give way */
} Failure;

typedef struct
{
  GRand *dice;
  GameState *root;
  GCancellable *cancellable;
  GPtrArray *states;
  GPtrArray *works;
  GPtrArray *failures;
  GString *log;
  guint moment, cancel_at;
  guint odds_of_raise, odds_of_error, n_choices_left;
  guint n_supervisors, n_replies_due;
  GThread *racer;
  int racer_has_returned;
  gboolean is_over;
  GError *outcome;
} Run;

extern Run run;
extern guint n_runs, n_successes, n_cancelled, n_clean_ups, n_retries;

#define require(condition, state) ((condition) ? (void) 0 : give_up (#condition, state))

void give_up (const char *condition, gpointer state);
Account *account_of (gpointer state);
void note (const char *what, gpointer state, const char *detail);
gboolean holds (GameState *outer, GameState *inner);
gboolean is_cancellation (const GError *error);
Failure *ensure_failure (GameState *origin, const char *message);
void failure_free (Failure *self);
Failure *failure_of (GameState *state);
GError *invent_error (GameState *state);
void take_failure (Failure *taken, GameState *scope);
void check_outcome (void);
void follow_step (GameTracer *tracer, GameStepKind kind, GameState *state, const char *detail);
gboolean hear_uncaught (GameState *root, const GError *error);

G_END_DECLS
