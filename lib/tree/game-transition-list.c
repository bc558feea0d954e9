/* The lists that tie a transition to its two ends. Most are short, and pointers back would add a
 * sixth to every transition. So only a list that proves long gets them, in all its members. */

#include "game-transition-private.h"

#define MAX_WALKED 16

typedef enum
{
  OUTGOING,
  INCOMING,
} List;

GameTransitionExtras *
game_transition_ensure_extras (GameTransition *self)
{
  if (!self->extras)
    self->extras = g_new0 (GameTransitionExtras, 1);

  return self->extras;
}

/* Each watch takes itself off the list as it is invalidated. */
void
game_transition_unwatch (GameTransition *self)
{
  while (game_transition_is_watching (self))
    g_closure_invalidate (self->extras->watches->data);
}

/* None of them may be running. */
void
game_transition_drop_funcs (GameTransition *self)
{
  game_transition_unwatch (self);
  if (self->extras)
    {
      game_closure_replace (&self->extras->condition, NULL, (GameClosure){ NULL });
      game_closure_replace (&self->extras->guard, NULL, (GameClosure){ NULL });
      game_closure_replace (&self->extras->action, NULL, (GameClosure){ NULL });
    }
}

/* The innermost machine that has both ends strictly inside it. */
GameNode *
game_transition_get_reenter_scope (const GameTransition *self)
{
  GameNode *scope = self->levels == 0 ? self->source : self->source->parent;

  g_assert (self->target);

  /* The machine that it was declared on ends the search at the latest. */
  while (!game_node_is_machine (scope) || !game_node_holds (scope, self->target->parent))
    scope = scope->parent;

  return scope;
}

static GameNodeFlags
flag_for_trigger (const GameTransition *self)
{
  if (self->trigger == GAME_TRIGGER_TIMEOUT)
    return GAME_NODE_HAS_TIMEOUTS;
  if (self->trigger == GAME_TRIGGER_WHEN)
    return GAME_NODE_HAS_WHENS;

  return self->trigger == GAME_TRIGGER_CONDITION ? GAME_NODE_HAS_CONDITIONS : 0;
}

static GameTransition **
next_in (GameTransition *self, List list)
{
  return list == OUTGOING ? &self->next_outgoing : &self->next_incoming;
}

static void
set_previous (GameTransition *self, List list, GameTransition *previous)
{
  game_transition_ensure_extras (self)->previous[list] = previous;
  self->knows_previous[list] = TRUE;
}

/* @start is what the node points to. The first of the incoming has no previous one. */
static GameTransition *
find_previous (GameTransition *self, List list, GameTransition *start)
{
  GameTransition *previous = start;
  guint n_walked = 0;

  if (self->knows_previous[list])
    return self->extras->previous[list];
  if (list == INCOMING && self == start)
    return NULL;

  for (; *next_in (previous, list) != self; previous = *next_in (previous, list))
    n_walked++;

  if (n_walked > MAX_WALKED)
    {
      GameTransition *t = start;

      set_previous (start, list, NULL);
      do
        if (*next_in (t, list))
          set_previous (*next_in (t, list), list, t);
      while ((t = *next_in (t, list)) && t != start);
    }

  return previous;
}

/* Takes the caller's reference. @self must have its trigger. */
void
game_transition_attach (GameTransition *self, GameNode *machine, GameNode *source, GameNode *target)
{
  GameTransition *last = source->outgoing ? source->outgoing : self;

  g_assert (!self->source && game_node_holds (machine, source));

  self->source = source;
  self->target = target;
  self->levels = game_node_get_level (source) - game_node_get_level (machine);

  self->next_outgoing = source->outgoing ? last->next_outgoing : self;
  last->next_outgoing = source->outgoing = self;
  source->flags |= flag_for_trigger (self);
  game_event_index_add (self);
  if (last->knows_previous[OUTGOING])
    {
      set_previous (self, OUTGOING, last);
      set_previous (self->next_outgoing, OUTGOING, self);
    }

  if (!target)
    return;

  self->next_incoming = target->incoming;
  target->incoming = self;
  if (self->next_incoming && self->next_incoming->knows_previous[INCOMING])
    {
      set_previous (self, INCOMING, NULL);
      set_previous (self->next_incoming, INCOMING, self);
    }
}

/* Looking both ways keeps the removal of many near linear, in whatever order they go. */
static gboolean
has_sibling_with_same_trigger (const GameTransition *self)
{
  const GameTransition *before = self;

  for (GameTransition *after = self->next_outgoing; after != self; after = after->next_outgoing)
    {
      before = before->knows_previous[OUTGOING] ? before->extras->previous[OUTGOING] : after;
      if (before->trigger == self->trigger || after->trigger == self->trigger)
        return TRUE;
    }

  return FALSE;
}

static void
bypass (GameTransition *self, List list, GameTransition *previous)
{
  GameTransition *next = *next_in (self, list);

  if (previous)
    *next_in (previous, list) = next;
  if (next && next->knows_previous[list])
    set_previous (next, list, previous);
}

/* The caller gets the source's reference. */
void
game_transition_detach (GameTransition *self)
{
  GameNode *source = self->source;
  GameNode *target = g_steal_pointer (&self->target);
  GameTransition *previous = find_previous (self, OUTGOING, source->outgoing);

  game_event_index_remove (self);
  self->source = NULL;

  if (flag_for_trigger (self) && !has_sibling_with_same_trigger (self))
    source->flags &= ~flag_for_trigger (self);

  bypass (self, OUTGOING, previous);
  if (source->outgoing == self)
    source->outgoing = previous == self ? NULL : previous;

  if (!target)
    return;

  bypass (self, INCOMING, find_previous (self, INCOMING, target->incoming));
  if (target->incoming == self)
    target->incoming = self->next_incoming;
}
