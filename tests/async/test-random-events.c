/* Random trees with every trigger and kind, under random events, calls, changes and edits. The test
 * holds that:
 *
 * - each call is answered exactly once, outside the tree's callbacks, and sends nothing afterwards;
 * - send and can_send agree;
 * - at rest, no running state has a “when” transition that is due;
 * - nothing leaks. */

#include "dice.h"
#include "probe.h"

#define OPERATIONS_PER_TREE 60

typedef struct
{
  GCancellable *cancellable;
  gboolean is_answered;
} Message;

static const char *const events[] = { "a", "b", "key.up", "key" };
static const char *const patterns[] = { "a", "a", "b", "key.*", "*", "cancel" };

static GameState *root;
static GPtrArray *states; /* all that are not finalized yet, unowned */
static GPtrArray *tasks;
static GArray *messages; /* by their payloads */
static GSimpleAction *lever;
static guint fuel; /* for guards, so that no cycle goes on for ever */
static gboolean in_callback, is_quiet;
static guint n_answers_due, n_successes, n_refusals, n_postponed, n_whens;

static void make_request (void);

static GameState *
roll_state (void)
{
  GameState *state = states->pdata[roll (states->len)];

  for (guint i = 0; i < 3 && !state_is_running (state); i++)
    state = states->pdata[roll (states->len)];

  return game_state_get_root (state) == root ? state : root;
}

static void
be_called (GameState *state)
{
  g_assert_false (in_callback);

  in_callback = TRUE;
  if (!is_quiet && fuel > 0 && one_in (15))
    make_request ();
  else if (!is_quiet && fuel > 0 && one_in (40))
    game_state_fail_literal (state, G_IO_ERROR, G_IO_ERROR_BUSY, "raised");
  fuel -= fuel > 0;
  in_callback = FALSE;
}

/* Events and calls */

static Message *
message_of (GameState *state)
{
  GVariant *data = game_state_get_event_data (state);

  return data ? &g_array_index (messages, Message, g_variant_get_uint32 (data)) : NULL;
}

static GVariant *
add_message (GCancellable *cancellable)
{
  Message message = { cancellable };

  return g_variant_new_uint32 (g_array_append_val (messages, message)->len - 1);
}

static void
clear_message (Message *message)
{
  g_clear_object (&message->cancellable);
}

static void
hear_answer (GObject *state, GAsyncResult *result, gpointer number)
{
  Message *message = &g_array_index (messages, Message, GPOINTER_TO_UINT (number));
  g_autoptr (GError) error = NULL;
  gboolean has_succeeded = game_state_call_finish (GAME_STATE (state), result, &error);

  g_assert_true (has_succeeded == !error);
  g_assert_false (message->is_answered);
  g_assert_false (in_callback);

  message->is_answered = TRUE;
  n_answers_due--;
  n_successes += has_succeeded;
  n_refusals += g_error_matches (error, GAME_FLOW_ERROR, GAME_FLOW_ERROR_REFUSED);
}

static void
call (GameState *state)
{
  GCancellable *cancellable = g_cancellable_new ();
  gpointer number = GUINT_TO_POINTER (messages->len);

  n_answers_due++;
  game_state_call_async (state, events[roll (G_N_ELEMENTS (events))], add_message (cancellable),
                         cancellable, hear_answer, number);
}

static void
send_as_foretold (GameState *state)
{
  const char *event = events[roll (G_N_ELEMENTS (events))];
  gboolean can = game_state_can_send (state, event, NULL);

  g_assert_cmpint (game_state_send (state, event, add_message (NULL)), ==, can);
}

/* Transitions */

static gboolean
has_fuel (GameState *source, gpointer unused)
{
  return fuel > 0;
}

static gboolean
is_lever_at (GameState *source, gpointer position)
{
  return fuel > 0 && g_action_get_enabled (G_ACTION (lever)) == GPOINTER_TO_INT (position);
}

static void
act (GameState *source, gpointer transition)
{
  Message *message = message_of (source);

  n_whens += game_transition_get_trigger (transition) == GAME_TRIGGER_WHEN;
  if (message && game_transition_get_trigger (transition) == GAME_TRIGGER_EVENT)
    g_assert_false (message->is_answered);
  n_postponed += game_transition_get_kind (transition) == GAME_TRANSITION_KIND_POSTPONE;

  be_called (source);
}

static GameTransition *
add_when (GameMachine *machine, const char *from, const char *to)
{
  GameTransition *t = game_machine_when (machine, from, to);
  gpointer position = GINT_TO_POINTER (roll (2));

  game_transition_set_guard (t, is_lever_at, position, NULL);
  game_transition_watch (t, lever, "enabled");
  game_transition_set_duration (t, one_in (3) ? 2 : 0);
  g_object_set_data (G_OBJECT (t), "position", position);

  return t;
}

static void
add_transition (GameMachine *machine)
{
  g_autoptr (GameState) source = roll_item (game_state_observe_children (GAME_STATE (machine)));
  g_autoptr (GameState) target = roll_item (game_state_observe_children (GAME_STATE (machine)));
  const char *from = one_in (6) ? NULL : game_state_get_name (source);
  const char *to = one_in (6) ? NULL : game_state_get_name (target);
  guint trigger = roll (12);
  GameTransition *t;

  if (trigger < 6)
    t = game_machine_on_event (machine, from, to, patterns[roll (G_N_ELEMENTS (patterns))]);
  else if (trigger < 8)
    t = add_when (machine, from, to);
  else if (trigger < 10)
    t = game_machine_on_error (machine, from, to);
  else if (trigger < 11)
    t = game_machine_on_complete (machine, from, to);
  else
    t = game_machine_on_timeout (machine, from, to, 1 + roll (3));

  if (trigger == 11 && !to)
    game_transition_set_repeats (t, TRUE);
  else if (trigger < 2)
    game_transition_set_kind (t, GAME_TRANSITION_KIND_POSTPONE);
  else if (one_in (3))
    game_transition_set_kind (t, roll (GAME_TRANSITION_KIND_REFUSE + 1));

  if (!game_transition_get_guarded (t))
    game_transition_set_guard (t, has_fuel, NULL, NULL);
  game_transition_set_action (t, act, t, NULL);
}

/* Trees */

static void
start_work (GameAsyncState *state, GCancellable *cancellable, GAsyncReadyCallback callback,
            gpointer data, gpointer unused)
{
  g_ptr_array_add (tasks, g_task_new (NULL, cancellable, callback, data));
}

static void
answer (guint index)
{
  g_autoptr (GTask) task = g_ptr_array_steal_index (tasks, index);

  g_task_return_boolean (task, !one_in (4));
}

static void
note_finalized (gpointer unused, GObject *state)
{
  g_ptr_array_remove (states, state);
}

static GameState *
grow (guint level)
{
  const GType types[] = { GAME_TYPE_MACHINE, GAME_TYPE_MACHINE, GAME_TYPE_SEQUENCE, GAME_TYPE_GROUP,
                          GAME_TYPE_RETRY };
  gboolean is_leaf = roll (3) < level;
  GameState *state = !is_leaf     ? g_object_new (types[roll (G_N_ELEMENTS (types))], NULL)
                     : one_in (2) ? game_callback_state_new ()
                                  : game_async_state_new_with_funcs (start_work, NULL, NULL);

  g_ptr_array_add (states, state);
  g_object_weak_ref (G_OBJECT (state), note_finalized, NULL);
  g_signal_connect (state, "entered", G_CALLBACK (be_called), NULL);
  g_signal_connect (state, "exited", G_CALLBACK (be_called), NULL);
  game_state_set_clean_up (state, one_in (4) ? GAME_CLEAN_UP_ALWAYS : GAME_CLEAN_UP_NONE);

  for (guint n = is_leaf ? 0 : GAME_IS_RETRY (state) ? 1 : 2 + roll (2); n > 0; n--)
    container_add (state, NULL, grow (level + 1));
  for (guint n = GAME_IS_MACHINE (state) ? 2 + roll (8) : 0; n > 0; n--)
    add_transition (GAME_MACHINE (state));

  return state;
}

/* Operations */

static void
make_request (void)
{
  GameState *state = roll_state ();
  GameState *target = states->pdata[roll (states->len)];
  g_autofree char *path =
      game_state_get_root (target) == root && target != root ? game_state_dup_path (target) : NULL;
  guint kind = roll (60);

  if (kind < 20)
    call (state);
  else if (kind < 26)
    game_state_send (state, "a", add_message (NULL));
  else if (kind < 34)
    g_simple_action_set_enabled (lever, roll (2) == 1);
  else if (kind < 38 && path)
    game_state_go_to (root, path);
  else if (kind < 41 && path && GAME_IS_MACHINE (game_state_get_parent (target)))
    game_state_push (root, path);
  else if (kind < 44 && GAME_IS_MACHINE (state))
    game_machine_pop (GAME_MACHINE (state));
  else if (kind < 46)
    game_state_restart (state);
  else if (kind < 51)
    game_state_complete (state);
  else if (kind < 54)
    game_state_cancel (state);
  else if (kind < 57 && messages->len > 0)
    g_cancellable_cancel (g_array_index (messages, Message, roll (messages->len)).cancellable);
  else if (kind < 58 || state == root)
    game_state_stop (root);
  else if (kind < 59)
    container_remove (game_state_get_parent (state), state);
  else
    game_state_destroy (state);
}

static void
operate (void)
{
  guint kind = roll (10);

  fuel = 40;
  if (!game_state_get_active (root))
    game_state_start (root);
  else if (kind < 2 && tasks->len > 0)
    answer (roll (tasks->len));
  else if (kind < 3)
    game_state_tick (root, 1);
  else if (kind < 5)
    send_as_foretold (roll_state ());
  else
    make_request ();

  while (!one_in (5) && g_main_context_iteration (NULL, FALSE))
    continue;
}

/* Only what surely applies: a plain step to a sibling, where no clean-up can stand in the way. */
static void
check_no_when_is_due (GameState *state)
{
  g_autoptr (GListModel) transitions = game_state_list_transitions (state);

  for (guint i = 0; i < g_list_model_get_n_items (transitions); i++)
    {
      g_autoptr (GameTransition) t = g_list_model_get_item (transitions, i);
      GameState *target = game_transition_get_target (t);

      if (game_transition_get_trigger (t) == GAME_TRIGGER_WHEN && target &&
          game_transition_get_kind (t) == GAME_TRANSITION_KIND_GO &&
          game_transition_get_duration (t) == 0 &&
          game_state_get_parent (target) == game_state_get_parent (state))
        g_assert_false (is_lever_at (state, g_object_get_data (G_OBJECT (t), "position")));
    }
}

static gboolean
is_touched_by_error (GameState *state)
{
  if (game_state_get_active (state) && game_state_get_error_message (state))
    return TRUE;

  for (GameState *child = game_state_get_first_child (state); child;
       child = game_state_get_next_sibling (child))
    if (is_touched_by_error (child))
      return TRUE;

  return FALSE;
}

static gboolean
ignore_error (void)
{
  return TRUE;
}

static void
run_tree (void)
{
  gboolean has_had_fuel = TRUE;

  root = grow (0);
  g_signal_connect (root, "uncaught", G_CALLBACK (ignore_error), NULL);
  is_quiet = FALSE;

  for (guint i = 0; i < OPERATIONS_PER_TREE; i++)
    {
      operate ();

      /* Fuel is no property, so nothing would tell a guard that has run out of it. */
      has_had_fuel &= fuel > 0;
      for (guint j = 0; has_had_fuel && j < states->len; j++)
        if (state_is_running (states->pdata[j]) && !is_touched_by_error (root))
          check_no_when_is_due (states->pdata[j]);
    }

  is_quiet = TRUE;
  (one_in (2) ? game_state_stop : game_state_destroy) (root);
  g_clear_object (&root);

  do
    while (tasks->len > 0)
      answer (0);
  while (g_main_context_iteration (NULL, FALSE));

  g_assert_cmpuint (n_answers_due, ==, 0);
  g_assert_cmpuint (states->len, ==, 0);
  g_array_set_size (messages, 0);
}

static void
test_random_trees (void)
{
  guint64 n_operations = dice_init (30000);

  states = g_ptr_array_new ();
  tasks = g_ptr_array_new ();
  messages = g_array_new (FALSE, FALSE, sizeof (Message));
  g_array_set_clear_func (messages, (GDestroyNotify) clear_message);
  lever = g_simple_action_new ("lever", NULL);

  for (guint64 i = 0; i < n_operations; i += OPERATIONS_PER_TREE)
    run_tree ();

  g_test_message ("%u calls succeeded, %u were refused; %u events postponed, %u whens taken",
                  n_successes, n_refusals, n_postponed, n_whens);
  g_assert_true (n_successes && n_refusals && n_postponed && n_whens);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/random-events/random-trees", test_random_trees);

  return g_test_run ();
}
