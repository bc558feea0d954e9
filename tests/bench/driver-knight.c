/* A knight of three levels, with a sequence of delays and a pushed stun: as a crowd, and written out
 * by hand. About 2% of the agents change in each tick. */

#include <gameflow.h>

#include "harness.h"

/* Its states count under the harness's names. */
/* clang-format off */
#define KNIGHT_FOR_EACH_STATE(F)                                                                   \
  F (patrol, a)                                                                                    \
  F (combat, outer_a) F (chase, b) F (attack, inner_a) F (windup, c) F (strike, d)                 \
      F (recover, outer_b) F (stunned, inner_b)
/* clang-format on */

#define STATE_ID(name, id) KNIGHT_##name = STATE_##id,

enum
{
  KNIGHT_FOR_EACH_STATE (STATE_ID)
};

enum
{
  LAP_TICKS = 260,
  /* Before tick t, agent i is hit if i and t are equal modulo this. */
  HIT_STRIDE = 800,
};

/* As in driver-knights.py. */
static const char chart_text[] =
    "Machine knight {\n"
    "  on hit -> push stunned;\n"
    "  on reset -> reenter patrol;\n"
    "  patrol { HOOKS(patrol) run => run_patrol; after 2250ms -> combat; }\n"
    "  combat {\n"
    "    HOOKS(combat) run => run_combat;\n"
    "    chase { HOOKS(chase) run => run_chase; after 1750ms -> attack; }\n"
    "    Sequence attack {\n"
    "      HOOKS(attack)\n"
    "      Delay windup { HOOKS(windup) run => run_windup; duration: 1s; }\n"
    "      Delay strike { HOOKS(strike) run => run_strike; duration: 500ms; }\n"
    "      Delay recover { HOOKS(recover) run => run_recover; duration: 1s; }\n"
    "      done -> patrol;\n"
    "    }\n"
    "  }\n"
    "  stunned { HOOKS(stunned) run => run_stunned; after 1s -> pop; }\n"
    "}\n";

/* How far an agent is into its lap as the clock starts. */
static long
get_lead (long agent)
{
  return bench_hash (agent) % LAP_TICKS;
}

static void
time_ticks (const BenchArgs *args, void (*hit) (long first, long size), void (*tick) (long size),
            double heap)
{
  long ticks = 0;

  while (bench_next_batch (args))
    for (long step = 0; step < args->steps; step++)
      {
        hit (ticks++ % HIT_STRIDE, args->size);
        tick (args->size);
      }
  bench_report_time ("crowd", args->steps * args->size);
  bench_report ("heap", (bench_heap () - heap) / (double) args->size);
}

/* The crowd */

static GameCrowd *knights;

static inline void
for_each_agent (GameState *state, void (*work) (StateId id), gpointer id)
{
  gsize n_agents;

  game_state_get_agents (state, &n_agents);
  for (gsize i = n_agents; i > 0; i--)
    work (GPOINTER_TO_INT (id));
}

static void
enter_all (GameState *state, gpointer id)
{
  for_each_agent (state, bench_enter, id);
}

static void
exit_all (GameState *state, gpointer id)
{
  for_each_agent (state, bench_exit, id);
}

static void
run_all (GameState *state, double delta, gpointer id)
{
  for_each_agent (state, bench_run, id);
}

static GameState *
build_chart (void)
{
  g_autoptr (GRegex) hooks = g_regex_new ("HOOKS\\((\\w+)\\)", 0, 0, NULL);
  g_autofree char *text =
      g_regex_replace (hooks, chart_text, -1, 0, "enter => enter_\\1; exit => exit_\\1;", 0, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (GameChart) chart = game_chart_new_from_string (text, &error);
  GameState *root;

  g_assert_no_error (error);

#define BIND(name, id)                                                                             \
  game_chart_bind_action (chart, "enter_" #name, enter_all, GINT_TO_POINTER (STATE_##id), NULL);   \
  game_chart_bind_action (chart, "exit_" #name, exit_all, GINT_TO_POINTER (STATE_##id), NULL);     \
  game_chart_bind_run (chart, "run_" #name, run_all, GINT_TO_POINTER (STATE_##id), NULL);

  KNIGHT_FOR_EACH_STATE (BIND)

  root = game_chart_build (chart, NULL, &error);
  g_assert_no_error (error);

  return root;
}

static void
hit_crowd (long first, long size)
{
  g_autofree guint *agents = g_new (guint, size / HIT_STRIDE + 1);
  gsize n_agents = 0;

  for (long i = first; i < size; i += HIT_STRIDE)
    agents[n_agents++] = i;
  game_crowd_send_many (knights, agents, n_agents, "hit", NULL);
}

static void
tick_crowd (long size)
{
  game_state_tick (GAME_STATE (knights), TICK_SECONDS);
}

static void
crowd (const BenchArgs *args)
{
  GameState *chart = build_chart ();
  double heap = bench_heap ();

  knights = GAME_CROWD (game_crowd_new (GAME_MACHINE (chart)));
  game_state_start (GAME_STATE (knights));

  /* Each begins its lap anew at a tick of its own, so that they are out of step. */
  for (long i = 0; i < args->size; i++)
    game_crowd_add (knights);
  for (long lead = LAP_TICKS - 1; lead >= 0; lead--)
    {
      for (long i = 0; i < args->size; i++)
        if (get_lead (i) == lead)
          game_crowd_send (knights, i, "reset", NULL);
      if (lead > 0)
        tick_crowd (args->size);
    }

  time_ticks (args, hit_crowd, tick_crowd, heap);
  game_state_stop (GAME_STATE (knights));
  g_object_unref (knights);
}

/* By hand. The chart is flattened to a row for each leaf, with the hooks of its parents folded in.
 * Time is whole ticks, counted down in 16 bits, and the stack is one saved row. */

typedef enum
{
  PATROL,
  CHASE,
  WINDUP,
  STRIKE,
  RECOVER,
  STUNNED,
  N_ROWS,
} RowId;

typedef struct
{
  void (*run) (void);
  void (*end) (void); /* all the exits and entries, when its time is up */
  guint16 n_ticks;
} Row;

#define RUN(name) bench_run ((StateId) KNIGHT_##name)
#define ENTER(name) bench_enter ((StateId) KNIGHT_##name)
#define EXIT(name) bench_exit ((StateId) KNIGHT_##name)

#define DEFINE_ROW(name, runs, ends)                                                               \
  static void run_##name (void) { runs; }                                                          \
  static void end_##name (void) { ends; }

DEFINE_ROW (patrol, RUN (patrol), (EXIT (patrol), ENTER (combat), ENTER (chase)))
DEFINE_ROW (chase, (RUN (combat), RUN (chase)), (EXIT (chase), ENTER (attack), ENTER (windup)))
DEFINE_ROW (windup, (RUN (combat), RUN (windup)), (EXIT (windup), ENTER (strike)))
DEFINE_ROW (strike, (RUN (combat), RUN (strike)), (EXIT (strike), ENTER (recover)))
DEFINE_ROW (recover, (RUN (combat), RUN (recover)),
            (EXIT (recover), EXIT (attack), EXIT (combat), ENTER (patrol)))
DEFINE_ROW (stunned, RUN (stunned), EXIT (stunned))

static const Row rows[N_ROWS] = {
  { run_patrol, end_patrol, 90 },   { run_chase, end_chase, 70 },
  { run_windup, end_windup, 40 },   { run_strike, end_strike, 20 },
  { run_recover, end_recover, 40 }, { run_stunned, end_stunned, 40 },
};

typedef struct
{
  guint16 ticks_left, covered_ticks_left;
  guint8 row, covered_row;
} Knight;

static Knight *army;

static void
muster (long size)
{
  army = g_new0 (Knight, size);

  for (long i = 0; i < size; i++)
    {
      long lead = get_lead (i);

      for (; lead >= rows[army[i].row].n_ticks; army[i].row++)
        lead -= rows[army[i].row].n_ticks;
      army[i].ticks_left = rows[army[i].row].n_ticks - lead;
    }
}

static inline void
stun (Knight *knight)
{
  *knight = (Knight){ rows[STUNNED].n_ticks, knight->ticks_left, STUNNED, knight->row };
  ENTER (stunned);
}

static inline void
move_on (Knight *knight)
{
  RowId next = knight->row == RECOVER ? PATROL : knight->row + 1;

  rows[knight->row].end ();
  if (knight->row == STUNNED)
    *knight = (Knight){ knight->covered_ticks_left, .row = knight->covered_row };
  else
    *knight = (Knight){ rows[next].n_ticks, .row = next };
}

static void
hit_table (long first, long size)
{
  for (long i = first; i < size; i += HIT_STRIDE)
    stun (&army[i]);
}

static void
tick_table (long size)
{
  for (Knight *knight = army, *end = army + size; knight < end; knight++)
    {
      rows[knight->row].run ();
      if (--knight->ticks_left == 0)
        move_on (knight);
    }
}

static void
table (const BenchArgs *args)
{
  double heap = bench_heap ();

  muster (args->size);
  time_ticks (args, hit_table, tick_table, heap);
  g_free (army);
}

/* The floor: the same, with the agents kept in a list for each row, as a crowd keeps them. */

static guint32 *members[N_ROWS], n_members[N_ROWS], *slots;

static inline void
list (guint32 agent)
{
  slots[agent] = n_members[army[agent].row]++;
  members[army[agent].row][slots[agent]] = agent;
}

static inline void
change_row (guint32 agent, void (*change) (Knight *knight))
{
  guint32 *old_list = members[army[agent].row];
  guint32 last = old_list[--n_members[army[agent].row]];

  old_list[slots[agent]] = last;
  slots[last] = slots[agent];
  change (&army[agent]);
  list (agent);
}

static void
hit_sorted (long first, long size)
{
  for (long i = first; i < size; i += HIT_STRIDE)
    change_row (i, stun);
}

static void
tick_sorted (long size)
{
#pragma GCC unroll 6
  for (RowId row = 0; row < N_ROWS; row++)
    for (guint32 i = n_members[row]; i > 0; i--)
      rows[row].run ();

  for (long i = 0; i < size; i++)
    if (--army[i].ticks_left == 0)
      change_row (i, move_on);
}

static void
sorted (const BenchArgs *args)
{
  double heap = bench_heap ();

  muster (args->size);
  slots = g_new (guint32, args->size);
  for (RowId row = 0; row < N_ROWS; row++)
    members[row] = g_new (guint32, args->size);
  for (long i = 0; i < args->size; i++)
    list (i);

  time_ticks (args, hit_sorted, tick_sorted, heap);

  for (RowId row = 0; row < N_ROWS; row++)
    g_free (members[row]);
  g_free (slots);
  g_free (army);
}

int
main (int argc, char **argv)
{
  static const BenchWorkload workloads[] = {
    { "knight-crowd", crowd, { 1, 100, 100000 } },
    { "knight-table", table, { 1, 100, 100000 } },
    { "knight-sorted", sorted, { 1, 100, 100000 } },
    { NULL },
  };

  return bench_main (argc, argv, workloads);
}
