#include "replay.h"

/* How many of a state's newest transitions are searched for one. Without a bound, a state with very
 * many would take quadratic time to read. */
#define MAX_SEARCHED 256
/* A state that leads to more than so many gets no arrow for a change by code. */
#define MAX_INFERRED 16
/* Likewise, a state's further kept properties are in its steps alone. */
#define MAX_KEPT 256

static guint
next_position (ViewerRecording *self)
{
  return self->steps->len + 1;
}

static void
note (ViewerRecording *self, ViewerHistory *history, guint value)
{
  if (value != viewer_history_get_last (history))
    viewer_history_add (history, next_position (self), value);
}

static void
change_status (ViewerRecording *self, ViewerState *state, ViewerStatus set, ViewerStatus unset)
{
  note (self, &state->status, (viewer_history_get_last (&state->status) & ~unset) | set);
}

/* From the top; NULL if the stack is not that deep. */
static ViewerState *
get_stacked (ViewerState *machine, guint depth)
{
  return machine->stack->len > depth ? machine->stack->pdata[machine->stack->len - 1 - depth]
                                     : NULL;
}

/* Marks even a top that stays, since a timeline draws it differently while it is suspended. */
static void
note_stack (ViewerRecording *self, ViewerState *machine)
{
  ViewerState *top = machine->stack ? get_stacked (machine, 0) : NULL;
  ViewerState *under = top ? get_stacked (machine, 1) : NULL;

  if (!machine->stack)
    return;

  viewer_history_add (&machine->current, next_position (self), top ? top->number : 0);
  note (self, &machine->covered, under ? under->number : 0);
}

static ViewerTransition *
find_removed (const ViewerTransition *wanted)
{
  ViewerTransition *t = wanted->source->outgoing;

  for (guint i = 0; t && i < MAX_SEARCHED; t = t->next_outgoing, i++)
    if (!viewer_history_get_last (&t->present) && t->target == wanted->target &&
        t->caption == wanted->caption && t->kind == wanted->kind &&
        t->is_guarded == wanted->is_guarded && t->is_declared == wanted->is_declared &&
        t->is_from_any == wanted->is_from_any)
      return t;

  return NULL;
}

ViewerTransition *
viewer_replay_add_transition (ViewerRecording *self, const ViewerTransition *wanted)
{
  ViewerTransition *transition = find_removed (wanted);

  if (!transition)
    {
      transition = g_memdup2 (wanted, sizeof *wanted);
      transition->next_outgoing = wanted->source->outgoing;
      wanted->source->outgoing = transition;
      if (wanted->target)
        {
          transition->next_incoming = wanted->target->incoming;
          wanted->target->incoming = transition;
        }
      self->n_edits++;
    }

  note (self, &transition->present, TRUE);
  wanted->source->added_transitions =
      g_slist_prepend (wanted->source->added_transitions, transition);
  if (wanted->target)
    wanted->target->added_transitions =
        g_slist_prepend (wanted->target->added_transitions, transition);

  return transition;
}

void
viewer_replay_change_transition (ViewerRecording *self, ViewerTransition *transition,
                                 const ViewerTransition *wanted)
{
  transition->caption = wanted->caption;
  transition->kind = wanted->kind;
  transition->is_guarded = wanted->is_guarded;
  transition->names_guard = wanted->names_guard;
  self->n_edits++;
}

void
viewer_replay_remove_transition (ViewerRecording *self, ViewerTransition *transition)
{
  note (self, &transition->present, FALSE);
}

static ViewerTransition *
infer_transition (ViewerRecording *self, ViewerState *from, ViewerState *to, const char *caption,
                  const char *kind)
{
  return viewer_replay_add_transition (
      self,
      &(ViewerTransition){ from, to, caption, kind, .is_declared = TRUE, .is_inferred = TRUE });
}

ViewerState *
viewer_replay_new_state (ViewerRecording *self, ViewerState *parent, const char *name,
                         ViewerSort sort)
{
  ViewerState *state = g_new0 (ViewerState, 1);
  ViewerState *previous = parent->last_child;

  g_ptr_array_add (self->states, state);
  *state = (ViewerState){ self->states->len, name, .sort = sort, .parent = parent };
  state->added_at = next_position (self);
  state->crowd = parent->sort == VIEWER_SORT_CROWD ? parent : parent->crowd;
  state->rank = previous ? previous->rank + 1 : 0;
  if (viewer_state_is_machine (state))
    state->stack = g_ptr_array_new ();

  *(previous ? &previous->next_sibling : &parent->first_child) = state;
  parent->last_child = state;
  self->n_edits++;

  if (previous && parent->sort == VIEWER_SORT_SEQUENCE)
    infer_transition (self, previous, state, "then", "go");

  return state;
}

void
viewer_replay_add (ViewerRecording *self, ViewerState *state)
{
  ViewerState *parent = state->parent;

  if (parent->parent)
    parent->added_children = g_slist_prepend (parent->added_children, state);
  change_status (self, state, VIEWER_PRESENT, 0);
}

/* A walk over all that the state ever had would make many restarts take quadratic time. */
void
viewer_replay_remove (ViewerRecording *self, ViewerState *state)
{
  if (viewer_history_get_last (&state->status) == 0)
    return;

  viewer_replay_exit (self, state);
  note (self, &state->status, 0);
  state->added_at = 0;

  for (GSList *link = state->added_transitions; link; link = link->next)
    viewer_replay_remove_transition (self, link->data);
  for (GSList *link = state->added_children; link; link = link->next)
    viewer_replay_remove (self, link->data);

  g_clear_slist (&state->added_transitions, NULL);
  g_clear_slist (&state->added_children, NULL);
}

static gboolean
is_active (ViewerState *state)
{
  return (viewer_history_get_last (&state->status) & VIEWER_ACTIVE) != 0;
}

/* A restore tells of a stack in any order, and so gives levels. */
static void
activate (ViewerRecording *self, ViewerState *state, guint level, ViewerStatus status)
{
  ViewerState *parent = state->parent;

  if (parent->stack && !is_active (state))
    {
      guint n_above = 0;

      while (get_stacked (parent, n_above) && get_stacked (parent, n_above)->level > level)
        n_above++;
      g_ptr_array_insert (parent->stack, (int) (parent->stack->len - n_above), state);
      state->level = level;
    }

  note (self, &state->status, VIEWER_PRESENT | VIEWER_ACTIVE | status);
  viewer_history_add (&state->entries, next_position (self), 0);
  note_stack (self, parent);

  state->last_on_top = NULL;
  state->has_completed = (status & VIEWER_COMPLETE) != 0;
  state->arrived_at = next_position (self);
  parent->last_on_top = parent->stack ? get_stacked (parent, 0) : state;
}

static void
reopen_ancestors (ViewerRecording *self, ViewerState *state)
{
  for (ViewerState *above = state->parent; above->parent; above = above->parent)
    change_status (self, above, 0, VIEWER_COMPLETE);
}

/* One from @source that leads into @to. Adds those that it looks at to @n_seen. */
static ViewerTransition *
find_declared (ViewerState *source, gboolean from_any, ViewerState *to, guint *n_seen)
{
  for (ViewerTransition *t = source->outgoing; t && *n_seen < MAX_SEARCHED;
       t = t->next_outgoing, ++*n_seen)
    if (t->is_declared && t->is_from_any == from_any && viewer_state_holds (to, t->target))
      return t;

  return NULL;
}

/* A change that no transition made was made by code, or by a sequence. */
static void
take_declared (ViewerRecording *self, ViewerState *from, ViewerState *to)
{
  ViewerTransition *found = NULL;
  guint n_seen = 0;

  if (!from || !viewer_history_get_last (&from->status) || to->aimed_at > from->arrived_at)
    return;

  for (ViewerState *source = from; source && !found; source = source->last_on_top)
    found = find_declared (source, FALSE, to, &n_seen);
  if (!found)
    found = find_declared (to->parent, TRUE, to, &n_seen);
  if (!found && from != to && n_seen < MAX_INFERRED)
    found = infer_transition (self, from, to, from->has_completed ? "then" : "by code",
                              is_active (from) ? "push" : "go");

  if (found)
    viewer_replay_take (self, found);
}

void
viewer_replay_enter (ViewerRecording *self, ViewerState *state)
{
  if (state->parent->stack)
    take_declared (self, state->parent->last_on_top, state);

  activate (self, state, G_MAXUINT, 0);
  reopen_ancestors (self, state);
  state->is_from_save = FALSE;
}

void
viewer_replay_restore (ViewerRecording *self, ViewerState *state, guint level, ViewerStatus status)
{
  activate (self, state, state->parent->is_from_save ? level : G_MAXUINT, status);
  if (!state->parent->is_from_save)
    reopen_ancestors (self, state);
  state->is_from_save = TRUE;
}

void
viewer_replay_exit (ViewerRecording *self, ViewerState *state)
{
  GPtrArray *stack = state->parent->stack;

  if (!is_active (state))
    return;

  note (self, &state->status, VIEWER_PRESENT);
  state->parent->is_from_save = FALSE;

  if (stack && get_stacked (state->parent, 0) == state)
    g_ptr_array_set_size (stack, (int) stack->len - 1);
  else if (stack)
    g_ptr_array_remove (stack, state);
  note_stack (self, state->parent);
}

/* A state of a crowd's chart has no steps of its own. It is as the crowd is, if it has agents. */
static void
note_agents_status (ViewerRecording *self, ViewerState *state)
{
  guint shared = viewer_history_get_last (&state->crowd->status) & VIEWER_SUSPENDED;

  note (self, &state->status,
        VIEWER_PRESENT | (viewer_history_get_last (&state->agents) ? VIEWER_ACTIVE | shared : 0));
}

static void
note_agents_within (ViewerRecording *self, ViewerState *state)
{
  VIEWER_FOR_EACH_CHILD (child, state)
    if (is_active (child))
      {
        note_agents_status (self, child);
        note_agents_within (self, child);
      }
}

static void
note_suspension (ViewerRecording *self, ViewerState *state)
{
  note_stack (self, state->parent);

  if (state->sort == VIEWER_SORT_CROWD)
    note_agents_within (self, state);
}

void
viewer_replay_suspend (ViewerRecording *self, ViewerState *state)
{
  change_status (self, state, VIEWER_SUSPENDED, 0);
  note_suspension (self, state);
}

void
viewer_replay_resume (ViewerRecording *self, ViewerState *state)
{
  change_status (self, state, 0, VIEWER_SUSPENDED);
  note_suspension (self, state);
  state->arrived_at = next_position (self);
  state->parent->last_on_top = state;
}

void
viewer_replay_complete (ViewerRecording *self, ViewerState *state)
{
  change_status (self, state, VIEWER_COMPLETE, 0);
  state->has_completed = TRUE;
}

void
viewer_replay_fail (ViewerRecording *self, ViewerState *state)
{
  change_status (self, state, 0, VIEWER_COMPLETE);
}

void
viewer_replay_count (ViewerRecording *self, ViewerState *state, guint n_agents)
{
  note (self, &state->agents, n_agents);
  if (state->crowd)
    note_agents_status (self, state);
}

void
viewer_replay_change_value (ViewerRecording *self, ViewerState *state, const char *name)
{
  GSList **link = &state->kept;

  for (guint n = 1; *link && ((ViewerKept *) (*link)->data)->name != name; link = &(*link)->next)
    if (++n > MAX_KEPT)
      return;

  if (!*link)
    *link = g_slist_prepend (NULL, g_memdup2 (&(ViewerKept){ name }, sizeof (ViewerKept)));
  viewer_history_add (&((ViewerKept *) (*link)->data)->changes, next_position (self), 0);
}

void
viewer_replay_take (ViewerRecording *self, ViewerTransition *transition)
{
  note (self, &transition->taken, viewer_history_get_last (&transition->taken) + 1);

  for (ViewerState *state = transition->target; state; state = state->parent)
    state->aimed_at = next_position (self);
}

void
viewer_replay_refuse (ViewerRecording *self, ViewerTransition *transition)
{
  note (self, &transition->refused, viewer_history_get_last (&transition->refused) + 1);
}
