#include "world.h"

#include "herd.h"

/* So many steps of one agent in one operation are taken for a cycle. */
#define MAX_STEPS 400

static GameState *
machine_for (World *self, guint agent)
{
  g_autofree char *name = g_strdup_printf ("%u", agent);

  return game_state_find (self->host, name);
}

static GameState *
top_of (World *self, GameState *state)
{
  while (game_state_get_parent (state) != self->host)
    state = game_state_get_parent (state);

  return state;
}

static gsize
list_agents (World *self, GameState *state, guint *agents)
{
  const guint *all;
  gsize n_agents;

  if (!self->is_crowd)
    {
      agents[0] = g_ascii_strtoull (game_state_get_name (top_of (self, state)), NULL, 10);
      return 1;
    }

  all = game_state_get_agents (state, &n_agents);
  g_assert_cmpuint (n_agents, >, 0);
  memcpy (agents, all, n_agents * sizeof *all);
  self->n_batches += n_agents > 1;

  return n_agents;
}

static guint
mix (guint hash)
{
  hash = (hash ^ hash >> 16) * 0x85ebca6b;
  hash = (hash ^ hash >> 13) * 0xc2b2ae35;

  return hash ^ hash >> 16;
}

static guint
peek (World *self, guint agent, guint purpose)
{
  return mix (self->design->salt + agent * 7919 + purpose * 104729 +
              self->agents[agent].n_draws * 2654435761U);
}

static guint
draw (World *self, guint agent, guint purpose)
{
  guint hash = peek (self, agent, purpose);

  self->agents[agent].n_draws += !self->is_muted;

  return hash;
}

gboolean
world_send (World *self, guint agent, const char *event, GVariant *data)
{
  if (self->is_crowd)
    return game_crowd_send (GAME_CROWD (self->host), agent, event, data);

  return game_state_send (machine_for (self, agent), event, data);
}

GameState *
world_get_state (World *self, guint agent)
{
  GameState *state;

  /* A reload leaves a suspended machine empty until it resumes, and that counts as none. */
  state = self->is_crowd ? game_crowd_get_agent_state (GAME_CROWD (self->host), agent)
                         : machine_for (self, agent);
  while (state && GAME_IS_MACHINE (state))
    state = game_machine_get_current (GAME_MACHINE (state));

  return state;
}

double
world_get_elapsed (World *self, guint agent)
{
  GameState *state = world_get_state (self, agent);

  if (state && self->is_crowd)
    return game_crowd_get_agent_elapsed (GAME_CROWD (self->host), agent);

  return state ? game_state_get_elapsed (state) : 0;
}

void
world_send_later (World *self, guint agent, double delay, const char *event)
{
  GameState *state = world_get_state (self, agent);

  /* A reload makes a tree's timeouts younger than its timers, which decides a tie. */
  if (self->chart)
    delay += 0.0001;

  if (state && self->is_crowd)
    game_crowd_send_later (GAME_CROWD (self->host), &agent, 1, &delay, 1, event);
  else if (state)
    game_state_send_later (state, delay, event, NULL);
}

void
world_add (World *self, guint agent)
{
  g_autofree char *name = g_strdup_printf ("%u", agent);

  self->agents[agent] = (Agent){ TRUE, FALSE, TRUE, self->agents[agent].n_draws };
  if (self->is_crowd)
    g_assert_cmpuint (game_crowd_add (GAME_CROWD (self->host)), ==, agent);
  else
    game_group_add (GAME_GROUP (self->host), name, world_new_machine (NULL, NULL, NULL, self));
}

void
world_remove (World *self, guint agent)
{
  if (self->agents[agent].is_doomed)
    return;

  self->agents[agent].is_doomed = TRUE;
  if (self->is_crowd)
    game_crowd_remove (GAME_CROWD (self->host), agent);
  else
    game_group_remove (GAME_GROUP (self->host), machine_for (self, agent));
}

static void
request_for_agent (World *self, GameState *state, guint agent, const char *step)
{
  guint luck = draw (self, agent, 0);
  const char *event = design_events[luck / 1024 % G_N_ELEMENTS (design_events)];

  if (luck % 32 == 0)
    world_send (self, agent, event, g_variant_new_uint32 (luck));
  else if (luck % 1024 == 1)
    world_remove (self, agent);
  else if (luck % 8 == 2 && !GAME_IS_MACHINE (state) && !GAME_IS_DELAY (state) &&
           g_str_equal (step, "enter"))
    world_send_later (self, agent, design_durations[luck / 4096 % 7], event);
}

/* A go_to resumes a suspended host. In a group the first machine to make one does that for the rest,
 * so it is tried only where there is one agent, and there often. */
static gboolean
wants_go_to (const World *self, guint percentile)
{
  return self->may_be_suspended ? self->design->is_for_one_agent && percentile >= 80
                                : percentile == 4;
}

/* It is for all the agents of the callback, so it depends on none of them. */
static void
request_of_state (World *self, GameState *state, const char *name, const char *step)
{
  guint luck = mix (self->luck + g_str_hash (name) * 31 + g_str_hash (step));
  int box = 1 + (int) (luck / 1024 % (self->design->n_boxes - 1));
  g_autofree char *path = design_dup_path (self->design, box);
  GameState *top = top_of (self, state);
  GameState *parent = state == top ? top : game_state_get_parent (state);
  gboolean can_go = !self->design->boxes[box].is_gone;

  if (luck % 100 < 2)
    game_state_send (luck % 2 ? state : parent, design_events[luck / 128 % 4], NULL);
  else if (luck % 100 < 4)
    game_state_complete (state);
  else if (can_go && wants_go_to (self, luck % 100))
    game_state_go_to (state, path);
  else if (luck % 100 == 5 && can_go)
    game_state_push (state, path);
  else if (luck % 100 == 6)
    game_machine_pop (GAME_MACHINE (parent));
  else if (luck % 200 == 7)
    game_state_restart (state);
}

static void
write_step (World *self, GameState *state, guint agent, const char *name, const char *step)
{
  GString *log = self->logs[agent];
  GVariant *data = game_state_get_event_data (state);

  g_string_append_printf (log, "%s.%s", name, step);
  if (game_state_get_event (state))
    g_string_append_printf (log, "(%s %u)", game_state_get_event (state),
                            data ? g_variant_get_uint32 (data) : 0);

  if (g_str_has_prefix (step, "guard") || g_str_has_prefix (step, "condition"))
    g_string_append_printf (log, "@%.6f", game_state_get_elapsed (state));
  else if (!GAME_IS_MACHINE (state) &&
           (g_str_has_prefix (step, "run") || g_str_equal (step, "enter")))
    g_string_append_printf (log, "@%.6f", world_get_elapsed (self, agent));
  g_string_append_c (log, ' ');
}

/* Returns a random answer, for a callback that has one agent. */
static gboolean
meet (World *self, GameState *state, const char *step, guint purpose)
{
  guint agents[MAX_AGENTS];
  gsize n_agents = list_agents (self, state, agents);
  const char *name = state == top_of (self, state) ? "" : game_state_get_name (state);
  gboolean answer = FALSE;

  for (gsize i = 0; i < n_agents; i++)
    {
      answer = draw (self, agents[i], purpose) % 3 == 0;
      if (self->is_muted)
        continue;

      write_step (self, state, agents[i], name, step);
      if (!(self->agents[agents[i]].is_newborn && self->hushes_newborns))
        request_for_agent (self, state, agents[i], step);

      if (++self->n_steps[agents[i]] == MAX_STEPS)
        self->has_looped = TRUE;
    }

  if (self->luck && !self->is_muted)
    request_of_state (self, state, name, step);

  /* Neither a request nor a “when” can keep a cycle going in a tree that has stopped. */
  if (self->has_looped && !self->is_muted)
    {
      self->is_muted = TRUE;
      game_state_stop (self->root);
      g_object_set (self->owner, "level", 0, NULL);
    }

  return answer;
}

#define DEFINE_HOOK(name, ...)                                                                     \
  static void on_##name (GameState *state, ##__VA_ARGS__, gpointer self)                           \
  {                                                                                                \
    meet (self, state, #name, 0);                                                                  \
  }

DEFINE_HOOK (enter)
DEFINE_HOOK (leave)
DEFINE_HOOK (suspend)
DEFINE_HOOK (resume)
DEFINE_HOOK (draw, GObject *canvas)

static void
on_run (GameState *state, double delta, gpointer self)
{
  g_autofree char *step = g_strdup_printf ("run:%g", delta);

  meet (self, state, step, 0);
}

static GameState *
on_hook (GameState *state, Hook hook, const char *event, gpointer self)
{
  static const char *const steps[N_HOOKS] = {
    [HOOK_ENTER] = "enter",         [HOOK_RUN] = "run",
    [HOOK_EXIT] = "leave",          [HOOK_SUSPEND] = "suspend",
    [HOOK_RESUME] = "resume",       [HOOK_EVENT] = "handle_event",
    [HOOK_DRAW] = "draw",           [HOOK_DRAW_AFTER] = "draw_after",
    [HOOK_COMPLETED] = "completed",
  };

  if (hook == HOOK_EVENT && !g_object_get_data (G_OBJECT (state), "handles"))
    return NULL;

  return steps[hook] && meet (self, state, steps[hook], 0) && hook == HOOK_EVENT ? state : NULL;
}

static gboolean
meet_arrow (const Tie *tie, GameState *state, const char *role)
{
  g_autofree char *step = g_strdup_printf ("%s%d", role, tie->index);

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

/* The answer changes with each step that the agent meets, and asking is no step. */
static gboolean
on_when (GameState *state, gpointer data)
{
  const Tie *tie = data;
  guint agents[MAX_AGENTS];

  g_assert_cmpuint (list_agents (tie->world, state, agents), ==, 1);

  return !tie->world->is_muted && peek (tie->world, agents[0], tie->index) % 5 == 0;
}

static GameState *
state_new (World *self, const Box *box)
{
  GameState *state;

  if (box->sort == SORT_DELAY)
    return game_delay_new (box->seconds);

  if (box->sort == SORT_PLAIN && !box->handles_events)
    return game_callback_state_new_with_funcs (on_enter, on_run, on_leave, self);

  state = probe_new (box->sort == SORT_PLAIN     ? GAME_TYPE_STATE
                     : box->sort == SORT_MACHINE ? GAME_TYPE_MACHINE
                                                 : GAME_TYPE_SEQUENCE,
                     on_hook, self);
  g_object_set_data (G_OBJECT (state), "handles", GINT_TO_POINTER (box->handles_events));
  if (box->sort >= SORT_MACHINE)
    {
      probe_drop_next_state (state);
      game_machine_set_history (GAME_MACHINE (state), box->history);
    }
  if (box->loops)
    game_sequence_set_loop (GAME_SEQUENCE (state), TRUE);

  return state;
}

static void
add_arrow (World *self, GameState **states, int index)
{
  const Arrow *arrow = &self->design->arrows[index];
  GameMachine *machine = GAME_MACHINE (states[arrow->is_from_any ? arrow->from : 0]);
  g_autofree char *from = arrow->is_from_any ? NULL : design_dup_path (self->design, arrow->from);
  g_autofree char *path = arrow->to == NONE ? NULL : design_dup_path (self->design, arrow->to);
  g_autofree char *to = path ? g_strconcat ("/", path, NULL) : NULL;
  Tie *tie = &self->ties[index];
  GameTransition *t;

  if (arrow->trigger == GAME_TRIGGER_EVENT)
    t = game_machine_on_event (machine, from, to, arrow->event);
  else if (arrow->trigger == GAME_TRIGGER_TIMEOUT)
    t = game_machine_on_timeout (machine, from, to, arrow->seconds);
  else if (arrow->trigger == GAME_TRIGGER_CONDITION)
    t = game_machine_on_condition (machine, from, to, on_condition, tie, NULL);
  else if (arrow->trigger == GAME_TRIGGER_WHEN)
    t = game_machine_when (machine, from, to);
  else
    t = game_machine_on_complete (machine, from, to);

  game_transition_set_kind (t, arrow->kind);
  if (arrow->repeats)
    game_transition_set_repeats (t, TRUE);
  if (arrow->has_guard || arrow->trigger == GAME_TRIGGER_WHEN)
    game_transition_set_guard (t, arrow->has_guard ? on_guard : on_when, tie, NULL);
  if (arrow->has_action)
    game_transition_set_action (t, on_action, tie, NULL);
}

GameState *
world_new_machine (GameState *parent, const char *name, GVariant *data, gpointer user_data)
{
  World *self = user_data;
  const Design *design = self->design;
  GameState *states[MAX_STATES] = { NULL };
  g_autoptr (GError) error = NULL;

  if (self->chart)
    {
      states[0] = game_chart_build (self->chart, self->owner, &error);
      g_assert_no_error (error);
      return states[0];
    }

  for (int i = 0; i < design->n_boxes; i++)
    {
      const Box *box = &design->boxes[i];

      states[i] = state_new (self, box);
      game_state_set_terminal (states[i], box->is_terminal);
      if (i > 0)
        game_machine_add (GAME_MACHINE (states[box->parent]), box->name, states[i]);
    }

  for (int i = 0; i < design->n_arrows; i++)
    add_arrow (self, states, i);

  return states[0];
}

static void
load_chart (World *self)
{
  g_autofree char *text = design_print (self->design);
  g_autoptr (GError) error = NULL;

  self->chart = game_chart_new_from_string (text, &error);
  g_assert_no_error (error);

  game_chart_bind_action (self->chart, "enter", on_enter, self, NULL);
  game_chart_bind_action (self->chart, "leave", on_leave, self, NULL);
  game_chart_bind_action (self->chart, "suspend", on_suspend, self, NULL);
  game_chart_bind_action (self->chart, "resume", on_resume, self, NULL);
  game_chart_bind_run (self->chart, "run", on_run, self, NULL);
  game_chart_bind_draw (self->chart, "draw", on_draw, self, NULL);

  for (int i = 0; i < MAX_ARROWS; i++)
    {
      g_autofree char *condition = g_strdup_printf ("condition%d", i);
      g_autofree char *guard = g_strdup_printf ("guard%d", i);
      g_autofree char *action = g_strdup_printf ("action%d", i);

      game_chart_bind_guard (self->chart, condition, on_condition, &self->ties[i], NULL);
      game_chart_bind_guard (self->chart, guard, on_guard, &self->ties[i], NULL);
      game_chart_bind_action (self->chart, action, on_action, &self->ties[i], NULL);
    }
}

static void
owner_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_int (value, GPOINTER_TO_INT (g_object_get_data (object, "level")));
}

static void
owner_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  g_object_set_data (object, "level", GINT_TO_POINTER (g_value_get_int (value)));
}

static void
owner_class_init (gpointer klass, gpointer data)
{
  G_OBJECT_CLASS (klass)->get_property = owner_get_property;
  G_OBJECT_CLASS (klass)->set_property = owner_set_property;
  g_object_class_install_property (
      klass, 1, g_param_spec_int ("level", NULL, NULL, 0, 3, 0, G_PARAM_READWRITE));
}

static GObject *
owner_new (void)
{
  static GType type;

  if (!type)
    type = g_type_register_static_simple (G_TYPE_OBJECT, "Owner", sizeof (GObjectClass),
                                          owner_class_init, sizeof (GObject), NULL, 0);

  return g_object_new (type, NULL);
}

static void
build_tree (World *self)
{
  GameMachine *root = GAME_MACHINE (game_machine_new ());
  GameState *host = self->is_crowd
                        ? game_crowd_new (GAME_MACHINE (world_new_machine (NULL, NULL, NULL, self)))
                        : game_group_new ();

  /* A crowd does not complete with its agents. */
  if (!self->is_crowd)
    game_group_add (GAME_GROUP (host), "bystander", game_callback_state_new ());

  self->root = GAME_STATE (root);
  self->host = game_machine_add (root, "host", host);
  game_machine_add (root, "other", game_callback_state_new ());
}

static void
free_tree (World *self)
{
  self->is_muted = TRUE;
  game_state_destroy (self->root);
  g_clear_object (&self->root);
  self->is_muted = FALSE;
}

void
world_init (World *self, const Design *design, gboolean is_crowd, gboolean from_file)
{
  *self = (World){ design, is_crowd, .owner = owner_new () };

  for (guint i = 0; i < MAX_AGENTS; i++)
    self->logs[i] = g_string_new (NULL);
  for (int i = 0; i < MAX_ARROWS; i++)
    self->ties[i] = (Tie){ self, i };

  if (from_file)
    load_chart (self);
  build_tree (self);
}

void
world_rebuild (World *self)
{
  free_tree (self);
  build_tree (self);
}

void
world_clear (World *self)
{
  free_tree (self);
  g_object_unref (self->owner);
  g_clear_object (&self->chart);
  for (guint i = 0; i < MAX_AGENTS; i++)
    g_string_free (self->logs[i], TRUE);
}
