#include "game-record-private.h"

#include "game-trace-private.h"

#define MAX_TEXT 1000    /* bytes */
#define MAX_PRINTED 4096 /* bytes of a value; of a larger one only the beginning is looked at */
#define ID_KEY "gameflow-record-id"

guint
game_record_get_id (gpointer object)
{
  return object ? GPOINTER_TO_UINT (g_object_get_data (object, ID_KEY)) : 0;
}

guint
game_record_set_id (gpointer object, guint id)
{
  static int n_ids;

  if (id == 0)
    id = g_atomic_int_add (&n_ids, 1) + 1;
  g_object_set_data (object, ID_KEY, GUINT_TO_POINTER (id));

  return id;
}

GVariant *
game_record_new_text (const char *text)
{
  g_autofree char *start = g_strndup (text ? text : "", MAX_TEXT + 1);
  g_autofree char *valid = g_utf8_make_valid (start, -1);

  if (strlen (start) <= MAX_TEXT)
    return g_variant_new_take_string (g_steal_pointer (&valid));

  *g_utf8_prev_char (valid + MAX_TEXT - 2) = '\0';
  return g_variant_new_printf ("%s…", valid);
}

char *
game_record_dup_printed (GVariant *value)
{
  return g_variant_get_size (value) > MAX_PRINTED ? g_strchug (game_event_dup_summary ("", value))
                                                  : g_variant_print (value, FALSE);
}

GVariant *
game_record_new_traits (const char *first, const char *second, const char *third)
{
  const char *traits[] = { first, second, third };
  guint n = 0;

  for (guint i = 0; i < G_N_ELEMENTS (traits); i++)
    if (traits[i])
      traits[n++] = traits[i];

  return g_variant_new_strv (traits, n);
}

static const char *
get_sort_name (GameSort sort)
{
  if (game_sort_is_machine (sort))
    return game_sort_is_sequence (sort) ? "sequence" : "machine";
  if (game_sort_is_parallel (sort))
    return sort == GAME_SORT_CROWD ? "crowd" : "group";

  return "leaf";
}

/* A crowd and its chart are one state in a recording, with one id. */
static GameNode *
get_inside (GameNode *node)
{
  return game_node_get_chart (node) ? game_node_get_chart (node) : node;
}

void
game_record_define_state (GameNode *node)
{
  static const char *const clean_ups[] = {
    [GAME_CLEAN_UP_ALWAYS] = "clean-up",
    [GAME_CLEAN_UP_ON_FAILURE] = "clean-up-on-failure",
  };
  GameStateInfo info = game_node_describe (node);
  GameNode *inside = get_inside (node);
  const char *initial = game_node_is_machine (inside) ? machine_of (inside)->initial : NULL;

  game_record_file_write (
      NULL, g_variant_new ("(suu@ss@s@s@as)", "define-state", game_record_get_id (state_of (node)),
                           game_record_get_id (state_or_null (node->parent)),
                           game_record_new_text (info.name), get_sort_name (info.sort),
                           game_record_new_text (info.type_name), game_record_new_text (initial),
                           game_record_new_traits (info.is_terminal ? "terminal" : NULL,
                                                   clean_ups[info.clean_up], NULL)));
}

void
game_record_define_transition (GameTransition *transition)
{
  GameTransitionInfo info = game_transition_describe (transition);
  g_autofree char *caption = game_transition_info_dup_caption (&info);
  const char *guarded = info.is_guarded && info.trigger != GAME_TRIGGER_WHEN ? "guarded" : NULL;
  const char *named = guarded && info.guard_name ? "guard-is-named" : NULL;
  const char *from_any =
      game_transition_get_owner (transition) == transition->source ? "from-any" : NULL;

  game_record_file_write (
      NULL, g_variant_new (
                "(suuuss@s@as)", "define-transition", game_record_get_id (transition),
                game_record_get_id (state_of (transition->source)),
                game_record_get_id (state_or_null (game_transition_get_goal (transition))),
                game_enum_get_nick (GAME_TYPE_TRIGGER, info.trigger),
                game_enum_get_nick (GAME_TYPE_TRANSITION_KIND, info.kind),
                game_record_new_text (caption), game_record_new_traits (guarded, named, from_any)));
}

static void
define_states (GameNode *node)
{
  GameNode *inside = get_inside (node);

  game_record_define_state (node);
  game_record_forget_values (node);
  if (inside != node)
    game_record_set_id (state_of (inside), game_record_get_id (state_of (node)));

  GAME_FOR_EACH_CHILD (child, inside)
    {
      game_record_set_id (state_of (child), 0);
      define_states (child);
    }
}

static void
define_transitions (GameNode *node)
{
  GAME_FOR_EACH_TRANSITION (transition, node)
    {
      game_record_set_id (transition, 0);
      game_record_define_transition (transition);
    }

  GAME_FOR_EACH_CHILD (child, node)
    define_transitions (child);
  if (get_inside (node) != node)
    define_transitions (get_inside (node));
}

void
game_record_define_subtree (GameNode *node)
{
  define_states (node);
  define_transitions (node);
}
