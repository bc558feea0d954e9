/* Each random flow is run once, and then again with a cancellation at each moment of that run. Replies
 * come late, never or as errors, and callbacks raise. The test keeps its own account, and holds that:
 *
 * 1. after a cancellation no work starts but clean-up, and the flow ends once the replies are in;
 * 2. each clean-up step that is due runs exactly once, and is not cut short;
 * 3. the outcome is true only if no step was lost, and otherwise is the first error;
 * 4. rival works never overlap, each supervisor is called once, and nothing leaks. */

#include "audit.h"
#include "dice.h"

#define MAX_MOMENTS 60

typedef struct
{
  GameState *state;
  GTask *task; /* until it is answered */
  GCancellable *cancellable;
  gboolean is_deaf;
  GAsyncReadyCallback callback;
  gpointer data;
} Work;

static guint n_discards, n_raises;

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
