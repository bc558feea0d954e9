/* The active states as an indented list. */

#include "game-inspect.h"

#include "step/game-failure-private.h"
#include "step/game-queue-private.h"
#include "time/game-timer-private.h"
#include "crowd/game-crowd-private.h"
#include "game-trace-private.h"
#include "states/game-retry.h"
#include "async/game-work-private.h"

/* Shallow copies, the earliest first. */
static GArray *
list_timers (GameNode *node)
{
  GArray *timers = g_array_new (FALSE, FALSE, sizeof (GameTimer));
  g_autoptr (GPtrArray) own = game_timers_list (node);

  for (guint i = 0; i < own->len; i++)
    if (((const GameTimer *) own->pdata[i])->kind != GAME_TIMER_TIMEOUT)
      g_array_append_vals (timers, own->pdata[i], 1);

  GAME_FOR_EACH_TRANSITION (t, node)
    if (t->trigger == GAME_TRIGGER_TIMEOUT && game_timers_get_deadline (t))
      g_array_append_vals (
          timers, &(GameTimer){ *game_timers_get_deadline (t), GAME_TIMER_TIMEOUT, .timeout = t },
          1);

  /* A timer begins with its deadline. */
  g_array_sort (timers, game_deadline_compare);

  return timers;
}

static char *
dup_purpose (GameNode *node, const GameTimer *timer)
{
  g_autofree char *event = game_event_dup_summary (game_text_get (&timer->event), timer->data);

  switch (timer->kind)
    {
    case GAME_TIMER_TIMEOUT:
    case GAME_TIMER_WHEN:
      return game_transition_dup_summary (timer->timeout);
    case GAME_TIMER_WAIT:
      return g_strdup (node->sort == GAME_SORT_DELAY   ? "complete"
                       : node->sort == GAME_SORT_RETRY ? "try again"
                                                       : "give up waiting");
    case GAME_TIMER_EVERY:
      return g_strdup_printf ("send %s, every %s s", event,
                              game_number_format (timer->period).text);
    case GAME_TIMER_BUFFERED:
      return g_strconcat ("stop offering ", event, NULL);
    default:
      return g_strconcat ("send ", event, NULL);
    }
}

G_GNUC_PRINTF (3, 4)
static void
write_line (GString *out, int level, const char *format, ...)
{
  g_autofree char *text = NULL;
  g_autofree char *printable = NULL;
  va_list args;

  va_start (args, format);
  text = g_strdup_vprintf (format, args);
  va_end (args);

  printable = game_dup_printable (text, FALSE);
  g_string_append_printf (out, "%*s%s\n", 2 * level, "", printable);
}

/* Always to the millisecond, so that a line in an overlay keeps its width. */
static char *
dup_time (double seconds)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  return g_strconcat (
      g_ascii_formatd (number, sizeof number, seconds < 1e9 ? "%.3f" : "%g", seconds), " s", NULL);
}

static char *
dup_status (GameNode *node, double elapsed)
{
  g_autofree char *clock = dup_time (elapsed);
  GString *status = g_string_new (clock);
  double rate = game_state_get_clock_rate (state_of (node));

  if (rate != 1)
    g_string_append_printf (status, ", rate %s", game_number_format (rate).text);
  if (game_node_is (node, GAME_NODE_SUSPENDED))
    g_string_append (status, ", suspended");
  if (game_node_is (node, GAME_NODE_DISABLED))
    g_string_append (status, ", disabled");
  if (game_node_has_fate (node, GAME_FATE_CANCELLED))
    g_string_append (status, ", cancelled");
  if (node->sort == GAME_SORT_RETRY)
    g_string_append_printf (status, ", attempt %u", game_retry_get_attempt (state_of (node)));
  if (game_node_is (node, GAME_NODE_COMPLETE))
    g_string_append (status, ", complete");

  return g_string_free (status, FALSE);
}

static void
write_timers (GString *out, int level, GameNode *node, double elapsed)
{
  g_autoptr (GArray) timers = list_timers (node);

  for (guint i = 0; i < timers->len; i++)
    {
      const GameTimer *timer = &g_array_index (timers, GameTimer, i);
      g_autofree char *remaining = dup_time (MAX (timer->deadline.seconds - elapsed, 0));
      g_autofree char *purpose = dup_purpose (node, timer);

      write_line (out, level, "* in %s: %s", remaining, purpose);
    }
}

/* That of @node, and of the states inside it that have no line of their own. */
static void
write_abandoned_work (GString *out, int level, GameNode *node)
{
  if (!node->extras || node->extras->abandoned.length == 0)
    return;

  if (node->sort == GAME_SORT_ASYNC)
    {
      g_autofree char *path = game_path_dup (node);

      write_line (out, level, "* the abandoned work of %s has not returned", path);
    }

  GAME_FOR_EACH_CHILD (child, node)
    if (!game_node_is (child, GAME_NODE_ACTIVE))
      write_abandoned_work (out, level, child);
}

static void
write_own_work (GString *out, int level, GameNode *node)
{
  GameNode *rival;
  g_autofree char *path = NULL;

  if (!GAME_IS_ASYNC_STATE (state_of (node)) || game_node_is (node, GAME_NODE_WORK_DONE))
    return;

  rival = game_timers_find_wait (node) ? game_abandoned_find_rival (node) : NULL;
  path = rival ? game_path_dup (rival) : NULL;

  if (path)
    write_line (out, level, "* cannot start until the abandoned work of %s returns", path);
  else
    write_line (out, level, "* awaits its work");
}

static void
write_postponed (GString *out, int level, GameNode *node)
{
  for (GList *link = node->extras ? node->extras->postponed.head : NULL; link; link = link->next)
    {
      const GameRequest *request = link->data;
      g_autofree char *event = game_event_dup_summary (request->event, request->data);

      write_line (out, level, "* postponed: %s", event);
    }
}

/* No name has an asterisk in it, so these lines cannot be taken for children. */
static void
write_notes (GString *out, int level, GameNode *node, double elapsed)
{
  const GError *error = game_node_get_own_error (node);

  if (error)
    write_line (out, level, "* error: %s", error->message);
  if (node->extras && node->extras->waiting_error)
    write_line (out, level, "* waits for its clean-up");
  write_postponed (out, level, node);
  write_abandoned_work (out, level, node);
  write_own_work (out, level, node);
  write_timers (out, level, node, elapsed);
}

static void
write_count (GString *out, int level, const char *name, guint n_agents)
{
  if (n_agents > 0)
    write_line (out, level, "%s (%u agent%s)", name, n_agents, n_agents == 1 ? "" : "s");
}

static void
write_counts (GString *out, int level, GameNode *parent)
{
  GAME_FOR_EACH_CHILD (state, parent)
    {
      write_count (out, level, game_node_get_name (state), game_node_count_agents (state));
      write_counts (out, level + 1, state);
    }
}

static void
write_agents (GString *out, int level, GameNode *crowd)
{
  GameNode *chart = game_node_get_chart (crowd);

  if (!chart)
    return;

  write_count (out, level, "* yet to enter",
               game_node_count_agents (crowd) - game_node_count_agents (chart));
  write_counts (out, level, chart);
}

static void
write_state (GString *out, int level, GameNode *node)
{
  g_autofree char *status = NULL;
  double elapsed;

  if (!game_node_is (node, GAME_NODE_ACTIVE))
    return;

  elapsed = game_clock_read (node);
  status = dup_status (node, elapsed);
  write_line (out, level, "%s (%s)", game_node_get_name (node), status);
  write_notes (out, level + 1, node, elapsed);

  if (game_node_is_machine (node))
    for (guint i = 0; i < machine_of (node)->depth; i++)
      write_state (out, level + 1, game_node_get_stacked (node, i));
  else if (game_node_is_crowd (node))
    write_agents (out, level + 1, node);
  else
    GAME_FOR_EACH_CHILD (child, node)
      write_state (out, level + 1, child);
}

/**
 * game_state_to_text:
 * @self: a state
 *
 * Lists a state and the active ones inside it, for an overlay or a failing test to show.
 *
 * Each has a line, indented under its parent, with its name, its clock, its rate and whatever keeps
 * it from running. A stack is listed from the bottom. Under a crowd are the states that have agents,
 * with their number. Lines that begin with an asterisk give:
 *
 * - each timer, earliest first, with the time left on the state's own clock, as in
 *   `in 2.000 s: after 2.5 s -> /idle` or `in 0.500 s: send hit 3`;
 * - the error that the state itself holds, and a cancellation that is in force;
 * - the events that it has postponed;
 * - the work that it awaits, and abandoned work that has not returned.
 *
 * It calls none of your code, and a callback may use it. The wording may change between versions.
 *
 * Returns: (transfer full): lines of UTF-8; none if @self is not active
 *
 * Since: 1.1
 */
char *
game_state_to_text (GameState *self)
{
  GString *out;

  g_return_val_if_fail (GAME_IS_STATE (self), NULL);

  out = g_string_new (NULL);
  write_state (out, 0, node_of (self));

  return g_string_free (out, FALSE);
}
