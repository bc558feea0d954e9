/* The search: every configuration, breadth first. Then it makes sure that those which it took for one
 * really were, and only then does it judge the goals. */

#include "game-explorer-private.h"

#include <stdio.h>

#define NO_SPOT G_MAXUINT32
#define STDERR 2
#define QUIET_TIME G_TIME_SPAN_SECOND
#define PROGRESS_INTERVAL (G_TIME_SPAN_SECOND / 4)

#define ADVICE                                                                                     \
  "Let the build function make all data afresh, and keep it with game_state_keep_property or "     \
  "save_data"

static void
search_clear (GameSearch *self)
{
  if (self->has_shown)
    fputs ("\r\033[K", stderr);

  g_array_unref (self->spots);
  g_array_unref (self->edges);
  g_byte_array_unref (self->holds);
  g_free (self->table);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (GameSearch, search_clear)

static GameSearch
search_begin (GameExplorer *explorer, const GPtrArray *prefix)
{
  return (GameSearch){
    explorer,
    prefix,
    g_array_new (FALSE, FALSE, sizeof (GameSpot)),
    g_array_new (FALSE, FALSE, sizeof (GameEdge)),
    g_byte_array_new (),
    .show_at = g_log_writer_supports_color (STDERR) ? g_get_monotonic_time () + QUIET_TIME : 0,
  };
}

static void
show_progress (GameSearch *self, const char *stage, guint n_done)
{
  if (!self->show_at || g_get_monotonic_time () < self->show_at)
    return;

  fprintf (stderr, "\r%s: %u of %u configurations, %" G_GUINT64_FORMAT " moves tried\033[K", stage,
           n_done, self->spots->len, self->explorer->n_tried);
  self->show_at = g_get_monotonic_time () + PROGRESS_INTERVAL;
  self->has_shown = TRUE;
}

static const GameMove *
get_move (const GameSearch *self, guint number)
{
  return self->explorer->moves->pdata[number];
}

static void
fail_to_repeat (GameTrial *trial)
{
  game_trial_fail (trial, GAME_EXPLORER_ERROR_NOT_KEPT,
                   "the program does not do what it did before,\n"
                   "Something outlives a run, or is left to chance. " ADVICE);
}

/* A new trial that has made the moves to that spot. It may have a fault. */
static GameTrial *
go_to (GameSearch *self, guint index)
{
  g_autoptr (GPtrArray) moves = g_ptr_array_new ();
  GameTrial *trial = game_trial_new (self->explorer, GAME_TRIAL_PLAIN);

  for (; index > 0; index = game_search_get_spot (self, index)->parent)
    g_ptr_array_add (moves, (gpointer) get_move (self, game_search_get_spot (self, index)->move));
  for (guint i = self->prefix->len; i-- > 0;)
    g_ptr_array_add (moves, self->prefix->pdata[i]);

  for (guint i = moves->len; i-- > 0 && !trial->fault;)
    if (!game_trial_make (trial, moves->pdata[i]))
      fail_to_repeat (trial);

  return trial;
}

/* The slot of that spot in the table, or the empty one where it belongs. */
static guint32 *
find_slot (const GameSearch *self, const GameFingerprint *fingerprint, GameSpotFlags late)
{
  for (guint64 i = fingerprint->words[0];; i++)
    {
      guint32 *slot = &self->table[i % self->table_size];
      const GameSpot *spot = *slot ? game_search_get_spot (self, *slot - 1) : NULL;

      if (!spot || (game_fingerprints_are_equal (&spot->fingerprint, fingerprint) &&
                    (spot->flags & GAME_SPOT_LATE) == late))
        return slot;
    }
}

static void
make_room (GameSearch *self)
{
  if (self->spots->len < self->table_size / 2)
    return;

  g_free (self->table);
  self->table_size = MAX (2 * self->table_size, 64);
  self->table = g_new0 (guint32, self->table_size);

  for (guint i = 0; i < self->spots->len; i++)
    {
      const GameSpot *spot = game_search_get_spot (self, i);

      *find_slot (self, &spot->fingerprint, spot->flags & GAME_SPOT_LATE) = i + 1;
    }
}

static void
note_states (GameSpot *spot, GameNode *node)
{
  spot->shape = spot->shape * 31 + game_node_is_running (node);
  if (!game_node_is (node, GAME_NODE_ACTIVE))
    return;

  spot->flags |= GAME_SPOT_RUNNING;
  if (game_node_is (node, GAME_NODE_TERMINAL))
    spot->flags |= GAME_SPOT_TERMINAL;
  if (game_node_is_machine (node) && children_of (node)->n_children > 1)
    spot->flags |= GAME_SPOT_HAS_CHOICE;

  GAME_FOR_EACH_CHILD (child, node)
    note_states (spot, child);
}

/* Finds the spot that the trial has come to, or adds it as @spot. NO_SPOT if there is a fault. */
static guint32
arrive (GameSearch *self, GameTrial *trial, GameSpot spot)
{
  GameExplorer *explorer = self->explorer;
  guint32 early, late;

  if (!game_trial_check (trial) || !game_trial_take_fingerprint (trial, &spot.fingerprint))
    return NO_SPOT;

  /* One that has not had its wait until just before a timer can do all that the other can. */
  make_room (self);
  early = *find_slot (self, &spot.fingerprint, 0);
  late = *find_slot (self, &spot.fingerprint, GAME_SPOT_LATE);
  if (early || (late && spot.flags & GAME_SPOT_LATE))
    return (early ? early : late) - 1;

  if (!late && ++explorer->n_configurations > explorer->max_configurations)
    game_trial_fail (
        trial, GAME_EXPLORER_ERROR_TOO_MANY,
        "there are more than %u configurations. The last was reached\n"
        "Some data may grow without end: bound it, raise max-configurations, or wander",
        --explorer->n_configurations);

  *find_slot (self, &spot.fingerprint, spot.flags & GAME_SPOT_LATE) = self->spots->len + 1;
  note_states (&spot, trial->root);
  g_array_append_val (self->spots, spot);

  for (guint i = 0; i < explorer->goals->len; i++)
    g_byte_array_append (
        self->holds, &(guint8){ !!game_named_func_call (explorer->goals->pdata[i], trial->object) },
        1);

  return trial->fault ? NO_SPOT : self->spots->len - 1;
}

/* Makes each move from that spot, on a trial of its own. */
static gboolean
expand (GameSearch *self, guint index, GError **error)
{
  GameSpotFlags late = game_search_get_spot (self, index)->flags & GAME_SPOT_LATE;
  g_autoptr (GameTrial) trial = go_to (self, index);
  g_autoptr (GPtrArray) moves = NULL;
  const GameMove *just_before;
  GameFingerprint fingerprint;

  if (!trial->fault && game_trial_take_fingerprint (trial, &fingerprint) &&
      !game_fingerprints_are_equal (&fingerprint, &game_search_get_spot (self, index)->fingerprint))
    fail_to_repeat (trial);
  if (trial->fault)
    return game_trial_report (trial, error);

  game_search_get_spot (self, index)->first_edge = self->edges->len;
  moves = game_trial_list_moves (trial, late ? GAME_TIME_BY_TIMERS : GAME_TIME_ALSO_JUST_BEFORE,
                                 &just_before);

  for (guint i = 0; i < moves->len; i++)
    {
      const GameMove *move = moves->pdata[i];
      GameEdge edge = { move->number };

      if (!trial)
        trial = go_to (self, index);
      trial->notes_transitions = TRUE;
      if (!trial->fault && !game_trial_make (trial, move))
        continue;

      self->explorer->n_tried++;
      edge.to = arrive (self, trial,
                        (GameSpot){ .parent = index,
                                    .move = move->number,
                                    .flags = move == just_before ? GAME_SPOT_LATE : late });
      if (edge.to == NO_SPOT)
        return game_trial_report (trial, error);

      g_array_append_val (self->edges, edge);
      g_clear_pointer (&trial, game_trial_free);
    }

  return TRUE;
}

static gboolean
add_first_spot (GameSearch *self, GError **error)
{
  g_autoptr (GameTrial) trial = game_trial_new (self->explorer, GAME_TRIAL_NOTES);

  for (guint i = 0; i < self->prefix->len && !trial->fault; i++)
    game_trial_make (trial, self->prefix->pdata[i]);

  return arrive (self, trial, (GameSpot){ 0 }) != NO_SPOT || game_trial_report (trial, error);
}

/* @trial has come to @index by other moves than the first that did, and then made @move. */
static void
fail_to_agree (GameSearch *self, GameTrial *trial, guint index, const GameMove *move)
{
  g_autoptr (GameTrial) first = go_to (self, index);
  g_autoptr (GString) other = g_string_new (NULL);
  g_autofree char *active = NULL;

  if (!first->fault)
    game_trial_make (first, move);
  game_append_moves (other, first->moves);
  active = first->root ? game_trial_dup_active (first) : g_strdup ("none");

  game_trial_fail (trial, GAME_EXPLORER_ERROR_NOT_KEPT,
                   "some data is not kept. \"%s\" gives one result\n"
                   "but another, from what looks like the same configuration, %s\n"
                   "Active states: %s\n" ADVICE,
                   move->name, other->str, active);
}

static const GameEdge *
find_edge (const GameSearch *self, guint index, const GameMove *move)
{
  for (guint e = game_search_get_spot (self, index)->first_edge;
       e < game_search_get_edges_end (self, index); e++)
    if (g_array_index (self->edges, GameEdge, e).move == move->number)
      return &g_array_index (self->edges, GameEdge, e);

  return NULL;
}

static GameTrial *
go_along (GameSearch *self, guint from, const GameEdge *edge)
{
  GameTrial *trial = go_to (self, from);

  if (!trial->fault && !game_trial_make (trial, get_move (self, edge->move)))
    fail_to_repeat (trial);

  return trial;
}

/* Tries each move again after an edge that has led to a spot which was known already. */
static gboolean
compare_at_meeting (GameSearch *self, guint from, const GameEdge *meeting, GError **error)
{
  gboolean is_late = (game_search_get_spot (self, meeting->to)->flags & GAME_SPOT_LATE) != 0;
  g_autoptr (GameTrial) trial = go_along (self, from, meeting);
  g_autoptr (GPtrArray) moves = NULL;

  if (trial->fault)
    return game_trial_report (trial, error);

  moves = game_trial_list_moves (trial, is_late ? GAME_TIME_BY_TIMERS : GAME_TIME_ALSO_JUST_BEFORE,
                                 NULL);

  for (guint i = 0; i < moves->len; i++)
    {
      const GameEdge *edge = find_edge (self, meeting->to, moves->pdata[i]);
      GameFingerprint fingerprint;
      gboolean is_made;

      if (!trial)
        trial = go_along (self, from, meeting);
      is_made = !trial->fault && game_trial_make (trial, moves->pdata[i]);
      self->explorer->n_tried += is_made;

      if (game_trial_check (trial) &&
          (is_made != (edge != NULL) ||
           (is_made && game_trial_take_fingerprint (trial, &fingerprint) &&
            !game_fingerprints_are_equal (&fingerprint,
                                          &game_search_get_spot (self, edge->to)->fingerprint))))
        fail_to_agree (self, trial, meeting->to, moves->pdata[i]);

      if (trial->fault)
        return game_trial_report (trial, error);
      if (is_made)
        g_clear_pointer (&trial, game_trial_free);
    }

  return TRUE;
}

static gboolean
compare_at_meetings (GameSearch *self, GError **error)
{
  for (guint i = 0; i < self->spots->len; i++)
    for (guint e = game_search_get_spot (self, i)->first_edge;
         e < game_search_get_edges_end (self, i); e++)
      {
        const GameEdge *edge = &g_array_index (self->edges, GameEdge, e);
        const GameSpot *to = game_search_get_spot (self, edge->to);

        show_progress (self, "Comparing", i);
        if ((edge->to == 0 || to->parent != i || to->move != edge->move) &&
            !compare_at_meeting (self, i, edge, error))
          return FALSE;
      }

  return TRUE;
}

/* @goal is NULL for a tree that is stuck. */
static gboolean
report_hopeless (GameSearch *self, guint index, const GameNamedFunc *goal, GError **error)
{
  g_autoptr (GameTrial) trial = go_to (self, index);

  if (goal)
    game_trial_fail (trial, GAME_EXPLORER_ERROR_GOAL, "\"%s\" is out of reach", goal->name);
  else
    game_trial_fail (trial, GAME_EXPLORER_ERROR_GOAL,
                     "the chart is stuck\nNo move leads to any other, and none is terminal");

  return game_trial_report (trial, error);
}

static gboolean
search_all (GameSearch *self, GError **error)
{
  const GPtrArray *goals = self->explorer->goals;
  int index;

  if (!add_first_spot (self, error))
    return FALSE;

  for (guint i = 0; i < self->spots->len; i++)
    {
      show_progress (self, "Searching", i);
      if (!expand (self, i, error))
        return FALSE;
    }

  if (!compare_at_meetings (self, error))
    return FALSE;

  for (guint i = 0; i < goals->len; i++)
    if ((index = game_search_find_hopeless (self, i)) >= 0)
      return report_hopeless (self, index, goals->pdata[i], error);

  index = self->explorer->has_no_code ? game_search_find_stuck (self) : -1;

  return index < 0 || report_hopeless (self, index, NULL, error);
}

gboolean
game_explorer_reach_goals (GameExplorer *self, const GPtrArray *moves, GError **error)
{
  g_auto (GameSearch) search = search_begin (self, moves);
  guint n_goals = self->goals->len;
  guint n_expanded = 0;

  if (!add_first_spot (&search, error))
    return FALSE;

  for (guint goal = 0; goal < n_goals; goal++)
    for (gsize i = 0; !search.holds->data[i * n_goals + goal];)
      {
        for (i++; i == search.spots->len; n_expanded++)
          if (n_expanded == search.spots->len)
            return report_hopeless (&search, 0, self->goals->pdata[goal], error);
          else if (!expand (&search, n_expanded, error))
            return FALSE;

        show_progress (&search, "Searching", n_expanded);
      }

  return TRUE;
}

/**
 * game_explorer_search:
 * @self: an explorer
 * @error: return location for the fault
 *
 * Tries every order of the moves, and stops at the first fault.
 *
 * The error's message has the shortest list of moves that leads there, and the active states at its
 * end. The result is the same on every run. On a terminal, a long search shows its progress.
 *
 * Each configuration is reached by building the program again and replaying its moves. Two are the
 * same if all that a save would hold is, but for clocks, and so are their work and the properties of
 * the object and of the tree's owner. Where two lists of moves meet, each next move is tried after
 * both, and different results are an error: some data is not kept. Data whose effect takes longer to
 * show is not noticed.
 *
 * Returns: whether every configuration has been seen, and has no fault
 *
 * Since: 1.2
 */
gboolean
game_explorer_search (GameExplorer *self, GError **error)
{
  g_autoptr (GPtrArray) none = NULL;
  GameSearch search;
  gboolean has_passed;

  g_return_val_if_fail (GAME_IS_EXPLORER (self) && !self->is_busy, FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  game_explorer_begin (self);
  none = g_ptr_array_new ();
  search = search_begin (self, none);
  has_passed = search_all (&search, error);
  search_clear (&search);
  game_explorer_end (self);

  return has_passed;
}
