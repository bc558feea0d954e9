/* Working out a route. The stand-in is put into a configuration, the ordinary step code makes the
 * change to it, and a watcher writes down the steps. So no rule of a change is known here. */

#include "game-crowd-private.h"

#define STANDING (GAME_NODE_SUSPENDED | GAME_NODE_COMPLETE)

static void
perform_arrive (GameTree *tree, const GameRequest *request)
{
  game_arrive (tree, tree->root, request->other);
}

static void
perform_leave (GameTree *tree, const GameRequest *request)
{
  if (game_node_is (tree->root, GAME_NODE_ACTIVE))
    game_exit (tree, tree->root);
}

static void
perform_make_way (GameTree *tree, const GameRequest *request)
{
  GameChange change;

  if (game_plan_go (&change, request->other))
    game_change_leave (tree, &change);
}

static void
perform_linger (GameTree *tree, const GameRequest *request)
{
  request->node->flags |= GAME_LINGERING;
}

static void
perform_end_tick (GameTree *tree, const GameRequest *request)
{
  for (GameNode *node = tree->root; node; node = node->current)
    node->flags &= ~GAME_LINGERING;
}

const GameVerb game_arrive_verb = { NULL, perform_arrive };
const GameVerb game_leave_verb = { NULL, perform_leave };
const GameVerb game_make_way_verb = { NULL, perform_make_way };
const GameVerb game_linger_verb = { NULL, perform_linger };
const GameVerb game_end_tick_verb = { NULL, perform_end_tick };
const GameVerb game_toggle_mark_verb = { NULL };

/* Gives the stand-in's tree, in which nothing is active or remembered. */
GameTree *
game_stand_in_begin (GameCrowdNode *self)
{
  GameTree *tree = game_node_get_tree (self->states->stand_in);

  for (guint i = 0; i < self->historians->len; i++)
    machine_of (((GameSharedState *) self->historians->pdata[i])->stand_in)->remembered = NULL;
  game_queue_begin (tree);

  return tree;
}

static void
read_frames (GameCrowdNode *self, GameNode *node, gboolean is_covered, GArray *frames)
{
  GameFrame frame = { .state = game_shared_find (self, node),
                      .flags = (node->flags & STANDING) | (is_covered ? GAME_NODE_SUSPENDED : 0) };

  if (frame.flags == GAME_NODE_COMPLETE)
    frame.flags |= node->flags & GAME_LINGERING;
  g_array_append_val (frames, frame);

  for (guint level = 0; game_node_is_machine (node) && level < machine_of (node)->depth; level++)
    {
      GameNode *child = game_node_get_stacked (node, level);

      read_frames (self, child, frame.flags & GAME_NODE_SUSPENDED || child != node->current,
                   frames);
    }
}

/* Gives the configuration that the stand-in is in, with these marks of arrows. */
GameConfiguration *
game_stand_in_end (GameCrowdNode *self, GArray *marks, GameSharedState *goal)
{
  g_autoptr (GArray) frames = g_array_new (FALSE, FALSE, sizeof (GameFrame));
  GameTree *tree = game_node_get_tree (self->states->stand_in);

  if (game_node_is (tree->root, GAME_NODE_ACTIVE))
    read_frames (self, tree->root, FALSE, frames);

  for (guint i = 0; i < self->historians->len; i++)
    {
      GameNode *machine = ((GameSharedState *) self->historians->pdata[i])->stand_in;

      if (machine_of (machine)->remembered)
        g_array_append_val (marks,
                            game_shared_find (self, machine_of (machine)->remembered)->index);
    }

  /* What the change has requested lapses with that. The agents request it for themselves. */
  perform_leave (tree, NULL);
  game_queue_end (tree);

  return game_configuration_find (self, frames, marks, goal);
}

static void
pose (GameCrowdNode *self, GameTree *tree, const GameConfiguration *configuration)
{
  for (guint i = 0; i < configuration->n_frames; i++)
    game_activate_silently (tree, configuration->frames[i].state->stand_in);

  for (guint i = 0; i < configuration->n_frames; i++)
    {
      const GameFrame *frame = &configuration->frames[i];

      frame->state->stand_in->flags |= frame->flags & (GAME_NODE_SUSPENDED | GAME_LINGERING);
      game_set_complete (frame->state->stand_in, (frame->flags & GAME_NODE_COMPLETE) != 0);
    }

  for (guint i = 0; i < configuration->marks->len; i++)
    {
      guint mark = g_array_index (configuration->marks, guint, i);

      if (mark < self->n_states)
        machine_of (self->states[mark].parent->stand_in)->remembered = self->states[mark].stand_in;
    }
}

typedef struct
{
  GameCrowdNode *crowd;
  GameRoute *route;
  GArray *steps;
  guint n_leaving;
  guint n_exits;
} Notes;

static void
write_down (const GameStep *step, gpointer data)
{
  static const gsize hooks[] = {
    [GAME_STEP_KIND_ENTER] = GAME_HOOK (enter),        [GAME_STEP_KIND_EXIT] = GAME_HOOK (exit),
    [GAME_STEP_KIND_SUSPEND] = GAME_HOOK (suspend),    [GAME_STEP_KIND_RESUME] = GAME_HOOK (resume),
    [GAME_STEP_KIND_COMPLETE] = GAME_HOOK (completed),
  };
  Notes *notes = data;
  GameRouteStep noted = { step->kind, 0, game_shared_find (notes->crowd, step->node) };

  if (step->kind == GAME_STEP_KIND_DROPPED && !notes->route->dropped)
    notes->route->dropped = g_strdup (step->detail);
  if (step->kind >= G_N_ELEMENTS (hooks))
    return;

  noted.hook = hooks[step->kind];
  g_array_append_val (notes->steps, noted);

  if (step->kind == GAME_STEP_KIND_EXIT || step->kind == GAME_STEP_KIND_SUSPEND)
    {
      notes->n_leaving++;
      notes->n_exits += step->kind == GAME_STEP_KIND_EXIT;
      notes->route->cut = MIN (notes->route->cut, noted.state->depth);
    }
  else
    {
      notes->route->concerns = MAX (notes->route->concerns, noted.state->depth + 1);
    }
}

/* Returns FALSE for a transition that cannot act. */
static gboolean
perform (GameTree *tree, const GameRoute *route, const GameFrame *frame)
{
  const GameSharedState *target = frame ? route->object : route->from->goal;
  GameChange change;

  if (route->verb == &game_toggle_mark_verb)
    return TRUE;

  if (route->verb)
    {
      /* An agent that completes stays, as the child of a group does, where a root would stop. */
      if (route->verb != &game_move_on_verb || (frame && frame->parent))
        route->verb->perform (tree, &(GameRequest){ route->verb,
                                                    frame ? frame->state->stand_in : tree->root,
                                                    target ? target->stand_in : NULL });
      return TRUE;
    }

  if (!game_plan_transition (&change, ((const GameArrow *) route->object)->stand_in))
    return FALSE;

  game_change_make (tree, &change);
  return TRUE;
}

/* The arrow whose mark the route sets or clears, if there is one. */
static const GameArrow *
get_toggled (const GameRoute *route)
{
  const GameArrow *arrow = route->object;

  if (route->verb)
    return route->verb == &game_toggle_mark_verb ? arrow : NULL;
  if (arrow->trigger == GAME_TRIGGER_TIMEOUT)
    return game_configuration_has_mark (route->from, arrow->mark) ? NULL : arrow;

  return arrow->trigger == GAME_TRIGGER_WHEN && !arrow->transition->target ? arrow : NULL;
}

/* An arrow's mark lasts as long as its source stays. */
static GArray *
list_marks (const GameRoute *route, guint n_staying, gboolean acts)
{
  GArray *marks = g_array_new (FALSE, FALSE, sizeof (guint));
  const GameArrow *toggled = acts ? get_toggled (route) : NULL;

  for (const GameFrame *frame = route->from->frames; frame < route->from->frames + n_staying;
       frame++)
    for (guint i = 0; i < frame->state->n_arrows; i++)
      {
        const GameArrow *arrow = &frame->state->arrows[i];

        if (game_configuration_has_mark (route->from, arrow->mark) != (arrow == toggled))
          g_array_append_val (marks, arrow->mark);
      }

  return marks;
}

static void
change_cell (GArray *list, GameCellEffect effect, const GameFrame *frame, int cell,
             const GameArrow *arrow)
{
  GameCellChange change = { effect, frame->cell + cell, frame->state->depth, 0, arrow };

  if (cell != GAME_NO_CELL && frame->state->n_cells > 0)
    g_array_append_val (list, change);
}

static void
list_cell_changes (GameRoute *route, guint n_staying)
{
  g_autoptr (GArray) list = g_array_new (FALSE, FALSE, sizeof (GameCellChange));

  for (guint i = 0; i < route->to->n_frames; i++)
    {
      const GameFrame *frame = &route->to->frames[i];

      if (i >= n_staying)
        change_cell (list, GAME_CELL_START, frame, 0, NULL);
      else if (frame->is_frozen != route->from->frames[i].is_frozen)
        change_cell (list, frame->is_frozen ? GAME_CELL_FREEZE : GAME_CELL_THAW, frame, 0, NULL);

      if (i < n_staying && route->from->frames[i].flags & ~frame->flags & GAME_NODE_COMPLETE)
        route->revives = TRUE;

      for (guint j = 0; i >= n_staying && j < frame->state->n_arrows; j++)
        {
          const GameArrow *arrow = &frame->state->arrows[j];

          change_cell (list, GAME_CELL_SET, frame, arrow->length_cell, arrow);
          change_cell (list, GAME_CELL_SET, frame, arrow->count_cell, NULL);
        }
    }

  route->n_cell_changes = list->len;
  route->cell_changes = g_memdup2 (list->data, list->len * sizeof (GameCellChange));
}

static void
work_out (GameCrowdNode *self, GameRoute *route, const GameFrame *frame)
{
  static const GameWatcher watcher = { write_down };
  g_autoptr (GArray) steps = g_array_sized_new (FALSE, FALSE, sizeof (GameRouteStep), 1);
  g_autoptr (GArray) marks = NULL;
  Notes notes = { self, route, steps };
  GameTree *tree = game_stand_in_begin (self);
  gboolean acts;
  gulong watch;

  pose (self, tree, route->from);
  watch = game_tree_add_watcher (tree, &watcher, &notes, NULL);
  acts = perform (tree, route, frame);
  game_tree_remove_watcher (tree, watch);

  marks = list_marks (route, route->from->n_frames - notes.n_exits, acts);
  route->to = game_stand_in_end (
      self, marks, route->verb == &game_make_way_verb ? (GameSharedState *) route->object : NULL);

  /* Nothing may keep an agent from leaving, so past the limit it loses its history. */
  if (!route->to && route->verb == &game_leave_verb)
    route->to = self->configurations[0];
  if (!acts)
    route->to = NULL;
  if (!route->to)
    return;

  list_cell_changes (route, route->from->n_frames - notes.n_exits);
  route->end = &g_array_index (steps, GameRouteStep, steps->len);
  route->arrivals = &g_array_index (steps, GameRouteStep, notes.n_leaving);
  route->steps = g_array_steal (steps, NULL);
}

/* @frame is NULL for the arrival or the leaving of the whole. */
GameRoute *
game_route_plan (GameCrowdNode *self, GameConfiguration *from, GameFrame *frame,
                 const GameVerb *verb, gconstpointer object)
{
  GameRoute **list = frame ? &frame->routes : &from->routes;
  GameRoute *route = g_new (GameRoute, 1);

  g_assert (verb || (frame && object));

  *route = (GameRoute){
    .next = *list,
    .verb = verb,
    .object = object,
    .from = from,
    .transition = verb ? NULL : ((const GameArrow *) object)->transition,
    .cut = from->n_frames > 0 ? GAME_UNCUT : 0,
    .concerns = verb ? 0 : frame->state->depth + 1,
  };
  work_out (self, route, frame);

  return *list = route;
}

GameRoute *
game_route_find_whole (GameCrowdNode *self, GameConfiguration *from, const GameVerb *verb)
{
  for (GameRoute *route = from->routes; route; route = route->next)
    if (route->verb == verb)
      return route;

  return game_route_plan (self, from, NULL, verb, NULL);
}

void
game_routes_free (GameRoute *first)
{
  while (first)
    {
      g_autofree GameRoute *route = first;

      first = route->next;
      g_free (route->steps);
      g_free (route->cell_changes);
      g_free (route->dropped);
    }
}
