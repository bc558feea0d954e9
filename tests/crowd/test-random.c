/* Runs random charts twice over, as a crowd and as a group with a machine for each agent, and
 * compares all that each agent meets. What an agent's callbacks answer and request depends only on
 * its own past, so the order among agents does not matter. */

#include "dice.h"
#include "fixture.h"

#define MAX_AGENTS 40
#define MAX_STATES 5
#define MAX_TRANSITIONS 12
#define OPERATIONS_PER_CHART 150

static const char *const state_names[MAX_STATES] = { "a", "b", "c", "d", "e" };
static const char *const events[] = { "x", "y", "xy", "an-event-with-a-long-name" };
static const double durations[] = { 0, 0.025, 0.05, 0.05, 0.1, 0.1, 0.3 };
static const double deltas[] = { 0.025, 0.025, 0.025, 1 / 30.0, 0.1, 0 };
static const double rates[] = { 1, 1, 0.5, 2, 0 };

#define PICK(array) ((array)[roll (G_N_ELEMENTS (array))])

typedef struct
{
  const char *from, *to, *event;
  GameTrigger trigger;
  GameTransitionKind kind;
  double seconds;
  gboolean has_guard, has_action;
} Arrow;

typedef struct
{
  guint n_states, n_arrows, initial;
  gboolean terminal[MAX_STATES], handles[MAX_STATES];
  gboolean has_hooks; /* the machine itself */
  Arrow arrows[MAX_TRANSITIONS];
  guint salt;
} Design;

typedef struct
{
  gboolean is_alive, is_doomed, is_newborn;
  guint n_draws; /* from its own dice */
} Agent;

typedef struct _World World;

typedef struct
{
  World *world;
  guint index;
} Tie;

struct _World
{
  const Design *design;
  gboolean is_crowd;
  GameState *root, *host;
  Agent agents[MAX_AGENTS], saved_agents[MAX_AGENTS];
  GBytes *saved;
  GString *logs[MAX_AGENTS];
  Tie ties[MAX_TRANSITIONS];
  gboolean is_muted;
  gboolean hushes_newborns;
};

static guint64 n_steps_compared, n_batches, n_restores;

static GameState *
machine_for (World *world, guint agent)
{
  g_autofree char *name = g_strdup_printf ("%u", agent);

  return game_state_find (world->host, name);
}

static gsize
list_agents (World *world, GameState *state, guint *agents)
{
  const guint *all;
  gsize n_agents;

  if (!world->is_crowd)
    {
      GameState *machine = GAME_IS_MACHINE (state) ? state : game_state_get_parent (state);

      agents[0] = g_ascii_strtoull (game_state_get_name (machine), NULL, 10);
      return 1;
    }

  all = game_state_get_agents (state, &n_agents);
  g_assert_cmpuint (n_agents, >, 0);
  memcpy (agents, all, n_agents * sizeof *all);
  n_batches += n_agents > 1;

  return n_agents;
}

static guint
draw (World *world, guint agent, guint purpose)
{
  guint hash = world->design->salt + agent * 7919 + purpose * 104729 +
               world->agents[agent].n_draws * 2654435761U;

  world->agents[agent].n_draws += !world->is_muted;
  hash = (hash ^ hash >> 16) * 0x85ebca6b;
  hash = (hash ^ hash >> 13) * 0xc2b2ae35;

  return hash ^ hash >> 16;
}

static gboolean
send_to (World *world, guint agent, const char *event, GVariant *data)
{
  if (world->is_crowd)
    return game_crowd_send (GAME_CROWD (world->host), agent, event, data);

  return game_state_send (machine_for (world, agent), event, data);
}

static void
remove_agent (World *world, guint agent)
{
  if (world->agents[agent].is_doomed)
    return;

  world->agents[agent].is_doomed = TRUE;
  if (world->is_crowd)
    game_crowd_remove (GAME_CROWD (world->host), agent);
  else
    game_group_remove (GAME_GROUP (world->host), machine_for (world, agent));
}

static void
make_requests (World *world, guint agent)
{
  guint luck = draw (world, agent, 0);

  if (luck % 12 == 0)
    send_to (world, agent, events[luck / 12 % G_N_ELEMENTS (events)], g_variant_new_uint32 (luck));
  else if (luck % 500 == 1)
    remove_agent (world, agent);
}

static void
write_step (World *world, GameState *state, guint agent, const char *step)
{
  GString *log = world->logs[agent];
  GVariant *data = game_state_get_event_data (state);

  g_string_append_printf (log, "%s.%s", GAME_IS_MACHINE (state) ? "" : game_state_get_name (state),
                          step);
  if (game_state_get_event (state))
    g_string_append_printf (log, "(%s %u)", game_state_get_event (state),
                            data ? g_variant_get_uint32 (data) : 0);
  if (!GAME_IS_MACHINE (state))
    g_string_append_printf (log, "@%.6f",
                            world->is_crowd
                                ? game_crowd_get_agent_elapsed (GAME_CROWD (world->host), agent)
                                : game_state_get_elapsed (state));
  g_string_append_c (log, ' ');
}

/* Returns a random answer, for a callback that has one agent. */
static gboolean
meet (World *world, GameState *state, const char *step, guint purpose)
{
  guint agents[MAX_AGENTS];
  gsize n_agents = list_agents (world, state, agents);
  gboolean answer = FALSE;

  for (gsize i = 0; i < n_agents; i++)
    {
      Agent *agent = &world->agents[agents[i]];

      /* In a crowd, the requests of the machine's run wait for that of its state. */
      gboolean is_quiet = (GAME_IS_MACHINE (state) && g_str_equal (step, "run")) ||
                          (agent->is_newborn && world->hushes_newborns);

      answer = draw (world, agents[i], purpose) % 3 == 0;
      if (world->is_muted)
        continue;

      write_step (world, state, agents[i], step);
      if (!is_quiet)
        make_requests (world, agents[i]);
      agent->is_newborn &= GAME_IS_MACHINE (state);
    }

  return answer;
}

#define DEFINE_HOOK(name, ...)                                                                     \
  static void on_##name (GameState *state, ##__VA_ARGS__, gpointer world)                          \
  {                                                                                                \
    meet (world, state, #name, 0);                                                                 \
  }

DEFINE_HOOK (enter)
DEFINE_HOOK (leave)
DEFINE_HOOK (suspend)
DEFINE_HOOK (resume)
DEFINE_HOOK (draw, GObject *canvas)
DEFINE_HOOK (draw_after, GObject *canvas)

static void
on_run (GameState *state, double delta, gpointer world)
{
  g_autofree char *step = g_strdup_printf ("run:%g", delta);

  meet (world, state, step, 0);
}

static gboolean
on_event (GameState *state, const char *event, GVariant *data, gpointer world)
{
  return meet (world, state, "handle_event", 0);
}

static void
on_restore (GameState *state, GVariant *data, gpointer world)
{
}

static GameState *
on_machine_hook (GameState *state, Hook hook, const char *event, gpointer world)
{
  static const char *const steps[N_HOOKS] = {
    [HOOK_ENTER] = "enter",   [HOOK_RUN] = "run",
    [HOOK_EXIT] = "leave",    [HOOK_SUSPEND] = "suspend",
    [HOOK_RESUME] = "resume", [HOOK_EVENT] = "handle_event",
    [HOOK_DRAW] = "draw",     [HOOK_DRAW_AFTER] = "draw_after",
  };

  return steps[hook] && meet (world, state, steps[hook], 0) && hook == HOOK_EVENT ? state : NULL;
}

static void
restore_nothing (GameState *state, GVariant *data)
{
}

static void
restorable_class_init (gpointer klass, gpointer data)
{
  GAME_STATE_CLASS (klass)->restore_data = restore_nothing;
}

/* A machine that has enter and exit cannot be saved without restore_data. */
static GameState *
hooked_machine_new (World *world)
{
  static GType restorable;

  if (!restorable)
    restorable =
        g_type_register_static_simple (GAME_TYPE_MACHINE, "Restorable", sizeof (GameMachineClass),
                                       restorable_class_init, sizeof (GameMachine), NULL, 0);

  return probe_new (restorable, on_machine_hook, world);
}

static gboolean
meet_arrow (const Tie *tie, GameState *state, const char *role)
{
  g_autofree char *step = g_strdup_printf ("%s%u", role, tie->index);

  return meet (tie->world, state, step, tie->index);
}

static gboolean
on_condition (GameState *state, gpointer tie)
{
  return meet_arrow (tie, state, "condition");
}

static gboolean
on_guard (GameState *state, gpointer tie)
{
  return !meet_arrow (tie, state, "guard");
}

static void
on_action (GameState *state, gpointer tie)
{
  meet_arrow (tie, state, "action");
}

static GameState *
state_new (World *world, guint index)
{
  GameState *state = game_callback_state_new_with_funcs (on_enter, on_run, on_leave, world);
  GameCallbackState *funcs = GAME_CALLBACK_STATE (state);

  game_callback_state_set_suspend_func (funcs, on_suspend, world, NULL);
  game_callback_state_set_resume_func (funcs, on_resume, world, NULL);
  game_callback_state_set_draw_func (funcs, on_draw, world, NULL);
  game_callback_state_set_draw_after_func (funcs, on_draw_after, world, NULL);
  game_callback_state_set_restore_data_func (funcs, on_restore, world, NULL);
  if (world->design->handles[index])
    game_callback_state_set_event_func (funcs, on_event, world, NULL);
  game_state_set_terminal (state, world->design->terminal[index]);

  return state;
}

static void
add_arrow (GameMachine *machine, const Arrow *arrow, Tie *tie)
{
  GameTransition *t;

  if (arrow->trigger == GAME_TRIGGER_EVENT)
    t = game_machine_on_event (machine, arrow->from, arrow->to, arrow->event);
  else if (arrow->trigger == GAME_TRIGGER_TIMEOUT)
    t = game_machine_on_timeout (machine, arrow->from, arrow->to, arrow->seconds);
  else
    t = game_machine_on_condition (machine, arrow->from, arrow->to, on_condition, tie, NULL);

  game_transition_set_kind (t, arrow->kind);
  if (arrow->has_guard)
    game_transition_set_guard (t, on_guard, tie, NULL);
  if (arrow->has_action)
    game_transition_set_action (t, on_action, tie, NULL);
}

static GameState *
machine_new (GameState *parent, const char *name, GVariant *data, gpointer user_data)
{
  World *world = user_data;
  const Design *design = world->design;
  GameState *state = design->has_hooks ? hooked_machine_new (world) : game_machine_new ();
  GameMachine *machine = GAME_MACHINE (state);

  for (guint i = 0; i < design->n_states; i++)
    game_machine_add (machine, state_names[i], state_new (world, i));
  for (guint i = 0; i < design->n_arrows; i++)
    add_arrow (machine, &design->arrows[i], &world->ties[i]);
  game_machine_set_initial (machine, state_names[design->initial]);

  return state;
}

static Design
roll_design (void)
{
  static const GameTrigger triggers[] = { GAME_TRIGGER_EVENT,   GAME_TRIGGER_EVENT,
                                          GAME_TRIGGER_EVENT,   GAME_TRIGGER_TIMEOUT,
                                          GAME_TRIGGER_TIMEOUT, GAME_TRIGGER_CONDITION };
  Design design = { 1 + roll (MAX_STATES), roll (MAX_TRANSITIONS + 1) };

  design.initial = roll (design.n_states);
  design.has_hooks = one_in (3);
  design.salt = roll (G_MAXINT);

  for (guint i = 0; i < design.n_states; i++)
    {
      design.terminal[i] = one_in (6);
      design.handles[i] = one_in (4);
    }

  for (Arrow *arrow = design.arrows; arrow < design.arrows + design.n_arrows; arrow++)
    {
      arrow->from = one_in (5) ? NULL : state_names[roll (design.n_states)];
      arrow->to = one_in (5) ? NULL : state_names[roll (design.n_states)];
      arrow->event = PICK (events);
      arrow->trigger = PICK (triggers);
      arrow->kind = one_in (4) ? GAME_TRANSITION_KIND_REENTER : GAME_TRANSITION_KIND_GO;
      arrow->seconds = PICK (durations);
      arrow->has_guard = one_in (3);
      arrow->has_action = one_in (2);
    }

  return design;
}

static void
build_tree (World *world)
{
  GameMachine *root = GAME_MACHINE (game_machine_new ());
  GameState *host = world->is_crowd
                        ? game_crowd_new (GAME_MACHINE (machine_new (NULL, NULL, NULL, world)))
                        : game_group_new ();

  world->root = GAME_STATE (root);
  world->host = game_machine_add (root, "host", host);
  game_machine_add (root, "other", game_callback_state_new ());
}

static void
free_tree (World *world)
{
  world->is_muted = TRUE;
  game_state_destroy (world->root);
  g_clear_object (&world->root);
}

static void
world_init (World *world, const Design *design, gboolean is_crowd)
{
  *world = (World){ design, is_crowd };

  for (guint i = 0; i < MAX_AGENTS; i++)
    world->logs[i] = g_string_new (NULL);
  for (guint i = 0; i < MAX_TRANSITIONS; i++)
    world->ties[i] = (Tie){ world, i };

  build_tree (world);
  game_state_start (world->root);
}

static void
world_clear (World *world)
{
  free_tree (world);
  g_clear_pointer (&world->saved, g_bytes_unref);
  for (guint i = 0; i < MAX_AGENTS; i++)
    g_string_free (world->logs[i], TRUE);
}

/* The same for both worlds. */
typedef struct
{
  guint kind, n_newcomers, n_agents;
  guint agents[MAX_AGENTS];
  const char *event;
  double delta, rate;
  gboolean coin;
} Operation;

static void
add_agents (World *world, guint n_agents)
{
  for (guint agent = 0; agent < MAX_AGENTS && n_agents > 0; agent++)
    if (!world->agents[agent].is_alive)
      {
        g_autofree char *name = g_strdup_printf ("%u", agent);

        n_agents--;
        world->agents[agent] = (Agent){ TRUE, FALSE, TRUE, world->agents[agent].n_draws };
        if (world->is_crowd)
          g_assert_cmpuint (game_crowd_add (GAME_CROWD (world->host)), ==, agent);
        else
          game_group_add (GAME_GROUP (world->host), name, machine_new (NULL, NULL, NULL, world));
      }
}

/* A group's children enter at once, so agents are added only just before a crowd's would enter. */
static void
add_newcomers (World *world, const Operation *op, gboolean by_event)
{
  if (!game_state_get_active (world->host) || game_state_get_suspended (world->host) ||
      !(by_event || game_state_get_enabled (world->host)))
    return;

  world->hushes_newborns = by_event;
  add_agents (world, op->n_newcomers);
}

static void
send_many (World *world, const Operation *op)
{
  if (world->is_crowd)
    game_crowd_send_many (GAME_CROWD (world->host), op->agents, op->n_agents, op->event, NULL);
  else
    for (guint i = 0; i < op->n_agents; i++)
      send_to (world, op->agents[i], op->event, NULL);
}

static void
save (World *world)
{
  g_clear_pointer (&world->saved, g_bytes_unref);
  world->saved = game_state_save (world->root);
  memcpy (world->saved_agents, world->agents, sizeof world->agents);
}

static void
restore (World *world, gboolean afresh)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) again = NULL;

  if (afresh)
    {
      free_tree (world);
      build_tree (world);
    }

  world->is_muted = TRUE;
  game_state_restore (world->root, world->saved, machine_new, world, &error);
  g_assert_no_error (error);
  world->is_muted = FALSE;
  memcpy (world->agents, world->saved_agents, sizeof world->agents);

  again = game_state_save (world->root);
  g_assert_true (g_bytes_equal (again, world->saved));
  n_restores++;
}

static gboolean
can_send (World *world, const char *event)
{
  gboolean can;

  world->is_muted = TRUE;
  can = game_state_can_send (world->root, event, NULL);
  world->is_muted = FALSE;

  return can;
}

/* Returns what the call did, if it tells. */
static gboolean
perform (World *world, const Operation *op)
{
  switch (op->kind)
    {
    case 0 ... 11:
      add_newcomers (world, op, FALSE);
      game_state_tick (world->root, op->delta);
      break;
    case 12 ... 15:
      if (op->n_agents == 0)
        break;
      add_newcomers (world, op, TRUE);
      return send_to (world, op->agents[0], op->event, g_variant_new_uint32 (op->n_agents));
    case 16 ... 18:
      send_many (world, op);
      break;
    case 19 ... 20:
      add_newcomers (world, op, TRUE);
      return game_state_send (op->coin ? world->root : world->host, op->event, NULL);
    case 21:
      if (op->n_agents > 0)
        remove_agent (world, op->agents[0]);
      break;
    case 22:
      game_state_push (world->root, "other");
      break;
    case 23 ... 25:
      game_state_go_to (world->root, op->kind == 23 && op->coin ? "other" : "host");
      break;
    case 26:
      if (op->coin)
        game_state_restart (world->host);
      game_state_draw (world->root, NULL);
      break;
    case 27:
      game_state_set_clock_rate (op->coin ? world->root : world->host, op->rate);
      game_state_set_enabled (world->host, op->n_newcomers < 4);
      break;
    case 28:
      save (world);
      break;
    case 29:
      if (!world->saved || op->n_newcomers == 0)
        save (world);
      restore (world, op->coin);
      break;
    default:
      return can_send (world, op->event);
    }

  return FALSE;
}

static Operation
roll_operation (const World *world)
{
  Operation op = { roll (32), one_in (3) ? roll (6) : 0 };
  guint first = roll (MAX_AGENTS);

  op.event = PICK (events);
  op.delta = PICK (deltas);
  op.rate = PICK (rates);
  op.coin = one_in (2);

  for (guint i = 0; i < MAX_AGENTS; i++)
    if (world->agents[(first + i) % MAX_AGENTS].is_alive && one_in (2))
      op.agents[op.n_agents++] = (first + i) % MAX_AGENTS;

  return op;
}

static void
bury_the_doomed (World *world)
{
  for (Agent *agent = world->agents; agent < world->agents + MAX_AGENTS; agent++)
    agent->is_alive &= !agent->is_doomed;
}

static void
compare (World *crowd, World *group)
{
  GameCrowd *host = GAME_CROWD (crowd->host);
  guint n_alive = 0;

  for (guint agent = 0; agent < MAX_AGENTS; agent++)
    {
      g_assert_cmpstr (crowd->logs[agent]->str, ==, group->logs[agent]->str);
      for (const char *c = crowd->logs[agent]->str; *c; c++)
        n_steps_compared += *c == ' ';
      g_string_truncate (crowd->logs[agent], 0);
      g_string_truncate (group->logs[agent], 0);

      if (group->agents[agent].is_alive)
        {
          GameState *ours = game_crowd_get_agent_state (host, agent);
          GameState *theirs = game_machine_get_current (GAME_MACHINE (machine_for (group, agent)));

          n_alive++;
          g_assert_cmpstr (ours ? game_state_get_name (ours) : NULL, ==,
                           theirs ? game_state_get_name (theirs) : NULL);
          g_assert_cmpfloat_with_epsilon (game_crowd_get_agent_elapsed (host, agent),
                                          theirs ? game_state_get_elapsed (theirs) : 0, 1e-9);
        }
    }

  g_assert_cmpuint (game_crowd_get_n_agents (host, NULL), ==, n_alive);
}

static void
test_each_agent_meets_what_its_own_machine_would (void)
{
  guint64 n_operations = dice_init (15000);

  for (guint64 done = 0; done < n_operations; done += OPERATIONS_PER_CHART)
    {
      Design design = roll_design ();
      World crowd, group;

      world_init (&crowd, &design, TRUE);
      world_init (&group, &design, FALSE);

      for (guint i = 0; i < OPERATIONS_PER_CHART; i++)
        {
          Operation op = roll_operation (&crowd);
          gboolean ours = perform (&crowd, &op);
          gboolean theirs = perform (&group, &op);

          bury_the_doomed (&crowd);
          bury_the_doomed (&group);
          compare (&crowd, &group);
          g_assert_cmpint (ours, ==, theirs);
        }

      world_clear (&crowd);
      world_clear (&group);
    }

  g_test_message ("%" G_GUINT64_FORMAT " steps compared, in %" G_GUINT64_FORMAT
                  " batches of several agents, across %" G_GUINT64_FORMAT " restores",
                  n_steps_compared, n_batches, n_restores / 2);
  g_assert_cmpuint (n_batches, >, n_operations / 10);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("random", test_each_agent_meets_what_its_own_machine_would);

  return g_test_run ();
}
