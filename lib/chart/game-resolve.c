/* Finding the states that a file's paths name, and the machine that each transition belongs to. */

#include "game-source-private.h"

#include <string.h>

typedef struct
{
  GameSource *source;
  GameFaults *faults;
} Resolver;

/* A state of that very name somewhere else is a better guess than one that is spelt alike. */
static void
complain_of_name (Resolver *self, const GameStateInfo *from, const GameLiteral *path,
                  const char *name, gboolean looks_outward)
{
  const GameDescription *description = self->source->description;
  GameGuess guess = { name };
  g_autofree char *elsewhere = NULL;

  if (!game_faults_are_full (self->faults))
    {
      for (; from; from = looks_outward ? from->parent : NULL)
        GAME_FOR_EACH_CHILD_INFO (child, from)
          game_guess_consider (&guess, child->name);

      for (guint i = 0; i < description->states->len && !elsewhere; i++)
        if (g_str_equal (game_description_get_state (description, i)->name, name))
          guess.best = elsewhere = game_state_info_dup_path (description->states->pdata[i]);
    }

  game_faults_add_unknown (self->faults, path->span, "state", &guess, NULL);
}

/* @rest is the part of @path that leads down from @from. */
static GameStateInfo *
find_below (Resolver *self, const GameStateInfo *from, const GameLiteral *path, const char *rest)
{
  for (rest += strspn (rest, "/"); *rest; rest += strspn (rest, "/"))
    {
      gsize length = strcspn (rest, "/");
      const GameStateInfo *child = game_source_find_child (self->source, from, rest, length);
      g_autofree char *name = child ? NULL : g_strndup (rest, length);

      if (!child)
        {
          if (!self->source->has_gaps)
            complain_of_name (self, from, path, name, FALSE);
          return NULL;
        }

      from = child;
      rest += length;
    }

  return (GameStateInfo *) from;
}

static void
complain_of_twins (Resolver *self, const GameLiteral *path, const GameStateInfo *inner,
                   const GameStateInfo *outer)
{
  g_autofree char *inner_path = game_state_info_dup_path (inner);
  g_autofree char *outer_path = game_state_info_dup_path (outer);

  game_faults_add (self->faults, path->span, "\"%s\" could be %s or %s. Write the whole path",
                   inner->name, inner_path, outer_path);
}

static GameStateInfo *
find (Resolver *self, const GameStateInfo *from, const GameLiteral *path)
{
  gsize length = strcspn (path->text, "/");
  const GameStateInfo *first = NULL;
  g_autofree char *name = NULL;

  if (*path->text == '/')
    return find_below (self, self->source->description->states->pdata[0], path, path->text);

  for (const GameStateInfo *above = from; above; above = above->parent)
    {
      const GameStateInfo *found = game_source_find_child (self->source, above, path->text, length);

      if (found && first)
        {
          if (!self->source->has_gaps)
            complain_of_twins (self, path, first, found);
          return NULL;
        }

      first = first ? first : found;
    }

  if (first)
    return find_below (self, first, path, path->text + length);

  name = g_strndup (path->text, length);
  if (!self->source->has_gaps)
    complain_of_name (self, from, path, name, TRUE);

  return NULL;
}

static void
resolve_test (Resolver *self, const GameStateInfo *from, GameTest *test)
{
  for (; test; test = test->next)
    if (test->kind == GAME_TEST_IN)
      test->state = find (self, from, test->path);
    else
      resolve_test (self, from, test->operands);
}

/* A class may have children that the file does not show. */
static void
resolve_initial (Resolver *self, GameStateInfo *state)
{
  GAME_FOR_EACH_USE (use, game_source_get_state (self->source, state)->lists[GAME_LIST_PROPERTY])
    {
      const GameLiteral *path = use->value;

      if (!g_str_equal (use->name, "initial") || !game_sort_is_machine (state->sort))
        continue;

      if (*path->text == '/' || !*path->text)
        game_faults_add (self->faults, path->span,
                         "\"initial\" leads down from its machine. Begin with the name of a child");
      else if (state->type_name)
        state->initial = game_source_find_below (self->source, state, path->text);
      else
        state->initial = find_below (self, state, path, path->text);
    }
}

/* The innermost that is or holds @from, and has @target strictly inside it if there is one. */
static GameStateInfo *
find_machine (GameStateInfo *from, const GameStateInfo *target)
{
  if (from && target)
    from = target->parent
               ? (GameStateInfo *) game_state_info_get_common_ancestor (from, target->parent)
               : NULL;

  while (from && !game_sort_is_machine (from->sort))
    from = from->parent;

  return from;
}

static const char *
find_fault_in_target (const GameTransitionInfo *transition)
{
  const GameStateInfo *parent = transition->target->parent;

  if (transition->kind == GAME_TRANSITION_KIND_PUSH &&
      !(parent && game_sort_is_machine (parent->sort)))
    return "only a child of a machine can be pushed";
  if (transition->kind == GAME_TRANSITION_KIND_REENTER && !transition->machine)
    return "no machine holds both ends of this transition. Leave out \"reenter\"";
  if (transition->kind == GAME_TRANSITION_KIND_GO && parent && parent->sort == GAME_SORT_GROUP &&
      game_state_info_holds (parent, transition->source) &&
      !game_state_info_holds (transition->target, transition->source))
    return "this state is running already, like all the children of a Group. Use a Machine";

  return NULL;
}

static void
resolve_transition (Resolver *self, GameTransitionInfo *transition)
{
  GameTransitionSource *written = game_source_get_transition (self->source, transition);
  GameStateInfo *source = transition->source;
  const char *fault;

  resolve_test (self, source, written->condition);
  resolve_test (self, source, written->guard);

  transition->target = written->target ? find (self, source, written->target) : NULL;
  transition->machine = find_machine (
      transition->target || !source->parent ? source : source->parent, transition->target);

  if (transition->target && transition->kind == GAME_TRANSITION_KIND_PUSH)
    transition->target->is_pushed = TRUE;

  fault = transition->target ? find_fault_in_target (transition) : NULL;
  if (fault && !self->source->has_gaps)
    game_faults_add (self->faults, written->target->span, "%s", fault);
}

/* Which state is popped is known only when it happens. The description names the likely one: the
 * nearest that the file pushes. */
static void
guess_popped (GameDescription *description)
{
  for (guint i = 0; i < description->transitions->len; i++)
    {
      GameTransitionInfo *transition = description->transitions->pdata[i];
      const GameStateInfo *state = transition->source;

      if (transition->kind != GAME_TRANSITION_KIND_POP)
        continue;

      while (state && !state->is_pushed)
        state = state->parent;
      if (state)
        transition->machine = state->parent;
    }
}

void
game_source_resolve (GameSource *self, GameFaults *faults)
{
  GameDescription *description = self->description;
  Resolver resolver = { self, faults };

  GAME_FOR_EACH_STATE_INFO (state, self)
    resolve_initial (&resolver, state);

  for (guint i = 0; i < description->transitions->len; i++)
    {
      GameTransitionInfo *transition = description->transitions->pdata[i];
      const GameTransitionInfo *before = i > 0 ? description->transitions->pdata[i - 1] : NULL;

      if (before && self->transitions->pdata[i - 1] == self->transitions->pdata[i])
        {
          transition->target = before->target;
          transition->machine = before->machine;
        }
      else
        {
          resolve_transition (&resolver, transition);
        }
    }

  guess_popped (description);
}
