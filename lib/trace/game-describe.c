#include "game-describe-private.h"

#include "analysis/game-captions-private.h"
#include "states/game-delay.h"
#include "states/game-retry.h"

typedef struct
{
  GameDescribed result;
  GHashTable *infos; /* by node */
} Describer;

GameStateInfo
game_node_describe (GameNode *self)
{
  GameStateInfo info = {
    .name = game_node_get_name (self),
    .sort = self->sort,
    .type_name = G_OBJECT_TYPE_NAME (state_of (self)),
    .is_terminal = game_node_is (self, GAME_NODE_TERMINAL),
    .is_supervised = self->extras && self->extras->n_supervisors > 0,
    .clean_up = self->clean_up,
  };

  if (game_node_is_machine (self))
    {
      info.history = machine_of (self)->history;
      info.loops = machine_of (self)->loop != 0;
    }

  if (self->sort == GAME_SORT_RETRY)
    info.attempts = game_retry_get_attempts (state_of (self));
  if (self->sort == GAME_SORT_DELAY)
    info.seconds = game_delay_get_duration (state_of (self));
  if (self->sort == GAME_SORT_PLAIN || self->sort == GAME_SORT_CALLBACK)
    info.may_end_on_entry = game_node_has_hook (self, GAME_HOOK (enter)) &&
                            !game_node_has_hook (self, GAME_HOOK (run)) &&
                            !game_node_has_hook (self, GAME_HOOK (handle_event));

  return info;
}

GameTransitionInfo
game_transition_describe (const GameTransition *self)
{
  GameTransitionInfo info = {
    .trigger = self->trigger,
    .kind = self->kind,
    .repeats = self->repeats && !self->target,
    .is_guarded = game_transition_is_guarded (self),
  };

  if (self->trigger == GAME_TRIGGER_EVENT)
    info.event = game_text_get (&self->event);
  if (game_transition_has_duration (self))
    info.seconds = self->deadline.seconds;

  if (self->extras)
    {
      info.guard_name = self->extras->guard_name;
      info.action_name = self->extras->action_name;
      info.time_name = self->extras->time_name;
      info.label = self->extras->label;
    }

  return info;
}

GameNode *
game_transition_get_goal (const GameTransition *self)
{
  return self->kind == GAME_TRANSITION_KIND_GO || self->kind == GAME_TRANSITION_KIND_REENTER ||
                 self->kind == GAME_TRANSITION_KIND_PUSH
             ? self->target
             : NULL;
}

char *
game_transition_dup_summary (const GameTransition *self)
{
  GameTransitionInfo info = game_transition_describe (self);
  g_autofree char *path = game_transition_get_goal (self) ? game_path_dup (self->target) : NULL;

  return game_transition_info_dup_summary_to (&info, path);
}

static GameStateInfo *
add_state (Describer *self, GameNode *node, GameStateInfo *parent, gboolean is_inside)
{
  GameDescription *description = self->result.description;
  GameStateInfo record = game_node_describe (node);
  GameStateInfo *info = is_inside ? game_description_add_state (description, parent, record.name)
                                  : game_description_add_outside (description, record.name);

  record.number = info->number;
  record.name = info->name;
  record.parent = info->parent;
  for (GameTransition *t = node->incoming; t; t = t->next_incoming)
    record.is_pushed |= t->kind == GAME_TRANSITION_KIND_PUSH;
  *info = record;

  g_ptr_array_add (self->result.nodes, node);
  g_hash_table_insert (self->infos, node, info);

  return info;
}

static void
add_subtree (Describer *self, GameNode *node, GameStateInfo *parent)
{
  GameStateInfo *info = add_state (self, node, parent, TRUE);

  GAME_FOR_EACH_CHILD (child, node)
    add_subtree (self, child, info);
  if (game_node_get_chart (node))
    add_subtree (self, game_node_get_chart (node), info);

  if (game_node_is_machine (node))
    info->initial = g_hash_table_lookup (self->infos, game_node_find_initial_goal (node));
}

/* Adds it, if it is outside and has not been met. NULL for NULL. */
static GameStateInfo *
ensure_state (Describer *self, GameNode *node)
{
  GameStateInfo *info = g_hash_table_lookup (self->infos, node);

  if (info || !node)
    return info;

  info = add_state (self, node, NULL, FALSE);
  if (node->parent)
    game_state_info_append (ensure_state (self, node->parent), info);

  return info;
}

static void
add_transition (Describer *self, GameTransition *transition)
{
  GameDescription *description = self->result.description;
  GameNode *owner = game_transition_get_owner (transition);
  GameTransitionInfo record = game_transition_describe (transition);
  GameTransitionInfo *info =
      game_description_add_transition (description, ensure_state (self, transition->source));

  record.number = info->number;
  record.source = info->source;
  record.target = ensure_state (self, game_transition_get_goal (transition));
  record.machine = game_node_is_machine (owner) ? ensure_state (self, owner) : NULL;
  record.event = game_description_keep_text (description, record.event);
  record.label = game_description_keep_text (description, record.label);
  *info = record;

  g_ptr_array_add (self->result.transitions, transition);
}

GameDescribed
game_describe (GameNode *top)
{
  g_autoptr (GHashTable) infos = g_hash_table_new (NULL, NULL);
  Describer self = { { game_description_new (), g_ptr_array_new (), g_ptr_array_new () }, infos };
  const GameDescription *description = self.result.description;

  add_subtree (&self, top, NULL);
  if (top->parent)
    game_state_info_append (ensure_state (&self, top->parent), description->states->pdata[0]);

  for (guint i = 0; i < description->n_inside; i++)
    {
      GameNode *node = self.result.nodes->pdata[i];

      GAME_FOR_EACH_TRANSITION (t, node)
        add_transition (&self, t);

      for (GameTransition *t = node->incoming; t; t = t->next_incoming)
        if (game_transition_get_goal (t) &&
            !game_description_has (description, g_hash_table_lookup (infos, t->source)))
          add_transition (&self, t);
    }

  return self.result;
}

void
game_described_clear (GameDescribed *self)
{
  g_clear_pointer (&self->description, game_description_unref);
  g_clear_pointer (&self->nodes, g_ptr_array_unref);
  g_clear_pointer (&self->transitions, g_ptr_array_unref);
}
