/* The functions and classes that a program gives names to, and the plans that rest on them. */

#include "game-build-private.h"

GameBinding *
game_binding_new (GameClosure closure, GType type)
{
  GameBinding binding = { closure, type };

  return g_atomic_rc_box_dup (sizeof binding, &binding);
}

GameBinding *
game_binding_ref (GameBinding *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer self)
{
  game_closure_replace (&((GameBinding *) self)->closure, NULL, (GameClosure){ NULL });
}

void
game_binding_unref (GameBinding *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

/* Gives a reference. Owners of one class share a plan, unless a name leads to another object. */
GamePlan *
game_chart_get_plan (GameChart *self, GameSource *source, GObject *owner, gboolean is_applied,
                     GError **error)
{
  gpointer key = GSIZE_TO_POINTER (owner ? G_OBJECT_TYPE (owner) : G_TYPE_NONE);
  g_autoptr (GamePlan) stale = NULL;
  GamePlan *plan;

  g_mutex_lock (&self->lock);
  plan = g_hash_table_lookup (self->plans[is_applied], key);
  plan = plan && plan->source == source ? game_plan_ref (plan) : NULL;
  g_mutex_unlock (&self->lock);

  if (plan)
    return plan;

  plan = game_plan_new (self, source, owner, is_applied, error);
  if (!plan || plan->followed)
    return plan;

  g_mutex_lock (&self->lock);
  g_hash_table_steal_extended (self->plans[is_applied], key, NULL, (gpointer *) &stale);
  g_hash_table_insert (self->plans[is_applied], key, game_plan_ref (plan));
  g_mutex_unlock (&self->lock);

  return plan;
}

static void
add_binding (GameChart *self, GameChartRole role, const char *name, GameClosure closure, GType type)
{
  g_hash_table_insert (self->bindings[role], g_strdup (name), game_binding_new (closure, type));

  if (self->n_resolving == 0)
    for (guint i = 0; i < G_N_ELEMENTS (self->plans); i++)
      g_hash_table_remove_all (self->plans[i]);
}

/**
 * game_chart_bind_action:
 * @self: a chart
 * @name: the name, as the chart writes it
 * @func: (scope notified) (closure user_data) (destroy destroy): the function
 * @user_data: data for @func
 * @destroy: (nullable): frees @user_data
 *
 * Names a function that transitions, and the hooks `enter`, `exit`, `suspend` and `resume`, can call.
 *
 * The function gets the state in whose braces the name stands, and finds the rest of the program with
 * [method@State.get_owner].
 *
 * Binding a name again, here and in the other calls, holds from the next build or reload on.
 *
 * Since: 1.2
 */
void
game_chart_bind_action (GameChart *self, const char *name, GameStateFunc func, gpointer user_data,
                        GDestroyNotify destroy)
{
  g_return_if_fail (GAME_IS_CHART (self));
  g_return_if_fail (name != NULL);
  g_return_if_fail (func != NULL);

  add_binding (self, GAME_CHART_ROLE_ACTION, name,
               (GameClosure){ G_CALLBACK (func), user_data, destroy }, 0);
}

/**
 * game_chart_bind_guard:
 * @self: a chart
 * @name: the name, as the chart writes it
 * @func: (scope notified) (closure user_data) (destroy destroy): the function
 * @user_data: data for @func
 * @destroy: (nullable): frees @user_data
 *
 * Names a function that can stand in the test of an `if` or a `poll`, or be a `filter`.
 *
 * A property of the owner with the same name comes first.
 *
 * Since: 1.2
 */
void
game_chart_bind_guard (GameChart *self, const char *name, GameGuardFunc func, gpointer user_data,
                       GDestroyNotify destroy)
{
  g_return_if_fail (GAME_IS_CHART (self));
  g_return_if_fail (name != NULL);
  g_return_if_fail (func != NULL);

  add_binding (self, GAME_CHART_ROLE_GUARD, name,
               (GameClosure){ G_CALLBACK (func), user_data, destroy }, 0);
}

/**
 * game_chart_bind_run:
 * @self: a chart
 * @name: the name, as the chart writes it
 * @func: (scope notified) (closure user_data) (destroy destroy): the function
 * @user_data: data for @func
 * @destroy: (nullable): frees @user_data
 *
 * Names a function for the hook `run`.
 *
 * Since: 1.2
 */
void
game_chart_bind_run (GameChart *self, const char *name, GameRunFunc func, gpointer user_data,
                     GDestroyNotify destroy)
{
  g_return_if_fail (GAME_IS_CHART (self));
  g_return_if_fail (name != NULL);
  g_return_if_fail (func != NULL);

  add_binding (self, GAME_CHART_ROLE_RUN, name,
               (GameClosure){ G_CALLBACK (func), user_data, destroy }, 0);
}

/**
 * game_chart_bind_draw:
 * @self: a chart
 * @name: the name, as the chart writes it
 * @func: (scope notified) (closure user_data) (destroy destroy): the function
 * @user_data: data for @func
 * @destroy: (nullable): frees @user_data
 *
 * Names a function for the hook `draw`.
 *
 * Since: 1.2
 */
void
game_chart_bind_draw (GameChart *self, const char *name, GameDrawFunc func, gpointer user_data,
                      GDestroyNotify destroy)
{
  g_return_if_fail (GAME_IS_CHART (self));
  g_return_if_fail (name != NULL);
  g_return_if_fail (func != NULL);

  add_binding (self, GAME_CHART_ROLE_DRAW, name,
               (GameClosure){ G_CALLBACK (func), user_data, destroy }, 0);
}

/**
 * game_chart_bind_time:
 * @self: a chart
 * @name: the name, as the chart writes it
 * @func: (scope notified) (closure user_data) (destroy destroy): the function
 * @user_data: data for @func
 * @destroy: (nullable): frees @user_data
 *
 * Names a function that can stand in place of a time, as in `after patience`.
 *
 * It is asked each time that the state enters, after its `enter`. A property of the owner with the
 * same name comes first.
 *
 * Since: 1.2
 */
void
game_chart_bind_time (GameChart *self, const char *name, GameTimeFunc func, gpointer user_data,
                      GDestroyNotify destroy)
{
  g_return_if_fail (GAME_IS_CHART (self));
  g_return_if_fail (name != NULL);
  g_return_if_fail (func != NULL);

  add_binding (self, GAME_CHART_ROLE_TIME, name,
               (GameClosure){ G_CALLBACK (func), user_data, destroy }, 0);
}

/**
 * game_chart_bind_work:
 * @self: a chart
 * @name: the name, as the chart writes it
 * @func: (scope notified) (closure user_data) (destroy destroy): the function
 * @user_data: data for @func
 * @destroy: (nullable): frees @user_data
 *
 * Names a function for the hook `work`.
 *
 * Since: 1.2
 */
void
game_chart_bind_work (GameChart *self, const char *name, GameTaskFunc func, gpointer user_data,
                      GDestroyNotify destroy)
{
  g_return_if_fail (GAME_IS_CHART (self));
  g_return_if_fail (name != NULL);
  g_return_if_fail (func != NULL);

  add_binding (self, GAME_CHART_ROLE_WORK, name,
               (GameClosure){ G_CALLBACK (func), user_data, destroy }, 0);
}

/**
 * game_chart_bind_type:
 * @self: a chart
 * @name: the name, as the chart writes it after `class:`
 * @type: a subclass of [class@State]
 *
 * Names a class.
 *
 * A class that has been registered is found by the name of its type without this call.
 *
 * Since: 1.2
 */
void
game_chart_bind_type (GameChart *self, const char *name, GType type)
{
  g_return_if_fail (GAME_IS_CHART (self));
  g_return_if_fail (name != NULL);
  g_return_if_fail (g_type_is_a (type, GAME_TYPE_STATE));

  add_binding (self, GAME_CHART_ROLE_TYPE, name, (GameClosure){ NULL }, type);
}
