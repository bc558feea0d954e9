#include "game-trace-private.h"

/**
 * GameProblem:
 *
 * A fault in the design of a tree, as [method@State.check] reports it.
 */

struct _GameProblem
{
  GObject parent_instance;

  GameProblemKind kind;
  GameState *state;
  char *message;
};

enum
{
  PROP_KIND = 1,
  PROP_STATE,
  PROP_MESSAGE,
  N_PROPS,
};

G_DEFINE_FINAL_TYPE (GameProblem, game_problem, G_TYPE_OBJECT)

static void
game_problem_finalize (GObject *object)
{
  GameProblem *self = GAME_PROBLEM (object);

  g_clear_object (&self->state);
  g_free (self->message);

  G_OBJECT_CLASS (game_problem_parent_class)->finalize (object);
}

static void
game_problem_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  GameProblem *self = GAME_PROBLEM (object);

  switch (id)
    {
    case PROP_KIND:
      g_value_set_enum (value, self->kind);
      break;
    case PROP_STATE:
      g_value_set_object (value, self->state);
      break;
    case PROP_MESSAGE:
      g_value_set_string (value, self->message);
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
game_problem_class_init (GameProblemClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  static GParamSpec *props[N_PROPS];

  object_class->finalize = game_problem_finalize;
  object_class->get_property = game_problem_get_property;

  /**
   * GameProblem:kind:
   *
   * What is wrong.
   */
  props[PROP_KIND] = g_param_spec_enum ("kind", NULL, NULL, GAME_TYPE_PROBLEM_KIND,
                                        GAME_PROBLEM_KIND_UNREACHABLE, GAME_PARAM_READ);

  /**
   * GameProblem:state:
   *
   * The state that has the problem.
   */
  props[PROP_STATE] = g_param_spec_object ("state", NULL, NULL, GAME_TYPE_STATE, GAME_PARAM_READ);

  /**
   * GameProblem:message:
   *
   * One line of English that gives the state's path, the fault and the remedy.
   */
  props[PROP_MESSAGE] = g_param_spec_string ("message", NULL, NULL, NULL, GAME_PARAM_READ);

  g_object_class_install_properties (object_class, N_PROPS, props);
}

static void
game_problem_init (GameProblem *self)
{
}

GameProblem *
game_problem_new (GameProblemKind kind, GameState *state, const char *message)
{
  GameProblem *self = g_object_new (GAME_TYPE_PROBLEM, NULL);

  self->kind = kind;
  self->state = g_object_ref (state);
  self->message = g_strdup (message);

  return self;
}

/**
 * game_problem_get_kind:
 * @self: a problem
 *
 * Gets what is wrong.
 *
 * Returns: the kind
 */
GameProblemKind
game_problem_get_kind (GameProblem *self)
{
  g_return_val_if_fail (GAME_IS_PROBLEM (self), GAME_PROBLEM_KIND_UNREACHABLE);

  return self->kind;
}

/**
 * game_problem_get_state:
 * @self: a problem
 *
 * Gets the state that has the problem.
 *
 * Returns: (transfer none): the state, which the problem keeps alive
 */
GameState *
game_problem_get_state (GameProblem *self)
{
  g_return_val_if_fail (GAME_IS_PROBLEM (self), NULL);

  return self->state;
}

/**
 * game_problem_get_message:
 * @self: a problem
 *
 * Gets one line that gives the state's path, the fault and the remedy.
 *
 * Returns: the message, whose wording may change between versions
 */
const char *
game_problem_get_message (GameProblem *self)
{
  g_return_val_if_fail (GAME_IS_PROBLEM (self), NULL);

  return self->message;
}
