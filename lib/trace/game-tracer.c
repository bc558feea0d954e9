#include "game-tracer.h"

#include "step/game-failure-private.h"
#include "tree/game-diagnostics-private.h"
#include "game-trace-private.h"

/**
 * GameTracer:
 *
 * Reports every step that a tree takes.
 *
 * That includes what leaves no other sign: events that nothing took, and requests that were dropped,
 * with the reason. Several tracers may watch one tree. A tracer does not keep its tree alive, nor the
 * tree its tracers, so hold on to it for as long as it should report.
 *
 * The detail of a step is for people, and its wording may change:
 *
 * | Kind | State | Detail |
 * |---|---|---|
 * | `enter`, `exit`, `suspend`, `resume`, `complete`, `restore`, `cancel` | the state | none |
 * | `fail` | the one that fails | the error's message |
 * | `clean-up` | the sequence | the message of the error that waits |
 * | `retry` | the retry | the error's message, and the next attempt |
 * | `event` | the receiver | the event, and its payload as `g_variant_print()` writes it, cut off after 60 bytes |
 * | `transition` | the source | its caption as in a diagram; `->` and the target, if it has one; and the kind in parentheses, unless that is `go` |
 * | `refused` | the source | the transition whose guard said no. A condition or a `when` is left out, since those are asked so often |
 * | `unhandled` | the receiver | the event and its payload. If no transition in the tree names the event, a near name that one does |
 * | `dropped` | the one that the request was for | the request, a colon and the reason |
 *
 * In a crowd, agents that move together have one step, whose detail ends in `312 agents` or
 * `agent 7`.
 *
 * A name is near if, whatever the case, about one letter in four is missing, extra, wrong or swapped,
 * and three at the most. The first unhandled event walks the tree to collect the names. After that
 * its cost grows only with the logarithm of their number.
 *
 * To print the steps of any program, run it with `GAMEFLOW_DEBUG=trace`. Those lines are UTF-8 in
 * any locale, with escapes such as `\n` for control characters, and `\x20` for a space in a path. The
 * path of a state that has been removed from the tree has no leading slash.
 */

/* The tree owns this. Either may go first, and a tracer may go while it is reporting. */
typedef struct
{
  GameTracer *tracer;
  GameTree *tree;
  gulong id;
  GameSpelling *spelling;
  GameTransition *transition; /* of the step that is being reported */
} Watch;

struct _GameTracer
{
  GObject parent_instance;

  Watch *watch;
};

enum
{
  PROP_ROOT = 1,
};

static guint step_signal;

G_DEFINE_FINAL_TYPE (GameTracer, game_tracer, G_TYPE_OBJECT)

/* In a crowd, a step tells whom it is for. Consumes @what, which may be NULL. */
static char *
add_agents (char *what, const GameStep *step)
{
  g_autofree char *held = what;

  if (!what || !step->agents)
    return g_strdup (what ? what : step->agents);

  return g_strconcat (what, ", for ", step->agents, NULL);
}

char *
game_step_dup_cause (const GameStep *step)
{
  if (step->kind == GAME_STEP_KIND_CLEAN_UP)
    for (GameNode *node = step->node; node; node = node->parent)
      if (node->extras && node->extras->waiting_error)
        return g_strdup (node->extras->waiting_error->error->message);

  if (step->detail && step->error && step->kind == GAME_STEP_KIND_RETRY)
    return g_strconcat (step->error->message, "; ", step->detail, NULL);
  if (step->detail || step->error)
    return g_strdup (step->detail ? step->detail : step->error->message);

  return NULL;
}

static char *
dup_subject (const GameStep *step)
{
  switch (step->kind)
    {
    case GAME_STEP_KIND_EVENT:
    case GAME_STEP_KIND_UNHANDLED:
      return game_event_dup_summary (step->detail, step->data);
    case GAME_STEP_KIND_TRANSITION:
    case GAME_STEP_KIND_REFUSED:
      return game_transition_dup_summary (step->transition);
    case GAME_STEP_KIND_FAIL:
      return g_strdup (step->error->message);
    case GAME_STEP_KIND_CLEAN_UP:
    case GAME_STEP_KIND_RETRY:
      return game_step_dup_cause (step);
    default:
      return g_strdup (step->detail);
    }
}

/* One printable line, or NULL for a step that has nothing to add to its kind. */
static char *
dup_detail (const GameStep *step, GameSpelling *spelling)
{
  g_autofree char *subject = add_agents (dup_subject (step), step);
  const char *meant = step->kind == GAME_STEP_KIND_UNHANDLED
                          ? game_spelling_suggest (spelling, step->detail)
                          : NULL;
  g_autofree char *hinted =
      meant ? g_strdup_printf ("%s (did you mean \"%s\"?)", subject, meant) : NULL;

  return subject ? game_dup_printable (hinted ? hinted : subject, FALSE) : NULL;
}

static void
report (const GameStep *step, gpointer user_data)
{
  Watch *watch = user_data;
  g_autofree char *detail = dup_detail (step, watch->spelling);

  watch->transition = step->transition;
  g_signal_emit (watch->tracer, step_signal, 0, step->kind, state_of (step->node), detail);
  watch->transition = NULL;
}

static void
note_edit (GameEditKind kind, GameNode *node, GameTransition *transition, gpointer user_data)
{
  Watch *watch = user_data;

  game_spelling_note_edit (watch->spelling, kind, node, transition);
}

static void
watch_free (gpointer data)
{
  Watch *watch = data;

  if (watch->tracer)
    watch->tracer->watch = NULL;
  game_spelling_free (watch->spelling);
  g_free (watch);
}

static void
watch_tree (GameTracer *self, GameState *root)
{
  static const GameWatcher watcher = { report, note_edit };
  Watch *watch;

  if (!root)
    {
      g_critical ("GameTracer: there is no tree to report on. Give it the property \"root\"");
      return;
    }
  if (!game_check_root (node_of (root), "GameTracer"))
    return;

  self->watch = watch = g_new0 (Watch, 1);
  watch->tracer = self;
  watch->tree = game_node_get_tree (node_of (root));
  watch->spelling = game_spelling_new (node_of (root));
  watch->id = game_tree_add_watcher (watch->tree, &watcher, watch, watch_free);
}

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
game_tracer_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  if (id == PROP_ROOT)
    g_value_set_object (value, game_tracer_get_root (GAME_TRACER (object)));
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
game_tracer_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  if (id == PROP_ROOT)
    watch_tree (GAME_TRACER (object), g_value_get_object (value));
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
game_tracer_class_init (GameTracerClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->dispose = game_tracer_dispose;
  object_class->get_property = game_tracer_get_property;
  object_class->set_property = game_tracer_set_property;

  /**
   * GameTracer:root:
   *
   * The root of the tree to report on, which is held weakly.
   *
   * It must be given, and have no parent at that moment.
   *
   * Since: 1.1
   */
  g_object_class_install_property (
      object_class, PROP_ROOT,
      g_param_spec_object ("root", NULL, NULL, GAME_TYPE_STATE,
                           G_PARAM_READWRITE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS));

  /**
   * GameTracer::step:
   * @self: the tracer
   * @kind: what happens
   * @state: the state that it happens to; for a dropped request, it may have left the tree
   * @detail: (nullable): one line for people to read: the event and its payload, the transition,
   *   the error, or what was dropped and why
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
  g_return_val_if_fail (GAME_IS_STATE (root), NULL);

  if (!game_check_root (node_of (root), "game_tracer_new"))
    return NULL;

  return g_object_new (GAME_TYPE_TRACER, "root", root, NULL);
}

/**
 * game_tracer_get_root:
 * @self: a tracer
 *
 * Gets the root of the tree that the tracer reports on.
 *
 * Returns: (transfer none) (nullable): the root, or `NULL` once it has been freed
 *
 * Since: 1.1
 */
GameState *
game_tracer_get_root (GameTracer *self)
{
  g_return_val_if_fail (GAME_IS_TRACER (self), NULL);

  return self->watch ? state_of (self->watch->tree->root) : NULL;
}

/**
 * game_tracer_get_transition:
 * @self: a tracer
 *
 * Gets the transition that the present step is about.
 *
 * There is one in a handler of [signal@Tracer::step], when a transition is taken or refused.
 *
 * Returns: (transfer none) (nullable): the transition, or `NULL` at any other time
 *
 * Since: 1.1
 */
GameTransition *
game_tracer_get_transition (GameTracer *self)
{
  g_return_val_if_fail (GAME_IS_TRACER (self), NULL);

  return self->watch ? self->watch->transition : NULL;
}
