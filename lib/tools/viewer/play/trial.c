#include "trial.h"

#include "analysis/game-captions-private.h"
#include "chart/game-event-pattern-private.h"
#include "explore/game-explorer-private.h"
#include "gameflow.h"

struct _ViewerTrial
{
  GameChart *chart;
  GameState *root;
  GMainContext *context; /* for replies, so that they have arrived when a move returns */
  GHashTable *agreed;    /* the set of questions whose answer is yes */
  GPtrArray *works;
  char *outcome;
};

/* Work that has yet to return. */
typedef struct
{
  GTask *task;
  char *path;
  char *name;
} Work;

static void
work_free (gpointer data)
{
  Work *work = data;

  g_object_unref (work->task);
  g_free (work->path);
  g_free (work->name);
  g_free (work);
}

static void
move_clear (gpointer move)
{
  g_free (((ViewerMove *) move)->subject);
  g_free (((ViewerMove *) move)->label);
}

GArray *
viewer_moves_new (void)
{
  GArray *moves = g_array_new (FALSE, FALSE, sizeof (ViewerMove));

  g_array_set_clear_func (moves, move_clear);
  return moves;
}

static gboolean
ask (GameState *state, const char *question, gpointer data)
{
  return g_hash_table_contains (((ViewerTrial *) data)->agreed, question);
}

static void
hold_work (GameAsyncState *state, GTask *task, const char *name, gpointer data)
{
  Work work = { g_object_ref (task), game_state_dup_path (GAME_STATE (state)), g_strdup (name) };

  g_ptr_array_add (((ViewerTrial *) data)->works, g_memdup2 (&work, sizeof work));
}

static void
on_ended (GObject *root, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;

  ((ViewerTrial *) data)->outcome = game_state_supervise_finish (GAME_STATE (root), result, &error)
                                        ? g_strdup ("Completed")
                                        : g_strconcat ("Failed: ", error->message, NULL);
}

/* Work that has been cancelled returns at once, as most real work does. */
static void
deliver_replies (ViewerTrial *self)
{
  do
    for (guint i = self->works->len; i-- > 0;)
      if (g_task_return_error_if_cancelled (((Work *) self->works->pdata[i])->task))
        g_ptr_array_remove_index (self->works, i);
  while (g_main_context_iteration (self->context, FALSE));
}

/* A tick of no length asks the conditions. It also keeps the tree from following real time. */
static void
end_move (ViewerTrial *self)
{
  if (game_state_get_active (self->root))
    game_state_tick (self->root, 0);

  deliver_replies (self);
  g_main_context_pop_thread_default (self->context);
}

ViewerTrial *
viewer_trial_new (GameChart *chart)
{
  static const GameStandIns stand_ins = { ask, hold_work };
  ViewerTrial *self = g_new0 (ViewerTrial, 1);

  self->chart = g_object_ref (chart);
  self->context = g_main_context_new ();
  self->agreed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->works = g_ptr_array_new_with_free_func (work_free);
  self->root = game_chart_build_with_stand_ins (chart, &stand_ins, self);
  if (GAME_IS_ENGINE (self->root))
    g_object_set (self->root, "manual", TRUE, "tickless", FALSE, NULL);

  g_main_context_push_thread_default (self->context);
  game_state_supervise_async (self->root, NULL, on_ended, self);
  game_state_start (self->root);
  end_move (self);

  return self;
}

void
viewer_trial_free (ViewerTrial *self)
{
  g_main_context_push_thread_default (self->context);
  game_state_stop (self->root);
  end_move (self);

  g_object_unref (self->root);
  g_object_unref (self->chart);
  g_main_context_unref (self->context);
  g_hash_table_unref (self->agreed);
  g_ptr_array_unref (self->works);
  g_free (self->outcome);
  g_free (self);
}

static gboolean
is_at (gconstpointer work, gconstpointer path)
{
  return g_str_equal (((const Work *) work)->path, path);
}

static gboolean
is_possible (ViewerTrial *self, const ViewerMove *move)
{
  if (!game_state_get_active (self->root))
    return FALSE;

  switch (move->kind)
    {
    case VIEWER_MOVE_SEND:
      return game_state_can_send (self->root, move->subject, NULL);
    case VIEWER_MOVE_REPLY:
      return g_ptr_array_find_with_equal_func (self->works, move->subject, is_at, NULL);
    case VIEWER_MOVE_WAIT:
      return game_node_get_time_to_timer (node_of (self->root)) >= 0;
    default:
      return TRUE;
    }
}

static const char *
get_error_nick (int code)
{
  return game_enum_get_nick (G_TYPE_IO_ERROR_ENUM, code);
}

static void
reply (ViewerTrial *self, const ViewerMove *move)
{
  guint index = 0;
  Work *work;

  g_ptr_array_find_with_equal_func (self->works, move->subject, is_at, &index);
  work = g_ptr_array_steal_index (self->works, index);

  if (move->error == VIEWER_SUCCESS)
    g_task_return_boolean (work->task, TRUE);
  else
    g_task_return_new_error (work->task, G_IO_ERROR, move->error, "%s: %s", work->name,
                             get_error_nick (move->error));

  work_free (work);
  deliver_replies (self);
}

gboolean
viewer_trial_make (ViewerTrial *self, const ViewerMove *move)
{
  if (!is_possible (self, move))
    return FALSE;

  g_main_context_push_thread_default (self->context);

  switch (move->kind)
    {
    case VIEWER_MOVE_SEND:
      game_state_send (self->root, move->subject, NULL);
      break;
    case VIEWER_MOVE_ANSWER:
      if (!g_hash_table_remove (self->agreed, move->subject))
        g_hash_table_add (self->agreed, g_strdup (move->subject));
      game_stand_ins_ask_again (self->root);
      break;
    case VIEWER_MOVE_REPLY:
      reply (self, move);
      break;
    case VIEWER_MOVE_WAIT:
      game_state_tick (self->root, game_node_get_time_to_timer (node_of (self->root)));
      break;
    case VIEWER_MOVE_CANCEL:
      game_state_cancel (self->root);
      break;
    }

  end_move (self);
  return TRUE;
}

/* Takes the move's texts. */
static void
offer (ViewerTrial *self, GArray *moves, ViewerMove move)
{
  move.is_possible = is_possible (self, &move);
  move.is_on = move.kind == VIEWER_MOVE_ANSWER && ask (self->root, move.subject, self);
  g_array_append_val (moves, move);
}

static void
offer_events (ViewerTrial *self, GArray *moves)
{
  const GameDescription *description = game_chart_get_description (self->chart);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < description->transitions->len; i++)
    {
      const char *name = game_description_get_transition (description, i)->event;

      if (name && g_hash_table_add (seen, (gpointer) name))
        offer (self, moves,
               (ViewerMove){ VIEWER_MOVE_SEND, game_event_dup_example (name),
                             .label = g_strdup (name) });
    }
}

static void
offer_replies (ViewerTrial *self, GArray *moves, const Work *work)
{
  g_autoptr (GArray) errors = game_chart_list_caught_errors (self->chart);

  offer (self, moves,
         (ViewerMove){ VIEWER_MOVE_REPLY, g_strdup (work->path), VIEWER_SUCCESS,
                       g_strconcat (work->name, " succeeds", NULL) });
  offer (self, moves,
         (ViewerMove){ VIEWER_MOVE_REPLY, g_strdup (work->path), G_IO_ERROR_FAILED,
                       g_strconcat (work->name, " fails", NULL) });

  for (guint i = 0; i < errors->len; i++)
    {
      int code = g_array_index (errors, int, i);

      if (code != G_IO_ERROR_FAILED)
        offer (self, moves,
               (ViewerMove){ VIEWER_MOVE_REPLY, g_strdup (work->path), code,
                             g_strconcat (work->name, " fails: ", get_error_nick (code), NULL) });
    }
}

GArray *
viewer_trial_list_moves (ViewerTrial *self)
{
  GArray *moves = viewer_moves_new ();
  g_auto (GStrv) questions = game_chart_list_questions (self->chart);
  double wait = game_node_get_time_to_timer (node_of (self->root));

  offer_events (self, moves);
  for (char **question = questions; *question; question++)
    offer (self, moves,
           (ViewerMove){ VIEWER_MOVE_ANSWER, g_strdup (*question), .label = g_strdup (*question) });
  for (guint i = 0; i < self->works->len; i++)
    offer_replies (self, moves, self->works->pdata[i]);

  offer (self, moves,
         (ViewerMove){ VIEWER_MOVE_WAIT, .label = wait >= 0 ? g_strdup_printf ("Wait %g s", wait)
                                                            : g_strdup ("Wait") });
  offer (self, moves, (ViewerMove){ VIEWER_MOVE_CANCEL, .label = g_strdup ("Cancel") });

  return moves;
}

const char *
viewer_trial_get_outcome (ViewerTrial *self)
{
  return self->outcome;
}
