#include "game-run.h"

#include "tree/game-node-private.h"

/**
 * GameRun:
 *
 * The frame of a game: input, update, collision and render, with a pause on top.
 *
 * ```
 * run                a machine; pausing pushes paused over playing
 * ├─ playing         a group, ticked and drawn in this order
 * │  ├─ input
 * │  ├─ update
 * │  ├─ collision
 * │  └─ render
 * └─ paused
 * ```
 *
 * Each phase is a [class@Group] that you add your own states to: see [method@Run.get_phase]. While
 * the game is paused its clocks stand still, and it is still drawn, underneath. It goes on when the
 * paused phase completes.
 *
 * See [the tutorial](tutorial.html) for a game that is built on one.
 */

#define N_PHASES (GAME_PHASE_PAUSED + 1)

typedef struct
{
  GameGroup *phases[N_PHASES];
} GameRunPrivate;

enum
{
  PROP_PAUSED = 1,
  N_PROPS,
};

static GParamSpec *props[N_PROPS];

/* clang-format off */
G_DEFINE_ENUM_TYPE (GamePhase, game_phase,
                    G_DEFINE_ENUM_VALUE (GAME_PHASE_INPUT, "input"),
                    G_DEFINE_ENUM_VALUE (GAME_PHASE_UPDATE, "update"),
                    G_DEFINE_ENUM_VALUE (GAME_PHASE_COLLISION, "collision"),
                    G_DEFINE_ENUM_VALUE (GAME_PHASE_RENDER, "render"),
                    G_DEFINE_ENUM_VALUE (GAME_PHASE_PAUSED, "paused"))
/* clang-format on */

G_DEFINE_TYPE_WITH_PRIVATE (GameRun, game_run, GAME_TYPE_MACHINE)

static void
game_run_dispose (GObject *object)
{
  GameRunPrivate *priv = game_run_get_instance_private (GAME_RUN (object));

  G_OBJECT_CLASS (game_run_parent_class)->dispose (object);

  /* A run that is in use has kept its children, and so keeps its phases. */
  if (game_state_get_parent (GAME_STATE (object)) || game_state_get_active (GAME_STATE (object)))
    return;

  for (GamePhase phase = 0; phase < N_PHASES; phase++)
    if (priv->phases[phase])
      game_node_unref (node_of (g_steal_pointer (&priv->phases[phase])));
}

static void
game_run_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  if (id == PROP_PAUSED)
    g_value_set_boolean (value, game_run_get_paused (GAME_RUN (object)));
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
game_run_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  if (id == PROP_PAUSED)
    game_run_set_paused (GAME_RUN (object), g_value_get_boolean (value));
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
game_run_class_init (GameRunClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->dispose = game_run_dispose;
  object_class->get_property = game_run_get_property;
  object_class->set_property = game_run_set_property;

  /**
   * GameRun:paused:
   *
   * Whether the paused phase is active.
   *
   * Setting it is the request `push ("paused")`, and unsetting it is `go_to ("playing")`. An inactive
   * run ignores both.
   */
  props[PROP_PAUSED] =
      g_param_spec_boolean ("paused", NULL, NULL, FALSE,
                            G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS);

  g_object_class_install_properties (object_class, N_PROPS, props);
}

static void
notify_paused (GObject *self)
{
  g_object_notify_by_pspec (self, props[PROP_PAUSED]);
}

static void
game_run_init (GameRun *self)
{
  static const char *const names[] = { "input", "update", "collision", "render" };
  GameRunPrivate *priv = game_run_get_instance_private (self);
  GameMachine *machine = GAME_MACHINE (self);
  GameGroup *playing = game_machine_add (machine, "playing", game_group_new ());
  GameGroup *paused = game_machine_add (machine, "paused", game_group_new ());

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    priv->phases[i] = game_group_add (playing, names[i], game_group_new ());
  priv->phases[GAME_PHASE_PAUSED] = paused;

  /* So that they stay valid whatever is removed. */
  for (GamePhase phase = 0; phase < N_PHASES; phase++)
    game_node_ref (node_of (priv->phases[phase]));

  game_transition_set_kind (game_machine_declare (machine, "playing", "paused"),
                            GAME_TRANSITION_KIND_PUSH);
  game_machine_on_complete (machine, "paused", "playing");

  g_signal_connect_object (paused, "notify::active", G_CALLBACK (notify_paused), self,
                           G_CONNECT_SWAPPED);
}

/**
 * game_run_new:
 *
 * Creates a run with empty phases.
 *
 * Returns: (transfer full): the run
 */
GameState *
game_run_new (void)
{
  return g_object_new (GAME_TYPE_RUN, NULL);
}

/**
 * game_run_get_phase:
 * @self: a run
 * @phase: which phase
 *
 * Gets the group of a phase, to add states to.
 *
 * Returns: (transfer none): the group
 */
GameGroup *
game_run_get_phase (GameRun *self, GamePhase phase)
{
  GameRunPrivate *priv = game_run_get_instance_private (self);

  g_return_val_if_fail (GAME_IS_RUN (self), NULL);
  g_return_val_if_fail ((guint) phase < N_PHASES, NULL);

  return priv->phases[phase];
}

/**
 * game_run_get_paused:
 * @self: a run
 *
 * Gets whether the game is paused.
 *
 * Returns: %TRUE if the paused phase is active
 */
gboolean
game_run_get_paused (GameRun *self)
{
  GameGroup *paused;

  g_return_val_if_fail (GAME_IS_RUN (self), FALSE);

  paused = game_run_get_phase (self, GAME_PHASE_PAUSED);
  return paused && game_state_get_active (GAME_STATE (paused));
}

/**
 * game_run_set_paused:
 * @self: a run
 * @paused: %TRUE to push the paused phase, %FALSE to go back to playing
 *
 * Pauses the game, or lets it go on.
 *
 * This is a request. It does nothing while the run is inactive.
 */
void
game_run_set_paused (GameRun *self, gboolean paused)
{
  g_return_if_fail (GAME_IS_RUN (self));

  if (!game_state_get_active (GAME_STATE (self)))
    return;

  if (paused)
    game_state_push (GAME_STATE (self), "paused");
  else
    game_state_go_to (GAME_STATE (self), "playing");
}
