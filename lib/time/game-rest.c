#include "game-rest-private.h"

/* How long after a tree's work began the loop must have idled. */
#define MAX_BUSY (10 * G_TIME_SPAN_MILLISECOND)

/* A rest is given up when it has lasted this long and this many turns, since something else is then
 * keeping the loop busy. Time alone would not show it: one slow source could use all of that up. */
#define MAX_REST (10 * G_TIME_SPAN_MILLISECOND)
#define MAX_TURNS 3

/* The next is put off for this long, as it will probably be in vain too. */
#define MAX_BUSY_AFTER_GIVING_UP (200 * G_TIME_SPAN_MILLISECOND)

/* An idle source that is ready only after a tree has worked, so it never wakes the loop. The trees
 * of a context share one, for if each rested alone the others would fill its pauses. */
struct _GameIdleWatch
{
  GSource source;
  guint n_trees;
  gint64 idle_by;    /* 0 if no tree has worked since the loop idled */
  gint64 rest_began; /* 0 outside a rest */
};

G_LOCK_DEFINE_STATIC (watches);
static GHashTable *watches; /* by context */

static void
end_rest (GameIdleWatch *watch, gint64 idle_by)
{
  if (g_source_get_priority (&watch->source) != G_PRIORITY_DEFAULT_IDLE)
    g_source_set_priority (&watch->source, G_PRIORITY_DEFAULT_IDLE);
  watch->idle_by = idle_by;
  watch->rest_began = 0;
}

static gboolean
watch_prepare (GSource *source, int *timeout)
{
  return ((GameIdleWatch *) source)->idle_by != 0;
}

static gboolean
watch_dispatch (GSource *source, GSourceFunc callback, gpointer user_data)
{
  GameIdleWatch *watch = (GameIdleWatch *) source;

  /* A rest goes on until the lowest sources have had a turn too. */
  if (watch->rest_began && g_source_get_priority (source) != G_PRIORITY_LOW)
    g_source_set_priority (source, G_PRIORITY_LOW);
  else
    end_rest (watch, 0);

  return G_SOURCE_CONTINUE;
}

static GameIdleWatch *
watch_new (GMainContext *context)
{
  static GSourceFuncs funcs = { watch_prepare, NULL, watch_dispatch };
  GSource *source = g_source_new (&funcs, sizeof (GameIdleWatch));

  g_source_set_static_name (source, "GameFlow idle watch");
  g_source_set_priority (source, G_PRIORITY_DEFAULT_IDLE);
  g_source_attach (source, context);

  return (GameIdleWatch *) source;
}

/* The context must live until game_rest_leave(). */
void
game_rest_join (GameRest *self, GMainContext *context)
{
  G_LOCK (watches);
  if (!watches)
    watches = g_hash_table_new (NULL, NULL);

  *self = (GameRest){ g_hash_table_lookup (watches, context) };
  if (!self->watch)
    {
      self->watch = watch_new (context);
      g_hash_table_insert (watches, context, self->watch);
    }
  self->watch->n_trees++;
  G_UNLOCK (watches);
}

void
game_rest_leave (GameRest *self)
{
  GameIdleWatch *watch = g_steal_pointer (&self->watch);

  G_LOCK (watches);
  if (--watch->n_trees == 0)
    {
      g_hash_table_remove (watches, g_source_get_context (&watch->source));
      g_source_destroy (&watch->source);
      g_source_unref (&watch->source);
    }
  G_UNLOCK (watches);
}

/* The trees count the turns, because a busy loop does not so much as prepare the watch. */
void
game_rest_count_turn (GameRest *self)
{
  GameIdleWatch *watch = self->watch;
  gboolean has_idled;
  gint64 now;

  self->n_turns = watch->rest_began ? self->n_turns + 1 : 0;
  if (self->n_turns <= MAX_TURNS)
    return;

  now = g_get_monotonic_time ();
  has_idled = g_source_get_priority (&watch->source) == G_PRIORITY_LOW;
  if (now - watch->rest_began >= MAX_REST)
    end_rest (watch, has_idled ? 0 : now + MAX_BUSY_AFTER_GIVING_UP);
}

gboolean
game_rest_is_on (const GameRest *self)
{
  return self->watch->rest_began != 0;
}

/* Returns FALSE if the work has to wait for a rest. Then @source goes first afterwards, or the trees
 * that the loop dispatches before it could take all the time, every time. */
gboolean
game_rest_begin_work (GameRest *self, GSource *source)
{
  GameIdleWatch *watch = self->watch;
  gint64 now = g_get_monotonic_time ();
  int priority;

  if (!watch->idle_by)
    watch->idle_by = now + MAX_BUSY;
  else if (now >= watch->idle_by && !watch->rest_began)
    watch->rest_began = now;

  priority = watch->rest_began ? G_PRIORITY_DEFAULT - 1 : G_PRIORITY_DEFAULT;
  if (g_source_get_priority (source) != priority)
    g_source_set_priority (source, priority);

  return !watch->rest_began;
}
