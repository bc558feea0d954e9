/* One tree that has been built from a chart, and its tie to its owner. */

#include "game-build-private.h"

#include "tree/game-sandbox-private.h"

#include "tree/game-children-private.h"

static void owner_is_going (gpointer data, GObject *owner);

GameInstance *
game_instance_ref (GameInstance *self)
{
  return g_rc_box_acquire (self);
}

void
game_instance_unref (GameInstance *self)
{
  g_rc_box_release (self);
}

/* Consumes @transitions, which may have gaps. */
void
game_release_transitions (GameTransition **transitions, const GamePlan *plan)
{
  for (guint i = 0; i < plan->source->transitions->len; i++)
    g_clear_object (&transitions[i]);

  g_free (transitions);
}

static void
stop_following (GameInstance *self)
{
  if (self->follower)
    g_closure_invalidate (self->follower);

  g_clear_pointer (&self->follower, g_closure_unref);
}

/* Its root is being destroyed or freed. Functions of states that have left the tree may outlive it. */
void
game_instance_end (GameInstance *self)
{
  GameState *root = state_of (g_steal_pointer (&self->root));
  GObject *owner = g_steal_pointer (&self->owner);

  g_mutex_lock (&self->chart->lock);
  g_queue_unlink (&self->chart->instances, &self->link);
  g_mutex_unlock (&self->chart->lock);

  if (self->is_held)
    {
      g_object_weak_unref (owner, owner_is_going, self);
      g_object_unref (root);
    }

  if (self->ending)
    g_source_destroy (self->ending);

  stop_following (self);
  g_clear_pointer (&self->ending, g_source_unref);
  game_release_transitions (g_steal_pointer (&self->transitions), self->plan);
  g_clear_pointer (&self->end_context, g_main_context_unref);
  g_clear_pointer (&self->next_plan, game_plan_unref);
  g_clear_pointer (&self->plan, game_plan_unref);
  g_clear_object (&self->chart);
  game_instance_unref (self);
}

/* @root owns the result. */
GameInstance *
game_instance_new (GameChart *chart, GamePlan *plan, GameNode *root, GObject *owner)
{
  GameInstance *self = g_rc_box_new0 (GameInstance);

  self->chart = g_object_ref (chart);
  self->link.data = self;
  self->plan = game_plan_ref (plan);
  self->root = root;
  self->transitions = g_new0 (GameTransition *, plan->source->transitions->len);
  self->owner = owner;
  self->has_stand_ins = game_is_stand_in (owner);
  self->is_applied = owner == state_of (root);
  game_node_ensure_extras (root)->instance = self;

  g_mutex_lock (&chart->lock);
  g_queue_push_tail_link (&chart->instances, &self->link);
  g_mutex_unlock (&chart->lock);

  game_instance_follow (self, plan);
  return self;
}

/* A crowd cannot go on without its chart. */
static void
destroy (GameState *root)
{
  GameNode *crowd = game_node_get_crowd (node_of (root));

  game_state_destroy (crowd ? state_of (crowd) : root);
}

static gboolean
destroy_root (gpointer self)
{
  destroy (state_of (((GameInstance *) self)->root));
  return G_SOURCE_REMOVE;
}

/* This does not hold the root, since no main loop may ever run. */
static void
destroy_later (GameInstance *self)
{
  self->ending = g_idle_source_new ();
  g_source_set_priority (self->ending, G_PRIORITY_HIGH);
  g_source_set_callback (self->ending, destroy_root, self, NULL);
  g_source_attach (self->ending, self->end_context);
}

typedef struct
{
  GameInstance *instance;
  GObject *owner;
} Farewell;

static void
let_owner_go (gpointer data)
{
  g_autofree Farewell *farewell = data;

  farewell->instance->owner = NULL;
  game_instance_unref (farewell->instance);
  g_object_unref (farewell->owner);
}

/* The owner is being disposed. The functions that still run find it through their state, so it lives
 * until the last of them has returned. */
static void
owner_is_going (gpointer data, GObject *owner)
{
  GameInstance *self = data;
  GameState *root = state_of (self->root);
  Farewell *farewell;

  self->is_held = FALSE;
  stop_following (self);

  if (self->end_context)
    {
      self->owner = NULL;
      destroy_later (self);
      g_object_unref (root);
      return;
    }

  farewell = g_new (Farewell, 1);
  *farewell = (Farewell){ game_instance_ref (self), g_object_ref (owner) };
  destroy (root);

  if (game_node_is_busy (node_of (root)))
    game_tree_release_later (game_node_get_tree (node_of (root)), farewell, let_owner_go);
  else
    let_owner_go (farewell);

  g_object_unref (root);
}

void
game_instance_let_owner_hold (GameInstance *self)
{
  g_assert (self->owner && !self->is_applied);

  if (game_sandbox_get ())
    game_sandbox_get ()->built (game_sandbox_get (), self->root, self->owner);

  self->is_held = TRUE;
  g_object_ref (state_of (self->root));
  g_object_weak_ref (self->owner, owner_is_going, self);

  if (self->chart->collected_owners)
    self->end_context = g_main_context_ref_thread_default ();
}

/* Has the names looked up again once a property that they lead through holds another object. */
void
game_instance_follow (GameInstance *self, const GamePlan *plan)
{
  stop_following (self);

  for (guint i = 0; plan->followed && i < plan->followed->len; i++)
    {
      const GameFollowed *followed = plan->followed->pdata[i];
      GQuark detail = g_param_spec_get_name_quark (followed->pspec);
      guint notify = g_signal_lookup ("notify", G_TYPE_OBJECT);

      if (!self->follower)
        {
          self->follower = g_cclosure_new_swap (G_CALLBACK (game_instance_relink), self, NULL);
          g_closure_sink (g_closure_ref (self->follower));
        }

      if (followed->object && !g_signal_handler_find (followed->object,
                                                      G_SIGNAL_MATCH_ID | G_SIGNAL_MATCH_DETAIL |
                                                          G_SIGNAL_MATCH_CLOSURE,
                                                      notify, detail, self->follower, NULL, NULL))
        g_signal_connect_closure_by_id (followed->object, notify, detail, self->follower, FALSE);
    }
}

/* NULL if the program has removed it. */
GameNode *
game_instance_find (const GameInstance *self, const GameStateInfo *state)
{
  GameNode *parent = state->parent ? game_instance_find (self, state->parent) : NULL;

  if (!state->parent)
    return self->root;

  return parent ? game_node_find_child (parent, state->name) : NULL;
}

/**
 * game_state_get_owner:
 * @self: a state
 *
 * Gets the object for which the state's [class@Chart] was built.
 *
 * That is the owner that was given to [method@Chart.build], or the root that was given to
 * [method@Chart.apply]. Where one chart stands inside another, the innermost counts. But a function
 * that the outer chart calls for the inner one's root gets the outer owner.
 *
 * Returns: (transfer none) (nullable) (type GObject): the owner, or %NULL if the state is in no
 *   chart that has one
 *
 * Since: 1.2
 */
gpointer
game_state_get_owner (GameState *self)
{
  g_return_val_if_fail (GAME_IS_STATE (self), NULL);

  for (GameNode *node = node_of (self); node; node = node->parent)
    {
      const GameInstance *instance = node->extras ? node->extras->instance : NULL;

      if (instance)
        return (instance->calling && node == node_of (self) ? instance->calling : instance)->owner;
    }

  return NULL;
}
