/* Reloading: first a new plan for every tree, and only if all of them fit, the changes. */

#include "game-build-private.h"

#include "step/game-queue-private.h"
#include "tree/game-children-private.h"
#include "tree/game-diagnostics-private.h"

static void
change_now (GameState *root, gpointer data)
{
  GameInstance *self = data;
  g_autoptr (GamePlan) plan = g_steal_pointer (&self->next_plan);

  if (plan)
    game_instance_change (self, plan);
}

/* No function may be replaced while it runs, so a tree that is in a callback changes as it settles. */
static void
change_soon (GameInstance *self, GamePlan *plan)
{
  g_clear_pointer (&self->next_plan, game_plan_unref);
  game_instance_follow (self, plan);

  if (!game_node_is_busy (self->root))
    {
      game_instance_change (self, plan);
      return;
    }

  self->next_plan = game_plan_ref (plan);
  game_state_defer (state_of (self->root), change_now, game_instance_ref (self),
                    (GDestroyNotify) game_instance_unref);
}

/* A state of the new plan must not take the name of one that the program has added. */
static void
check_names (const GameInstance *self, const GamePlan *plan, const GameMatch *match,
             GameFaults *faults)
{
  for (guint i = 1; i < plan->source->states->len && !match->is_same_shape; i++)
    {
      const GameStateInfo *state = game_description_get_state (plan->source->description, i);
      const GameStateInfo *old_parent = match->states[state->parent->number];
      GameNode *parent;

      if (!game_plan_keeps_state (plan, state->parent, self->plan, old_parent) ||
          game_source_find_child (match->before, old_parent, state->name, strlen (state->name)))
        continue;

      parent = game_instance_find (self, old_parent);
      if (parent)
        game_check_name_is_free (parent, state, faults);
    }
}

static gboolean
has_new_class_with_children (const GameInstance *self, const GamePlan *plan, const GameMatch *match)
{
  for (guint i = 1; i < plan->source->states->len; i++)
    {
      const GameStateInfo *state = game_description_get_state (plan->source->description, i);

      if (state->type_name && state->first_child &&
          !game_plan_keeps_state (plan, state, self->plan, match->states[i]))
        return TRUE;
    }

  return FALSE;
}

/* Some things show only in a tree: what a crowd refuses, and the children that a class makes. */
static gboolean
try_out (const GameInstance *self, GamePlan *plan, GameNode *crowd, GError **error)
{
  const GameStateInfo *top = game_description_get_state (plan->source->description, 0);
  g_autoptr (GameState) root = NULL;
  g_autoptr (GameState) trial = NULL;

  /* A root that the program has made cannot be made again. */
  if (self->is_applied)
    root = g_object_new (top->sort == GAME_SORT_PLAIN ? GAME_TYPE_MACHINE
                                                      : game_sort_get_base_type (top->sort),
                         NULL);

  trial = game_build (self->chart, plan, self->owner, root, error);

  return trial && (!crowd || !ops_of (crowd)->check_chart ||
                   ops_of (crowd)->check_chart (crowd, node_of (trial), error));
}

static gboolean
check (const GameInstance *self, GamePlan *plan, GError **error)
{
  const GameStateInfo *top = game_description_get_state (plan->source->description, 0);
  g_autoptr (GameMatch) match =
      game_chart_ref_match (self->chart, self->plan->source, plan->source);
  g_auto (GameFaults) faults = { plan->source->name, plan->source->text };
  GameNode *crowd = game_node_get_crowd (self->root);

  if (!game_plan_keeps_state (plan, top, self->plan, match->states[0]))
    game_faults_add (
        &faults, top->span,
        "the root has been made already, as a %s. Start the program again to change that",
        G_OBJECT_TYPE_NAME (state_of (self->root)));

  check_names (self, plan, match, &faults);

  return game_faults_to_error (&faults, GAME_CHART_ERROR_MISMATCH, error) &&
         (!(crowd || has_new_class_with_children (self, plan, match)) ||
          try_out (self, plan, crowd, error));
}

/* A tree whose owner a collector has freed is about to be destroyed. */
static gboolean
is_alive (const GameInstance *self)
{
  return self->root && !game_node_is (self->root, GAME_NODE_DESTROYED) && !self->ending;
}

static gboolean
has_plan_for (const GameInstance *self, const GameSource *source)
{
  return (self->next_plan ? self->next_plan : self->plan)->source == source;
}

gboolean
game_reload (GameChart *chart, GameSource *source, GError **error)
{
  g_autoptr (GPtrArray) instances =
      g_ptr_array_new_with_free_func ((GDestroyNotify) game_instance_unref);
  g_autoptr (GPtrArray) plans = g_ptr_array_new_with_free_func ((GDestroyNotify) game_plan_unref);

  for (GList *l = chart->instances.head; l; l = l->next)
    if (is_alive (l->data))
      g_ptr_array_add (instances, game_instance_ref (l->data));

  for (guint i = 0; i < instances->len; i++)
    {
      GameInstance *instance = instances->pdata[i];
      GamePlan *plan = NULL;

      /* A script's collector may end a tree at any moment. */
      if (is_alive (instance) && !(plan = game_chart_get_plan (chart, source, instance->owner,
                                                               instance->is_applied, error)))
        return FALSE;

      g_ptr_array_add (plans, plan);
      if (is_alive (instance) && !check (instance, plan, error))
        return FALSE;
    }

  game_source_unref (chart->source);
  chart->source = game_source_ref (source);

  /* A hook that this calls may end or relink other trees, or even reload again. */
  for (guint i = 0; i < instances->len && chart->source == source; i++)
    if (is_alive (instances->pdata[i]) && !has_plan_for (instances->pdata[i], source))
      change_soon (instances->pdata[i], plans->pdata[i]);

  return TRUE;
}

/* For when a name such as "entry.text" has come to lead to another object. */
void
game_instance_relink (GameInstance *self)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GamePlan) plan =
      game_plan_new (self->chart, self->chart->source, self->owner, self->is_applied, &error);

  if (plan)
    change_soon (self, plan);
  else
    g_critical ("An object that a chart follows has been replaced by one that does not fit:\n%s",
                error->message);
}
