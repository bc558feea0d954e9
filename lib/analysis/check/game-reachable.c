/* A state is reached if it can be active at all. It is entered plainly if that can happen with no
 * target inside it, and only then does a machine's initial child follow. */

#include "game-check-private.h"

typedef struct
{
  gboolean plain;
  gboolean is_ahead; /* in a sequence: of a step that has been reached */
  gboolean spread;   /* in a group: its children have been entered, except for `spared` */
  const GameStateInfo *spared;
} Marks;

typedef struct
{
  const GameDescription *chart;
  gboolean *reached;
  Marks *marks;
  GPtrArray *pending; /* reached, with transitions yet to be followed */
} Search;

static void enter (Search *self, const GameStateInfo *state);

static Marks *
marks_of (Search *self, const GameStateInfo *state)
{
  return &self->marks[state->number];
}

static void
reach (Search *self, const GameStateInfo *state)
{
  gboolean *reached = &self->reached[state->number];

  if (!*reached)
    g_ptr_array_add (self->pending, (gpointer) state);
  *reached = TRUE;
}

/* Enters plainly all of @group's children but @spared, which may be NULL. */
static void
spread (Search *self, const GameStateInfo *group, const GameStateInfo *spared)
{
  Marks *marks = marks_of (self, group);

  if (!marks->spread)
    {
      marks->spread = TRUE;
      marks->spared = spared;
      GAME_FOR_EACH_CHILD_INFO (child, group)
        if (child != spared)
          enter (self, child);
    }
  else if (marks->spared && marks->spared != spared)
    {
      enter (self, marks->spared);
    }
}

/* Enters @state, and reaches what is between it and @scope. */
static void
lead_to (Search *self, const GameStateInfo *state, const GameStateInfo *scope)
{
  enter (self, state);

  for (; state->parent != scope && game_description_has (self->chart, state->parent);
       state = state->parent)
    {
      reach (self, state->parent);
      if (game_sort_is_parallel (state->parent->sort))
        spread (self, state->parent, state);
    }
}

static void
enter (Search *self, const GameStateInfo *state)
{
  Marks *marks = marks_of (self, state);

  if (marks->plain)
    return;

  marks->plain = TRUE;
  reach (self, state);

  if (game_sort_is_parallel (state->sort))
    spread (self, state, NULL);
  else if (game_state_info_get_initial (state))
    lead_to (self, game_state_info_get_initial (state), state);
}

static void
follow (Search *self, const GameTransitionInfo *t)
{
  if (game_description_has (self->chart, t->target))
    lead_to (self, t->target, game_transition_info_get_scope (t));
}

/* Any step may be cancelled, and then the clean-up steps ahead of it run. */
static void
clean_up_after (Search *self, const GameStateInfo *step)
{
  for (step = step->next_sibling; step && !marks_of (self, step)->is_ahead;
       step = step->next_sibling)
    {
      marks_of (self, step)->is_ahead = TRUE;
      if (step->clean_up != GAME_CLEAN_UP_NONE)
        enter (self, step);
    }
}

static void
go_on_from (Search *self, const GameStateInfo *state)
{
  const GameStateInfo *next = game_description_get_step (self->chart, state);

  if (next)
    enter (self, next);
  if (game_description_has (self->chart, state->parent) && game_state_info_is_step (state))
    clean_up_after (self, state);

  /* History comes back to the child, but not to the target inside it that led there. */
  if (game_state_info_is_in_machine (state) && state->parent->history == GAME_HISTORY_SHALLOW)
    enter (self, state);

  GAME_FOR_EACH_TRANSITION_INFO (t, state)
    follow (self, t);
}

gboolean *
game_description_find_reachable (const GameDescription *chart)
{
  g_autofree Marks *marks = g_new0 (Marks, chart->n_inside);
  g_autoptr (GPtrArray) pending = g_ptr_array_new ();
  Search search = { chart, g_new0 (gboolean, chart->n_inside), marks, pending };

  enter (&search, game_description_get_state (chart, 0));
  for (guint i = 0; i < chart->transitions->len; i++)
    {
      const GameTransitionInfo *transition = game_description_get_transition (chart, i);

      if (!game_description_has (chart, transition->source))
        follow (&search, transition);
    }

  while (pending->len > 0)
    go_on_from (&search, g_ptr_array_steal_index (pending, pending->len - 1));

  return search.reached;
}
