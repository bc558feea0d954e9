/* Each random flow is run once, and then again with a cancellation at each moment of that run. Replies
 * come late, never or as errors, and callbacks raise. The test keeps its own account, and holds that:
 *
 * 1. after a cancellation no work starts but clean-up, and the flow ends once the replies are in;
 * 2. each clean-up step that is due runs exactly once, and is not cut short;
 * 3. the outcome is true only if no step was lost, and otherwise is the first error;
 * 4. rival works never overlap, each supervisor is called once, and nothing leaks. */

#include "dice.h"
#include "flows.h"

#define MAX_MOMENTS 60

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
  GameState *state;
  GTask *task; /* until it is answered */
  GCancellable *cancellable;
  gboolean is_deaf;
  GAsyncReadyCallback callback;
  gpointer data;
} Work;

static struct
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
} run;

static guint n_runs, n_successes, n_cancelled, n_clean_ups, n_retries, n_discards, n_raises;

#define require(condition, state) ((condition) ? (void) 0 : give_up (#condition, state))

static void
give_up (const char *condition, gpointer state)
{
  flow_print (run.root, 0);
  g_printerr ("%s", run.log->str);
  g_error ("Run %u, at %s: %s", n_runs, game_state_get_name (state), condition);
}

static gboolean
chance (guint n)
{
  return n > 0 && g_rand_int_range (run.dice, 0, (int) n) == 0;
}

static gpointer
pick (GPtrArray *array)
{
  return array->pdata[g_rand_int_range (run.dice, 0, (int) array->len)];
}

static Account *
account_of (gpointer state)
{
  return g_object_get_data (state, "account");
}

static void
note (const char *what, gpointer state, const char *detail)
{
  g_string_append_printf (run.log, "%s %s %s\n", what, game_state_get_name (state),
                          detail ? detail : "");
}

static gboolean
holds (GameState *outer, GameState *inner)
{
  while (inner && inner != outer)
    inner = game_state_get_parent (inner);

  return inner != NULL;
}

static gboolean
is_cancellation (const GError *error)
{
  return g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

/* Errors */

static Failure *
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

static void
failure_free (Failure *self)
{
  g_free (self->message);
  g_free (self);
}

static Failure *
failure_of (GameState *state)
{
  return ensure_failure (state, game_state_get_error (state)->message);
}

static GError *
invent_error (GameState *state)
{
  GError *error = g_error_new (G_IO_ERROR, G_IO_ERROR_BUSY, "e%u", run.failures->len);

  ensure_failure (state, error->message);
  note ("  invents", state, error->message);

  return error;
}

/* With it go the errors that gave way to it in @scope. */
static void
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

static void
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

/* Cancellations, and the moments at which they come */

static void
note_cancellation (GameState *state)
{
  note ("  CANCELS", state, NULL);
  account_of (state)->is_cancelled = account_of (state)->may_be_cancelled = TRUE;

  for (guint i = 0; i < run.states->len; i++)
    account_of (run.states->pdata[i])->was_running |= game_state_get_active (run.states->pdata[i]);
}

static gpointer
cancel_on_thread (gpointer unused)
{
  g_cancellable_cancel (run.cancellable);
  g_atomic_int_set (&run.racer_has_returned, TRUE);

  return NULL;
}

static void
cancel_somehow (void)
{
  GameState *state = pick (run.states);

  if (chance (3) && game_state_get_active (state) && !game_state_get_suspended (state) &&
      !game_state_get_is_complete (state))
    {
      note_cancellation (state);
      game_state_cancel (state);
    }
  else if (chance (12) && !run.racer)
    {
      account_of (run.root)->may_be_cancelled = TRUE;
      note ("  RACES", run.root, NULL);
      run.racer = g_thread_new ("racer", cancel_on_thread, NULL);
    }
  else
    {
      note_cancellation (run.root);
      if (chance (12))
        g_thread_join (g_thread_new ("canceller", cancel_on_thread, NULL));
      else
        g_cancellable_cancel (run.cancellable);
    }
}

static void
pass_moment (void)
{
  if (g_atomic_int_get (&run.racer_has_returned) && !account_of (run.root)->is_cancelled)
    note_cancellation (run.root);

  if (++run.moment == run.cancel_at || (run.cancel_at && run.moment > run.cancel_at && chance (15)))
    cancel_somehow ();
}

/* For each callback. Returns whether it has raised. */
static gboolean
be_called (GameState *state)
{
  g_autoptr (GError) error = NULL;

  pass_moment ();
  if (!chance (run.odds_of_raise))
    return FALSE;

  n_raises++;
  error = invent_error (state);
  game_state_fail (state, error);

  return TRUE;
}

/* Work */

static gboolean
is_waited_for (GameState *state)
{
  return flow_is_clean_up_state (state) ||
         (flow_get_roles (state) & ROLE_TAKES_CANCEL && account_of (state)->was_running);
}

static void
check_work_may_start (GameState *state)
{
  for (GameState *above = state; above && !is_waited_for (above);
       above = game_state_get_parent (above))
    require (!account_of (above)->is_cancelled, state);

  for (guint i = 0; i < run.works->len; i++)
    {
      Work *other = run.works->pdata[i];
      GameState *common = state;

      while (!holds (common, other->state))
        common = game_state_get_parent (common);
      require (GAME_IS_GROUP (common) || (game_state_get_suspended (other->state) &&
                                          !g_cancellable_is_cancelled (other->cancellable)),
               state);
    }
}

static void
pass_reply_on (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autofree Work *work = data;

  note ("  replies", work->state, NULL);
  g_ptr_array_remove (run.works, work);
  work->callback (source, result, work->data);
}

static void
start_work (GameAsyncState *step, GCancellable *cancellable, GAsyncReadyCallback callback,
            gpointer data, gpointer unused)
{
  GameState *state = GAME_STATE (step);
  Work *work = g_new (Work, 1);

  note ("  works", state, NULL);
  check_work_may_start (state);
  require (!g_cancellable_is_cancelled (cancellable), state);
  require (!account_of (state)->is_done, state);

  *work = (Work){ state,       g_task_new (NULL, cancellable, pass_reply_on, work),
                  cancellable, chance (8),
                  callback,    data };
  g_ptr_array_add (run.works, work);
  run.n_replies_due++;
  be_called (state);
}

static gboolean
finish_work (GameAsyncState *step, GAsyncResult *result, GError **error, gpointer unused)
{
  run.n_replies_due--;
  require (!g_task_had_error (G_TASK (result)), step);

  if (be_called (GAME_STATE (step)))
    return FALSE;

  if (chance (run.odds_of_error))
    *error = invent_error (GAME_STATE (step));

  return account_of (step)->is_done = !*error;
}

static void
discard_work (GameAsyncState *step, GAsyncResult *result, gpointer unused)
{
  run.n_replies_due--;
  n_discards++;
  be_called (GAME_STATE (step));
}

static void
answer (Work *work)
{
  g_autoptr (GTask) task = g_steal_pointer (&work->task);

  if (task)
    g_task_return_boolean (task, TRUE);
}

/* Transitions */

static gboolean
choose (GameState *source, gpointer transition)
{
  Failure *failure = failure_of (source);

  require (transition || !is_cancellation (game_state_get_error (source)), source);
  if (be_called (source) || run.n_choices_left == 0 || chance (5))
    return FALSE;

  run.n_choices_left--;
  failure->is_chosen = TRUE;

  return TRUE;
}

static void
take (GameState *source, gpointer transition)
{
  GameState *target = game_transition_get_target (transition);
  GameState *scope = target ? game_state_get_parent (target) : source;

  take_failure (failure_of (source), scope);
  for (GameState *step = target; step && !game_state_get_active (step);
       step = game_state_get_parent (step))
    account_of (game_state_get_parent (step))->has_jumped = TRUE;
  if (game_transition_get_kind (transition) == GAME_TRANSITION_KIND_COMPLETE)
    account_of (source)->is_done = TRUE;

  be_called (source);
}

static void
time_out (GameState *source, gpointer transition)
{
  g_autoptr (GError) error = invent_error (source);

  game_transition_set_error (transition, error);
  pass_moment ();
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

static void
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

static gboolean
hear_uncaught (GameState *root, const GError *error)
{
  Failure *failure = ensure_failure (root, error->message);

  note ("  uncaught", root, error->message);
  failure->is_taken = failure->is_known = TRUE;

  return TRUE;
}

/* Runs */

static void
hear_outcome (GObject *object, GAsyncResult *result, gpointer is_first)
{
  GameState *state = GAME_STATE (object);
  g_autoptr (GError) error = NULL;
  gboolean has_completed = game_state_supervise_finish (state, result, &error);

  note ("  outcome", state, error ? error->message : "true");
  require (has_completed == !error && run.n_supervisors > 0, state);
  run.n_supervisors--;

  if (is_first)
    {
      require (!run.is_over && run.works->len == 0, state);
      run.is_over = TRUE;
      run.outcome = g_steal_pointer (&error);
    }
  else if (error && error->domain == G_IO_ERROR && !is_cancellation (error))
    {
      ensure_failure (state, error->message)->is_known = TRUE;
    }
}

static void
supervise (GameState *state, GCancellable *cancellable)
{
  note ("  supervises", state, NULL);
  run.n_supervisors++;
  game_state_supervise_async (state, cancellable, hear_outcome, cancellable);
}

static void
pass_time (double seconds)
{
  if (GAME_IS_ENGINE (run.root))
    game_engine_advance (GAME_ENGINE (run.root), seconds);
  else if (game_state_get_active (run.root))
    game_state_tick (run.root, seconds);
}

static void
operate (void)
{
  Work *work = run.works->len > 0 ? pick (run.works) : NULL;

  pass_moment ();
  if (work && !work->is_deaf && !chance (5))
    answer (work);
  else if (chance (10))
    supervise (pick (run.states), NULL);
  else
    pass_time (1);

  while (!chance (6) && g_main_context_iteration (NULL, FALSE))
    continue;
}

static void
answer_all (void)
{
  do
    for (guint i = 0; i < run.works->len; i++)
      answer (run.works->pdata[i]);
  while (g_main_context_iteration (NULL, FALSE));
}

/* Whether something that a cancellation waits for needs time to pass. */
static gboolean
needs_time (GameState *state, gboolean is_safe)
{
  is_safe |= is_waited_for (state);
  if (!game_state_get_active (state))
    return FALSE;
  if (is_safe && (GAME_IS_DELAY (state) || GAME_IS_RETRY (state)))
    return TRUE;

  for (GameState *child = game_state_get_first_child (state); child;
       child = game_state_get_next_sibling (child))
    if (needs_time (child, is_safe))
      return TRUE;

  return FALSE;
}

/* An error that was absorbed leaves a flow stuck, until it is cancelled. */
static void
bring_to_an_end (void)
{
  g_clear_pointer (&run.racer, g_thread_join);
  answer_all ();
  if (!run.is_over)
    note_cancellation (run.root);
  g_cancellable_cancel (run.cancellable);
  answer_all ();

  for (guint i = 0; i < 100 && needs_time (run.root, FALSE); i++)
    {
      pass_time (1);
      answer_all ();
    }

  g_clear_pointer (&run.racer, g_thread_join);
  require (run.is_over && !game_state_get_active (run.root), run.root);
  require (run.n_supervisors == 0 && run.n_replies_due == 0, run.root);
}

static void
forget_state (gpointer unused, GObject *state)
{
  g_ptr_array_remove (run.states, state);
}

static void
follow_states (void)
{
  for (guint i = 0; i < run.states->len; i++)
    {
      GObject *state = run.states->pdata[i];

      g_object_set_data_full (state, "account", g_new0 (Account, 1), g_free);
      g_object_weak_ref (state, forget_state, NULL);
      g_signal_connect (state, "entered", G_CALLBACK (be_called), NULL);
      g_signal_connect (state, "exited", G_CALLBACK (be_called), NULL);
      g_signal_connect (state, "completed", G_CALLBACK (be_called), NULL);
    }

  g_signal_connect (run.root, "uncaught", G_CALLBACK (hear_uncaught), NULL);
}

/* Returns how many moments it had. */
static guint
run_flow (guint32 seed, guint cancel_at)
{
  static const FlowFuncs funcs = { start_work, finish_work, discard_work, choose, take, time_out };
  g_autoptr (GRand) dice = g_rand_new_with_seed (seed + 1);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GPtrArray) states = g_ptr_array_new ();
  g_autoptr (GPtrArray) works = g_ptr_array_new ();
  g_autoptr (GPtrArray) failures = g_ptr_array_new_with_free_func ((GDestroyNotify) failure_free);
  g_autoptr (GString) log = g_string_new (NULL);
  GameTracer *tracer;

  memset (&run, 0, sizeof run);
  run.dice = dice;
  run.root = flow_roll (seed, &funcs, states);
  run.cancellable = cancellable;
  run.states = states;
  run.works = works;
  run.failures = failures;
  run.log = log;
  run.cancel_at = cancel_at;
  run.odds_of_raise = chance (2) ? 0 : 20;
  run.odds_of_error = chance (4) ? 0 : 4;
  run.n_choices_left = 8;
  n_runs++;

  follow_states ();
  tracer = game_tracer_new (run.root);
  g_signal_connect (tracer, "step", G_CALLBACK (follow_step), NULL);

  supervise (run.root, cancellable);
  pass_moment ();
  game_state_start (run.root);
  pass_time (0);
  for (guint i = 0; i < 40 && !run.is_over; i++)
    operate ();

  bring_to_an_end ();
  check_outcome ();

  g_clear_error (&run.outcome);
  g_object_unref (tracer);
  g_object_unref (run.root);
  g_assert_cmpuint (states->len, ==, 0);

  return run.moment;
}

static void
test_random_flows (void)
{
  guint64 n_wanted = dice_init (4000);

  while (n_runs < n_wanted)
    {
      guint32 seed = roll (G_MAXINT32);
      guint n_moments = run_flow (seed, 0);

      for (guint moment = 1; moment <= MIN (n_moments, MAX_MOMENTS); moment++)
        run_flow (seed, moment);
    }

  g_test_message ("%u runs: %u true, %u cancelled; %u clean-ups, %u retries, %u late, %u raises",
                  n_runs, n_successes, n_cancelled, n_clean_ups, n_retries, n_discards, n_raises);
  g_assert_true (n_successes && n_cancelled && n_clean_ups && n_retries && n_discards && n_raises);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/random-failure/random-flows", test_random_flows);

  return g_test_run ();
}
