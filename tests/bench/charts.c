#include "charts.h"

static inline void
for_each_agent (GameState *state, void (*work) (StateId id), StateId id)
{
  gsize n_agents;

  game_state_get_agents (state, &n_agents);
  for (gsize i = n_agents; i > 0; i--)
    work (id);
}

static inline void
once (GameState *state, void (*work) (StateId id), StateId id)
{
  work (id);
}

static void
restore_nothing (GameState *state, GVariant *data)
{
}

#define DEFINE_CLASS(name, id, each)                                                               \
  static void name##_enter (GameState *self) { each (self, bench_enter, id); }                     \
  static void name##_run (GameState *self, double delta) { each (self, bench_run, id); }           \
  static void name##_exit (GameState *self) { each (self, bench_exit, id); }                       \
  static void name##_class_init (gpointer klass, gpointer data)                                    \
  {                                                                                                \
    GAME_STATE_CLASS (klass)->enter = name##_enter;                                                \
    GAME_STATE_CLASS (klass)->run = name##_run;                                                    \
    GAME_STATE_CLASS (klass)->restore_data = restore_nothing;                                      \
    GAME_STATE_CLASS (klass)->exit = name##_exit;                                                  \
  }

#define DEFINE_CLASSES(name)                                                                       \
  DEFINE_CLASS (name, STATE_##name, once) DEFINE_CLASS (crowd_##name, STATE_##name, for_each_agent)

#define CLASS_ENTRY(name) { "Bench_" #name, name##_class_init },
#define CROWD_CLASS_ENTRY(name) CLASS_ENTRY (crowd_##name)

BENCH_FOR_EACH_STATE (DEFINE_CLASSES)

typedef struct
{
  const char *name;
  GClassInitFunc init;
  GType type;
} Class;

static GameState *
instance_new (Class *classes, StateId id)
{
  if (classes[id].type == G_TYPE_INVALID)
    {
      GTypeQuery parent;

      g_type_query (id <= STATE_d ? GAME_TYPE_STATE : GAME_TYPE_MACHINE, &parent);
      classes[id].type =
          g_type_register_static_simple (parent.type, classes[id].name, parent.class_size,
                                         classes[id].init, parent.instance_size, NULL, 0);
    }

  return g_object_new (classes[id].type, NULL);
}

GameState *
bench_state_new (StateId id)
{
  static Class classes[] = { BENCH_FOR_EACH_STATE (CLASS_ENTRY) };

  return instance_new (classes, id);
}

GameState *
bench_crowd_state_new (StateId id)
{
  static Class classes[] = { BENCH_FOR_EACH_STATE (CROWD_CLASS_ENTRY) };

  return instance_new (classes, id);
}

static GameState *
pair_new (GameState *one, GameState *other)
{
  GameMachine *machine = GAME_MACHINE (game_machine_new ());

  game_machine_add (machine, "a", one);
  game_machine_add (machine, "b", other);
  game_machine_on_event (machine, "a", "b", "next");
  game_machine_on_event (machine, "b", "a", "next");

  return GAME_STATE (machine);
}

static GameState *
branch_new (StateId outer_id, StateId inner_id, StateId leaf_id)
{
  GameState *outer = bench_state_new (outer_id);
  GameMachine *inner = game_machine_add (GAME_MACHINE (outer), "inner", bench_state_new (inner_id));

  game_machine_add (inner, "leaf", bench_state_new (leaf_id));

  return outer;
}

GameMachine *
bench_ring_new (BenchStateFunc state_new)
{
  static const char *const names[RING_LENGTH] = { "a", "b", "c", "d" };
  GameMachine *agent = GAME_MACHINE (game_machine_new ());

  for (int i = 0; i < RING_LENGTH; i++)
    game_machine_add (agent, names[i], state_new (STATE_a + i));

  game_machine_on_event (agent, "c", "a", "lost");
  game_machine_on_event (agent, "d", "a", "lost");
  for (int i = 0; i < RING_LENGTH; i++)
    game_machine_on_event (agent, names[i], names[(i + 1) % RING_LENGTH], "next");

  return agent;
}

GameMachine *
bench_pair_new (BenchStateFunc state_new)
{
  return GAME_MACHINE (pair_new (state_new (STATE_a), state_new (STATE_b)));
}

GameState *
bench_toggle_new (void)
{
  return GAME_STATE (bench_pair_new (bench_state_new));
}

GameState *
bench_nested_new (void)
{
  return pair_new (branch_new (STATE_outer_a, STATE_inner_a, STATE_a),
                   branch_new (STATE_outer_b, STATE_inner_b, STATE_b));
}

GameState *
bench_group_new (GameState **agents, long size)
{
  GameGroup *group = GAME_GROUP (game_group_new ());

  for (long i = 0; i < size; i++)
    agents[i] = game_group_add (group, NULL, GAME_STATE (bench_ring_new (bench_state_new)));

  return GAME_STATE (group);
}

void
bench_group_spread (GameState **agents, long size)
{
  for (long i = 0; i < size; i++)
    for (long n = bench_first_place (i); n > 0; n--)
      game_state_send (agents[i], "next", NULL);
}

void
bench_root_free (GameState *root)
{
  game_state_stop (root);
  g_object_unref (root);
}
