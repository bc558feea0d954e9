/* Making the states and transitions of a plan, and giving them all that the file says of them. */

#include "game-build-private.h"

#include "bind/game-bind-private.h"
#include "bind/game-bind.h"
#include "save/game-marks-private.h"
#include "save/game-save.h"
#include "states/game-retry.h"
#include "step/game-change-private.h"
#include "tree/game-children-private.h"

/* Until its source enters, and its name is read. */
#define UNREAD_TIME 1.0

typedef void (*SetFunc) (gpointer state, GCallback func, gpointer data, GDestroyNotify destroy);

static const struct
{
  gsize hook;
  GCallback set_on_leaf;
} hooks[] = {
  [GAME_LIST_ENTER] = { GAME_HOOK (enter), G_CALLBACK (game_callback_state_set_enter_func) },
  [GAME_LIST_EXIT] = { GAME_HOOK (exit), G_CALLBACK (game_callback_state_set_exit_func) },
  [GAME_LIST_SUSPEND] = { GAME_HOOK (suspend), G_CALLBACK (game_callback_state_set_suspend_func) },
  [GAME_LIST_RESUME] = { GAME_HOOK (resume), G_CALLBACK (game_callback_state_set_resume_func) },
  [GAME_LIST_RUN] = { GAME_HOOK (run), G_CALLBACK (game_callback_state_set_run_func) },
  [GAME_LIST_DRAW] = { GAME_HOOK (draw), G_CALLBACK (game_callback_state_set_draw_func) },
};

/* The caller gets its reference. */
GameNode *
game_make_state (const GamePlan *plan, const GameStateInfo *state)
{
  const GameUse *properties =
      game_source_get_state (plan->source, state)->lists[GAME_LIST_PROPERTY];
  g_autofree const char **names = NULL;
  g_autofree GValue *values = NULL;
  guint n = 0;

  GAME_FOR_EACH_USE (use, properties)
    if (G_IS_VALUE (&plan->meanings[use->number].value))
      {
        names = g_renew (const char *, names, n + 1);
        values = g_renew (GValue, values, n + 1);
        names[n] = plan->meanings[use->number].pspec->name;
        values[n++] = plan->meanings[use->number].value;
      }

  return node_of (g_object_new_with_properties (plan->types[state->number], n, names, values));
}

static gboolean
has_hook (const GameStateSource *written, GameList list)
{
  return written->lists[list] || (list == GAME_LIST_ENTER && written->reads_times);
}

/* A plain state holds its functions itself, which is quicker. The root may have some already. */
static void
set_hook (GameInstance *instance, GameNode *node, GameList list, GameClosure closure)
{
  if (list == GAME_LIST_WORK)
    game_chart_work_set_func (state_of (node), closure);
  else if (list == GAME_LIST_FILTER)
    game_retry_set_filter (state_of (node), (GameGuardFunc) closure.func, closure.data,
                           closure.destroy);
  else if (node->sort == GAME_SORT_CALLBACK && node != instance->root)
    ((SetFunc) hooks[list].set_on_leaf) (state_of (node), closure.func, closure.data,
                                         closure.destroy);
  else if (closure.func)
    game_node_add_hook (node, hooks[list].hook, instance, closure);
}

/* To a save, "/" is the root of the whole tree, of which the chart may be a part. */
static char *
dup_former_path (const GameStateInfo *state, const char *path)
{
  GString *relative = g_string_new (path);

  if (*path == '/')
    {
      g_string_prepend (relative, ".");
      for (state = state->parent; state->parent; state = state->parent)
        g_string_prepend (relative, "../");
    }

  return g_string_free (relative, FALSE);
}

/* Gives it all but its properties and transitions. */
void
game_equip_state (GameInstance *instance, GameNode *node, const GameStateInfo *state)
{
  const GameStateSource *written = game_source_get_state (instance->plan->source, state);

  for (GameList list = 0; list <= GAME_LIST_FILTER; list++)
    if (has_hook (written, list))
      set_hook (instance, node, list, game_close_over_hook (instance, node, state, list));

  if (instance->has_stand_ins)
    game_equip_stand_in (node, state);

  for (GameList list = GAME_LIST_KEEP; list <= GAME_LIST_SET; list++)
    GAME_FOR_EACH_USE (use, written->lists[list])
      {
        const GameMeaning *meaning = &instance->plan->meanings[use->number];
        GObject *object = game_instance_get_object (instance, meaning);

        if (object && list == GAME_LIST_KEEP)
          game_state_keep_property (state_of (node), object, meaning->pspec->name);
        else if (object)
          game_state_add_setter (state_of (node), object, meaning->pspec->name, &meaning->value);
      }

  for (const GameLiteral *path = written->former_paths; path; path = path->next)
    {
      g_autofree char *relative = dup_former_path (state, path->text);

      game_state_add_former_path (state_of (node), relative);
    }
}

/* Takes back what game_equip_state() gave, but for the functions that @next is to replace. */
void
game_strip_state (GameInstance *instance, GameNode *node, const GameStateInfo *state,
                  const GameStateSource *next)
{
  const GameStateSource *written = game_source_get_state (instance->plan->source, state);

  game_node_remove_hooks (node, instance);
  for (GameList list = 0; list <= GAME_LIST_FILTER; list++)
    if (has_hook (written, list) && !has_hook (next, list))
      set_hook (instance, node, list, (GameClosure){ NULL });
  game_node_update_keeps_root (node);

  for (GameList list = GAME_LIST_KEEP; list <= GAME_LIST_SET; list++)
    GAME_FOR_EACH_USE (use, written->lists[list])
      {
        const GameMeaning *meaning = &instance->plan->meanings[use->number];
        GObject *object = game_instance_get_object (instance, meaning);

        if (meaning->pspec && list == GAME_LIST_KEEP)
          game_node_unkeep_property (node, meaning->pspec->name);
        else if (object)
          game_setters_remove (state_of (node), object, meaning->pspec->name);
      }

  for (const GameLiteral *path = written->former_paths; path; path = path->next)
    {
      g_autofree char *relative = dup_former_path (state, path->text);

      game_node_forget_former_path (node, relative);
    }
}

/* The state that the transition is declared on. */
GameNode *
game_find_declarer (const GameTransitionInfo *info, GameNode **nodes)
{
  return nodes[info->machine ? info->machine->number : 0];
}

static gboolean
has_duration (const GameTransitionInfo *info)
{
  return info->trigger == GAME_TRIGGER_TIMEOUT || info->trigger == GAME_TRIGGER_WHEN;
}

/* Adds it with what cannot change later. The caller gets a reference. */
GameTransition *
game_make_transition (const GameTransitionInfo *info, GameNode **nodes)
{
  GameTransition *transition = g_object_new (GAME_TYPE_TRANSITION, NULL);

  transition->trigger = info->trigger;
  transition->kind = info->kind;
  transition->pops_nearest = info->kind == GAME_TRANSITION_KIND_POP;

  if (info->event)
    game_text_set (&transition->event, info->event);
  else if (has_duration (info))
    transition->deadline = game_deadline_new (info->time_name ? UNREAD_TIME : info->seconds);

  game_transition_add (g_object_ref (transition), game_find_declarer (info, nodes),
                       nodes[info->source->number],
                       info->target ? nodes[info->target->number] : NULL);
  if (info->repeats)
    game_transition_set_repeats (transition, TRUE);

  return transition;
}

static void
watch (GameInstance *instance, GameTransition *transition, const GameTest *test, GameNode **nodes)
{
  for (; test; test = test->next)
    {
      const GameMeaning *meaning = test->use ? &instance->plan->meanings[test->use->number] : NULL;
      GObject *object = meaning ? game_instance_get_object (instance, meaning) : NULL;

      if (test->state)
        game_transition_watch (transition, state_of (nodes[test->state->number]), "active");
      else if (object && meaning->pspec)
        game_transition_watch (transition, object, meaning->pspec->name);

      watch (instance, transition, test->operands, nodes);
    }
}

static void
set_refusal (GameTransition *transition, const GameTransitionInfo *info, const GameLiteral *written)
{
  g_autoptr (GError) error = NULL;

  if (written)
    error = g_error_new (G_IO_ERROR, (int) written->number, "\"%s\" is refused in %s: %s",
                         info->event, info->source->name, written->text);

  game_transition_set_error (transition, error);
}

static void
set_time (GameInstance *instance, GameTransition *transition, const GameTransitionInfo *info,
          const GameTransitionInfo *was)
{
  const GameUse *time = game_source_get_transition (instance->plan->source, info)->time;
  gboolean is_renamed = g_strcmp0 (info->time_name, was ? was->time_name : NULL) != 0;

  if (time && is_renamed && game_node_is (transition->source, GAME_NODE_ACTIVE))
    game_transition_set_duration (transition, game_read_time (instance, transition->source, time));
  else if (!time && was && (is_renamed || was->seconds != info->seconds))
    {
      game_transition_set_duration (transition, info->seconds);
      game_forget_built_duration (transition);
    }
}

static void
set_names (GameTransitionExtras *extras, const GameTransitionInfo *info)
{
  extras->guard_name = g_intern_string (info->guard_name);
  extras->action_name = g_intern_string (info->action_name);
  extras->time_name = g_intern_string (info->time_name);
}

/* Gives it all that a reload may change. @was is NULL for a new one. What the program has given it
 * stays, where the file says nothing. */
void
game_equip_transition (GameInstance *instance, const GameTransitionInfo *info,
                       const GameTransitionInfo *was, GameNode **nodes)
{
  const GameTransitionSource *written = game_source_get_transition (instance->plan->source, info);
  GameTransition *transition = instance->transitions[info->number];
  GameNode *source = transition->source;
  GameClosure closure;

  if (transition->extras || info->guard_name || info->action_name || info->time_name)
    set_names (game_transition_ensure_extras (transition), info);

  if (written->condition)
    game_closure_replace (&transition->extras->condition, source,
                          game_close_over_test (instance, source, written->condition, NULL));

  if (was && was->is_guarded)
    game_transition_unwatch (transition);
  if (info->is_guarded || (was && was->is_guarded))
    {
      closure = game_close_over_test (instance, source, written->guard,
                                      info->trigger == GAME_TRIGGER_ERROR ? written->errors : NULL);
      game_transition_set_guard (transition, (GameGuardFunc) closure.func, closure.data,
                                 closure.destroy);
    }
  if (info->trigger == GAME_TRIGGER_WHEN || info->trigger == GAME_TRIGGER_EVENT)
    watch (instance, transition, written->guard, nodes);

  if (written->actions || (was && was->action_name))
    game_closure_replace (&transition->extras->action, source,
                          game_close_over_actions (instance, source, written->actions));

  if (info->kind == GAME_TRANSITION_KIND_REFUSE)
    set_refusal (transition, info, written->errors);
  if (has_duration (info))
    set_time (instance, transition, info, was);
}

gboolean
game_check_name_is_free (GameNode *parent, const GameStateInfo *state, GameFaults *faults)
{
  if (!game_node_find_child (parent, state->name))
    return TRUE;

  game_faults_add (faults, state->span,
                   "the program has given \"%s\" a child named \"%s\" too. Choose another name",
                   state->parent->name, state->name);
  return FALSE;
}

/* Only once a class has made its instance can its own children be seen. */
static gboolean
make_states (const GamePlan *plan, GameNode **nodes, GError **error)
{
  g_auto (GameFaults) faults = { plan->source->name, plan->source->text };
  guint n_states = plan->source->states->len;

  for (guint i = 1; i < n_states; i++)
    {
      const GameStateInfo *state = game_description_get_state (plan->source->description, i);

      nodes[i] = game_make_state (plan, state);
      if (state->parent->type_name)
        game_check_name_is_free (nodes[state->parent->number], state, &faults);
    }

  for (guint i = 1; i < n_states; i++)
    {
      const GameStateInfo *state = game_description_get_state (plan->source->description, i);

      if (faults.n_faults > 0)
        g_object_unref (state_of (nodes[i]));
      else
        game_put_in (nodes[state->parent->number], nodes[i], state->name);
    }

  return game_faults_to_error (&faults, GAME_CHART_ERROR_MISMATCH, error);
}

static void
set_root_properties (const GamePlan *plan, const GameStateInfo *state, GObject *root)
{
  GAME_FOR_EACH_USE (use, game_source_get_state (plan->source, state)->lists[GAME_LIST_PROPERTY])
    {
      const GameMeaning *meaning = &plan->meanings[use->number];

      if (G_IS_VALUE (&meaning->value) &&
          G_TYPE_CHECK_INSTANCE_TYPE (root, meaning->pspec->owner_type))
        g_object_set_property (root, use->name, &meaning->value);
    }
}

/* Fills @root, or else makes one. Gives a new reference to it. */
GameState *
game_build (GameChart *chart, GamePlan *plan, GObject *owner, GameState *root, GError **error)
{
  const GameDescription *description = plan->source->description;
  const GameStateInfo *top = game_description_get_state (description, 0);
  g_autoptr (GameState) built = root ? g_object_ref (root) : state_of (game_make_state (plan, top));
  g_autofree GameNode **nodes = g_new (GameNode *, description->states->len);
  GameInstance *instance;

  nodes[0] = node_of (built);
  if (nodes[0]->extras && nodes[0]->extras->instance)
    {
      g_set_error (error, GAME_CHART_ERROR, GAME_CHART_ERROR_MISMATCH,
                   "%s: its root, a %s, has a chart already", plan->source->name,
                   G_OBJECT_TYPE_NAME (built));
      return NULL;
    }

  if (!make_states (plan, nodes, error))
    return NULL;

  if (root)
    set_root_properties (plan, top, G_OBJECT (root));
  if (!nodes[0]->parent && !game_node_is (nodes[0], GAME_NODE_NAMED))
    game_state_set_name (built, top->name);

  instance = game_instance_new (chart, plan, nodes[0], owner);

  for (guint i = 0; i < description->states->len; i++)
    game_equip_state (instance, nodes[i], game_description_get_state (description, i));

  for (guint i = 0; i < description->transitions->len; i++)
    {
      const GameTransitionInfo *info = game_description_get_transition (description, i);

      instance->transitions[i] = game_make_transition (info, nodes);
      game_equip_transition (instance, info, NULL, nodes);
    }

  return g_steal_pointer (&built);
}
