#include "world.h"

#include "probe.h"

#define TICK 0.025
#define MAX_SPAWNED 15
#define REACTIONS_PER_OPERATION 4

/* What a state knows besides. The first two are saved. */
typedef struct
{
  guint32 spawn_seed; /* 0 unless it was spawned */
  guint32 timer_id;
  GameTransition *timed; /* one of a machine's, whose duration play may change */
  World *world;
} Memory;

static const char *const events[] = { "e0", "e1", "e2" };
static const double times[] = { 0, 0.025, 0.05, 0.05, 0.07, 0.1, 0.3 };
static const double rates[] = { 0, 0.3, 1, 1, 1, 1.7, 2 };

#define PICK(luck, array) ((array)[draw (luck, G_N_ELEMENTS (array))])

static GameState *grow (World *world, guint32 *luck, GType type, guint level);

/* GRand's state cannot be saved. */
static guint
draw (guint32 *luck, guint n)
{
  *luck = *luck * 1664525 + 1013904223;

  return (guint) (((guint64) *luck * n) >> 32);
}

static Memory *
memory_of (gpointer state)
{
  return g_object_get_data (state, "memory");
}

static void
list_states (GameState *state, GPtrArray *states)
{
  g_ptr_array_add (states, state);
  for (GameState *child = game_state_get_first_child (state); child;
       child = game_state_get_next_sibling (child))
    list_states (child, states);
}

static GameState *
pick_state (guint32 *luck, GameState *top)
{
  g_autoptr (GPtrArray) states = g_ptr_array_new ();
  GameState *state = top;

  list_states (top, states);
  for (guint n_tries = 2; n_tries > 0; n_tries--)
    {
      state = states->pdata[draw (luck, states->len)];
      if (game_state_get_active (state))
        break;
    }

  return state;
}

/* NULL for @top itself. */
static char *
dup_path (GameState *state, GameState *top)
{
  g_autofree char *above = state == top ? NULL : dup_path (game_state_get_parent (state), top);

  if (state == top)
    return NULL;

  return g_strconcat (above ? above : "", above ? "/" : "", game_state_get_name (state), NULL);
}

/* Calls */

static GVariant *
pick_payload (guint32 *luck)
{
  return draw (luck, 2) ? g_variant_new_uint32 (draw (luck, 100)) : NULL;
}

static GameState *
build_spawn (World *world, guint32 seed)
{
  guint32 luck = world->design + seed * 0x9e3779b9;
  GameState *state = grow (world, &luck, seed % 2 ? GAME_TYPE_MACHINE : GAME_TYPE_STATE, 3);

  memory_of (state)->spawn_seed = seed;

  return state;
}

static void
spawn (World *world, GameGroup *group)
{
  guint n = draw (&world->luck, 4) == 0 ? MAX_SPAWNED : 1;
  guint32 seed = 1 + draw (&world->luck, 3);
  g_autofree char *stem = g_strdup_printf ("kind%u", seed);
  g_autoptr (GListModel) children = game_state_observe_children (GAME_STATE (group));
  g_autoptr (GameState) victim = g_list_model_get_item (children, MAX_SPAWNED - 3);

  for (GameState *state = GAME_STATE (group); state; state = game_state_get_parent (state))
    if (memory_of (state)->spawn_seed)
      return;

  /* A full group loses one, which leaves a gap among the suffixes. */
  if (victim && memory_of (victim)->spawn_seed)
    game_group_remove (group, victim);

  while (n-- > 0 && g_list_model_get_n_items (children) < MAX_SPAWNED)
    game_group_add (group, stem, build_spawn (world, seed));
}

static void
call_crowd (guint32 *luck, GameCrowd *crowd)
{
  guint agent = draw (luck, 5);
  const char *event = PICK (luck, events);

  if (agent >= game_crowd_get_n_agents (crowd, NULL))
    game_crowd_add (crowd);
  else if (draw (luck, 3) == 0)
    game_crowd_remove (crowd, agent);
  else
    game_crowd_send (crowd, agent, event, pick_payload (luck));
}

static void
set_timer (guint32 *luck, GameState *state)
{
  guint (*const setters[]) (GameState *, double, const char *,
                            GVariant *) = { game_state_send_later, game_state_send_buffered,
                                            game_state_send_every };
  guint kind = draw (luck, G_N_ELEMENTS (setters));
  double seconds = PICK (luck, times) + (setters[kind] == game_state_send_every ? 0.1 : 0);
  const char *event = PICK (luck, events);
  guint id = setters[kind](state, seconds, event, pick_payload (luck));

  /* The final types have no hook here with which to save it. */
  memory_of (state)->timer_id = G_TYPE_IS_FINAL (G_OBJECT_TYPE (state)) ? 0 : id;
}

static void
navigate (guint32 *luck, GameState *state)
{
  GameState *root = game_state_get_root (state);
  g_autofree char *below = dup_path (pick_state (luck, root), root);
  g_autofree char *path = g_strconcat ("/", below, NULL);
  GameState *target = below ? game_state_find (root, path) : NULL;

  if (target && GAME_IS_MACHINE (game_state_get_parent (target)) && draw (luck, 3) > 0)
    game_state_push (state, path);
  else if (target)
    game_state_go_to (state, path);
}

static void
make_call (World *world, GameState *state)
{
  guint32 *luck = &world->luck;
  GameState *parent = game_state_get_parent (state);
  guint choice = draw (luck, 24);
  const char *event = PICK (luck, events);

  if (GAME_IS_CROWD (state) && draw (luck, 3) > 0)
    call_crowd (luck, GAME_CROWD (state));
  else if (choice < 4)
    navigate (luck, state);
  else if (choice < 8)
    for (guint n = choice - 3; n > 0; n--)
      set_timer (luck, state);
  else if (choice == 8)
    game_state_cancel_send (state, memory_of (state)->timer_id);
  else if (choice == 9 && parent)
    game_state_complete (state);
  else if (choice == 10 && !world->is_restoring)
    game_state_fail_literal (state, G_IO_ERROR, (int) draw (luck, 9), event);
  else if (choice == 11)
    game_state_restart (state);
  else if (choice == 12)
    game_state_set_enabled (state, !parent || draw (luck, 3) > 0);
  else if (choice == 13)
    game_state_set_clock_rate (state, PICK (luck, rates));
  else if (choice < 17 && memory_of (state)->spawn_seed)
    container_remove (parent, state);
  else if (choice < 17 && GAME_IS_GROUP (state))
    spawn (world, GAME_GROUP (state));
  else if (choice < 17 && GAME_IS_MACHINE (state))
    game_machine_pop (GAME_MACHINE (state));
  else if (choice == 17 && parent)
    game_state_cancel (state);
  else if (choice == 18)
    game_state_set_clock_rate (world->weather, PICK (luck, rates));
  else if (choice == 19 && GAME_IS_DELAY (state))
    game_delay_set_duration (GAME_DELAY (state), TICK + PICK (luck, times));
  else if (choice == 19 && memory_of (state)->timed)
    game_transition_set_duration (memory_of (state)->timed, TICK + PICK (luck, times));
  else
    game_state_send (state, event, pick_payload (luck));
}

/* Callbacks */

/* Each draws on the world's luck, so one that comes out of turn changes all that follows. */
static void
react (GameState *state, gpointer data)
{
  World *world = data;

  if (draw (&world->luck, 8) == 0 && world->budget > 0)
    {
      world->budget--;
      make_call (world, state);
    }
}

static void
react_to_run (GameState *state, double delta, gpointer data)
{
  World *world = data;

  g_string_append_printf (world->trace, "run %a\n", delta);
  react (state, world);
}

static gboolean
toss (GameState *state, gpointer world)
{
  return draw (&((World *) world)->luck, 2) == 0;
}

/* A “when” is asked again after a restore, so it must have the same answer. */
static gboolean
is_stormy (GameState *state, gpointer world)
{
  return game_state_get_clock_rate (((World *) world)->weather) > 1;
}

static gboolean
write_uncaught (GameState *root, const GError *error, World *world)
{
  g_string_append_printf (world->trace, "uncaught %s\n", error->message);

  return TRUE;
}

static void
write_agents (GameState *state, gpointer data)
{
  World *world = data;
  gsize n_agents;
  const guint *agents = game_state_get_agents (state, &n_agents);

  for (gsize i = 0; i < n_agents; i++)
    g_string_append_printf (world->trace, "agent %u, %s, %a\n", agents[i],
                            game_state_get_name (state),
                            game_crowd_get_agent_elapsed (game_state_get_crowd (state), agents[i]));
}

static void
write_step (GameTracer *tracer, GameStepKind kind, GameState *state, const char *detail,
            World *world)
{
  GVariant *payload = game_state_get_event_data (state);

  g_string_append_printf (world->trace, "%d %s %s %u\n", kind, game_state_get_name (state),
                          detail ? detail : "", payload ? g_variant_get_uint32 (payload) : 0);
}

static void
keep_task (GameAsyncState *state, GTask *task)
{
  g_ptr_array_add (memory_of (state)->world->tasks, g_object_ref (task));
}

/* Answers the work of @state, which may be NULL, and all that has been abandoned. */
static void
return_tasks (World *world, GameState *state, gboolean succeeds)
{
  guint n_before = world->tasks->len;

  for (guint i = n_before; i-- > 0;)
    {
      GTask *task = world->tasks->pdata[i];

      if (g_task_get_source_object (task) == state ||
          g_cancellable_is_cancelled (g_task_get_cancellable (task)))
        {
          g_task_return_boolean (task, succeeds);
          g_ptr_array_remove_index (world->tasks, i);
        }
    }

  if (world->tasks->len < n_before)
    while (g_main_context_iteration (NULL, FALSE))
      continue;
}

static GVariant *
save_data (GameState *state)
{
  Memory *memory = memory_of (state);

  if (state != memory->world->root && !memory->spawn_seed && !memory->timer_id)
    return NULL;

  return g_variant_new ("(uuu)", memory->spawn_seed, memory->timer_id,
                        state == memory->world->root ? memory->world->luck : 0);
}

static void
forget_timer_ids (GameState *root)
{
  g_autoptr (GPtrArray) states = g_ptr_array_new ();

  list_states (root, states);
  for (guint i = 0; i < states->len; i++)
    memory_of (states->pdata[i])->timer_id = 0;
}

static void
restore_data (GameState *state, GVariant *data)
{
  Memory *memory = memory_of (state);
  gboolean is_root = state == memory->world->root;

  if (memory->world->n_until_refusal > 0 && --memory->world->n_until_refusal == 0)
    game_state_fail_literal (state, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, "Refused");

  /* Inactive states that saved nothing are not told. */
  if (is_root)
    forget_timer_ids (state);
  if (data)
    g_variant_get (data, "(uuu)", NULL, &memory->timer_id, is_root ? &memory->world->luck : NULL);
}

static GameState *
recreate (GameState *parent, const char *name, GVariant *data, gpointer world)
{
  guint32 seed;

  g_variant_get_child (data, 0, "u", &seed);

  return build_spawn (world, seed);
}

/* Building */

static void
class_init (gpointer klass, gpointer data)
{
  GAME_STATE_CLASS (klass)->save_data = save_data;
  GAME_STATE_CLASS (klass)->restore_data = restore_data;

  if (GAME_IS_ASYNC_STATE_CLASS (klass))
    GAME_ASYNC_STATE_CLASS (klass)->start_task = keep_task;
}

static GType
derive (GType parent)
{
  g_autofree char *name = g_strconcat ("World", g_type_name (parent), NULL);
  GTypeQuery query;

  if (g_type_from_name (name))
    return g_type_from_name (name);

  g_type_class_unref (g_type_class_ref (parent));
  g_type_query (parent, &query);

  return g_type_register_static_simple (parent, g_intern_string (name), query.class_size,
                                        class_init, query.instance_size, NULL, 0);
}

static GameTransition *
add_transition (World *world, guint32 *luck, GameMachine *machine, gboolean is_chart)
{
  GameState *top = GAME_STATE (machine);
  g_autofree char *from = dup_path (pick_state (luck, top), top);
  g_autofree char *to = dup_path (pick_state (luck, top), top);

  switch (draw (luck, is_chart ? 6 : 8))
    {
    case 0:
    case 1:
      return game_machine_on_event (machine, from, to, PICK (luck, events));
    case 2:
      return game_machine_on_condition (machine, from, to, toss, world, NULL);
    case 6:
      return game_machine_on_complete (machine, from, to);
    case 7:
      return game_machine_on_error (machine, from, to);
    default:
      return game_machine_on_timeout (machine, from, to, PICK (luck, times));
    }
}

static void
add_rare_transition (World *world, guint32 *luck, GameMachine *machine)
{
  GameState *top = GAME_STATE (machine);
  g_autofree char *from = dup_path (pick_state (luck, top), top);
  g_autofree char *to = draw (luck, 2) ? dup_path (pick_state (luck, top), top) : NULL;
  double seconds = TICK + PICK (luck, times);
  GameTransition *transition;

  switch (draw (luck, 5))
    {
    case 0:
      game_machine_on_event (machine, from, NULL, "cancel");
      return;
    case 1:
      transition = game_machine_on_event (machine, from, NULL, PICK (luck, events));
      game_transition_set_kind (transition, GAME_TRANSITION_KIND_POSTPONE);
      return;
    case 2:
      transition = game_machine_on_timeout (machine, from, NULL, seconds);
      game_transition_set_repeats (transition, TRUE);
      break;
    default:
      transition = game_machine_when (machine, from, from ? to : NULL);
      game_transition_set_guard (transition, is_stormy, world, NULL);
      game_transition_watch (transition, world->weather, "clock-rate");
      game_transition_set_duration (transition, to || draw (luck, 2) ? seconds : 0);
    }

  game_transition_set_action (transition, react, world, NULL);
  memory_of (machine)->timed = transition;
}

/* Each has a guard, so that no cycle goes on for ever. */
static void
add_transitions (World *world, guint32 *luck, GameMachine *machine, gboolean is_chart)
{
  for (guint n = 1 + draw (luck, draw (luck, 8) ? 5 : 60); n > 0; n--)
    {
      GameTransition *transition = add_transition (world, luck, machine, is_chart);
      GameTransitionKind kind = draw (luck, GAME_TRANSITION_KIND_CANCEL + 1);

      game_transition_set_guard (transition, toss, world, NULL);
      if (!is_chart && draw (luck, 2))
        game_transition_set_kind (transition, kind);
      if (!is_chart)
        game_transition_set_action (transition, react, world, NULL);
    }
}

static GameMachine *
build_chart (World *world, guint32 *luck)
{
  GameMachine *chart = GAME_MACHINE (game_machine_new ());

  for (guint i = 0; i < 3; i++)
    game_machine_add (chart, events[i],
                      game_callback_state_new_with_funcs (write_agents, NULL, write_agents, world));
  add_transitions (world, luck, chart, TRUE);

  return chart;
}

static GameState *
build_alone (World *world, guint32 *luck, GType type)
{
  g_autoptr (GameMachine) chart = type == GAME_TYPE_CROWD ? build_chart (world, luck) : NULL;

  if (chart)
    return g_object_new (derive (type), "chart", chart, NULL);
  if (type == GAME_TYPE_CALLBACK_STATE)
    return game_callback_state_new_with_funcs (NULL, react_to_run, NULL, world);
  if (type == GAME_TYPE_RETRY)
    return game_retry_new (3, PICK (luck, times));
  if (type == GAME_TYPE_DELAY)
    return game_delay_new (TICK + PICK (luck, times));

  /* Otherwise a world that is restored would wait for the work that it had had. */
  if (type == GAME_TYPE_ASYNC_STATE)
    return g_object_new (derive (type), "detached", TRUE, NULL);

  return g_object_new (derive (type), NULL);
}

static void
add_setter (guint32 *luck, GameState *top)
{
  GameState *owner = pick_state (luck, top);
  GameState *target = pick_state (luck, top);

  if (target == top)
    return;

  if (draw (luck, 3))
    game_state_add_setters (owner, target, "clock-rate", PICK (luck, rates), NULL);
  else
    game_state_add_setters (owner, target, "enabled", FALSE, NULL);
}

static void
add_children (World *world, guint32 *luck, GameState *parent, guint level)
{
  const GType types[] = { GAME_TYPE_STATE,    GAME_TYPE_CALLBACK_STATE, GAME_TYPE_DELAY,
                          GAME_TYPE_CROWD,    GAME_TYPE_ASYNC_STATE,    GAME_TYPE_MACHINE,
                          GAME_TYPE_SEQUENCE, GAME_TYPE_SEQUENCE,       GAME_TYPE_RETRY,
                          GAME_TYPE_GROUP,    GAME_TYPE_GROUP };

  for (guint n = GAME_IS_RETRY (parent) ? 1 : 2 + draw (luck, 2); n > 0; n--)
    {
      g_autofree char *name = g_strdup_printf ("s%u%u", level, n);
      guint first = level == 1 ? 4 : 0;
      guint end = level < 3 ? G_N_ELEMENTS (types) : 5;

      container_add (parent, name,
                     grow (world, luck, types[first + draw (luck, end - first)], level + 1));
    }
}

static GameState *
grow (World *world, guint32 *luck, GType type, guint level)
{
  GameState *state = build_alone (world, luck, type);
  Memory memory = { .world = world };

  g_object_set_data_full (G_OBJECT (state), "memory", g_memdup2 (&memory, sizeof memory), g_free);
  g_signal_connect (state, "entered", G_CALLBACK (react), world);
  g_signal_connect (state, "exited", G_CALLBACK (react), world);

  if (GAME_IS_MACHINE (state) || GAME_IS_GROUP (state))
    {
      add_children (world, luck, state, level);
      if (draw (luck, 2))
        add_setter (luck, state);
    }

  if (level > 2 && draw (luck, 3) == 0)
    game_state_set_clean_up (state, GAME_CLEAN_UP_ALWAYS + draw (luck, 2));
  if (GAME_IS_SEQUENCE (state))
    game_sequence_set_loop (GAME_SEQUENCE (state), level == 1 || draw (luck, 2));
  if (GAME_IS_MACHINE (state))
    {
      game_machine_set_history (GAME_MACHINE (state), draw (luck, GAME_HISTORY_DEEP + 1));
      add_transitions (world, luck, GAME_MACHINE (state), FALSE);
      for (guint n = draw (luck, 4); n > 0; n--)
        add_rare_transition (world, luck, GAME_MACHINE (state));
    }

  return state;
}

World *
world_new (guint32 seed)
{
  World *self = g_new0 (World, 1);

  self->design = seed;
  self->trace = g_string_new (NULL);
  self->tasks = g_ptr_array_new_with_free_func (g_object_unref);
  self->weather = game_callback_state_new ();
  self->root = grow (self, &seed, GAME_TYPE_ENGINE, 1);
  game_state_keep_property (self->root, self->weather, "clock-rate");
  g_signal_connect (self->root, "uncaught", G_CALLBACK (write_uncaught), self);
  g_object_set (self->root, "manual", TRUE, "tickless", draw (&seed, 2), NULL);
  game_machine_on_error (GAME_MACHINE (self->root), NULL, NULL);

  self->tracer = game_tracer_new (self->root);
  g_signal_connect (self->tracer, "step", G_CALLBACK (write_step), self);

  return self;
}

void
world_free (World *self)
{
  self->budget = 0;
  if (game_state_get_active (self->root))
    game_state_stop (self->root);
  return_tasks (self, NULL, FALSE);

  g_object_unref (self->tracer);
  g_object_unref (self->root);
  g_object_unref (self->weather);
  g_ptr_array_unref (self->tasks);
  g_string_free (self->trace, TRUE);
  g_free (self);
}

/* Playing */

static guint64
digest_state (GameState *state, guint64 digest)
{
  GameMachine *machine = GAME_IS_MACHINE (state) ? GAME_MACHINE (state) : NULL;
  GameState *previous = machine ? game_machine_get_previous (machine) : NULL;
  const GError *error = game_state_get_error (state);
  const double numbers[] = { game_state_get_elapsed (state), game_state_get_clock_rate (state) };
  guint64 values[] = {
    0,
    0,
    game_state_get_ticks (state),
    game_state_get_active (state),
    game_state_get_suspended (state),
    game_state_get_is_complete (state),
    game_state_get_enabled (state),
    g_str_hash (game_state_get_name (state)),
    previous ? g_str_hash (game_state_get_name (previous)) : 0,
    error ? g_str_hash (error->message) + error->code : 0,
    GAME_IS_RETRY (state) ? game_retry_get_attempt (GAME_RETRY (state)) : 0,
  };

  memcpy (values, numbers, sizeof numbers);
  for (guint i = 0; i < G_N_ELEMENTS (values); i++)
    digest = (digest ^ values[i] ^ digest >> 32) * 0x100000001b3;

  for (GameState *child = game_state_get_first_child (state); child;
       child = game_state_get_next_sibling (child))
    digest = digest_state (child, digest);

  return digest;
}

static void
operate (World *self, guint32 *luck)
{
  GameEngine *engine = GAME_ENGINE (self->root);
  g_autoptr (GameState) state = g_object_ref (pick_state (luck, self->root));
  guint choice = draw (luck, 10);

  /* A reply that waits for a suspended state is not saved: its work is done again. */
  if (choice < 3 && GAME_IS_ASYNC_STATE (state) && !game_state_get_suspended (state))
    return_tasks (self, state, choice > 0);
  else if (choice < 2 || (choice < 3 && game_engine_get_tickless (engine)))
    game_engine_advance (engine, PICK (luck, times));
  else if (choice < 3)
    game_state_tick (self->root, PICK (luck, times));
  else
    make_call (self, state);
}

static void
start_if_stopped (World *self)
{
  for (self->budget = 0; !game_state_get_active (self->root);)
    game_state_start (self->root);
}

void
world_play (World *self, guint32 seed, guint n_operations)
{
  start_if_stopped (self);

  for (guint i = 0; i < n_operations; i++)
    {
      self->budget = REACTIONS_PER_OPERATION;
      operate (self, &seed);
      start_if_stopped (self);
      return_tasks (self, NULL, FALSE);

      g_string_append_printf (self->trace, "after %u: %" G_GINT64_MODIFIER "x\n", i,
                              digest_state (self->root, 0));
    }
}

gboolean
world_restore (World *self, GBytes *saved, guint refusal)
{
  g_autoptr (GError) error = NULL;

  self->budget = REACTIONS_PER_OPERATION;
  self->n_until_refusal = refusal;
  self->is_restoring = TRUE;
  game_state_restore (self->root, saved, recreate, self, &error);
  self->is_restoring = FALSE;

  if (refusal > 0 && self->n_until_refusal == 0)
    g_assert_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA);
  else
    g_assert_no_error (error);
  return_tasks (self, NULL, FALSE);

  return error == NULL;
}
