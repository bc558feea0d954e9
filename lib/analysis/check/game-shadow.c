#include "game-check-private.h"

#include "chart/game-event-pattern-private.h"

/* Timers that are closer than this fall due together. */
#define EPSILON 1e-9

static const char *
event_of (const GameTransitionInfo *t)
{
  return t->trigger == GAME_TRIGGER_EVENT ? t->event : "";
}

static guint
hash_trigger (gconstpointer t)
{
  return g_str_hash (event_of (t));
}

static gboolean
equal_triggers (gconstpointer a, gconstpointer b)
{
  const GameTransitionInfo *first = a;
  const GameTransitionInfo *second = b;

  return first->trigger == second->trigger && g_str_equal (event_of (a), event_of (b));
}

/* With the kind, this decides whether a transition can act. */
static const GameStateInfo *
object_of (const GameTransitionInfo *t)
{
  return t->kind == GAME_TRANSITION_KIND_POP ? t->machine : t->target;
}

static guint
hash_effect (gconstpointer t)
{
  return hash_trigger (t) ^ g_direct_hash (object_of (t));
}

static gboolean
equal_effects (gconstpointer a, gconstpointer b)
{
  const GameTransitionInfo *first = a;
  const GameTransitionInfo *second = b;

  return equal_triggers (a, b) && first->kind == second->kind && object_of (a) == object_of (b);
}

static gboolean
has_terminal_child (const GameStateInfo *state)
{
  GAME_FOR_EACH_CHILD_INFO (child, state)
    if (child->is_terminal)
      return TRUE;

  return FALSE;
}

/* In a terminal child, a transition from any child stands back for one from the machine as such. */
static gboolean
covers (const GameTransitionInfo *winner, const GameTransitionInfo *loser, gboolean has_terminal)
{
  return winner && (!has_terminal || !game_transition_info_is_from_any (winner) ||
                    game_transition_info_is_from_any (loser));
}

/* Earlier transitions of one state, that have no guard. */
typedef struct
{
  GHashTable *sure;     /* by trigger */
  GHashTable *doubtful; /* by trigger and effect: they may be passed over */
  gboolean has_terminal;
} Rivals;

/* One that may be passed over still beats a later one that would be passed over with it. */
static const GameTransitionInfo *
find_rival (const Rivals *rivals, const GameTransitionInfo *t)
{
  const GameTransitionInfo *winner = g_hash_table_lookup (rivals->sure, t);

  if (!covers (winner, t, rivals->has_terminal))
    winner = g_hash_table_lookup (rivals->doubtful, t);

  return covers (winner, t, rivals->has_terminal) ? winner : NULL;
}

static const GameTransitionInfo *
find_wider_rival (const Rivals *rivals, const GameTransitionInfo *t)
{
  g_auto (GStrv) patterns = game_event_list_patterns (t->event);
  const GameTransitionInfo *winner = NULL;
  GameTransitionInfo wider = *t;

  for (char **pattern = patterns; *pattern && !winner; pattern++)
    {
      wider.event = *pattern;
      winner = find_rival (rivals, &wider);
    }

  return winner;
}

/* On an event, completion or an error, the first that can act wins. */
static void
find_by_order (const GameStateInfo *source, GHashTable *shadowed)
{
  g_autoptr (GHashTable) sure = g_hash_table_new (hash_trigger, equal_triggers);
  g_autoptr (GHashTable) doubtful = g_hash_table_new (hash_effect, equal_effects);
  Rivals rivals = { sure, doubtful, has_terminal_child (source) };
  gboolean has_patterns = FALSE;

  GAME_FOR_EACH_TRANSITION_INFO (t, source)
    {
      const GameTransitionInfo *winner;

      if (t->trigger != GAME_TRIGGER_EVENT && t->trigger != GAME_TRIGGER_COMPLETE &&
          t->trigger != GAME_TRIGGER_ERROR)
        continue;

      winner = find_rival (&rivals, t);
      if (!winner && has_patterns && t->event)
        winner = find_wider_rival (&rivals, t);

      if (winner)
        g_hash_table_insert (shadowed, (gpointer) t, (gpointer) winner);
      else if (!t->is_guarded)
        g_hash_table_add (game_transition_info_always_acts (t) ? sure : doubtful, (gpointer) t);

      has_patterns |= game_event_is_pattern (event_of (t));
    }
}

static gboolean
is_fixed_timeout (const GameTransitionInfo *t)
{
  return t->trigger == GAME_TRIGGER_TIMEOUT && !t->time_name;
}

/* Every timeout fires in its turn, until one ends the activation. */
static void
find_by_time (const GameStateInfo *source, GHashTable *shadowed)
{
  const GameTransitionInfo *winner = NULL;
  gboolean is_younger = FALSE;

  GAME_FOR_EACH_TRANSITION_INFO (t, source)
    if (is_fixed_timeout (t) && !t->is_guarded && game_transition_info_exits_source (t) &&
        (!winner || t->seconds < winner->seconds))
      winner = t;

  if (!winner)
    return;

  GAME_FOR_EACH_TRANSITION_INFO (t, source)
    if (t == winner)
      is_younger = TRUE;
    else if (is_fixed_timeout (t) && t->seconds >= winner->seconds &&
             (is_younger || t->seconds > winner->seconds + EPSILON))
      g_hash_table_insert (shadowed, (gpointer) t, (gpointer) winner);
}

GHashTable *
game_description_find_shadowed (const GameDescription *chart)
{
  GHashTable *shadowed = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < chart->n_inside; i++)
    {
      const GameStateInfo *state = game_description_get_state (chart, i);

      if (state->first_transition != state->last_transition)
        {
          find_by_order (state, shadowed);
          find_by_time (state, shadowed);
        }
    }

  return shadowed;
}
