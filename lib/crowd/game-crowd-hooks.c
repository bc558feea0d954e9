/* The hooks that are called once for all the agents of a state. Requests are queued meanwhile, so
 * the list of no configuration that has entered changes under a hook. */

#include "game-crowd-private.h"

void
game_crowd_tell_watchers (GameTree *tree, GameStepKind kind, const GameFocus *who,
                          GameTransition *transition, const char *detail)
{
  g_autofree char *agents = who->n_agents == 1 ? g_strdup_printf ("agent %u", who->agents[0])
                                               : g_strdup_printf ("%u agents", who->n_agents);

  tree->agents = agents;
  game_tree_tell_watchers (tree, kind, who->node, transition, detail);
  tree->agents = NULL;
}

/* @who may be nobody, and need name only the first of them. */
void
game_crowd_trace_drop (GameTree *tree, GameFocus who, const char *verb, const char *event,
                       const char *reason)
{
  g_autofree char *detail = NULL;

  if (GAME_LIKELY (who.n_agents == 0 || !verb || !tree->watchers.hooks))
    return;

  detail = g_strdup_printf ("%s%s%s: %s", verb, event ? " " : "", event ? event : "", reason);
  game_crowd_tell_watchers (tree, GAME_STEP_KIND_DROPPED, &who, NULL, detail);
}

/* @hook is the GAME_HOOK() of one that takes no argument. */
void
game_crowd_call (GameTree *tree, GameCrowdNode *self, GameStepKind kind, gsize hook, GameFocus who)
{
  if (who.n_agents == 0)
    return;

  game_crowd_trace (tree, kind, &who, NULL);
  self->focus = who;
  G_STRUCT_MEMBER (GameHookFunc, hooks_of (who.node), hook) (state_of (who.node));
  self->focus.node = NULL;
}

typedef gboolean (*Filter) (const GameFrame *frame, gconstpointer data);

/* The agents of those frames of @state that pass. Only if there are several are they copied. */
static GameFocus
gather (GameCrowdNode *self, const GameSharedState *state, Filter passes, gconstpointer data)
{
  GameFocus who = { state->node };

  self->gathered.len = 0;

  for (guint i = 0; i < state->frames->len; i++)
    {
      const GameFrame *frame = state->frames->pdata[i];
      const GameAgents *list = &frame->configuration->agents;
      guint n_agents = list->len - frame->configuration->n_cut;

      if (n_agents == 0 || !passes (frame, data))
        continue;

      if (who.n_agents > 0 && self->gathered.len == 0)
        game_agents_append (&self->gathered, who.agents, who.n_agents);
      if (who.n_agents > 0)
        game_agents_append (&self->gathered, list->items, n_agents);

      who.agents = who.n_agents > 0 ? self->gathered.items : list->items;
      who.n_agents += n_agents;
    }

  return who;
}

static gboolean
is_ticked (const GameFrame *frame, gconstpointer unused)
{
  return !frame->is_frozen;
}

static gboolean
is_running (const GameFrame *frame, gconstpointer unused)
{
  return !(frame->flags & GAME_NODE_SUSPENDED);
}

static gboolean
is_any (const GameFrame *frame, gconstpointer unused)
{
  return TRUE;
}

void
game_crowd_run (GameCrowdNode *self, GameSharedState *state, double delta)
{
  if (!game_node_has_hook (state->node, GAME_HOOK (run)))
    return;

  self->focus = gather (self, state, is_ticked, NULL);
  if (self->focus.n_agents > 0)
    hooks_of (state->node)->run (state_of (state->node), delta);
  self->focus.node = NULL;
}

/* Whether, at each depth down to @frame, so many states lie beneath on the stack. */
static gboolean
is_at_heights (const GameFrame *frame, gconstpointer heights)
{
  for (; frame->parent; frame = frame->parent)
    {
      guint height = 0;

      for (const GameFrame *other = frame->parent; other < frame; other++)
        height += other->parent == frame->parent;
      if (height != ((const guint *) heights)[frame->state->depth])
        return FALSE;
    }

  return TRUE;
}

static void
call_draw (GameCrowdNode *self, const GameSharedState *state, gsize hook, const guint *heights,
           GObject *canvas)
{
  if (!game_node_has_hook (state->node, hook))
    return;

  self->focus = gather (self, state, is_at_heights, heights);
  G_STRUCT_MEMBER (GameCanvasHookFunc, hooks_of (state->node), hook)
  (state_of (state->node), canvas);
  self->focus.node = NULL;
}

static gboolean
has_agents_at (const GameSharedState *state, const guint *heights)
{
  for (guint i = 0; i < state->frames->len; i++)
    {
      const GameFrame *frame = state->frames->pdata[i];

      if (frame->configuration->agents.len > 0 && is_at_heights (frame, heights))
        return TRUE;
    }

  return FALSE;
}

/* Stacks are drawn from the bottom up, so a state is drawn once for each height at which agents have
 * it. Returns whether any has it at these. */
static gboolean
draw (GameCrowdNode *self, const GameSharedState *state, guint *heights, GObject *canvas)
{
  gboolean goes_higher = state->n_children > 0;

  if (!has_agents_at (state, heights))
    return FALSE;

  call_draw (self, state, GAME_HOOK (draw), heights, canvas);

  for (guint height = 0; goes_higher; height++)
    {
      goes_higher = FALSE;
      heights[state->depth + 1] = height;
      for (guint i = 0; i < state->n_children; i++)
        goes_higher |= draw (self, &state->children[i], heights, canvas);
    }

  call_draw (self, state, GAME_HOOK (draw_after), heights, canvas);

  return TRUE;
}

void
game_crowd_draw (GameNode *node, GObject *canvas)
{
  guint heights[GAME_MAX_LEVELS];

  if (crowd_of (node)->chart)
    draw (crowd_of (node), crowd_of (node)->states, heights, canvas);
}

void
game_crowd_suspend (GameTree *tree, GameNode *node)
{
  GameCrowdNode *self = crowd_of (node);

  for (guint i = self->n_states; i-- > 0;)
    game_crowd_call (tree, self, GAME_STEP_KIND_SUSPEND, GAME_HOOK (suspend),
                     gather (self, &self->states[i], is_running, NULL));
}

void
game_crowd_resume (GameTree *tree, GameCrowdNode *self)
{
  for (GameSharedState *state = self->states; state < self->states + self->n_states; state++)
    {
      game_crowd_call (tree, self, GAME_STEP_KIND_RESUME, GAME_HOOK (resume),
                       gather (self, state, is_running, NULL));
      game_crowd_request_turns (self, state);
    }
}

/* The chart holds no data, so restore_data tells a state only that it has these agents. */
void
game_crowd_announce_restore (GameTree *tree, GameCrowdNode *self)
{
  for (GameSharedState *state = self->states; state < self->states + self->n_states; state++)
    {
      if (game_node_has_hook (state->node, GAME_HOOK (restore_data)))
        {
          self->focus = gather (self, state, is_any, NULL);
          if (self->focus.n_agents > 0)
            hooks_of (state->node)->restore_data (state_of (state->node), NULL);
          self->focus.node = NULL;
        }

      if (game_node_is_running (self->node))
        game_crowd_request_turns (self, state);
    }
}
