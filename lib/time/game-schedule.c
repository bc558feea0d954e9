/* Keeping a tickless tree's schedule true. Each state that has a timer has one appointment, for the
 * earliest, so a wake-up costs the same however many states are asleep. */

#include "tree/game-children-private.h"
#include "game-timer-private.h"

static GameAppointment *
appointment_at (GameSchedule *self, guint place)
{
  return &g_array_index (self->appointments, GameAppointment, place - 1);
}

static gboolean
comes_before (const GameAppointment *a, const GameAppointment *b)
{
  return a->due != b->due ? a->due < b->due : game_node_compare_places (a->node, b->node) < 0;
}

static void
put (GameSchedule *self, guint place, GameAppointment appointment)
{
  *appointment_at (self, place) = appointment;
  appointment.node->extras->clock.place = place;
}

/* Puts @appointment where it belongs, beginning with the vacant @place. */
static void
sift (GameSchedule *self, guint place, GameAppointment appointment)
{
  guint length = self->appointments->len;

  for (; place > 1 && comes_before (&appointment, appointment_at (self, place / 2)); place /= 2)
    put (self, place, *appointment_at (self, place / 2));

  for (guint child; (child = place * 2) <= length; place = child)
    {
      if (child < length &&
          comes_before (appointment_at (self, child + 1), appointment_at (self, child)))
        child++;
      if (!comes_before (appointment_at (self, child), &appointment))
        break;
      put (self, place, *appointment_at (self, child));
    }

  put (self, place, appointment);
}

static void
cancel (GameSchedule *self, GameClock *clock)
{
  GameAppointment last = *appointment_at (self, self->appointments->len);

  g_array_set_size (self->appointments, self->appointments->len - 1);
  if (clock->place <= self->appointments->len)
    sift (self, clock->place, last);
  clock->place = 0;
}

static void
book (GameSchedule *self, GameNode *node, gint64 due)
{
  GameClock *clock = &node->extras->clock;
  GameAppointment appointment = { due, node };

  if (clock->place && appointment_at (self, clock->place)->due == due)
    return;

  if (self->firing && due <= self->firing->due)
    appointment.chain = self->firing->chain + 1;

  if (due != GAME_NEVER && !clock->place)
    clock->place = g_array_set_size (self->appointments, self->appointments->len + 1)->len;

  if (due != GAME_NEVER)
    sift (self, clock->place, appointment);
  else if (clock->place)
    cancel (self, clock);
}

static GameStretch
get_stretch (const GameNode *node, gint64 until)
{
  const GameClock *clock = &node->extras->clock;

  return (GameStretch){ clock->since, until, node->elapsed, clock->pace };
}

static GArray *
find_old_paces (GameSchedule *self, GameNode *node)
{
  return g_hash_table_size (self->old_paces) > 0 ? g_hash_table_lookup (self->old_paces, node)
                                                 : NULL;
}

/* Overdue timers fire in the order in which they fell due, which a new pace must not alter. */
static void
keep_pace_if_overdue (GameSchedule *self, GameNode *node, gint64 now)
{
  guint place = node->extras->clock.place;
  GameStretch stretch = get_stretch (node, now);
  GArray *old_paces;

  if (!place || appointment_at (self, place)->due > now)
    return;

  old_paces = find_old_paces (self, node);
  if (!old_paces)
    {
      old_paces = g_array_new (FALSE, FALSE, sizeof (GameStretch));
      g_hash_table_insert (self->old_paces, node, old_paces);
    }
  g_array_append_val (old_paces, stretch);
}

static gint64
find_due (GameSchedule *self, GameNode *node)
{
  const GameDeadline *deadline = game_timers_peek (node);
  GArray *old_paces = find_old_paces (self, node);
  GameStretch present = get_stretch (node, GAME_NEVER);

  if (old_paces && !(deadline && game_deadline_is_due (deadline, node->elapsed)))
    {
      g_hash_table_remove (self->old_paces, node);
      old_paces = NULL;
    }
  if (!deadline || !node->extras->clock.is_reached)
    return GAME_NEVER;

  for (guint i = 0; old_paces && i < old_paces->len; i++)
    {
      const GameStretch *stretch = &g_array_index (old_paces, GameStretch, i);
      gint64 moment = game_stretch_find_moment (stretch, deadline);

      if (moment <= stretch->until)
        return moment;
    }

  return game_stretch_find_moment (&present, deadline);
}

static gboolean
needs_ticks (GameNode *node)
{
  return game_node_is (node, GAME_NODE_HAS_CONDITIONS | GAME_NODE_HAS_BUFFERED) ||
         game_node_is_crowd (node) || node->extras->clock.has_run;
}

static double
find_pace (const GameNode *node)
{
  double pace = (node->parent ? node->parent->extras->clock.pace : 1) * game_clock_get_rate (node);

  return node->extras->clock.is_reached ? MIN (pace, G_MAXDOUBLE) : 0;
}

static gboolean
is_reached (const GameNode *node)
{
  return game_clock_is_reached (node) && (!node->parent || node->parent->extras->clock.is_reached);
}

static void
update_needs (GameSchedule *self, GameNode *node)
{
  GameClock *clock = &node->extras->clock;

  self->n_needing_ticks -= clock->needs_ticks;
  clock->needs_ticks = clock->is_reached && needs_ticks (node);
  self->n_needing_ticks += clock->needs_ticks;

  book (self, node, find_due (self, node));
}

static void
update (GameSchedule *self, GameNode *node, gint64 now)
{
  GameClock *clock = &node->extras->clock;
  gboolean has_run = game_node_has_hook (node, GAME_HOOK (run));
  double pace;

  /* A new hook is owed none of the time before it. */
  if (has_run && !clock->has_run)
    clock->ticked = game_clock_read_at (node, now);
  clock->has_run = has_run;

  clock->is_reached = is_reached (node);
  pace = find_pace (node);

  /* On a frozen clock, a timer of no length is due when it is set, and not when the clock froze. */
  if (pace != clock->pace || (pace == 0 && !clock->place))
    {
      keep_pace_if_overdue (self, node, now);
      node->elapsed = game_clock_read_at (node, now);
      clock->since = now;
      clock->pace = pace;
    }

  update_needs (self, node);
}

/* For a state that has become active, and whose `elapsed` is that of the moment @since. */
void
game_schedule_admit (GameSchedule *self, GameNode *node, gint64 since)
{
  GameClock *clock = &game_node_ensure_extras (node)->clock;

  node->flags |= GAME_NODE_TICKLESS;
  *clock = (GameClock){ .since = since, .ticked = node->elapsed, .is_reached = is_reached (node) };
  clock->pace = find_pace (node);
  clock->has_run = game_node_has_hook (node, GAME_HOOK (run));

  update_needs (self, node);
}

/* After a change to the state's timers, transitions or hooks, or to whether it is suspended. */
void
game_schedule_update (GameNode *node)
{
  if (game_node_is (node, GAME_NODE_TICKLESS))
    {
      GameSchedule *self = game_node_get_tree (node)->schedule;

      update (self, node, game_schedule_get_time (self));
    }
  else
    {
      game_trial_update (node);
    }
}

static void
update_subtree (GameSchedule *self, GameNode *node, gint64 now)
{
  if (!node || !game_node_is (node, GAME_NODE_TICKLESS))
    return;

  update (self, node, now);

  /* What a stack covers stands still in any case. */
  if (game_node_is_group (node))
    GAME_FOR_EACH_CHILD (child, node)
      update_subtree (self, child, now);
  update_subtree (self, node->current, now);
}

/* After a change that bears on all inside the state: to its rate, or to whether ticks reach it. */
void
game_schedule_update_all (GameNode *node)
{
  if (game_node_is (node, GAME_NODE_TICKLESS))
    {
      GameSchedule *self = game_node_get_tree (node)->schedule;

      update_subtree (self, node, game_schedule_get_time (self));
    }
  else
    {
      game_trial_update_all (node);
    }
}

/* All that decides when the timers of a tickless state fall due: the stretches in which overdue ones
 * did, and then the present one, which has no end. */
GArray *
game_schedule_list_stretches (GameSchedule *self, GameNode *node)
{
  GArray *old_paces = find_old_paces (self, node);
  GArray *list =
      old_paces ? g_array_copy (old_paces) : g_array_new (FALSE, FALSE, sizeof (GameStretch));
  GameStretch present = get_stretch (node, GAME_NEVER);

  return g_array_append_val (list, present);
}

/* Gives the state such a list, whose last pace must be the one that it has. */
void
game_schedule_put_stretches (GameSchedule *self, GameNode *node, GArray *list)
{
  const GameStretch *present = &g_array_index (list, GameStretch, list->len - 1);

  node->elapsed = present->elapsed;
  node->extras->clock.since = present->since;

  g_hash_table_remove (self->old_paces, node);
  if (list->len > 1)
    g_hash_table_insert (self->old_paces, node,
                         g_array_set_size (g_array_copy (list), list->len - 1));

  update_needs (self, node);
}

/* For a state that is no longer active, or no longer tickless. Its clock stops where it is. */
void
game_schedule_dismiss (GameNode *node)
{
  if (game_node_is (node, GAME_NODE_TICKLESS))
    {
      GameSchedule *self = game_node_get_tree (node)->schedule;

      node->elapsed = game_clock_read_at (node, game_schedule_get_time (self));
      self->n_needing_ticks -= node->extras->clock.needs_ticks;
      book (self, node, GAME_NEVER);
      if (find_old_paces (self, node))
        g_hash_table_remove (self->old_paces, node);
      node->flags &= ~GAME_NODE_TICKLESS;
    }
  else
    {
      game_trial_update (node);
    }
}

/* The moment from which the next tick is counted. It outlasts a short gap in the need for ticks, or
 * frequent gaps would put that tick off for ever. */
gint64
game_schedule_get_beat (const GameSchedule *self)
{
  gint64 now;

  if (self->is_ticking || self->n_needing_ticks == 0)
    return self->last_tick;

  now = game_schedule_get_time (self);
  if (self->last_tick > now || (now - self->last_tick) / 2 >= self->interval)
    return now;

  return self->last_tick + (now - self->last_tick > self->interval ? self->interval : 0);
}
