/* The lists that tie a transition to its two ends. */

#include "game-transition-private.h"

GameTransitionExtras *
game_transition_ensure_extras (GameTransition *self)
{
  if (!self->extras)
    self->extras = g_new0 (GameTransitionExtras, 1);

  return self->extras;
}

/* None of them may be running. */
void
game_transition_drop_funcs (GameTransition *self)
{
  if (self->extras)
    {
      game_closure_replace (&self->extras->condition, NULL, (GameClosure){ NULL });
      game_closure_replace (&self->extras->guard, NULL, (GameClosure){ NULL });
      game_closure_replace (&self->extras->action, NULL, (GameClosure){ NULL });
    }
}

/* The innermost machine that has both ends strictly inside it. @self must have a target. */
GameNode *
game_transition_get_reenter_scope (const GameTransition *self)
{
  GameNode *scope = self->levels == 0 ? self->source : self->source->parent;

  /* The machine that it was declared on ends the search at the latest. */
  while (!game_node_is (scope, GAME_NODE_MACHINE) || !game_node_holds (scope, self->target->parent))
    scope = scope->parent;

  return scope;
}

static GameNodeFlags
flag_for_trigger (const GameTransition *self)
{
  if (self->trigger == GAME_TRIGGER_TIMEOUT)
    return GAME_NODE_HAS_TIMEOUTS;

  return self->trigger == GAME_TRIGGER_CONDITION ? GAME_NODE_HAS_CONDITIONS : 0;
}

/* Takes the caller's reference. @self must have its trigger. */
void
game_transition_attach (GameTransition *self, GameNode *machine, GameNode *source, GameNode *target)
{
  GameTransition *last = source->outgoing ? source->outgoing : self;

  self->source = source;
  self->target = target;
  self->levels = game_node_get_level (source) - game_node_get_level (machine);

  self->next_outgoing = source->outgoing ? last->next_outgoing : self;
  self->previous_outgoing = last;
  self->next_outgoing->previous_outgoing = last->next_outgoing = source->outgoing = self;
  source->flags |= flag_for_trigger (self);

  if (target)
    {
      self->next_incoming = target->incoming;
      if (target->incoming)
        target->incoming->previous_incoming = self;
      target->incoming = self;
    }
}

/* Looking both ways keeps the removal of many near linear, in whatever order they go. */
static gboolean
has_sibling_with_same_trigger (const GameTransition *self)
{
  const GameTransition *before = self->previous_outgoing;
  const GameTransition *after = self->next_outgoing;

  for (; after != self; before = before->previous_outgoing, after = after->next_outgoing)
    if (before->trigger == self->trigger || after->trigger == self->trigger)
      return TRUE;

  return FALSE;
}

/* The caller gets the source's reference. */
void
game_transition_detach (GameTransition *self)
{
  GameNode *source = g_steal_pointer (&self->source);
  GameNode *target = g_steal_pointer (&self->target);

  if (flag_for_trigger (self) && !has_sibling_with_same_trigger (self))
    source->flags &= ~flag_for_trigger (self);

  self->next_outgoing->previous_outgoing = self->previous_outgoing;
  self->previous_outgoing->next_outgoing = self->next_outgoing;
  if (source->outgoing == self)
    source->outgoing = self->previous_outgoing == self ? NULL : self->previous_outgoing;

  if (self->next_incoming)
    self->next_incoming->previous_incoming = self->previous_incoming;
  if (self->previous_incoming)
    self->previous_incoming->next_incoming = self->next_incoming;
  else if (target)
    target->incoming = self->next_incoming;
}
