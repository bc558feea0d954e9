/* Making a list of moves on one trial: a given list, or a random one. */

#include "game-explorer-private.h"

/* In moves that are made, for a long list that only fails as a whole. */
#define MAX_SHRINKING 2000000

static gboolean
replay (GameExplorer *self, const char *const *names, GError **error)
{
  g_autoptr (GameTrial) trial = game_trial_new (self, GAME_TRIAL_NOTES | GAME_TRIAL_WATCHED);
  g_autoptr (GPtrArray) made = NULL;

  for (; game_trial_check (trial) && *names; names++)
    {
      const GameMove *move = game_explorer_find_move (self, *names);

      if (!move || !game_trial_make (trial, move))
        game_trial_fail (trial, GAME_EXPLORER_ERROR_IMPOSSIBLE,
                         move ? "\"%s\" cannot be made" : "\"%s\" is no move. It comes", *names);
    }

  if (trial->fault)
    return game_trial_report (trial, error);
  if (self->goals->len == 0 || !game_trial_is_running (trial))
    return TRUE;

  made = g_ptr_array_ref (trial->moves);
  g_clear_pointer (&trial, game_trial_free);

  return game_explorer_reach_goals (self, made, error);
}

/**
 * game_explorer_replay:
 * @self: an explorer
 * @moves: (array zero-terminated=1): the names of moves, as [method@Explorer.dup_moves] gives them
 * @error: return location for the fault
 *
 * Builds the program and makes those moves, looking for faults as a search does.
 *
 * If there are goals, it then searches on until each has held. A move that cannot be made is an
 * error. A wait may be of any length, and passes each timer in turn.
 *
 * `GAMEFLOW_DEBUG` and `GAMEFLOW_RECORD` apply to a replay, and not to a search or a wander.
 *
 * Returns: whether all the moves were made with no fault
 *
 * Since: 1.2
 */
gboolean
game_explorer_replay (GameExplorer *self, const char *const *moves, GError **error)
{
  gboolean has_passed;

  g_return_val_if_fail (GAME_IS_EXPLORER (self) && !self->is_busy, FALSE);
  g_return_val_if_fail (moves != NULL, FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  game_explorer_begin (self);
  has_passed = replay (self, moves, error);
  game_explorer_end (self);

  return has_passed;
}

/* FALSE if there is none that can be made. */
static gboolean
make_random_move (GameTrial *trial, GRand *rand)
{
  g_autoptr (GPtrArray) moves = game_trial_list_moves (trial, GAME_TIME_BY_TICKS, NULL);

  while (moves->len > 0)
    {
      const GameMove *move =
          g_ptr_array_steal_index (moves, g_rand_int_range (rand, 0, (int) moves->len));

      /* Few runs would otherwise get far. */
      if (move->kind == GAME_MOVE_CANCEL && moves->len > 0 && g_rand_int_range (rand, 0, 20) > 0)
        continue;
      if (game_trial_make (trial, move))
        return TRUE;
    }

  return FALSE;
}

/* Leaves out those from @start up to @end, and any that can then not be made. */
static GameTrial *
try_without (GameExplorer *self, const GPtrArray *moves, guint start, guint end)
{
  GameTrial *trial = game_trial_new (self, GAME_TRIAL_PLAIN);

  for (guint i = 0; game_trial_check (trial) && i < moves->len; i++)
    if (i < start || i >= end)
      game_trial_make (trial, moves->pdata[i]);

  return trial;
}

/* Takes ever shorter stretches out of @moves, for as long as the same fault remains. */
static void
shrink (GameExplorer *self, GPtrArray *moves, const GError *fault)
{
  guint64 n_made = 0;

  for (guint size = (moves->len + 1) / 2; size > 0;)
    {
      guint n_before = moves->len;

      for (guint start = 0; start < moves->len && n_made < MAX_SHRINKING;)
        {
          g_autoptr (GameTrial) trial = try_without (self, moves, start, start + size);

          n_made += trial->moves->len + 1;
          if (trial->fault && g_str_equal (trial->fault->message, fault->message))
            {
              g_ptr_array_set_size (moves, 0);
              g_ptr_array_extend (moves, trial->moves, NULL, NULL);
            }
          else
            {
              start += size > 4 ? size : 1;
            }
        }

      if (moves->len == n_before)
        size = size > 4 ? size / 2 : size - 1;
    }
}

/* Consumes @failed. */
static gboolean
report_shrunk (GameExplorer *self, GameTrial *failed, GError **error)
{
  g_autoptr (GPtrArray) moves = g_ptr_array_copy (failed->moves, NULL, NULL);
  g_autoptr (GError) fault = g_error_copy (failed->fault);
  g_autoptr (GameTrial) trial = NULL;

  game_trial_free (failed);
  shrink (self, moves, fault);

  trial = try_without (self, moves, 0, 0);
  game_trial_fail (trial, (GameExplorerError) fault->code,
                   "%s\nThe same moves did not do that a second time", fault->message);

  return game_trial_report (trial, error);
}

static gboolean
wander (GameExplorer *self, GRand *rand, guint n_moves, GError **error)
{
  do
    {
      GameTrial *trial = game_trial_new (self, GAME_TRIAL_NOTES);
      guint n_made;

      while (game_trial_check (trial) && trial->moves->len < n_moves &&
             make_random_move (trial, rand) && game_trial_is_running (trial))
        continue;

      if (!game_trial_check (trial))
        return report_shrunk (self, trial, error);

      n_made = trial->moves->len;
      n_moves = n_made > 0 ? n_moves - n_made : 0;
      game_trial_free (trial);
    }
  while (n_moves > 0);

  return TRUE;
}

/**
 * game_explorer_wander:
 * @self: an explorer
 * @seed: the same seed gives the same moves
 * @n_moves: how many to make
 * @error: return location for the fault
 *
 * Makes random moves, for a game whose configurations have no end.
 *
 * While a running state has a `run` hook or a condition, time passes in ticks of an engine's
 * interval, or else of 1/60 s, and the invariants are asked after each. If the root stops or no move
 * is left, the program is built again. Goals are not judged.
 *
 * A list that leads to a fault is shrunk, though it may not be the shortest.
 *
 * Returns: whether the moves met no fault
 *
 * Since: 1.2
 */
gboolean
game_explorer_wander (GameExplorer *self, guint32 seed, guint n_moves, GError **error)
{
  g_autoptr (GRand) rand = NULL;
  gboolean has_passed;

  g_return_val_if_fail (GAME_IS_EXPLORER (self) && !self->is_busy, FALSE);
  g_return_val_if_fail (error == NULL || *error == NULL, FALSE);

  game_explorer_begin (self);
  rand = g_rand_new_with_seed (seed);
  has_passed = wander (self, rand, n_moves, error);
  game_explorer_end (self);

  return has_passed;
}
