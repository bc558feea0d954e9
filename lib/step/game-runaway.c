/* Telling the user which requests have run away, and what to do about it. */

#include "tree/game-children-private.h"
#include "tree/game-diagnostics-private.h"
#include "game-queue-private.h"

#define STATES_BLAMED 8

struct _GameSuspects
{
  GPtrArray *paths;
};

static GameSuspects *
ensure_suspects (GameSuspects **self)
{
  if (!*self)
    {
      *self = g_new0 (GameSuspects, 1);
      (*self)->paths = g_ptr_array_new_null_terminated (STATES_BLAMED, g_free, TRUE);
    }

  return *self;
}

void
game_suspects_free (GameSuspects *self)
{
  g_ptr_array_unref (self->paths);
  g_free (self);
}

/* A request to a machine is usually made by, or meant for, the state that the machine is in. */
static GameNode *
find_suspect (const GameRequest *request)
{
  GameNode *node = request->node;

  while (node->current)
    node = node->current;

  return node;
}

static void
blame_node (GPtrArray *paths, GameNode *node)
{
  g_autofree char *path = game_path_dup (node);

  if (paths->len < STATES_BLAMED &&
      !g_ptr_array_find_with_equal_func (paths, path, g_str_equal, NULL))
    g_ptr_array_add (paths, g_steal_pointer (&path));
}

void
game_suspects_blame (GameSuspects **suspects, GameRequest request)
{
  GPtrArray *paths = ensure_suspects (suspects)->paths;

  blame_node (paths, find_suspect (&request));
  blame_node (paths, request.other ? request.other : request.node);
}

/* @event may be NULL. */
void
game_suspects_report (const GameSuspects *self, GameNode *root, guint n_requests, gboolean is_chain,
                      const char *event)
{
  g_autofree char *states = g_strjoinv (", ", (char **) self->paths->pdata);
  g_autofree char *with_event = event ? g_strdup_printf (", with the event \"%s\"", event) : NULL;

  game_report (
      root, "runaway",
      "%u requests %s, among %s%s. The rest are dropped, and the root fails. Break the cycle with a guard, or let it wait with a timeout or send_later",
      n_requests, is_chain ? "in a row, each caused by the one before" : "waiting at once", states,
      event ? with_event : "");
}

void
game_suspects_report_transitions (const GameSuspects *self, GameNode *root, guint n_steps)
{
  game_report (
      root, "runaway",
      "%u errors or \"when\" transitions in a row, each caused by the one before, around %s. "
      "The rest are dropped, and the root fails. Break the cycle with a guard or a duration",
      n_steps, (const char *) self->paths->pdata[0]);
}
