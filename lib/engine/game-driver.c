#include "game-driver-private.h"

#include "step/game-change-private.h"

/* The pause after a batch that overran. */
#define GAP G_TIME_SPAN_MILLISECOND

/* Only what has arrived by now, so that it ends however busy the posters are. Returns whether
 * anything had. */
gboolean
game_driver_deliver (GameDriver *self)
{
  int n_posts = g_async_queue_length (self->inbox.posts);

  for (int i = 0; i < n_posts; i++)
    {
      g_autoptr (GamePost) post = g_async_queue_try_pop (self->inbox.posts);

      if (!post)
        break;
      game_state_send (self->root, post->event, post->data);
    }

  if (n_posts > 0)
    game_inbox_end_refusal (&self->inbox);

  return n_posts > 0;
}

/* No tick comes while a handler iterates the main loop, or it might be called without end. */
static void
emit_frame (GameDriver *self)
{
  gboolean was_in_frame = self->is_in_frame;

  self->is_in_frame = TRUE;
  self->tickless.interval = 0;
  g_signal_emit (self->root, self->frame_signal, 0);
  self->is_in_frame = was_in_frame;
  self->tickless.interval = was_in_frame ? 0 : self->pacer.interval;
}

void
game_driver_run_batch (GameDriver *self)
{
  double interval = self->pacer.interval;
  guint n_ticks = game_pacer_take_ticks (&self->pacer);

  /* Ticks that were counted at one length cannot be run at another. */
  for (guint i = 0;
       i < n_ticks && self->context && !self->is_tickless && self->pacer.interval == interval; i++)
    game_state_tick (self->root, interval);

  if (n_ticks > 0)
    emit_frame (self);
}

static gboolean
deliver_for_tickless (GameNode *root)
{
  return game_driver_deliver (game_engine_get_driver (state_of (root)));
}

static void
tick_for_tickless (GameNode *root)
{
  GameDriver *self = game_engine_get_driver (state_of (root));

  game_driver_deliver (self);
  game_tick (game_node_get_tree (root), self->pacer.interval);
  emit_frame (self);
}

void
game_driver_init (GameDriver *self, GameState *root)
{
  static const GameTicker ticker = { deliver_for_tickless, tick_for_tickless };

  self->root = root;
  game_inbox_init (&self->inbox);
  game_tickless_init (&self->tickless, node_of (root), &ticker);
}

/* Tells the pacer of the real time that has passed. */
void
game_driver_feed (GameDriver *self)
{
  gint64 now = g_get_monotonic_time ();

  if (self->source && !self->is_tickless)
    game_pacer_feed (&self->pacer, (double) (now - self->fed_until) / G_USEC_PER_SEC);
  self->fed_until = now;
}

/* The real seconds until the engine has work, or -1 for never. */
double
game_driver_get_wait (GameDriver *self)
{
  GamePacer pacer;

  game_driver_reconsider (self);

  if (!self->context)
    return -1;
  if (g_async_queue_length (self->inbox.posts) > 0)
    return 0;
  if (self->is_tickless)
    return game_tickless_get_wait (&self->tickless);

  pacer = self->pacer;
  if (self->source)
    game_pacer_feed (&pacer, (double) (g_get_monotonic_time () - self->fed_until) / G_USEC_PER_SEC);
  return game_pacer_get_wait (&pacer);
}

static void
wake_not_before (GameDriver *self, gint64 earliest)
{
  gint64 time = game_find_wake_time (self->fed_until, game_pacer_get_wait (&self->pacer));

  self->wake_at = time < 0 ? -1 : MAX (time, earliest);
}

static gboolean
may_tick (GameDriver *self)
{
  return self->source && !self->is_in_frame && !game_node_is_busy (node_of (self->root));
}

static gboolean
is_due (GameDriver *self)
{
  return self->wake_at >= 0 && self->wake_at <= g_get_monotonic_time ();
}

static gint64
get_wake_time (gpointer data)
{
  GameDriver *self = data;

  if (game_driver_look_again (self) || g_async_queue_length (self->inbox.posts) > 0)
    return 0;
  if (self->is_tickless)
    return game_tickless_get_wake_time (&self->tickless);

  return may_tick (self) ? self->wake_at : -1;
}

static gboolean
is_urgent (gpointer self)
{
  return game_tickless_is_urgent (&((GameDriver *) self)->tickless);
}

static void
tick_on_time (GameDriver *self)
{
  game_driver_feed (self);
  game_driver_run_batch (self);

  wake_not_before (self, 0);
  if (is_due (self))
    wake_not_before (self, g_get_monotonic_time () + GAP);
}

static void
work (gpointer data)
{
  GameDriver *self = data;
  g_autoptr (GameState) held = g_object_ref (self->root);

  game_driver_reconsider (self);
  game_driver_deliver (self);

  if (self->is_tickless && self->source)
    game_tickless_run_overdue (&self->tickless);
  else if (may_tick (self) && is_due (self))
    tick_on_time (self);
}

static void
follow_settled_tree (gpointer data)
{
  GameDriver *self = data;

  /* Asking fixes the beat of ticks that have just come to be needed. */
  if ((!self->is_tickless || game_tickless_get_wait (&self->tickless) >= 0) && self->source)
    game_loop_source_wake_loop (self->source);
}

/* A manual engine has no source, not even for its posts: its thread may iterate no context, and then
 * the source would land on another thread's. */
void
game_driver_schedule (GameDriver *self)
{
  static const GameLoopSourceFuncs funcs = { get_wake_time, is_urgent, work };
  gboolean needs_source = self->context && !self->manual;
  gboolean needs_settler = needs_source || (self->context && self->is_tickless);
  GameTree *tree = game_node_get_tree (node_of (self->root));

  game_tickless_set_pace (&self->tickless, self->pacer.time_scale,
                          needs_source && self->is_tickless);
  self->tickless.interval = self->is_in_frame ? 0 : self->pacer.interval;
  wake_not_before (self, 0);

  if (needs_settler && !self->settler)
    self->settler = game_tree_add_settler (tree, GAME_STAGE_LAST, follow_settled_tree, self, NULL);
  if (!needs_settler && self->settler)
    {
      game_tree_remove_settler (tree, GAME_STAGE_LAST, self->settler);
      self->settler = 0;
    }

  if (needs_source && self->source)
    game_loop_source_wake_loop (self->source);
  else if (needs_source)
    self->source = game_loop_source_new ("GameEngine", self->context, NULL, &funcs, self);
  else if (self->source)
    g_clear_pointer (&self->source, game_loop_source_free);
}

/* Reports a mistake if another thread has it. */
gboolean
game_driver_acquire (GameDriver *self, GMainContext *context, const char *verb)
{
  if (g_main_context_acquire (context))
    return TRUE;

  game_report (node_of (self->root), verb,
               "another thread runs this thread's main context, and would run the hooks. First "
               "push a context of its own with g_main_context_push_thread_default()");
  return FALSE;
}

void
game_driver_start (GameDriver *self)
{
  g_object_freeze_notify (G_OBJECT (self->root));

  self->context = g_main_context_ref_thread_default ();
  self->pacer.owed = 0;
  self->fed_until = g_get_monotonic_time ();
  game_inbox_open (&self->inbox, self->context);
  game_driver_choose (self);
  game_driver_schedule (self);
  if (self->is_tickless)
    game_tickless_begin (&self->tickless, !self->is_chosen && !self->manual);

  g_object_thaw_notify (G_OBJECT (self->root));
}

void
game_driver_stop (GameDriver *self)
{
  GMainContext *context = g_steal_pointer (&self->context);

  game_tickless_end (&self->tickless);
  game_driver_schedule (self);
  game_inbox_close (&self->inbox);
  g_clear_pointer (&context, g_main_context_unref);
  game_driver_stop_choosing (self);

  for (GamePost *post; (post = g_async_queue_try_pop (self->inbox.posts)); game_post_free (post))
    game_queue_refuse (node_of (self->root), "post", post->event, "the engine is stopped");
}
