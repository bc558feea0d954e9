#include "game-sequence.h"

#include "tree/game-children-private.h"
#include "step/game-gate-private.h"

/**
 * GameSequence:
 *
 * A machine that goes to its next child whenever one completes.
 *
 * After the last child the sequence completes in turn or, with [property@Sequence:loop], begins
 * again. An `on_complete` transition and [vfunc@Machine.next_state] both come before the order of the
 * children.
 */

enum
{
  PROP_LOOP = 1,
  N_PROPS,
};

static GParamSpec *props[N_PROPS];

G_DEFINE_TYPE (GameSequence, game_sequence, GAME_TYPE_MACHINE)

static void
game_sequence_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  if (id == PROP_LOOP)
    g_value_set_boolean (value, game_sequence_get_loop (GAME_SEQUENCE (object)));
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
game_sequence_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  if (id == PROP_LOOP)
    game_sequence_set_loop (GAME_SEQUENCE (object), g_value_get_boolean (value));
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
game_sequence_class_init (GameSequenceClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = game_sequence_get_property;
  object_class->set_property = game_sequence_set_property;

  /**
   * GameSequence:loop:
   *
   * Whether the first child follows the last.
   */
  props[PROP_LOOP] = g_param_spec_boolean ("loop", NULL, NULL, FALSE, GAME_PARAM_WRITE);

  g_object_class_install_properties (object_class, N_PROPS, props);
}

static void
game_sequence_init (GameSequence *self)
{
  node_of (self)->sort = GAME_SORT_SEQUENCE;
}

/**
 * game_sequence_new:
 *
 * Creates an empty sequence.
 *
 * Returns: (transfer full): the sequence
 */
GameState *
game_sequence_new (void)
{
  return g_object_new (GAME_TYPE_SEQUENCE, NULL);
}

/**
 * game_sequence_get_loop:
 * @self: a sequence
 *
 * Gets whether the first child follows the last.
 *
 * Returns: %TRUE if the sequence loops
 */
gboolean
game_sequence_get_loop (GameSequence *self)
{
  g_return_val_if_fail (GAME_IS_SEQUENCE (self), FALSE);

  return machine_of (node_of (self))->loop != 0;
}

/**
 * game_sequence_set_loop:
 * @self: a sequence
 * @loop: %TRUE to begin again after the last child, %FALSE to complete
 *
 * Sets whether the first child follows the last.
 */
void
game_sequence_set_loop (GameSequence *self, gboolean loop)
{
  g_auto (GameGate) gate = { NULL };

  g_return_if_fail (GAME_IS_SEQUENCE (self));

  if (machine_of (node_of (self))->loop == !!loop ||
      !game_gate_open (&gate, node_of (self), "set_loop", GAME_NEEDS_NO_CROWD))
    return;

  machine_of (node_of (self))->loop = !!loop;
  game_gate_mark (&gate, GAME_DIRTY_DESIGN, props[PROP_LOOP]);
}
