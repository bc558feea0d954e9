/* One run of the program, in a sandbox. */

#include "game-explorer-private.h"

#include <stdarg.h>

#include "engine/game-engine.h"
#include "step/game-failure-private.h"
#include "trace/game-record-private.h"
#include "trace/game-trace-private.h"

/* A source that is always ready would otherwise never let a move end. */
#define MAX_TURNS 1000

/* Of one state. Detached work would otherwise pile up without end. */
#define MAX_ABANDONED 2

#define TICKS_PER_SECOND 60.0

void
game_trial_fail (GameTrial *self, GameExplorerError code, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  if (!self->fault)
    self->fault = g_error_new_valist (GAME_EXPLORER_ERROR, (int) code, format, args);
  va_end (args);
}

/* An error is meant if work or a transition gave it. One that a callback raises is not. */
static void
note_failure (GameTrial *self, const GameStep *step)
{
  gboolean is_of_work =
      step->node->sort == GAME_SORT_ASYNC &&
      (game_node_is (step->node, GAME_NODE_WORK_DONE) && self->explorer->run_work);

  if (is_of_work || step->node == self->failing ||
      g_error_matches (step->error, G_IO_ERROR, G_IO_ERROR_PENDING))
    g_ptr_array_add (self->meant, g_strdup (step->error->message));
  self->failing = NULL;
}

static void
watch_step (const GameStep *step, gpointer data)
{
  GameTrial *self = data;

  if (step->kind == GAME_STEP_KIND_FAIL)
    note_failure (self, step);
  if (step->kind != GAME_STEP_KIND_TRANSITION)
    return;

  if (step->transition->kind == GAME_TRANSITION_KIND_FAIL &&
      step->transition->trigger != GAME_TRIGGER_COMPLETE)
    self->failing = step->node;
  if (self->notes_transitions)
    game_explorer_see_transition (self->explorer, step->transition)->is_taken = TRUE;
}

static void
watch_edit (GameEditKind kind, GameNode *node, GameTransition *transition, gpointer data)
{
  ((GameTrial *) data)->is_edited |=
      kind == GAME_EDIT_ADD_STATE || kind == GAME_EDIT_ADD_TRANSITION;
}

static void
note_built (GameSandbox *sandbox, GameNode *root, GObject *owner)
{
  GameTrial *self = (GameTrial *) sandbox;

  if (self->built)
    {
      g_ptr_array_add (self->built, root);
      g_ptr_array_add (self->built, owner);
    }
}

static void
prepare_tree (GameSandbox *sandbox, GameNode *root)
{
  static const GameWatcher watcher = { watch_step, watch_edit };
  GameTrial *self = (GameTrial *) sandbox;
  GameTree *tree = game_node_get_tree (root);

  if (!self->root)
    {
      self->root = node_of (g_object_ref (state_of (root)));
      self->watcher = game_tree_add_watcher (tree, &watcher, self, NULL);
    }
  else if (root != self->root)
    {
      game_trial_fail (self, GAME_EXPLORER_ERROR_NOT_KEPT,
                       "a second tree, \"%s\", is started\nOnly one can be explored: make both "
                       "children of one group",
                       game_node_get_name (root));
    }

  /* One that counts as ticked never follows real time. */
  tree->tick = MAX (tree->tick, 1);
  if (game_node_is_engine (root))
    g_object_set (state_of (root), "manual", TRUE, "tickless", FALSE, NULL);
}

static void
pretence_free (gpointer data)
{
  GamePretence *self = data;

  if (!self->reply)
    g_task_return_error (self->task, game_cancellation_new ());
  g_object_unref (self->task);
  g_free (self->path);
  g_free (self);
}

static void
pretend_to_work (GameSandbox *sandbox, GameNode *node, GTask *task)
{
  GameTrial *self = (GameTrial *) sandbox;
  GamePretence work = { task, node, game_path_dup (node) };

  g_task_set_source_tag (task, GAME_SANDBOX_TAG);
  g_task_set_check_cancellable (task, FALSE);
  g_ptr_array_add (self->works, g_memdup2 (&work, sizeof work));

  /* An owner that is still being built hears of it afterwards. */
  if (self->object)
    game_explorer_emit_started (self->explorer, self->object, node);
}

static void
note_mistake (GameSandbox *sandbox, const char *message)
{
  game_trial_fail ((GameTrial *) sandbox, GAME_EXPLORER_ERROR_MISTAKE, "a mistake is made\n%s",
                   message);
}

static void
note_uncaught (GameSandbox *sandbox, GameNode *node, const GError *error, gboolean stops)
{
  GameTrial *self = (GameTrial *) sandbox;
  g_autofree char *path = game_path_dup (node);

  if (stops &&
      (game_is_cancellation (error) ||
       g_ptr_array_find_with_equal_func (self->meant, error->message, g_str_equal, NULL)) &&
      game_node_can_complete (self->root))
    return;

  game_trial_fail (self, GAME_EXPLORER_ERROR_UNCAUGHT, "nothing takes an error\n%s: failed: %s",
                   path, error->message);
}

/* It asks first, which spares most moves a system call. */
static void
turn_loop (GameTrial *self)
{
  GMainContext *context = self->explorer->context;

  for (guint i = 0; i < MAX_TURNS && g_main_context_prepare (context, NULL); i++)
    g_main_context_iteration (context, FALSE);
}

static void
return_work (GameTrial *self, GamePretence *work, const GameMove *move)
{
  work->reply = move;
  game_explorer_emit_returned (self->explorer, self->object, work->node, move->error);

  if (!move->error)
    {
      g_task_return_boolean (work->task, TRUE);
      return;
    }

  g_ptr_array_add (self->meant, g_strdup (move->error->message));
  g_task_return_error (work->task, g_error_copy (move->error));
}

/* The oldest that is out at @path. Adds all those that are to @count, which may be NULL. */
static GamePretence *
find_work (GameTrial *self, const char *path, gboolean is_abandoned, guint *count)
{
  GamePretence *found = NULL;

  for (guint i = self->works->len; i-- > 0;)
    {
      GamePretence *work = self->works->pdata[i];

      if (work->reply || game_pretence_is_abandoned (work) != is_abandoned ||
          !g_str_equal (work->path, path))
        continue;

      found = work;
      if (count)
        ++*count;
    }

  return found;
}

/* A suspended state keeps its reply until it resumes. */
static void
tidy_works (GameTrial *self)
{
  for (guint i = self->works->len; i-- > 0;)
    {
      GamePretence *work = self->works->pdata[i];
      guint n_abandoned = 0;
      GamePretence *oldest = find_work (self, work->path, TRUE, &n_abandoned);

      if (n_abandoned > MAX_ABANDONED)
        {
          g_autofree char *name = g_strconcat ("late cancel ", work->path, NULL);

          return_work (self, oldest, game_explorer_find_move (self->explorer, name));
          turn_loop (self);
        }

      if (work->reply &&
          (game_pretence_is_abandoned (work) || !game_node_is (work->node, GAME_NODE_SUSPENDED) ||
           game_node_is (work->node, GAME_NODE_WORK_DONE)))
        g_ptr_array_remove_index (self->works, i);
    }
}

/* Delivers replies and posts, and asks the conditions unless a tick has just done so. */
static void
settle (GameTrial *self, gboolean has_ticked)
{
  turn_loop (self);

  if (game_trial_is_running (self) && game_node_is_engine (self->root))
    game_engine_advance (state_of (self->root), 0);
  if (!has_ticked && game_node_awaits_tick (self->root))
    {
      game_state_tick (state_of (self->root), 0);
      turn_loop (self);
    }

  tidy_works (self);
}

/* The tree that has yet to be started. */
static GameNode *
find_root (GameTrial *self)
{
  for (guint i = self->built->len; i > 0; i -= 2)
    if (self->built->pdata[i - 1] == self->object)
      return self->built->pdata[i - 2];

  return GAME_IS_STATE (self->object) ? node_of (self->object) : NULL;
}

static void
start (GameTrial *self, GameNode *root)
{
  prepare_tree (&self->sandbox, root);
  if (self->sandbox.is_watched)
    {
      game_debug_apply (state_of (root));
      game_record_start (state_of (root));
    }

  game_root_start (root);
}

static void
build (GameTrial *self)
{
  const GameClosure *closure = &self->explorer->build;
  GObject *object = closure->func ? ((GameBuildFunc) closure->func) (closure->data) : NULL;
  GameNode *unstarted;

  self->object = object ? g_object_take_ref (object) : NULL;
  unstarted = object && !self->root ? find_root (self) : NULL;
  g_clear_pointer (&self->built, g_ptr_array_unref);

  for (guint i = 0, n = self->works->len; i < n && object; i++)
    game_explorer_emit_started (self->explorer, object,
                                ((GamePretence *) self->works->pdata[i])->node);
  if (unstarted && game_root_check_startable (unstarted, "start"))
    start (self, unstarted);

  if (object && self->root)
    settle (self, FALSE);
  else
    game_trial_fail (self, GAME_EXPLORER_ERROR_MISTAKE,
                     "the program cannot be built\nThe function must return a new root, or a new "
                     "owner of a chart's tree");
}

GameTrial *
game_trial_new (GameExplorer *explorer, GameTrialFlags flags)
{
  GameTrial *self = g_new0 (GameTrial, 1);

  self->sandbox = (GameSandbox){
    .is_watched = (flags & GAME_TRIAL_WATCHED) != 0,
    .built = note_built,
    .starting = prepare_tree,
    .work = explorer->run_work ? NULL : pretend_to_work,
    .mistake = note_mistake,
    .uncaught = note_uncaught,
  };
  self->outer = game_sandbox_swap (&self->sandbox);
  self->explorer = explorer;
  self->built = g_ptr_array_new ();
  self->works = g_ptr_array_new_with_free_func (pretence_free);
  self->moves = g_ptr_array_new ();
  self->meant = g_ptr_array_new_with_free_func (g_free);
  self->notes_transitions = (flags & GAME_TRIAL_NOTES) != 0;

  build (self);
  if (self->root && self->notes_transitions)
    game_explorer_see_transitions (explorer, self->root);

  return self;
}

void
game_trial_free (GameTrial *self)
{
  g_assert (game_sandbox_get () == &self->sandbox);

  self->notes_transitions = FALSE;
  if (self->root)
    {
      GameTree *tree = game_node_peek_tree (self->root);

      if (tree && tree->root == self->root)
        game_tree_remove_watcher (tree, self->watcher);
      game_state_stop (state_of (self->root));
    }

  g_ptr_array_set_size (self->works, 0);
  turn_loop (self);
  g_clear_object (&self->object);
  if (self->root)
    g_object_unref (state_of (self->root));
  game_sandbox_swap (self->outer);

  g_ptr_array_unref (self->works);
  g_ptr_array_unref (self->moves);
  g_ptr_array_unref (self->meant);
  g_clear_error (&self->fault);
  g_free (self);
}

/* Each timer on the way gets a tick that ends as it falls due. A name has nine digits. */
static void
pass_time (GameTrial *self, double seconds)
{
  double slack = MAX (seconds * 1e-8, 1e-9);

  do
    {
      double next = game_node_get_time_to_timer (self->root);
      double step = next >= 0 && next <= seconds + slack ? next : seconds;

      game_state_tick (state_of (self->root), step);
      turn_loop (self);
      seconds -= step;
    }
  while (seconds > slack && game_trial_is_running (self) && !self->fault);
}

static void
tick (GameTrial *self, double n_ticks)
{
  GameState *root = state_of (self->root);
  double delta =
      GAME_IS_ENGINE (root) ? game_engine_get_interval (GAME_ENGINE (root)) : 1 / TICKS_PER_SECOND;

  for (guint i = 0; i < n_ticks && game_trial_is_running (self) && game_trial_check (self); i++)
    {
      game_state_tick (root, delta);
      turn_loop (self);
    }
}

static gboolean
perform (GameTrial *self, const GameMove *move)
{
  GamePretence *work;

  if (move->kind == GAME_MOVE_OWN)
    return game_named_func_call (move->func, self->object);

  if (move->kind == GAME_MOVE_REPLY || move->kind == GAME_MOVE_LATE_REPLY)
    {
      work = find_work (self, move->subject, move->kind == GAME_MOVE_LATE_REPLY, NULL);
      if (work)
        return_work (self, work, move);
      return work != NULL;
    }

  if (!game_trial_is_running (self))
    return FALSE;

  if (move->kind == GAME_MOVE_SEND)
    game_state_send (state_of (self->root), move->subject, move->data);
  else if (move->kind == GAME_MOVE_WAIT)
    pass_time (self, move->amount);
  else if (move->kind == GAME_MOVE_TICK)
    tick (self, move->amount);
  else
    game_state_cancel (state_of (self->root));

  return TRUE;
}

gboolean
game_trial_make (GameTrial *self, const GameMove *move)
{
  g_assert (!self->fault);

  if (!perform (self, move) && !self->fault)
    return FALSE;

  g_ptr_array_add (self->moves, (gpointer) move);
  settle (self, move->kind == GAME_MOVE_WAIT || move->kind == GAME_MOVE_TICK);

  if (self->is_edited && self->notes_transitions)
    game_explorer_see_transitions (self->explorer, self->root);
  self->is_edited = FALSE;

  return TRUE;
}

gboolean
game_trial_check (GameTrial *self)
{
  const GPtrArray *invariants = self->explorer->invariants;

  for (guint i = 0; i < invariants->len && !self->fault; i++)
    if (!game_named_func_call (invariants->pdata[i], self->object))
      game_trial_fail (self, GAME_EXPLORER_ERROR_INVARIANT, "\"%s\" does not hold",
                       ((const GameNamedFunc *) invariants->pdata[i])->name);

  return !self->fault;
}
