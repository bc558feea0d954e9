/* The active states as an indented list. */

#include "game-inspect.h"

#include "core/game-timer-private.h"
#include "game-graph-private.h"

typedef struct
{
  double remaining;
  guint serial;
  char *what;
} Timer;

static void
timer_clear (gpointer data)
{
  g_free (((Timer *) data)->what);
}

static int
compare_timers (gconstpointer first, gconstpointer second)
{
  const Timer *a = first;
  const Timer *b = second;

  if (ABS (a->remaining - b->remaining) > GAME_TIME_EPSILON)
    return a->remaining < b->remaining ? -1 : 1;

  return (int) (a->serial - b->serial);
}

/* Takes @what. */
static void
add_timer (GArray *timers, GameNode *node, GameDeadline deadline, char *what)
{
  double remaining = deadline.seconds - game_state_get_elapsed (state_of (node));
  Timer timer = { MAX (remaining, 0), deadline.serial, what };

  g_array_append_val (timers, timer);
}

static GArray *
list_timers (GameNode *node)
{
  GArray *timers = g_array_new (FALSE, FALSE, sizeof (Timer));

  g_array_set_clear_func (timers, timer_clear);

  GAME_FOR_EACH_TRANSITION (t, node)
    if (t->trigger == GAME_TRIGGER_TIMEOUT && t->phase != GAME_TIMEOUT_SPENT)
      add_timer (timers, node, t->deadline, game_transition_dup_summary (t));

  g_array_sort (timers, compare_timers);

  return timers;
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
dup_status (GameNode *node)
{
  g_autofree char *elapsed = dup_time (game_state_get_elapsed (state_of (node)));
  GString *status = g_string_new (elapsed);

  if (game_node_is (node, GAME_NODE_SUSPENDED))
    g_string_append (status, ", suspended");
  if (game_node_is (node, GAME_NODE_DISABLED))
    g_string_append (status, ", disabled");
  if (game_node_is (node, GAME_NODE_COMPLETE))
    g_string_append (status, ", complete");

  return g_string_free (status, FALSE);
}

/* No name has an asterisk in it, so these lines cannot be taken for children. */
static void
write_notes (GString *out, int level, GameNode *node)
{
  g_autoptr (GArray) timers = list_timers (node);

  for (guint i = 0; i < timers->len; i++)
    {
      const Timer *timer = &g_array_index (timers, Timer, i);
      g_autofree char *remaining = dup_time (timer->remaining);

      write_line (out, level, "* in %s: %s", remaining, timer->what);
    }
}

static void
write_state (GString *out, int level, GameNode *node)
{
  g_autofree char *status = NULL;

  if (!game_node_is (node, GAME_NODE_ACTIVE))
    return;

  status = dup_status (node);
  write_line (out, level, "%s (%s)", game_node_get_name (node), status);
  write_notes (out, level + 1, node);

  if (game_node_is (node, GAME_NODE_MACHINE))
    for (guint i = 0; i < machine_of (node)->depth; i++)
      write_state (out, level + 1, game_node_get_stacked (node, i));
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
 * Each has a line, indented under its parent, with its name, its clock and whatever keeps it from
 * running. A stack is listed from the bottom. Lines that begin with an asterisk give the state's
 * timers, the error that it holds and the work that it awaits.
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
