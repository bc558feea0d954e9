/* The sort of each state in a file, and what each sort allows. */

#include "game-source-private.h"

static const char *
find_fault_in_sort (const GameStateInfo *state, const GameStateSource *written)
{
  gboolean has_work = written->lists[GAME_LIST_WORK] != NULL;

  if (has_work && state->sort != GAME_SORT_ASYNC)
    return "a state with \"work\" has no sort and no children. Give the work to a child";
  if (has_work && state->type_name)
    return "a class does its own work, in start_task. Leave out \"class\" or \"work\"";
  if (written->lists[GAME_LIST_FILTER] && state->sort != GAME_SORT_RETRY)
    return "only a Retry has a \"filter\"";
  if (state->sort == GAME_SORT_DELAY && state->first_child)
    return "a Delay has no children. Make it a step of a Sequence";
  if (state->sort == GAME_SORT_RETRY && state->n_children > 1)
    return "a Retry has one child. Put its steps in a Sequence";
  if (state->sort == GAME_SORT_RETRY && !state->first_child && !state->type_name)
    return "a Retry needs a child, which it tries";
  if (state->sort == GAME_SORT_ENGINE && state->parent)
    return "an Engine can only be the root. Use a Sequence";

  return NULL;
}

void
game_source_infer_sorts (GameSource *self, GameFaults *faults)
{
  GAME_FOR_EACH_STATE_INFO (state, self)
    {
      const GameStateSource *written = game_source_get_state (self, state);
      const char *fault;

      if (!written->has_sort && state->first_child)
        state->sort = GAME_SORT_MACHINE;
      else if (!written->has_sort && written->lists[GAME_LIST_WORK])
        state->sort = GAME_SORT_ASYNC;

      state->may_end_on_entry = state->sort == GAME_SORT_PLAIN && written->lists[GAME_LIST_ENTER] &&
                                !written->lists[GAME_LIST_RUN];

      fault = find_fault_in_sort (state, written);
      if (fault && !self->has_gaps)
        game_faults_add (faults, state->span, "%s", fault);
    }
}

static gboolean
has_done (const GameStateInfo *state)
{
  GAME_FOR_EACH_TRANSITION_INFO (t, state)
    if (t->trigger == GAME_TRIGGER_COMPLETE)
      return TRUE;

  return FALSE;
}

/* As far as the file shows. @completes has the answers for the states inside. */
static gboolean
can_complete (const GameStateInfo *state, const gboolean *completes)
{
  guint n_moving_on = 0;

  GAME_FOR_EACH_TRANSITION_INFO (t, state)
    if (t->kind == GAME_TRANSITION_KIND_COMPLETE)
      return TRUE;

  GAME_FOR_EACH_CHILD_INFO (child, state)
    n_moving_on +=
        completes[child->number] && (state->sort == GAME_SORT_GROUP || !has_done (child));

  if (game_sort_is_sequence (state->sort))
    return !state->loops;
  if (state->sort == GAME_SORT_GROUP)
    return n_moving_on > 0 && n_moving_on == state->n_children;

  return n_moving_on > 0 || state->sort == GAME_SORT_ASYNC || state->sort == GAME_SORT_DELAY;
}

static void
check_for_forgotten_sequence (const GameStateInfo *state, const gboolean *completes,
                              GameFaults *faults)
{
  GAME_FOR_EACH_CHILD_INFO (child, state)
    if (child->next_sibling && completes[child->number] && !has_done (child))
      {
        game_faults_add (faults, state->span,
                         "\"%s\" can complete, and nothing says what follows it. Write "
                         "\"Sequence %s\" to go on to \"%s\", or \"Machine %s\" not to",
                         child->name, state->name, child->next_sibling->name, state->name);
        return;
      }
}

static gboolean
has_duration (const GameStateSource *written)
{
  GAME_FOR_EACH_USE (use, written->lists[GAME_LIST_PROPERTY])
    if (g_str_equal (use->name, "duration"))
      return TRUE;

  return FALSE;
}

/* A statement that was skipped may have held what these ask for, so they need a file that parses. */
void
game_source_check_sorts (const GameSource *self, GameFaults *faults)
{
  g_autofree gboolean *completes = g_new0 (gboolean, self->states->len);

  for (guint i = self->has_skips || self->has_gaps ? 0 : self->states->len; i-- > 0;)
    {
      const GameStateInfo *state = game_description_get_state (self->description, i);
      const GameStateSource *written = game_source_get_state (self, state);
      const GameStateInfo *parent = state->parent;

      completes[i] = can_complete (state, completes);

      if (!written->has_sort)
        check_for_forgotten_sequence (state, completes, faults);
      if (state->sort == GAME_SORT_DELAY && !has_duration (written))
        game_faults_add (faults, state->span, "a Delay needs a duration, as in \"duration: 2s;\"");
      if (state->clean_up != GAME_CLEAN_UP_NONE && parent && !game_sort_is_sequence (parent->sort))
        game_faults_add (faults, state->span,
                         "only a step of a Sequence can clean up, and \"%s\" is none",
                         parent->name);
    }
}
