#include "game-transition-private.h"

#include "game-children-private.h"

GameTransitionExtras *
game_transition_ensure_extras (GameTransition *self)
{
  if (!self->extras)
    self->extras = g_new0 (GameTransitionExtras, 1);

  return self->extras;
}

static void
append_outgoing (GameNode *source, GameTransition *transition)
{
  GameTransition *last = source->outgoing;

  transition->next_outgoing = last ? last->next_outgoing : transition;
  if (last)
    last->next_outgoing = transition;
  source->outgoing = transition;

  if (transition->trigger == GAME_TRIGGER_TIMEOUT)
    source->flags |= GAME_NODE_HAS_TIMEOUTS;
  else if (transition->trigger == GAME_TRIGGER_CONDITION)
    source->flags |= GAME_NODE_HAS_CONDITIONS;
}

/* Takes the caller's reference. @self must have its trigger. */
void
game_transition_attach (GameTransition *self, GameNode *machine, GameNode *source, GameNode *target)
{
  self->source = source;
  self->target = target;
  self->levels = game_node_get_level (source) - game_node_get_level (machine);
  append_outgoing (source, self);

  if (target)
    {
      self->next_incoming = target->incoming;
      target->incoming = self;
    }
}

static void
prune_outgoing (GameNode *source)
{
  GameTransition *last = g_steal_pointer (&source->outgoing);
  GameTransition *next = g_steal_pointer (&last->next_outgoing);

  source->flags &= ~(GAME_NODE_HAS_TIMEOUTS | GAME_NODE_HAS_CONDITIONS);

  while (next)
    {
      GameTransition *transition = next;

      next = transition->next_outgoing;
      if (transition->cut)
        transition->source = NULL;
      else
        append_outgoing (source, transition);
    }
}

/* Only as far as @last, which is near the head when states go in the reverse of their order. */
static void
prune_incoming (GameTransition *last)
{
  for (GameTransition **place = &last->target->incoming; last->target;)
    {
      GameTransition *transition = *place;

      if (transition->cut)
        {
          transition->target = NULL;
          *place = transition->next_incoming;
        }
      else
        {
          place = &transition->next_incoming;
        }
    }
}

static void
mark (GameTransition *transition, GameNode *machines_from, GPtrArray **cut)
{
  if (transition->cut || !game_node_holds (game_transition_get_owner (transition), machines_from))
    return;

  if (!*cut)
    *cut = g_ptr_array_new_with_free_func (g_object_unref);
  g_ptr_array_add (*cut, transition);
  transition->cut = TRUE;
}

static void
mark_subtree (GameNode *node, GameNode *machines_from, GPtrArray **cut)
{
  GAME_FOR_EACH_TRANSITION (transition, node)
    mark (transition, machines_from, cut);
  for (GameTransition *t = node->incoming; t; t = t->next_incoming)
    mark (t, machines_from, cut);

  GAME_FOR_EACH_CHILD (child, node)
    mark_subtree (child, machines_from, cut);
}

/* Takes out the transitions that have an end in @subtree and were declared on @machines_from or above
 * it. Returns them with their references, or NULL if there were none. */
GPtrArray *
game_cut_transitions (GameNode *subtree, GameNode *machines_from)
{
  GPtrArray *cut = NULL;

  mark_subtree (subtree, machines_from, &cut);

  /* Pruning clears that end of every cut transition that it passes, so none is looked for twice. */
  for (guint i = 0; cut && i < cut->len; i++)
    {
      GameTransition *transition = cut->pdata[i];

      if (transition->source)
        prune_outgoing (transition->source);
      if (transition->target)
        prune_incoming (transition);
    }

  return cut;
}

/* Apart from cutting, because handlers must find the tree whole. */
void
game_notify_cut_transitions (GPtrArray *cut)
{
  for (guint i = 0; i < cut->len; i++)
    {
      g_object_notify_by_pspec (cut->pdata[i], game_types.transition_source_prop);
      g_object_notify_by_pspec (cut->pdata[i], game_types.transition_target_prop);
    }
}
