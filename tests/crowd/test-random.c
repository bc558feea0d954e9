/* Runs random charts twice over, as a crowd and as a group with a machine for each agent, and
 * compares all that each agent meets. */

#include "dice.h"
#include "fixture.h"
#include "world.h"

#define OPERATIONS_PER_CHART 100

static const double deltas[] = { 0.025, 0.025, 0.025, 1 / 30.0, 0.1, 0 };
static const double rates[] = { 1, 1, 0.5, 2, 0 };

typedef struct
{
  World world;
  GBytes *saved;
  Agent saved_agents[MAX_AGENTS];
} Side;

/* The same for both sides. */
typedef struct
{
  guint kind, luck, n_newcomers, n_agents;
  guint agents[MAX_AGENTS];
  const char *event;
  double delta, rate;
  gboolean coin;
} Operation;

enum
{
  RELOAD = 34,
  N_KINDS,
};

static struct
{
  guint64 n_operations, n_steps, n_batches, n_restores, n_reloads;
} totals;

/* A group's children enter at once, so agents are added only just before a crowd's would enter. */
static void
add_newcomers (World *world, const Operation *op, gboolean by_event)
{
  guint n_left = op->n_newcomers;
  guint n_numbers = world->design->is_for_one_agent ? 1 : MAX_AGENTS;

  if (n_left == 0 || !game_state_get_active (world->host) ||
      game_state_get_suspended (world->host) || !(by_event || game_state_get_enabled (world->host)))
    return;

  /* In a crowd, what their entries request comes after the event. */
  world->hushes_newborns = by_event;
  if (by_event)
    world->luck = 0;

  for (guint agent = 0; agent < n_numbers && n_left > 0 && !world->has_looped; agent++)
    if (!world->agents[agent].is_alive)
      {
        n_left--;
        world_add (world, agent);
      }
}

static void
send_many (World *world, const Operation *op)
{
  if (world->is_crowd)
    game_crowd_send_many (GAME_CROWD (world->host), op->agents, op->n_agents, op->event, NULL);
  else
    for (guint i = 0; i < op->n_agents; i++)
      world_send (world, op->agents[i], op->event, NULL);
}

static void
save (Side *side)
{
  g_clear_pointer (&side->saved, g_bytes_unref);
  side->saved = game_state_save (side->world.root);
  memcpy (side->saved_agents, side->world.agents, sizeof side->saved_agents);
}

static void
restore (Side *side, gboolean afresh)
{
  World *world = &side->world;
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) again = NULL;

  if (afresh)
    world_rebuild (world);

  world->is_muted = TRUE;
  game_state_restore (world->root, side->saved, world_new_machine, world, &error);
  g_assert_no_error (error);
  world->is_muted = FALSE;
  memcpy (world->agents, side->saved_agents, sizeof world->agents);

  again = game_state_save (world->root);
  g_assert_true (!world->is_crowd || design_has_a_latch (world->design) ||
                 g_bytes_equal (again, side->saved));
  totals.n_restores += world->is_crowd;
}

static void
reload (Side *side)
{
  g_autofree char *text = design_print (side->world.design);
  g_autoptr (GError) error = NULL;

  g_clear_pointer (&side->saved, g_bytes_unref);
  side->world.luck = 0;
  game_chart_reload (side->world.chart, text, &error);
  g_assert_no_error (error);
  totals.n_reloads += side->world.is_crowd;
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
perform (Side *side, const Operation *op)
{
  World *world = &side->world;

  memset (world->n_steps, 0, sizeof world->n_steps);
  world->luck = op->luck;
  world->may_be_suspended = game_state_get_suspended (world->host);
  world->hushes_newborns = FALSE;
  for (Agent *agent = world->agents; agent < world->agents + MAX_AGENTS; agent++)
    *agent = (Agent){ agent->is_alive && !agent->is_doomed, .n_draws = agent->n_draws };

  switch (op->kind)
    {
    case 0 ... 11:
      add_newcomers (world, op, FALSE);
      if (!world->has_looped)
        game_state_tick (world->root, op->delta);
      break;
    case 12 ... 15:
      if (op->n_agents == 0)
        break;
      add_newcomers (world, op, TRUE);
      return world_send (world, op->agents[0], op->event, g_variant_new_uint32 (op->n_agents));
    case 16 ... 18:
      send_many (world, op);
      break;
    case 19 ... 20:
      return game_state_send (op->coin ? world->root : world->host, op->event, NULL);
    case 21:
      if (op->n_agents > 0)
        world_remove (world, op->agents[0]);
      break;
    case 22:
      world->may_be_suspended = TRUE;
      (op->n_newcomers > 0 ? game_state_go_to : game_state_push) (world->root, "other");
      break;
    case 23 ... 25:
      game_state_go_to (world->root, "host");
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
      save (side);
      break;
    case 29:
      /* Every “when” is asked after a restore, and is to refuse. */
      if (world->chart)
        g_object_set (world->owner, "level", 0, NULL);
      if (!side->saved || op->n_newcomers == 0)
        save (side);
      restore (side, op->coin);
      break;
    case 30:
      for (guint i = 0; i < op->n_agents; i++)
        world_send_later (world, op->agents[i], op->delta * i, op->event);
      break;
    case 31:
      g_object_set (world->owner, "level", (int) (op->luck % 4), NULL);
      break;
    case RELOAD:
      if (world->chart)
        reload (side);
      break;
    default:
      return can_send (world, op->event);
    }

  return FALSE;
}

static Operation
roll_operation (const World *world)
{
  Operation op = { roll (N_KINDS), roll (G_MAXINT), one_in (3) ? roll (6) : 0 };
  guint first = roll (MAX_AGENTS);

  op.event = PICK (design_events);
  op.delta = PICK (deltas);
  op.rate = PICK (rates);
  op.coin = one_in (2);

  for (guint i = 0; i < MAX_AGENTS; i++)
    {
      const Agent *agent = &world->agents[(first + i) % MAX_AGENTS];

      if (agent->is_alive && !agent->is_doomed && one_in (2))
        op.agents[op.n_agents++] = (first + i) % MAX_AGENTS;
    }

  return op;
}

static const char *
name_of (GameState *state)
{
  return state ? game_state_get_name (state) : NULL;
}

static void
compare (World *crowd, World *group, const Operation *op)
{
  guint n_alive = 0;

  for (guint agent = 0; agent < MAX_AGENTS; agent++)
    {
      if (!g_string_equal (crowd->logs[agent], group->logs[agent]))
        {
          g_autofree char *text = design_print (crowd->design);

          g_printerr ("%sAgent %u, in an operation of the kind %u\n", text, agent, op->kind);
          g_assert_cmpstr (crowd->logs[agent]->str, ==, group->logs[agent]->str);
        }

      totals.n_steps += crowd->n_steps[agent];
      g_string_truncate (crowd->logs[agent], 0);
      g_string_truncate (group->logs[agent], 0);

      if (group->agents[agent].is_alive && !group->agents[agent].is_doomed)
        {
          n_alive++;
          g_assert_cmpstr (name_of (world_get_state (crowd, agent)), ==,
                           name_of (world_get_state (group, agent)));
          g_assert_cmpfloat_with_epsilon (world_get_elapsed (crowd, agent),
                                          world_get_elapsed (group, agent), 1e-9);
        }
    }

  g_assert_cmpuint (game_crowd_get_n_agents (GAME_CROWD (crowd->host), NULL), ==, n_alive);
}

static void
try_design (gboolean from_file)
{
  Design design = design_roll ();
  Side crowd = { 0 }, group = { 0 };

  world_init (&crowd.world, &design, TRUE, from_file);
  world_init (&group.world, &design, FALSE, from_file);
  game_state_start (crowd.world.root);
  game_state_start (group.world.root);

  for (guint i = 0; i < OPERATIONS_PER_CHART; i++, totals.n_operations++)
    {
      Operation op = roll_operation (&group.world);
      gboolean theirs;

      if (op.kind == RELOAD && from_file)
        design_edit (&design);

      theirs = perform (&group, &op);
      if (group.world.has_looped)
        break;

      g_assert_cmpint (perform (&crowd, &op), ==, theirs);
      compare (&crowd.world, &group.world, &op);
    }

  totals.n_batches += crowd.world.n_batches;
  world_clear (&crowd.world);
  world_clear (&group.world);
  g_clear_pointer (&crowd.saved, g_bytes_unref);
  g_clear_pointer (&group.saved, g_bytes_unref);
}

static void
try_designs (gboolean from_file)
{
  guint64 n_operations = dice_init (5000);

  memset (&totals, 0, sizeof totals);
  while (totals.n_operations < n_operations)
    try_design (from_file);

  g_test_message ("%" G_GUINT64_FORMAT " steps compared, in %" G_GUINT64_FORMAT
                  " batches of several agents, across %" G_GUINT64_FORMAT
                  " restores and %" G_GUINT64_FORMAT " reloads",
                  totals.n_steps, totals.n_batches, totals.n_restores, totals.n_reloads);
  g_assert_cmpuint (totals.n_batches, >, n_operations / 10);
}

static void
test_each_agent_meets_what_its_own_machine_would (void)
{
  try_designs (FALSE);
}

static void
test_so_it_does_in_a_chart_file_that_is_reloaded (void)
{
  try_designs (TRUE);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("random", test_each_agent_meets_what_its_own_machine_would);
  add_test ("random", test_so_it_does_in_a_chart_file_that_is_reloaded);

  return g_test_run ();
}
