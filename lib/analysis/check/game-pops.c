#include "game-check-private.h"

/* The states that may lie on top of another, and their machines. A declared change of any kind may
 * stand for code that pushes. */
static void
find_stacks (const GameGraph *graph, GHashTable *tops, GHashTable *machines)
{
  for (guint i = 0; i < graph->transitions->len; i++)
    {
      const GameTransition *t = graph->transitions->pdata[i];
      GameNode *goal = game_transition_get_goal (t);

      if (goal && (t->kind == GAME_TRANSITION_KIND_PUSH || t->trigger == GAME_TRIGGER_DECLARED))
        {
          g_hash_table_add (tops, goal);
          g_hash_table_add (machines, goal->parent);
        }
    }
}

GHashTable *
game_graph_find_unmatched_pops (const GameGraph *graph)
{
  GHashTable *unmatched = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) tops = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) machines = g_hash_table_new (NULL, NULL);

  find_stacks (graph, tops, machines);

  for (guint i = 0; i < graph->transitions->len; i++)
    {
      GameTransition *t = graph->transitions->pdata[i];
      GameNode *machine = game_transition_get_owner (t);

      if (t->kind != GAME_TRANSITION_KIND_POP || !game_graph_has (graph, machine))
        continue;

      if (game_transition_is_from_any (t)
              ? !g_hash_table_contains (machines, machine)
              : !g_hash_table_contains (tops, game_node_get_child_toward (machine, t->source)))
        g_hash_table_add (unmatched, t);
    }

  return unmatched;
}
