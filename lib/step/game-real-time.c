/* A tree that has no engine, and has never been ticked, keeps real time. It pays for that only from
 * its first timer on, and is on trial until one falls due. */

#include "game-tickless-private.h"

#include "game-gate-private.h"
#include "time/game-loop-source-private.h"

/* Counted, since a timer may stop the tree. */
typedef struct _GameRealTime
{
  GameTickless tickless;
  GameLoopSource *source;
  GMainContext *context;
  gulong settler;
  gboolean holds_root;
} GameRealTime;

static void
real_time_clear (gpointer self)
{
  game_tickless_clear (&((GameRealTime *) self)->tickless);
}

static void
real_time_unref (gpointer self)
{
  g_rc_box_release_full (self, real_time_clear);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GameRealTime, real_time_unref)

static gint64
get_wake_time (gpointer self)
{
  return game_tickless_get_wake_time (&((GameRealTime *) self)->tickless);
}

static gboolean
is_urgent (gpointer self)
{
  return game_tickless_is_urgent (&((GameRealTime *) self)->tickless);
}

static void
work (gpointer data)
{
  g_autoptr (GameRealTime) self = g_rc_box_acquire (data);
  g_autoptr (GameState) root = g_object_ref (state_of (self->tickless.root));

  game_tickless_run_overdue (&self->tickless);
}

/* The caller has a reference of its own. */
static void
hold_root (GameRealTime *self, gboolean holds)
{
  if (self->holds_root == holds)
    return;

  self->holds_root = holds;
  if (holds)
    game_node_hold_root (self->tickless.root);
  else
    game_node_let_go_of_root (self->tickless.root);
}

static void
follow_settled_tree (gpointer data)
{
  GameRealTime *self = data;

  hold_root (self, game_tickless_has_timer (&self->tickless));
  if (self->holds_root)
    game_loop_source_wake_loop (self->source);
}

/* Also for a tree that is freed without a stop. */
static void
leave_tree (gpointer data)
{
  GameRealTime *self = data;

  g_clear_pointer (&self->source, game_loop_source_free);
  g_clear_pointer (&self->context, g_main_context_unref);
  real_time_unref (self);
}

static void
begin_trial (GameTree *tree)
{
  static const GameLoopSourceFuncs funcs = { get_wake_time, is_urgent, work };
  GameRealTime *self = g_rc_box_new0 (GameRealTime);

  game_tickless_init (&self->tickless, tree->root, NULL);
  self->settler =
      game_tree_add_settler (tree, GAME_STAGE_LAST, follow_settled_tree, self, leave_tree);
  tree->real_time = self;
  tree->on_first_timer = NULL;

  self->context = g_main_context_ref (tree->context);
  self->source =
      game_loop_source_new ("GameFlow timers", tree->context, tree->thread, &funcs, self);
  game_tickless_set_pace (&self->tickless, 1, TRUE);
  game_tickless_begin (&self->tickless, TRUE);
}

/* For a start. */
void
game_real_time_prepare (GameTree *tree)
{
  if (tree->tick)
    return;

  tree->context = g_main_context_ref_thread_default ();
  tree->thread = g_thread_ref (g_thread_self ());
  tree->on_first_timer = begin_trial;
}

/* For a stop, or a first tick. The caller has a reference to the root. */
void
game_real_time_end (GameTree *tree)
{
  GameRealTime *self = g_steal_pointer (&tree->real_time);

  if (self)
    {
      game_tickless_end (&self->tickless);
      hold_root (self, FALSE);
      game_tree_remove_settler (tree, GAME_STAGE_LAST, self->settler);
    }

  tree->on_first_timer = NULL;
  g_clear_pointer (&tree->context, g_main_context_unref);
  g_clear_pointer (&tree->thread, g_thread_unref);
}
