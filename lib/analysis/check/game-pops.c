#include "game-check-private.h"

/* The states that may lie on top of another, and their machines. A declared change of any kind may
 * stand for code that pushes. */
static void
find_stacks (const GameDescription *chart, GHashTable *tops, GHashTable *machines)
{
  for (guint i = 0; i < chart->transitions->len; i++)
    {
      const GameTransitionInfo *t = game_description_get_transition (chart, i);
      const GameStateInfo *goal = t->target;

      if (goal && (t->kind == GAME_TRANSITION_KIND_PUSH || t->trigger == GAME_TRIGGER_DECLARED))
        {
          g_hash_table_add (tops, (gpointer) goal);
          g_hash_table_add (machines, goal->parent);
        }
    }
}

GHashTable *
game_description_find_unmatched_pops (const GameDescription *chart)
{
  GHashTable *unmatched = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) tops = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) machines = g_hash_table_new (NULL, NULL);

  find_stacks (chart, tops, machines);

  for (guint i = 0; i < chart->transitions->len; i++)
    {
      const GameTransitionInfo *t = game_description_get_transition (chart, i);
      const GameStateInfo *machine = t->machine;

      if (t->kind != GAME_TRANSITION_KIND_POP || !game_description_has (chart, machine))
        continue;

      if (game_transition_info_is_from_any (t)
              ? !g_hash_table_contains (machines, machine)
              : !g_hash_table_contains (tops,
                                        game_state_info_get_child_toward (machine, t->source)))
        g_hash_table_add (unmatched, (gpointer) t);
    }

  return unmatched;
}
