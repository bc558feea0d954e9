/* A machine's table of transitions. */

#include "step/game-change-private.h"
#include "tree/game-children-private.h"
#include "tree/game-diagnostics-private.h"
#include "step/game-queue-private.h"
#include "time/game-timer-private.h"

/* Leaves @end as it is for a NULL @path. */
static gboolean
find_end (GameNode *machine, const char *verb, const char *path, GameNode **end)
{
  GameNode *stuck = machine;

  if (!path)
    return TRUE;

  *end = game_path_find_below (*path == '/' ? game_node_get_root (machine) : machine, path, &stuck);

  if (!*end)
    game_report_unknown (machine, verb, path, stuck);
  else if (!game_node_holds (machine, (*end)->parent))
    game_report (
        machine, verb,
        "\"%s\" is not below this machine. Add the transition to a machine that holds both of its ends",
        path);
  else
    return game_check_outside_chart (*end, verb);

  return FALSE;
}

static GameTransition *
transition_new (GameTrigger trigger)
{
  GameTransition *transition = g_object_new (GAME_TYPE_TRANSITION, NULL);

  transition->trigger = trigger;

  return transition;
}

/* Consumes @transition. */
static GameTransition *
add_transition (GameMachine *self, const char *verb, const char *from, const char *to,
                GameTransition *transition)
{
  GameNode *machine = node_of (self);
  GameNode *source = machine;
  GameNode *target = NULL;

  if (!game_check_outside_chart (machine, verb) || !find_end (machine, verb, from, &source) ||
      !find_end (machine, verb, to, &target))
    {
      g_object_unref (transition);
      return NULL;
    }

  return game_transition_add (transition, machine, source, target);
}

/**
 * game_machine_on_event:
 * @self: a machine
 * @from: (nullable): the path of a state below @self, or %NULL for any child but a terminal one
 * @to: (nullable): the path of a state below @self, or %NULL for no target
 * @event: the name of the event, or a pattern
 *
 * Adds a transition that an event triggers.
 *
 * Both states must have been added already. Of several transitions from one state on one event, the
 * first that applies is taken.
 *
 * The pattern `key.*` matches `key` and every event that begins `key.`, and `*` matches any event but
 * `cancel`.
 *
 * Returns: (transfer none): the transition
 */
GameTransition *
game_machine_on_event (GameMachine *self, const char *from, const char *to, const char *event)
{
  GameTransition *transition;

  g_return_val_if_fail (GAME_IS_MACHINE (self), NULL);
  g_return_val_if_fail (event != NULL, NULL);

  if (!game_check_event_pattern (node_of (self), "on_event", event))
    return NULL;

  transition = transition_new (GAME_TRIGGER_EVENT);
  game_text_set (&transition->event, event);

  return add_transition (self, "on_event", from, to, transition);
}

/**
 * game_machine_on_timeout:
 * @self: a machine
 * @from: (nullable): the path of a state below @self, or %NULL for any child but a terminal one
 * @to: (nullable): the path of a state below @self, or %NULL for no target
 * @seconds: how long the source runs first
 *
 * Adds a transition that the source's clock triggers.
 *
 * It fires at most once in each activation of the source. The clock stands still while the source is
 * suspended, disabled or complete. With a %NULL @from it is the machine's own clock that counts.
 *
 * Returns: (transfer none): the transition
 */
GameTransition *
game_machine_on_timeout (GameMachine *self, const char *from, const char *to, double seconds)
{
  GameTransition *transition;

  g_return_val_if_fail (GAME_IS_MACHINE (self), NULL);

  if (!game_check_time (node_of (self), "on_timeout", seconds))
    return NULL;

  transition = transition_new (GAME_TRIGGER_TIMEOUT);
  transition->deadline = game_deadline_new (seconds);

  return add_transition (self, "on_timeout", from, to, transition);
}

/**
 * game_machine_on_condition:
 * @self: a machine
 * @from: (nullable): the path of a state below @self, or %NULL for any child but a terminal one
 * @to: (nullable): the path of a state below @self, or %NULL for no target
 * @func: (scope notified) (closure user_data) (destroy destroy): the condition
 * @user_data: data for @func
 * @destroy: (nullable): frees @user_data
 *
 * Adds a transition whose condition is polled in each tick.
 *
 * It is polled after the source's `run`, its children and its timers. One from any child does not
 * apply while its target is active.
 *
 * Returns: (transfer none): the transition
 */
GameTransition *
game_machine_on_condition (GameMachine *self, const char *from, const char *to, GameGuardFunc func,
                           gpointer user_data, GDestroyNotify destroy)
{
  GameTransition *transition;

  g_return_val_if_fail (GAME_IS_MACHINE (self), NULL);
  g_return_val_if_fail (func != NULL, NULL);

  transition = transition_new (GAME_TRIGGER_CONDITION);
  game_transition_ensure_extras (transition)->condition =
      (GameClosure){ G_CALLBACK (func), user_data, destroy };

  return add_transition (self, "on_condition", from, to, transition);
}

/**
 * game_machine_when:
 * @self: a machine
 * @from: (nullable): the path of a state below @self, or %NULL for any child but a terminal one
 * @to: (nullable): the path of a state below @self, or %NULL for no target
 *
 * Adds a transition that is taken as soon as its guard agrees, and needs no event and no tick.
 *
 * The guard is asked once its source has entered, after each event or change at or inside the source,
 * and when a property that it [watches](method.Transition.watch.html) notifies: always ahead of
 * waiting requests. With a [property@Transition:duration], it must have agreed for that long.
 *
 * One with no target fires again only after its guard has refused. One from any child does not apply
 * while its target is active.
 *
 * Returns: (transfer none): the transition
 *
 * Since: 1.2
 */
GameTransition *
game_machine_when (GameMachine *self, const char *from, const char *to)
{
  g_return_val_if_fail (GAME_IS_MACHINE (self), NULL);

  return add_transition (self, "when", from, to, transition_new (GAME_TRIGGER_WHEN));
}

/**
 * game_machine_on_complete:
 * @self: a machine
 * @from: (nullable): the path of a state below @self, or %NULL for the machine itself
 * @to: (nullable): the path of a state below @self, or %NULL for no target
 *
 * Adds a transition that is taken when its source completes.
 *
 * It comes before every other way of moving on. With a %NULL @from it waits for the machine itself
 * to complete, which it does when a child completes and nothing follows.
 *
 * Returns: (transfer none): the transition
 */
GameTransition *
game_machine_on_complete (GameMachine *self, const char *from, const char *to)
{
  g_return_val_if_fail (GAME_IS_MACHINE (self), NULL);

  return add_transition (self, "on_complete", from, to, transition_new (GAME_TRIGGER_COMPLETE));
}

/**
 * game_machine_on_error:
 * @self: a machine
 * @from: (nullable): the path of a state below @self, or %NULL for any child but a terminal one
 * @to: (nullable): the path of a state below @self, or %NULL to absorb the error
 *
 * Adds a transition that is taken when its source, or a state inside that, fails.
 *
 * A guard can choose among errors with [method@State.get_error]. The target holds the error for as long
 * as it is active.
 *
 * Returns: (transfer none): the transition
 *
 * Since: 1.1
 */
GameTransition *
game_machine_on_error (GameMachine *self, const char *from, const char *to)
{
  g_return_val_if_fail (GAME_IS_MACHINE (self), NULL);

  return add_transition (self, "on_error", from, to, transition_new (GAME_TRIGGER_ERROR));
}

/**
 * game_machine_declare:
 * @self: a machine
 * @from: (nullable): the path of a state below @self, or %NULL for any child but a terminal one
 * @to: (nullable): the path of a state below @self, or %NULL for no target
 *
 * Records a change that your code makes, so that diagrams draw it and the checker knows of it.
 *
 * The transition itself is never taken.
 *
 * | Your code | Declare |
 * |---|---|
 * | `a` calls [method@State.go_to] for `b`, or [vfunc@Machine.next_state] returns `b` after `a` | from `a` to `b` |
 * | `a` calls [method@State.push] for `b` | the same, with the kind `GAME_TRANSITION_KIND_PUSH` |
 * | `a` calls [method@State.complete] to end its machine, or goes to a state outside it | from `a` to `NULL` |
 * | `a` calls [method@State.fail], and has no `on_error` of its own | the same, with the kind `GAME_TRANSITION_KIND_FAIL` |
 *
 * Returns: (transfer none): the transition
 */
GameTransition *
game_machine_declare (GameMachine *self, const char *from, const char *to)
{
  g_return_val_if_fail (GAME_IS_MACHINE (self), NULL);

  return add_transition (self, "declare", from, to, transition_new (GAME_TRIGGER_DECLARED));
}

static void
perform_remove_transition (GameTree *tree, const GameRequest *request)
{
  GameTransition *transition = request->objects->pdata[0];
  GPtrArray *cut = NULL;

  if (!transition->source)
    return;

  game_cut_transition (tree, transition, &cut);
  game_tree_release_later (tree, cut, (GDestroyNotify) g_ptr_array_unref);
  game_notify_cut_transitions (cut);
}

/**
 * game_machine_remove_transition:
 * @self: a machine
 * @transition: a transition that was added to it
 *
 * Removes a transition.
 *
 * This is a request, allowed before `start` too, so a guard or an action may remove its own
 * transition. Removing one that has gone already is harmless.
 *
 * Since: 1.1
 */
void
game_machine_remove_transition (GameMachine *self, GameTransition *transition)
{
  static const GameVerb verb = { "remove_transition", perform_remove_transition, GAME_FOR_STATE };
  g_autoptr (GPtrArray) objects = NULL;

  g_return_if_fail (GAME_IS_MACHINE (self));
  g_return_if_fail (GAME_IS_TRANSITION (transition));

  if (transition->source && game_transition_get_owner (transition) != node_of (self))
    {
      game_report (node_of (self), verb.name,
                   "the transition was added to another machine, \"%s\". Remove it from that one",
                   game_node_get_name (game_transition_get_owner (transition)));
      return;
    }

  objects = g_ptr_array_new_with_free_func (g_object_unref);
  g_ptr_array_add (objects, g_object_ref (transition));
  game_queue_request ((GameRequest){ &verb, node_of (self), .objects = objects });
}

/**
 * game_state_list_transitions:
 * @self: a state
 *
 * Lists the transitions whose source is this state, in the order that they are tried: oldest first.
 *
 * Those from any child of a machine have that machine as their source.
 *
 * Returns: (transfer full): a list of [class@Transition], which does not follow later changes
 *
 * Since: 1.1
 */
GListModel *
game_state_list_transitions (GameState *self)
{
  GListStore *list;

  g_return_val_if_fail (GAME_IS_STATE (self), NULL);

  list = g_list_store_new (GAME_TYPE_TRANSITION);
  GAME_FOR_EACH_TRANSITION (transition, node_of (self))
    g_list_store_append (list, transition);

  return G_LIST_MODEL (list);
}
