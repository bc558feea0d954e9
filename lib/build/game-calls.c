/* What runs when a tree reaches a hook, an action or a test of its chart. */

#include "game-build-private.h"

#include "bind/game-value-private.h"
#include "time/game-timer-private.h"
#include "tree/game-diagnostics-private.h"

typedef struct
{
  GameInstance *instance;
  GamePlan *plan;
  const GameUse *uses;
  const GameStateInfo *timed; /* whose times are read after the uses have been called */
  const GameTest *test;
  const GameLiteral *errors;
} Call;

static void
call_free (gpointer data)
{
  Call *self = data;

  game_instance_unref (self->instance);
  game_plan_unref (self->plan);
  g_free (self);
}

static GameClosure
close_over (GCallback func, Call call)
{
  game_instance_ref (call.instance);
  call.plan = game_plan_ref (call.instance->plan);

  return (GameClosure){ func, g_memdup2 (&call, sizeof call), call_free };
}

static GameInstance *
get_own_instance (GameState *state)
{
  GameExtras *extras = node_of (state)->extras;

  return extras ? extras->instance : NULL;
}

/* A state may be the root of a chart of its own. Its owner is then that of the chart that calls. */
static const GameInstance *
swap_caller (GameState *state, const GameInstance *caller)
{
  GameInstance *own = get_own_instance (state);
  const GameInstance *before = own ? own->calling : NULL;

  if (own)
    own->calling = caller;

  return before;
}

static const GameClosure *
get_function (const GamePlan *plan, const GameUse *use)
{
  const GameBinding *binding = plan->meanings[use->number].binding;

  return binding ? &binding->closure : NULL;
}

/* The user's own function, where nothing need stand between the tree and it. */
static const GameClosure *
find_shortcut (const GameInstance *instance, GameNode *node, const GameUse *use)
{
  const GameClosure *function = use && !use->next ? get_function (instance->plan, use) : NULL;
  const GameInstance *own = get_own_instance (state_of (node));

  return function && !function->destroy && (!own || own == instance) ? function : NULL;
}

/* It changes when a function fails its state, after which no other is called. */
static guint
count_raises (GameState *state)
{
  return game_node_get_tree (node_of (state))->n_raises;
}

/* @delta is for `run`, and @object is the canvas of `draw` or the task of `work`. */
static void
call_uses (const Call *call, GameState *state, double delta, gpointer object)
{
  const GameInstance *caller = swap_caller (state, call->instance);
  guint n_raises = call->uses && call->uses->next ? count_raises (state) : 0;

  GAME_FOR_EACH_USE (use, call->uses)
    {
      const GameClosure *function = get_function (call->plan, use);

      if (use != call->uses && count_raises (state) != n_raises)
        break;

      if (use->kind == GAME_USE_SEND && call->instance->root)
        game_state_send (state_of (call->instance->root), use->name, NULL);
      else if (!function)
        continue;
      else if (use->kind == GAME_USE_RUN)
        ((GameRunFunc) function->func) (state, delta, function->data);
      else if (use->kind == GAME_USE_DRAW)
        ((GameDrawFunc) function->func) (state, object, function->data);
      else if (use->kind == GAME_USE_WORK)
        ((GameTaskFunc) function->func) ((gpointer) state, object, function->data);
      else
        ((GameStateFunc) function->func) (state, function->data);
    }

  swap_caller (state, caller);
}

/* Leaves @value unset, and gives FALSE, if the property's object is missing. */
static gboolean
read_property (const GameInstance *instance, const GameMeaning *meaning, GValue *value)
{
  GObject *object = game_instance_get_object (instance, meaning);

  if (object)
    g_object_get_property (object, meaning->pspec->name, value);

  return object != NULL;
}

static double
to_double (const GValue *value)
{
  GValue number = G_VALUE_INIT;

  g_value_transform (value, g_value_init (&number, G_TYPE_DOUBLE));
  return g_value_get_double (&number);
}

/* A time whose object is missing never comes. */
double
game_read_time (const GameInstance *instance, GameNode *node, const GameUse *time)
{
  const GameClosure *function = get_function (instance->plan, time);
  g_auto (GValue) value = G_VALUE_INIT;
  const GameInstance *caller;
  double seconds;

  if (!function)
    return read_property (instance, &instance->plan->meanings[time->number], &value)
               ? to_double (&value)
               : G_MAXDOUBLE;

  caller = swap_caller (state_of (node), instance);
  seconds = ((GameTimeFunc) function->func) (state_of (node), function->data);
  swap_caller (state_of (node), caller);

  return seconds;
}

/* A crowd refuses edits of its chart, but reads this one for the agents that have just entered. */
static void
set_duration (GameTransition *transition, double seconds)
{
  GameNode *source = transition->source;

  if (!source || !game_node_is_in_chart (source))
    game_transition_set_duration (transition, seconds);
  else if (game_check_time (source, "enter", seconds))
    game_timers_set_duration (transition, seconds);
}

static void
read_times (const GameInstance *instance, GameState *state, const GameStateInfo *info)
{
  const GameSource *source = instance->plan->source;

  GAME_FOR_EACH_USE (use, game_source_get_state (source, info)->lists[GAME_LIST_PROPERTY])
    if (use->time && instance->plan->meanings[use->number].pspec)
      g_object_set (state, use->name, game_read_time (instance, node_of (state), use->time), NULL);

  GAME_FOR_EACH_TRANSITION_INFO (t, info)
    if (t->time_name)
      set_duration (
          instance->transitions[t->number],
          game_read_time (instance, node_of (state), game_source_get_transition (source, t)->time));
}

static void
call_actions (GameState *state, gpointer data)
{
  const Call *call = data;

  call_uses (call, state, 0, NULL);

  /* A state that has left its chart keeps the times that it had. */
  if (call->timed && call->instance->root && call->plan == call->instance->plan)
    read_times (call->instance, state, call->timed);
}

static void
call_runs (GameState *state, double delta, gpointer call)
{
  call_uses (call, state, delta, NULL);
}

static void
call_with_object (GameState *state, GObject *canvas_or_task, gpointer call)
{
  call_uses (call, state, 0, canvas_or_task);
}

/* FALSE for false, 0, empty text and no object. */
static gboolean
is_set (const GValue *value)
{
  if (G_VALUE_HOLDS_STRING (value))
    return g_value_get_string (value) && *g_value_get_string (value);
  if (G_VALUE_HOLDS_BOOLEAN (value))
    return g_value_get_boolean (value);
  if (G_VALUE_HOLDS_ENUM (value))
    return g_value_get_enum (value) != 0;
  if (G_VALUE_HOLDS_FLAGS (value))
    return g_value_get_flags (value) != 0;

  return g_value_fits_pointer (value) ? g_value_peek_pointer (value) != NULL
                                      : to_double (value) != 0;
}

static gboolean
compare_numbers (const char *sign, double a, double b)
{
  if (*sign == '!')
    return a != b;

  return (*sign == '<' && a < b) || (*sign == '>' && a > b) || (sign[1] == '=' && a == b);
}

static gboolean
compare (const GameUse *use, const GameMeaning *meaning, const GValue *value)
{
  const char *text = G_VALUE_HOLDS_STRING (value) ? g_value_get_string (value) : NULL;

  if (G_VALUE_HOLDS_STRING (value))
    return compare_numbers (use->comparison, g_str_equal (text ? text : "", use->value->text),
                            TRUE);
  if (G_VALUE_HOLDS_FLOAT (value))
    return compare_numbers (use->comparison, g_value_get_float (value),
                            (float) CLAMP (use->value->number, -G_MAXFLOAT, G_MAXFLOAT));
  if (game_type_is_number (G_VALUE_TYPE (value)))
    return compare_numbers (use->comparison, to_double (value), use->value->number);
  if (G_VALUE_HOLDS_ENUM (value))
    return compare_numbers (use->comparison, g_value_get_enum (value),
                            g_value_get_enum (&meaning->value));

  return compare_numbers (use->comparison,
                          game_value_equal (meaning->pspec, value, &meaning->value), TRUE);
}

static gboolean
ask_name (const Call *call, GameState *state, const GameUse *use)
{
  const GameMeaning *meaning = &call->plan->meanings[use->number];
  const GameClosure *function = get_function (call->plan, use);
  g_auto (GValue) value = G_VALUE_INIT;

  if (function)
    return ((GameGuardFunc) function->func) (state, function->data) != FALSE;

  return read_property (call->instance, meaning, &value) &&
         (use->comparison ? compare (use, meaning, &value) : is_set (&value));
}

static gboolean
ask (const Call *call, GameState *state, const GameTest *test)
{
  GameNode *node;

  switch (test->kind)
    {
    case GAME_TEST_NAME:
      return ask_name (call, state, test->use);
    case GAME_TEST_IN:
      node = game_instance_find (call->instance, test->state);
      return node && game_state_get_active (state_of (node));
    case GAME_TEST_NOT:
      return !ask (call, state, test->operands);
    default:
      for (const GameTest *operand = test->operands;; operand = operand->next)
        {
          guint n_raises = count_raises (state);
          gboolean answer = ask (call, state, operand);

          if (!operand->next || answer == (test->kind == GAME_TEST_OR) ||
              count_raises (state) != n_raises)
            return answer;
        }
    }
}

static gboolean
is_among (const GError *error, const GameLiteral *errors)
{
  for (; errors; errors = errors->next)
    if (g_error_matches (error, G_IO_ERROR, (int) errors->number))
      return TRUE;

  return FALSE;
}

static gboolean
call_test (GameState *state, gpointer data)
{
  const Call *call = data;
  const GameInstance *caller;
  gboolean answer;

  if (call->errors && !is_among (game_state_get_error (state), call->errors))
    return FALSE;

  caller = swap_caller (state, call->instance);
  answer = call->uses ? ask_name (call, state, call->uses)
                      : !call->test || ask (call, state, call->test);
  swap_caller (state, caller);

  return answer;
}

/* Empty if the state has no such hook. */
GameClosure
game_close_over_hook (GameInstance *instance, GameNode *node, const GameStateInfo *state,
                      GameList list)
{
  const GameStateSource *written = game_source_get_state (instance->plan->source, state);
  Call call = { instance, .uses = written->lists[list] };
  const GameClosure *shortcut = find_shortcut (instance, node, call.uses);

  if (list == GAME_LIST_ENTER && written->reads_times)
    call.timed = state;
  else if (shortcut || !call.uses)
    return shortcut ? *shortcut : (GameClosure){ NULL };

  if (list == GAME_LIST_RUN)
    return close_over (G_CALLBACK (call_runs), call);
  if (list == GAME_LIST_DRAW || list == GAME_LIST_WORK)
    return close_over (G_CALLBACK (call_with_object), call);

  return close_over (list == GAME_LIST_FILTER ? G_CALLBACK (call_test) : G_CALLBACK (call_actions),
                     call);
}

/* Empty if there are none. */
GameClosure
game_close_over_actions (GameInstance *instance, GameNode *source, const GameUse *actions)
{
  const GameClosure *shortcut = find_shortcut (instance, source, actions);

  if (shortcut || !actions)
    return shortcut ? *shortcut : (GameClosure){ NULL };

  return close_over (G_CALLBACK (call_actions), (Call){ instance, .uses = actions });
}

/* It agrees if the error is among @errors, and @test holds. Empty if both are NULL. */
GameClosure
game_close_over_test (GameInstance *instance, GameNode *source, const GameTest *test,
                      const GameLiteral *errors)
{
  const GameClosure *shortcut =
      test && !errors ? find_shortcut (instance, source, test->use) : NULL;

  if (shortcut || (!test && !errors))
    return shortcut ? *shortcut : (GameClosure){ NULL };

  return close_over (G_CALLBACK (call_test), (Call){ instance, .test = test, .errors = errors });
}
