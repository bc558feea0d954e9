#include "game-tracer.h"

#include "core/game-diagnostics-private.h"
#include "game-trace-private.h"
#include "inspect/game-graph-private.h"

/**
 * GameTracer:
 *
 * Reports every step that a tree takes.
 *
 * That includes what leaves no other sign: events that nothing took, and requests that were dropped,
 * with the reason. Several tracers may watch one tree. A tracer does not keep its tree alive, nor the
 * tree its tracers, so hold on to it for as long as it should report.
 *
 * To print the steps of any program, run it with `GAMEFLOW_DEBUG=trace`.
 */

/* The tree owns this. Either may go first, and a tracer may go while it is reporting. */
typedef struct
{
  GameTracer *tracer;
  GameTree *tree;
  gulong id;
} Watch;

struct _GameTracer
{
  GObject parent_instance;

  Watch *watch;
};

static guint step_signal;

G_DEFINE_FINAL_TYPE (GameTracer, game_tracer, G_TYPE_OBJECT)

static void
game_tracer_dispose (GObject *object)
{
  Watch *watch = g_steal_pointer (&GAME_TRACER (object)->watch);

  if (watch)
    {
      watch->tracer = NULL;
      game_tree_remove_watcher (watch->tree, watch->id);
    }

  G_OBJECT_CLASS (game_tracer_parent_class)->dispose (object);
}

static void
game_tracer_class_init (GameTracerClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = game_tracer_dispose;

  /**
   * GameTracer::step:
   * @self: the tracer
   * @kind: what happens
   * @state: the state that it happens to; for a dropped request, it may have left the tree
   * @detail: (nullable): one line for people to read: the event, the transition, or what was
   *   dropped and why
   *
   * Emitted for each step, before the hooks that the step calls.
   *
   * A handler is a callback of the tree, so its requests join the queue.
   */
  step_signal =
      g_signal_new ("step", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                    G_TYPE_NONE, 3, GAME_TYPE_STEP_KIND, GAME_TYPE_STATE, G_TYPE_STRING);
}

static void
game_tracer_init (GameTracer *self)
{
}

static char *
dup_detail (GameNode *root, const GameStep *step)
{
  const char *nearest = NULL;

  if (step->transition)
    return game_transition_dup_summary (step->transition);

  if (step->kind == GAME_STEP_KIND_UNHANDLED)
    nearest = game_suggest_event (root, step->detail);

  return nearest ? g_strdup_printf ("%s (did you mean \"%s\"?)", step->detail, nearest)
                 : g_strdup (step->detail);
}

static void
report (const GameStep *step, gpointer user_data)
{
  Watch *watch = user_data;
  g_autofree char *detail = dup_detail (watch->tree->root, step);
  g_autofree char *line = detail ? game_dup_printable (detail, FALSE) : NULL;

  g_signal_emit (watch->tracer, step_signal, 0, step->kind, state_of (step->node), line);
}

static void
watch_free (gpointer data)
{
  Watch *watch = data;

  if (watch->tracer)
    watch->tracer->watch = NULL;
  g_free (watch);
}

/**
 * game_tracer_new:
 * @root: a state that has no parent
 *
 * Creates a tracer that reports on a tree until the tracer is freed.
 *
 * The tree may be started already. If @root is later added to another state, the tracer is silent
 * until @root is a root again.
 *
 * Returns: (transfer full): the tracer
 */
GameTracer *
game_tracer_new (GameState *root)
{
  static const GameWatcher watcher = { report };
  GameTracer *self;
  Watch *watch;

  g_return_val_if_fail (GAME_IS_STATE (root), NULL);

  if (!game_check_root (node_of (root), "game_tracer_new"))
    return NULL;

  self = g_object_new (GAME_TYPE_TRACER, NULL);
  self->watch = watch = g_new0 (Watch, 1);
  watch->tracer = self;
  watch->tree = game_node_get_tree (node_of (root));
  watch->id = game_tree_add_watcher (watch->tree, &watcher, watch, watch_free);

  return self;
}
