#include "audit.h"

Run run;
guint n_runs, n_successes, n_cancelled, n_clean_ups, n_retries;

void
give_up (const char *condition, gpointer state)
{
  flow_print (run.root, 0);
  g_printerr ("%s", run.log->str);
  g_error ("Run %u, at %s: %s", n_runs, game_state_get_name (state), condition);
}

Account *
account_of (gpointer state)
{
  return g_object_get_data (state, "account");
}

void
note (const char *what, gpointer state, const char *detail)
{
  g_string_append_printf (run.log, "%s %s %s\n", what, game_state_get_name (state),
                          detail ? detail : "");
}

gboolean
holds (GameState *outer, GameState *inner)
{
  while (inner && inner != outer)
    inner = game_state_get_parent (inner);

  return inner != NULL;
}

gboolean
is_cancellation (const GError *error)
{
  return g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

/* Errors */

Failure *
ensure_failure (GameState *origin, const char *message)
{
  Failure *failure;

  for (guint i = 0; i < run.failures->len; i++)
    if (g_str_equal (((Failure *) run.failures->pdata[i])->message, message))
      return run.failures->pdata[i];

  failure = g_new (Failure, 1);
  *failure = (Failure){ g_strdup (message), origin };
  g_ptr_array_add (run.failures, failure);

  return failure;
}

void
failure_free (Failure *self)
{
  g_free (self->message);
  g_free (self);
}

Failure *
failure_of (GameState *state)
{
  return ensure_failure (state, game_state_get_error (state)->message);
}

GError *
invent_error (GameState *state)
{
  GError *error = g_error_new (G_IO_ERROR, G_IO_ERROR_BUSY, "e%u", run.failures->len);

  ensure_failure (state, error->message);
  note ("  invents", state, error->message);

  return error;
}

/* With it go the errors that gave way to it in @scope. */
void
take_failure (Failure *taken, GameState *scope)
{
  gboolean is_later = FALSE;

  for (guint i = 0; i < run.failures->len; i++)
    {
      Failure *failure = run.failures->pdata[i];

      is_later |= failure == taken;
      if (failure->is_traced && (is_later || failure->is_chosen) && holds (scope, failure->origin))
        failure->is_taken = TRUE;
    }

  taken->is_taken = TRUE;
}

void
check_outcome (void)
{
  Failure *first = NULL;

  for (guint i = 0; i < run.failures->len; i++)
    {
      Failure *failure = run.failures->pdata[i];

      require (failure->is_traced, failure->origin);
      if (!run.outcome)
        require (failure->is_taken, failure->origin);
      else if (g_str_equal (failure->message, run.outcome->message))
        require (!first, failure->origin);
      else if (!failure->is_taken && !failure->is_chosen && !failure->is_known && !first)
        first = failure;
    }

  require (!run.outcome || run.outcome->domain == G_IO_ERROR, run.root);
  n_successes += !run.outcome;
  n_cancelled += is_cancellation (run.outcome);
}

/* States */

/* The first step from @step on, and before @end, that is of the kind @kind. */
static GameState *
find_step (GameState *step, GameState *end, GameCleanUp kind)
{
  while (step && step != end && game_state_get_clean_up (step) != kind)
    step = game_state_get_next_sibling (step);

  return step == end ? NULL : step;
}

static gboolean
comes_before (GameState *step, GameState *other)
{
  while (step && (step = game_state_get_next_sibling (step)) != other)
    continue;

  return step != NULL;
}

static void
check_step_in_order (GameState *step, Account *sequence)
{
  GameState *last = sequence->last_step;

  if (last && !sequence->has_jumped && !game_state_get_is_complete (step))
    {
      require (comes_before (last, step), step);
      require (!find_step (game_state_get_next_sibling (last), step, GAME_CLEAN_UP_ALWAYS), step);
      if (game_state_get_clean_up (step) == GAME_CLEAN_UP_ON_FAILURE)
        require (game_state_get_error (step), step);
    }

  n_clean_ups += game_state_get_clean_up (step) && game_state_get_error (step);
  sequence->last_step = step;
  sequence->has_jumped = FALSE;
}

static void
check_entry (GameState *state)
{
  GameState *parent = game_state_get_parent (state);
  Account *account = account_of (state);

  /* After a raise, what had completed comes back as it was. */
  if (parent)
    *account = (Account){ .is_done = game_state_get_is_complete (state) ||
                                     game_state_get_is_complete (parent) };
  if (GAME_IS_SEQUENCE (parent))
    check_step_in_order (state, account_of (parent));
}

static void
check_exit (GameState *state)
{
  Account *account = account_of (state);
  GameState *ahead = account->last_step ? game_state_get_next_sibling (account->last_step) : NULL;
  gboolean is_complete = game_state_get_is_complete (state);

  if (game_state_get_clean_up (state))
    require (is_complete || account->has_failed || account->is_done, state);

  require (!find_step (ahead, NULL, GAME_CLEAN_UP_ALWAYS), state);
  if (find_step (ahead, NULL, GAME_CLEAN_UP_NONE))
    require (
        !find_step (find_step (ahead, NULL, GAME_CLEAN_UP_NONE), NULL, GAME_CLEAN_UP_ON_FAILURE),
        state);

  if (state != run.root)
    account->is_cancelled = FALSE;
}

static void
check_completion (GameState *state)
{
  Account *account = account_of (state);

  if (state != run.root)
    account->is_cancelled = FALSE;
  if (account->is_done)
    return;

  require (!GAME_IS_ASYNC_STATE (state), state);
  if (GAME_IS_MACHINE (state))
    require (game_state_get_is_complete (game_machine_get_current (GAME_MACHINE (state))), state);
  if (GAME_IS_SEQUENCE (state))
    require (
        !find_step (game_state_get_next_sibling (account->last_step), NULL, GAME_CLEAN_UP_NONE),
        state);
  if (GAME_IS_GROUP (state))
    for (GameState *child = game_state_get_first_child (state); child;
         child = game_state_get_next_sibling (child))
      require (game_state_get_is_complete (child), child);

  account->is_done = TRUE;
}

/* A cancellation counts as a clean-up step's own error only if it was asked for in there. */
static void
check_failure (GameState *state)
{
  gboolean is_own = !is_cancellation (game_state_get_error (state));
  Failure *failure = failure_of (state);
  guint place;

  /* An error that is passed on after a completion counts from now. */
  if (is_own && failure->is_traced && g_ptr_array_find (run.failures, failure, &place))
    {
      *failure = (Failure){ failure->message, state, .is_known = failure->is_known };
      if (!GAME_IS_GROUP (state) || account_of (state)->is_done)
        g_ptr_array_add (run.failures, g_ptr_array_steal_index (run.failures, place));
    }
  failure->is_traced = TRUE;
  failure->is_taken |= !is_own;

  for (GameState *above = state; above; above = game_state_get_parent (above))
    {
      is_own |= account_of (above)->may_be_cancelled || account_of (above)->has_failed;
      account_of (above)->has_failed |= is_own;
      failure->is_known |= account_of (above)->is_cleaning_up ||
                           (above != run.root && account_of (above)->may_be_cancelled);
    }
}

void
follow_step (GameTracer *tracer, GameStepKind kind, GameState *state, const char *detail)
{
  g_autoptr (GEnumClass) kinds = g_type_class_ref (GAME_TYPE_STEP_KIND);

  note (g_enum_get_value (kinds, kind)->value_nick, state, detail);

  if (kind == GAME_STEP_KIND_ENTER)
    check_entry (state);
  else if (kind == GAME_STEP_KIND_EXIT)
    check_exit (state);
  else if (kind == GAME_STEP_KIND_COMPLETE)
    check_completion (state);
  else if (kind == GAME_STEP_KIND_FAIL)
    check_failure (state);
  else if (kind == GAME_STEP_KIND_CANCEL)
    failure_of (state)->is_traced = failure_of (state)->is_taken = TRUE;
  else if (kind == GAME_STEP_KIND_CLEAN_UP)
    account_of (state)->is_cleaning_up = TRUE;
  else if (kind == GAME_STEP_KIND_RESUME)
    account_of (state)->is_done &= game_state_get_is_complete (state);
  else if (kind == GAME_STEP_KIND_RETRY)
    take_failure (failure_of (state), state);

  n_retries += kind == GAME_STEP_KIND_RETRY;
}

gboolean
hear_uncaught (GameState *root, const GError *error)
{
  Failure *failure = ensure_failure (root, error->message);

  note ("  uncaught", root, error->message);
  failure->is_taken = failure->is_known = TRUE;

  return TRUE;
}
