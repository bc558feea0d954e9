#include "game-check-private.h"

#include "time/game-timer-private.h"

static const char *
event_of (const GameTransition *t)
{
  return t->trigger == GAME_TRIGGER_EVENT ? game_text_get (&t->event) : "";
}

static guint
hash_trigger (gconstpointer t)
{
  return g_str_hash (event_of (t));
}

static gboolean
equal_triggers (gconstpointer a, gconstpointer b)
{
  const GameTransition *first = a;
  const GameTransition *second = b;

  return first->trigger == second->trigger && g_str_equal (event_of (a), event_of (b));
}

/* With the kind, this decides whether a transition can act. */
static GameNode *
object_of (const GameTransition *t)
{
  return t->kind == GAME_TRANSITION_KIND_POP ? game_transition_get_owner (t)
                                             : game_transition_get_goal (t);
}

static guint
hash_effect (gconstpointer t)
{
  return hash_trigger (t) ^ g_direct_hash (object_of (t));
}

static gboolean
equal_effects (gconstpointer a, gconstpointer b)
{
  const GameTransition *first = a;
  const GameTransition *second = b;

  return equal_triggers (a, b) && first->kind == second->kind && object_of (a) == object_of (b);
}

static gboolean
has_terminal_child (GameNode *node)
{
  GAME_FOR_EACH_CHILD (child, node)
    if (game_node_is (child, GAME_NODE_TERMINAL))
      return TRUE;

  return FALSE;
}

/* In a terminal child, a transition from any child stands back for one from the machine as such. */
static gboolean
covers (const GameTransition *winner, const GameTransition *loser, gboolean has_terminal)
{
  return winner && (!has_terminal || !game_transition_is_from_any (winner) ||
                    game_transition_is_from_any (loser));
}

/* On an event, completion or an error, the first that can act wins. One that may be passed over still
 * beats a later one that would be passed over with it. */
static void
find_by_order (const GameGraph *graph, GameNode *source, GHashTable *shadowed)
{
  g_autoptr (GHashTable) sure = g_hash_table_new (hash_trigger, equal_triggers);
  g_autoptr (GHashTable) unguarded = g_hash_table_new (hash_effect, equal_effects);
  gboolean has_terminal = has_terminal_child (source);

  GAME_FOR_EACH_TRANSITION (t, source)
    {
      GameTransition *winner;

      if (t->trigger != GAME_TRIGGER_EVENT && t->trigger != GAME_TRIGGER_COMPLETE &&
          t->trigger != GAME_TRIGGER_ERROR)
        continue;

      winner = g_hash_table_lookup (sure, t);
      if (!covers (winner, t, has_terminal))
        winner = g_hash_table_lookup (unguarded, t);

      if (covers (winner, t, has_terminal))
        g_hash_table_insert (shadowed, t, winner);
      else if (!game_transition_is_guarded (t))
        g_hash_table_add (game_graph_always_acts (graph, t) ? sure : unguarded, t);
    }
}

/* Every timeout fires in its turn, until one ends the activation. */
static void
find_by_time (GameNode *source, GHashTable *shadowed)
{
  GameTransition *winner = NULL;
  gboolean is_younger = FALSE;

  GAME_FOR_EACH_TRANSITION (t, source)
    if (t->trigger == GAME_TRIGGER_TIMEOUT && !game_transition_is_guarded (t) &&
        game_transition_exits_source (t) &&
        (!winner || t->deadline.seconds < winner->deadline.seconds))
      winner = t;

  if (!winner)
    return;

  GAME_FOR_EACH_TRANSITION (t, source)
    if (t == winner)
      is_younger = TRUE;
    else if (t->trigger == GAME_TRIGGER_TIMEOUT &&
             t->deadline.seconds >= winner->deadline.seconds &&
             (is_younger || t->deadline.seconds > winner->deadline.seconds + GAME_TIME_EPSILON))
      g_hash_table_insert (shadowed, t, winner);
}

GHashTable *
game_graph_find_shadowed (const GameGraph *graph)
{
  GHashTable *shadowed = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < graph->nodes->len; i++)
    {
      GameNode *node = graph->nodes->pdata[i];

      if (node->outgoing && node->outgoing->next_outgoing != node->outgoing)
        {
          find_by_order (graph, node, shadowed);
          find_by_time (node, shadowed);
        }
    }

  return shadowed;
}
