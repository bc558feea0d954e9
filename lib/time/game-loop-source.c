#include "game-loop-source-private.h"

#include "game-rest-private.h"

struct _GameLoopSource
{
  GSource source;
  GThread *thread;
  const GameLoopSourceFuncs *funcs;
  gpointer data;
  GameRest rest;
  gboolean has_woken; /* the loop, which has not looked at the source since */
};

/* At most a month ahead. A @wait of -1 is never, and so is the result. */
gint64
game_find_wake_time (gint64 from, double wait)
{
  if (wait <= 0)
    return wait < 0 ? -1 : from;

  return from + (gint64) CLAMP (wait * G_USEC_PER_SEC + 0.9999, 1, 30.0 * G_TIME_SPAN_DAY);
}

/* Another thread must touch nothing else: the tree may be changing, or gone. */
static gboolean
is_on_its_thread (GameLoopSource *self)
{
  return !self->thread || self->thread == g_thread_self ();
}

/* Not by the source's ready time, which would make it ready during a rest too. */
static gboolean
is_ready (GameLoopSource *self, int *timeout)
{
  gint64 time = self->funcs->get_wake_time (self->data);
  gint64 wait = time - g_source_get_time (&self->source);

  self->has_woken = FALSE;
  *timeout = time < 0 ? -1 : (int) CLAMP ((wait + 999) / 1000, 0, G_MAXINT);

  return *timeout == 0 && (!game_rest_is_on (&self->rest) || self->funcs->is_urgent (self->data));
}

static gboolean
prepare (GSource *source, int *timeout)
{
  GameLoopSource *self = (GameLoopSource *) source;

  if (!is_on_its_thread (self))
    return FALSE;

  game_rest_count_turn (&self->rest);
  return is_ready (self, timeout);
}

static gboolean
check (GSource *source)
{
  int timeout;

  return is_on_its_thread ((GameLoopSource *) source) &&
         is_ready ((GameLoopSource *) source, &timeout);
}

static gboolean
dispatch (GSource *source, GSourceFunc callback, gpointer user_data)
{
  GameLoopSource *self = (GameLoopSource *) source;

  if (is_on_its_thread (self) &&
      (self->funcs->is_urgent (self->data) || game_rest_begin_work (&self->rest, source)))
    self->funcs->work (self->data);

  return G_SOURCE_CONTINUE;
}

static void
finalize (GSource *source)
{
  g_clear_pointer (&((GameLoopSource *) source)->thread, g_thread_unref);
}

/* @context must outlive it. Unless @thread is NULL, it works only while that runs @context. */
GameLoopSource *
game_loop_source_new (const char *name, GMainContext *context, GThread *thread,
                      const GameLoopSourceFuncs *funcs, gpointer data)
{
  static GSourceFuncs source_funcs = { prepare, check, dispatch, finalize };
  GameLoopSource *self = (GameLoopSource *) g_source_new (&source_funcs, sizeof (GameLoopSource));

  self->thread = thread ? g_thread_ref (thread) : NULL;
  self->funcs = funcs;
  self->data = data;
  game_rest_join (&self->rest, context);

  g_source_set_static_name (&self->source, name);
  g_source_set_can_recurse (&self->source, TRUE);
  g_source_attach (&self->source, context);

  return self;
}

void
game_loop_source_free (GameLoopSource *self)
{
  g_source_destroy (&self->source);
  game_rest_leave (&self->rest);
  g_source_unref (&self->source);
}

/* For when the work may have come nearer. The loop may be asleep, if it is another toolkit's that
 * only polls for the context. It is not while it dispatches. */
void
game_loop_source_wake_loop (GameLoopSource *self)
{
  GMainContext *context = g_source_get_context (&self->source);

  if (!self->has_woken && (g_main_depth () == 0 || !g_main_context_is_owner (context)))
    {
      self->has_woken = TRUE;
      g_main_context_wakeup (context);
    }
}
