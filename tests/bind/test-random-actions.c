/* A settling looks at few actions. Whatever happens, all must be as if it had looked at every one. */

#include "dice.h"
#include "fixture.h"

static const char *const events[] = { "a", "b", "key.x", "c" };
static const char *const patterns[] = { "a", "b", "key.x", "key.*", "*" };

typedef struct
{
  GPtrArray *states;    /* the root first */
  GPtrArray *actions;   /* for each state, one for each event */
  GSimpleAction *lever; /* which guards read */
} World;

static GameState *
pick_state (World *w)
{
  return w->states->pdata[roll (w->states->len)];
}

static gboolean
ask_lever (GameState *source, gpointer lever)
{
  return g_action_get_enabled (lever);
}

static gboolean
decline (GameState *state, const char *event, GVariant *data, gpointer unused)
{
  return FALSE;
}

static void
set_hook (GameState *state, gboolean has_hook)
{
  g_object_set_data (G_OBJECT (state), "has-hook", GINT_TO_POINTER (has_hook));
  game_callback_state_set_event_func (GAME_CALLBACK_STATE (state), has_hook ? decline : NULL, NULL,
                                      NULL);
}

static void
add_state (World *w, GameState *parent)
{
  guint sort = parent ? roll (5) : 0;
  GameState *state = sort < 2    ? game_machine_new ()
                     : sort == 2 ? game_group_new ()
                                 : game_callback_state_new ();

  if (sort == 4 && roll (2))
    set_hook (state, TRUE);
  g_ptr_array_add (w->states, state);
  for (guint i = 0; i < G_N_ELEMENTS (events); i++)
    g_ptr_array_add (w->actions, game_state_create_action (state, events[i], NULL));
  if (parent)
    container_add (parent, NULL, g_object_ref (state));
}

static gboolean
is_in_tree (World *w, GameState *state)
{
  return game_state_get_root (state) == w->states->pdata[0];
}

static void
add_transition (World *w)
{
  static const GameTransitionKind kinds[] = {
    GAME_TRANSITION_KIND_GO,     GAME_TRANSITION_KIND_GO,       GAME_TRANSITION_KIND_REENTER,
    GAME_TRANSITION_KIND_PUSH,   GAME_TRANSITION_KIND_COMPLETE, GAME_TRANSITION_KIND_POP,
    GAME_TRANSITION_KIND_REFUSE, GAME_TRANSITION_KIND_CANCEL,
  };
  GameState *root = w->states->pdata[0];
  GameState *from = pick_state (w), *to = pick_state (w);
  g_autofree char *from_path = game_state_dup_path (from);
  g_autofree char *to_path = game_state_dup_path (to);
  GameTransitionKind kind = kinds[roll (G_N_ELEMENTS (kinds))];
  const char *event = patterns[roll (G_N_ELEMENTS (patterns))];
  GameTransition *t;

  if (!is_in_tree (w, from) || !is_in_tree (w, to) || to == root ||
      (from == root && kind == GAME_TRANSITION_KIND_CANCEL))
    return;

  if (GAME_IS_MACHINE (from) && (from == root || roll (2)))
    t = game_machine_on_event (GAME_MACHINE (from), NULL,
                               game_state_get_parent (to) == from ? to_path : NULL, event);
  else
    t = game_machine_on_event (GAME_MACHINE (root), from_path, to_path, event);

  game_transition_set_kind (t, kind);
  if (roll (4) == 0)
    game_transition_set_guard (t, ask_lever, w->lever, NULL);
  if (roll (2) == 0)
    game_transition_watch (t, w->lever, "enabled");
}

static void
play (World *w)
{
  GameState *root = w->states->pdata[0];
  GameState *state = pick_state (w);
  GameState *parent = game_state_get_parent (state);
  g_autofree char *path = game_state_dup_path (state);
  guint move = roll (20);

  if (!game_state_get_active (root))
    game_state_start (root);
  else if (!is_in_tree (w, state))
    return;
  else if (move < 5)
    game_state_send (state, events[roll (G_N_ELEMENTS (events))], NULL);
  else if (move < 8 && parent)
    game_state_go_to (root, path);
  else if (move < 10 && parent && GAME_IS_MACHINE (parent))
    game_state_push (root, path);
  else if (move == 10 && GAME_IS_MACHINE (state))
    game_machine_pop (GAME_MACHINE (state));
  else if (move == 11)
    game_state_complete (state);
  else if (move == 12)
    game_state_set_terminal (state, roll (3) == 0);
  else if (move == 13 && GAME_IS_CALLBACK_STATE (state))
    set_hook (state, roll (2) == 1);
  else if (move == 14 && parent && GAME_IS_MACHINE (parent) && roll (4) == 0)
    game_machine_remove (GAME_MACHINE (parent), state);
  else if (move == 15 && !GAME_IS_CALLBACK_STATE (state))
    add_state (w, state);
  else if (move == 16)
    add_transition (w);
  else if (move == 17)
    {
      g_simple_action_set_enabled (w->lever, roll (2) == 1);
      game_state_send (root, "cancel.not", NULL);
    }
}

static gboolean
should_be_enabled (World *w, GameState *receiver, const char *event)
{
  gboolean has_hook = FALSE, is_named = FALSE;

  if (!state_is_running (receiver))
    return FALSE;

  for (guint i = 0; i < w->states->len; i++)
    {
      GameState *state = w->states->pdata[i];
      g_autoptr (GListModel) list = game_state_list_transitions (state);

      has_hook |= state_holds (receiver, state) && state_is_running (state) &&
                  g_object_get_data (G_OBJECT (state), "has-hook");
      for (guint j = 0; j < g_list_model_get_n_items (list); j++)
        {
          g_autoptr (GameTransition) t = g_list_model_get_item (list, j);

          is_named |= (state_holds (receiver, state) || state_holds (state, receiver)) &&
                      g_str_equal (game_transition_get_event (t), event);
        }
    }

  return (has_hook && !is_named) || game_state_can_send (receiver, event, NULL);
}

static gboolean
take_error (void)
{
  return TRUE;
}

static void
test_each_is_enabled_exactly_when_it_should_be (void)
{
  for (guint64 n_rounds = dice_init (3000) / 60; n_rounds > 0; n_rounds--)
    {
      World w = { g_ptr_array_new_with_free_func (g_object_unref),
                  g_ptr_array_new_with_free_func (g_object_unref),
                  g_simple_action_new ("lever", NULL) };

      add_state (&w, NULL);
      g_signal_connect (w.states->pdata[0], "uncaught", G_CALLBACK (take_error), NULL);
      for (guint i = 0; i < 20; i++)
        {
          GameState *parent = pick_state (&w);

          if (!GAME_IS_CALLBACK_STATE (parent))
            add_state (&w, parent);
        }
      for (guint i = roll (16); i > 0; i--)
        add_transition (&w);

      for (guint move = 0; move < 60; move++)
        {
          play (&w);
          for (guint i = 0; i < w.actions->len; i++)
            g_assert_cmpint (g_action_get_enabled (w.actions->pdata[i]), ==,
                             should_be_enabled (&w, w.states->pdata[i / G_N_ELEMENTS (events)],
                                                events[i % G_N_ELEMENTS (events)]));
        }

      game_state_destroy (w.states->pdata[0]);
      g_ptr_array_unref (w.actions);
      g_ptr_array_unref (w.states);
      g_object_unref (w.lever);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("random-actions", test_each_is_enabled_exactly_when_it_should_be);

  return g_test_run ();
}
