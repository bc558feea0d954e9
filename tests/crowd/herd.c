#include "herd.h"

static int
compare_agents (gconstpointer a, gconstpointer b)
{
  return (int) (*(const guint *) a - *(const guint *) b);
}

void
herd_say (Herd *h, const char *word)
{
  g_string_append_printf (h->trace, "%s%s", h->trace->len ? " " : "", word);
}

static gboolean
meet (Herd *h, GameState *state, const char *step)
{
  gsize n_agents;
  const guint *given = game_state_get_agents (state, &n_agents);
  g_autofree guint *agents = g_memdup2 (given, n_agents * sizeof *given);
  HerdFunc reaction = g_hash_table_lookup (h->reactions, step);

  if (h->is_quiet)
    return reaction && reaction (h, state);
  if (!h->keeps_order)
    qsort (agents, n_agents, sizeof *agents, compare_agents);

  herd_say (h, step);
  for (gsize i = 0; i < n_agents; i++)
    g_string_append_printf (h->trace, "%c%u", i ? ',' : ':', agents[i]);

  return reaction && reaction (h, state);
}

static GameState *
on_hook (GameState *state, Hook hook, const char *event, gpointer data)
{
  static const char *const suffixes[N_HOOKS] = {
    [HOOK_ENTER] = "",
    [HOOK_EXIT] = "",
    [HOOK_RUN] = ".run",
    [HOOK_SUSPEND] = ".suspend",
    [HOOK_RESUME] = ".resume",
    [HOOK_EVENT] = "?",
    [HOOK_DRAW] = ".draw",
    [HOOK_DRAW_AFTER] = ".draw_after",
    [HOOK_COMPLETED] = ".completed",
  };
  const char *sign = hook == HOOK_ENTER ? "+" : hook == HOOK_EXIT ? "-" : "";
  g_autofree char *step = g_strconcat (sign, game_state_get_name (state), suffixes[hook], NULL);
  Herd *h = data;

  /* These would be in nearly every trace, so they are written down only if a test names them. */
  if ((hook == HOOK_EVENT || hook == HOOK_RUN) && !g_hash_table_contains (h->reactions, step))
    return NULL;

  return meet (h, state, step) ? state : NULL;
}

void
probe_drop_next_state (GameState *machine)
{
  GAME_MACHINE_GET_CLASS (machine)->next_state =
      GAME_MACHINE_CLASS (g_type_class_peek (GAME_TYPE_MACHINE))->next_state;
}

Herd *
herd_new (void)
{
  static const char *const names[] = { "a", "b", "c" };
  Herd *h = g_new0 (Herd, 1);

  h->trace = g_string_new (NULL);
  h->reactions = g_hash_table_new (g_str_hash, g_str_equal);
  h->chart = GAME_MACHINE (game_machine_new ());

  for (guint i = 0; i < 3; i++)
    game_machine_add (h->chart, names[i], probe_new (GAME_TYPE_STATE, on_hook, h));
  for (guint i = 0; i < 3; i++)
    game_machine_on_event (h->chart, names[i], names[(i + 1) % 3], "next");

  return h;
}

gpointer
herd_add (Herd *h, gpointer parent, const char *name, GType type)
{
  GameState *state = probe_new (type, on_hook, h);

  if (GAME_IS_MACHINE (state))
    probe_drop_next_state (state);

  return game_machine_add (parent, name, state);
}

void
herd_gather (Herd *h, gpointer root, guint n_agents)
{
  h->root = root ? root : game_machine_new ();
  h->host = g_object_ref (container_add (h->root, "crowd", game_crowd_new (h->chart)));
  h->crowd = GAME_CROWD (h->host);
  container_add (h->root, "other", game_callback_state_new ());

  for (guint i = 0; i < n_agents; i++)
    g_assert_cmpuint (game_crowd_add (h->crowd), ==, i);
}

void
herd_start (Herd *h, guint n_agents)
{
  herd_gather (h, NULL, n_agents);
  game_state_start (h->root);
  g_string_truncate (h->trace, 0);
}

Herd *
herd_new_started (guint n_agents)
{
  Herd *h = herd_new ();

  herd_start (h, n_agents);

  return h;
}

void
herd_free (Herd *h)
{
  g_hash_table_remove_all (h->reactions);
  if (h->root)
    {
      if (game_state_get_active (h->root))
        game_state_stop (h->root);
      g_object_unref (h->root);
      g_assert_finalize_object (h->host);
    }

  g_hash_table_unref (h->reactions);
  g_string_free (h->trace, TRUE);
  g_free (h);
}

void
herd_on (Herd *h, const char *step, HerdFunc func)
{
  g_hash_table_insert (h->reactions, (char *) step, func);
}

static gboolean
on_guard (GameState *state, gpointer h)
{
  return meet (h, state, "guard");
}

static gboolean
on_condition (GameState *state, gpointer h)
{
  return meet (h, state, "condition");
}

static void
on_action (GameState *state, gpointer h)
{
  meet (h, state, "action");
}

void
herd_set_guard (Herd *h, GameTransition *transition)
{
  game_transition_set_guard (transition, on_guard, h, NULL);
}

void
herd_set_action (Herd *h, GameTransition *transition)
{
  game_transition_set_action (transition, on_action, h, NULL);
}

GameTransition *
herd_on_condition (Herd *h, const char *from, const char *to)
{
  return game_machine_on_condition (h->chart, from, to, on_condition, h, NULL);
}

void
herd_tick (Herd *h, guint n_ticks)
{
  for (guint i = 0; i < n_ticks; i++)
    game_state_tick (h->root, TICK);
}

GameState *
herd_state (Herd *h, const char *name)
{
  return game_state_find (GAME_STATE (h->chart), name);
}

guint
agent_of (GameState *state)
{
  gsize n_agents;

  return *game_state_get_agents (state, &n_agents);
}

char *
herd_describe (Herd *h, guint n_agents)
{
  GString *states = g_string_new (NULL);

  for (guint agent = 0; agent < n_agents; agent++)
    {
      GameState *state = game_crowd_get_agent_state (h->crowd, agent);

      g_string_append (states, state ? game_state_get_name (state) : "-");
    }

  return g_string_free (states, FALSE);
}
