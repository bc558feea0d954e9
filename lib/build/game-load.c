/* Reading a chart, with all the checks that need nothing of the program's. */

#include "game-build-private.h"

#include "engine/game-engine.h"
#include "states/game-delay.h"
#include "states/game-group.h"
#include "states/game-retry.h"
#include "states/game-sequence.h"

G_STATIC_ASSERT (GAME_MAX_SOURCE_LEVELS <= GAME_MAX_LEVELS);

/* The class that a state of @sort must have, or derive from. */
GType
game_sort_get_base_type (GameSort sort)
{
  switch (sort)
    {
    case GAME_SORT_DELAY:
      return GAME_TYPE_DELAY;
    case GAME_SORT_ASYNC:
      return GAME_TYPE_CHART_WORK;
    case GAME_SORT_GROUP:
      return GAME_TYPE_GROUP;
    case GAME_SORT_MACHINE:
      return GAME_TYPE_MACHINE;
    case GAME_SORT_RETRY:
      return GAME_TYPE_RETRY;
    case GAME_SORT_SEQUENCE:
      return GAME_TYPE_SEQUENCE;
    case GAME_SORT_ENGINE:
      return GAME_TYPE_ENGINE;
    default:
      return GAME_TYPE_STATE;
    }
}

/* Returns whether there were none. */
gboolean
game_faults_to_error (GameFaults *faults, GameChartError code, GError **error)
{
  g_autofree char *message = faults->n_faults > 0 ? game_faults_to_string (faults) : NULL;

  if (message)
    g_set_error_literal (error, GAME_CHART_ERROR, code, message);

  return message == NULL;
}

static void
complain_of_property (const GameUse *use, GType type, GameFaults *faults)
{
  static const struct
  {
    GameSort sort;
    const char *name;
  } sorts[] = {
    { GAME_SORT_MACHINE, "a machine" }, { GAME_SORT_SEQUENCE, "a Sequence" },
    { GAME_SORT_DELAY, "a Delay" },     { GAME_SORT_RETRY, "a Retry" },
    { GAME_SORT_ENGINE, "an Engine" },  { GAME_SORT_ASYNC, "a state with work" },
  };
  GameGuess guess = { use->name };

  for (guint i = 0; i < G_N_ELEMENTS (sorts); i++)
    {
      g_autoptr (GTypeClass) class = g_type_class_ref (game_sort_get_base_type (sorts[i].sort));

      if (g_object_class_find_property (G_OBJECT_CLASS (class), use->name))
        {
          game_faults_add (faults, use->span, "only %s has \"%s\"", sorts[i].name, use->name);
          return;
        }
    }

  game_guess_consider (&guess, "class");
  game_guess_consider (&guess, "former-path");
  if (!game_faults_are_full (faults))
    game_guess_property (&guess, type, TRUE);

  game_faults_add_unknown (faults, use->span, "property", &guess,
                           "For one of the owner's, write \"set\" before it");
}

static const char *
find_fault_in_property (GParamSpec *pspec, GPtrArray *earlier)
{
  if (pspec == game_types.state_props[GAME_STATE_PROP_NAME])
    return "stands before the braces";
  if (!(pspec->flags & G_PARAM_WRITABLE))
    return "is read-only";

  return g_ptr_array_find (earlier, pspec, NULL) ? "is given twice" : NULL;
}

/* Fills in the meanings of a state's own properties. Unless @is_whole_type, the state will have a
 * class with more of them, and those that @type lacks are passed over. */
void
game_read_properties (const GameStateSource *written, GType type, gboolean is_whole_type,
                      GameMeaning *meanings, GameFaults *faults)
{
  g_autoptr (GTypeClass) class = NULL;
  g_autoptr (GPtrArray) earlier = NULL;

  if (!written->lists[GAME_LIST_PROPERTY])
    return;

  class = g_type_class_ref (type);
  earlier = g_ptr_array_new ();

  GAME_FOR_EACH_USE (use, written->lists[GAME_LIST_PROPERTY])
    {
      GParamSpec *pspec = g_object_class_find_property (G_OBJECT_CLASS (class), use->name);
      const char *fault = pspec ? find_fault_in_property (pspec, earlier) : NULL;
      GameMeaning *meaning = &meanings[use->number];

      if (fault)
        game_faults_add (faults, use->span, "\"%s\" %s", use->name, fault);
      else if (!pspec && is_whole_type)
        complain_of_property (use, type, faults);
      if (fault || !pspec)
        continue;

      g_ptr_array_add (earlier, pspec);
      if (use->time &&
          (pspec->value_type != G_TYPE_DOUBLE || pspec->flags & G_PARAM_CONSTRUCT_ONLY))
        game_faults_add (faults, use->time->span, "\"%s\" cannot be read from a name", use->name);
      else if (use->time || game_read_value (use->value, pspec, &meaning->value, faults))
        meaning->pspec = pspec;
    }
}

static void
describe_property (GameStateInfo *state, const GameUse *use, const GameMeaning *meaning)
{
  const char *name = meaning->pspec->name;
  const GValue *value = &meaning->value;

  if (g_str_equal (name, "duration") && use->time)
    state->time_name = use->time->name;
  else if (g_str_equal (name, "duration"))
    state->seconds = g_value_get_double (value);
  else if (g_str_equal (name, "terminal"))
    state->is_terminal = g_value_get_boolean (value);
  else if (g_str_equal (name, "clean-up"))
    state->clean_up = g_value_get_enum (value);
  else if (g_str_equal (name, "history"))
    state->history = g_value_get_enum (value);
  else if (g_str_equal (name, "loop"))
    state->loops = g_value_get_boolean (value);
  else if (g_str_equal (name, "attempts"))
    state->attempts = g_value_get_uint (value);
}

static guint
get_default_attempts (void)
{
  g_autoptr (GTypeClass) class = g_type_class_ref (GAME_TYPE_RETRY);

  return G_PARAM_SPEC_UINT (g_object_class_find_property (G_OBJECT_CLASS (class), "attempts"))
      ->default_value;
}

/* After a fault that has lost some states, a state's sort may be wrong. */
static void
describe_properties (GameSource *source, GameFaults *faults)
{
  g_autofree GameMeaning *meanings = g_new0 (GameMeaning, source->uses->len);

  GAME_FOR_EACH_STATE_INFO (state, source)
    {
      const GameStateSource *written = game_source_get_state (source, state);

      if (state->sort == GAME_SORT_RETRY)
        state->attempts = get_default_attempts ();

      game_read_properties (written, game_sort_get_base_type (state->sort),
                            !state->type_name && !source->has_gaps, meanings, faults);

      GAME_FOR_EACH_USE (use, written->lists[GAME_LIST_PROPERTY])
        {
          if (meanings[use->number].pspec)
            describe_property (state, use, &meanings[use->number]);
          g_value_unset (&meanings[use->number].value);
        }
    }
}

GameSource *
game_load_text (const char *name, const char *text, gsize length, GError **error)
{
  g_auto (GameFaults) faults = { NULL };
  g_autoptr (GameSource) source = game_source_new (name, text, length, &faults);

  describe_properties (source, &faults);
  game_source_check_sorts (source, &faults);

  return game_faults_to_error (&faults, GAME_CHART_ERROR_SYNTAX, error) ? g_steal_pointer (&source)
                                                                        : NULL;
}

/* It reads one byte past the limit and no more, so that a file with no end is refused too. */
GameSource *
game_load_file (const char *name, GFile *file, GError **error)
{
  g_autoptr (GFileInputStream) stream = g_file_read (file, NULL, error);
  g_autofree char *text = stream ? g_malloc (GAME_MAX_SOURCE_SIZE + 1) : NULL;
  gsize length;

  if (!stream || !g_input_stream_read_all (G_INPUT_STREAM (stream), text, GAME_MAX_SOURCE_SIZE + 1,
                                           &length, NULL, error))
    return NULL;

  return game_load_text (name, text, length, error);
}
