/* The names of moves, and which can be made. */

#include "game-explorer-private.h"

#include "analysis/game-analysis-private.h"
#include "analysis/game-captions-private.h"
#include "build/game-build-private.h"
#include "build/game-stand-ins-private.h"
#include "step/game-failure-private.h"
#include "step/game-queue-private.h"
#include "time/game-timer-private.h"
#include "trace/game-describe-private.h"

#define JUST_BEFORE 0.001 /* seconds */
#define MAX_WAITING 2     /* events of one name */

void
game_move_free (gpointer data)
{
  GameMove *self = data;

  g_free (self->name);
  g_free (self->subject);
  g_clear_pointer (&self->data, g_variant_unref);
  g_clear_error (&self->error);
  g_free (self);
}

/* Takes what @move points to. It replaces any other of that name. */
static GameMove *
keep_move (GameExplorer *self, const char *name, GameMove move)
{
  GameMove *kept = g_memdup2 (&move, sizeof move);

  kept->number = self->moves->len;
  kept->name = g_strdup (name);
  g_ptr_array_add (self->moves, kept);
  g_hash_table_replace (self->moves_by_name, kept->name, kept);

  return kept;
}

GameMove *
game_explorer_add_event_move (GameExplorer *self, const char *event, GVariant *data)
{
  g_autofree char *payload = data ? g_variant_print (data, TRUE) : NULL;
  g_autofree char *name = g_strjoin (" ", "send", event, payload, NULL);

  return keep_move (
      self, name,
      (GameMove){ .subject = g_strdup (event), .data = data ? g_variant_ref (data) : NULL });
}

void
game_explorer_add_own_move (GameExplorer *self, const GameNamedFunc *func)
{
  keep_move (self, func->name, (GameMove){ .kind = GAME_MOVE_OWN, .func = func });
}

/* An error of GIO that has not been added is known by its nick. */
static GError *
dup_error (GameExplorer *self, const char *name)
{
  g_autoptr (GEnumClass) codes = g_type_class_ref (G_TYPE_IO_ERROR_ENUM);
  const GEnumValue *code = g_enum_get_value_by_nick (codes, name);

  for (guint i = 0; i < self->errors->len; i++)
    if (g_str_equal (((GError *) self->errors->pdata[i])->message, name))
      return g_error_copy (self->errors->pdata[i]);

  return code ? g_error_new_literal (G_IO_ERROR, code->value, name) : NULL;
}

static gboolean
skip (const char **text, const char *prefix)
{
  if (!g_str_has_prefix (*text, prefix))
    return FALSE;

  *text += strlen (prefix);
  return TRUE;
}

static gboolean
parse_amount (const char *text, GameMoveKind kind, const char *unit, GameMove *move)
{
  char *end;

  *move = (GameMove){ .kind = kind, .amount = g_ascii_strtod (text, &end) };

  return end > text && g_str_equal (end, unit) && move->amount >= 0 && move->amount <= G_MAXUINT;
}

/* Either half may have the word between them in it. */
static gboolean
parse_failure (GameExplorer *self, const char *text, GameMove *move)
{
  static const char between[] = " with ";

  for (const char *at = strstr (text, between); at; at = strstr (at + 1, between))
    if ((move->error = dup_error (self, at + strlen (between))))
      {
        move->kind = GAME_MOVE_REPLY;
        move->subject = g_strndup (text, at - text);
        return TRUE;
      }

  return FALSE;
}

static gboolean
parse (GameExplorer *self, const char *text, GameMove *move)
{
  if (skip (&text, "wait "))
    return parse_amount (text, GAME_MOVE_WAIT, " s", move);
  if (skip (&text, "tick "))
    return parse_amount (text, GAME_MOVE_TICK, "", move);
  if (skip (&text, "fail "))
    return parse_failure (self, text, move);

  if (g_str_equal (text, "cancel"))
    *move = (GameMove){ .kind = GAME_MOVE_CANCEL };
  else if (skip (&text, "send "))
    *move = (GameMove){ .kind = GAME_MOVE_SEND, .subject = g_strdup (text) };
  else if (skip (&text, "reply "))
    *move = (GameMove){ .kind = GAME_MOVE_REPLY, .subject = g_strdup (text) };
  else if (skip (&text, "late reply "))
    *move = (GameMove){ .kind = GAME_MOVE_LATE_REPLY, .subject = g_strdup (text) };
  else if (skip (&text, "late cancel "))
    *move = (GameMove){ .kind = GAME_MOVE_LATE_REPLY,
                        .subject = g_strdup (text),
                        .error = game_cancellation_new () };
  else
    return FALSE;

  return TRUE;
}

const GameMove *
game_explorer_find_move (GameExplorer *self, const char *name)
{
  GameMove *known = g_hash_table_lookup (self->moves_by_name, name);
  GameMove move = { 0 };

  return known || !parse (self, name, &move) ? known : keep_move (self, name, move);
}

gboolean
game_node_can_complete (GameNode *root)
{
  g_auto (GameDescribed) tree = game_describe (root);

  return game_description_may_complete (tree.description);
}

static gboolean
awaits_tick (GameNode *node, gboolean counts_run)
{
  if (!game_clock_is_reached (node))
    return FALSE;
  if (game_node_is (node, GAME_NODE_HAS_CONDITIONS | GAME_NODE_HAS_BUFFERED) ||
      (counts_run && (game_node_has_hook (node, GAME_HOOK (run)) || game_node_is_crowd (node))))
    return TRUE;

  GAME_FOR_EACH_CHILD (child, node)
    if (awaits_tick (child, counts_run))
      return TRUE;

  return FALSE;
}

gboolean
game_node_awaits_tick (GameNode *root)
{
  return awaits_tick (root, FALSE);
}

double
game_node_get_time_to_timer (GameNode *self)
{
  double rate = game_clock_get_rate (self);
  const GameDeadline *deadline;
  double soonest;

  if (!game_clock_is_reached (self) || rate <= 0)
    return -1;

  deadline = game_timers_peek (self);
  soonest = deadline ? MAX (deadline->seconds - game_clock_read (self), 0) : -1;

  GAME_FOR_EACH_CHILD (child, self)
    {
      double inner = game_node_get_time_to_timer (child);

      if (inner >= 0 && (soonest < 0 || inner < soonest))
        soonest = inner;
    }

  return soonest < 0 ? -1 : soonest / rate;
}

/* What one walk over the tree finds. */
typedef struct
{
  GameExplorer *explorer;
  GPtrArray *moves;
  GPtrArray *named;   /* the events that transitions name, in order */
  GHashTable *sent;   /* the set of those that a chart file sends, which it owns */
  GPtrArray *heard;   /* the events and patterns of active states */
  gboolean hears_all; /* any event may make a difference */
  GPtrArray *waiting; /* each event that is postponed, or waits for a state to resume */
  GPtrArray *errors;  /* the names of those that work fails with */
} Survey;

static void
add_once (GPtrArray *names, const char *name)
{
  if (!g_ptr_array_find_with_equal_func (names, name, g_str_equal, NULL))
    g_ptr_array_add (names, (gpointer) name);
}

static void
survey_chart (Survey *self, GameChart *chart)
{
  g_autofree char **sent = game_chart_list_sent_events (chart);
  g_autoptr (GArray) codes = game_chart_list_caught_errors (chart);

  for (char **event = sent; *event; event++)
    g_hash_table_add (self->sent, *event);
  for (guint i = 0; i < codes->len; i++)
    add_once (self->errors,
              game_enum_get_nick (G_TYPE_IO_ERROR_ENUM, g_array_index (codes, int, i)));
}

static void
survey_requests (Survey *self, const GQueue *requests)
{
  for (const GList *link = requests->head; link; link = link->next)
    if (((const GameRequest *) link->data)->event)
      g_ptr_array_add (self->waiting, (gpointer) ((const GameRequest *) link->data)->event);
}

static void
survey (Survey *self, GameNode *node, gboolean is_live)
{
  if (node->extras && node->extras->instance)
    survey_chart (self, node->extras->instance->chart);
  if (node->extras)
    {
      survey_requests (self, &node->extras->postponed);
      survey_requests (self, &node->extras->waiting);
    }

  self->hears_all |= is_live && game_node_has_hook (node, GAME_HOOK (handle_event));

  GAME_FOR_EACH_TRANSITION (t, node)
    {
      /* Any event asks a "when" again, and so may bring one up to date that watches nothing. */
      self->hears_all |=
          is_live && t->trigger == GAME_TRIGGER_WHEN && !game_transition_is_watching (t);
      if (t->trigger == GAME_TRIGGER_EVENT)
        g_ptr_array_add (self->named, (gpointer) game_text_get (&t->event));
      if (t->trigger == GAME_TRIGGER_EVENT && is_live)
        g_ptr_array_add (self->heard, (gpointer) game_text_get (&t->event));
    }

  GAME_FOR_EACH_CHILD (child, node)
    survey (self, child,
            is_live && (game_node_is (child, GAME_NODE_ACTIVE) || game_node_is_in_chart (child)));
  if (game_node_get_chart (node))
    survey (self, game_node_get_chart (node), is_live);
}

G_GNUC_PRINTF (2, 3)
static const GameMove *
offer (Survey *self, const char *format, ...)
{
  const GameMove *move;
  va_list args;

  va_start (args, format);
  g_string_vprintf (self->explorer->scratch, format, args);
  va_end (args);

  move = game_explorer_find_move (self->explorer, self->explorer->scratch->str);
  if (!g_ptr_array_find (self->moves, move, NULL))
    g_ptr_array_add (self->moves, (gpointer) move);

  return move;
}

/* One that no active state listens for would change nothing. */
static gboolean
is_worth_sending (Survey *self, const char *event)
{
  gboolean is_heard = self->hears_all;
  guint n_waiting = 0;

  for (guint i = 0; i < self->heard->len && !is_heard; i++)
    is_heard = game_event_matches (self->heard->pdata[i], event);
  for (guint i = 0; i < self->waiting->len; i++)
    n_waiting += g_str_equal (self->waiting->pdata[i], event);

  return is_heard && n_waiting < MAX_WAITING &&
         !g_hash_table_contains (self->explorer->ignored, event);
}

/* An event that has been added is sent only as it was added. */
static void
offer_events (Survey *self)
{
  const GPtrArray *added = self->explorer->events;

  for (guint i = 0; i < added->len; i++)
    {
      const GameMove *move = added->pdata[i];

      g_hash_table_add (self->sent, g_strdup (move->subject));
      if (is_worth_sending (self, move->subject))
        offer (self, "%s", move->name);
    }

  for (guint i = 0; i < self->named->len; i++)
    {
      const char *event = self->named->pdata[i];

      if (!game_event_is_pattern (event) && !g_str_equal (event, GAME_CANCEL_EVENT) &&
          g_hash_table_add (self->sent, g_strdup (event)) && is_worth_sending (self, event))
        offer (self, "send %s", event);
    }
}

static void
offer_replies (Survey *self, const GamePretence *work)
{
  if (game_pretence_is_abandoned (work))
    {
      offer (self, "late reply %s", work->path);
      offer (self, "late cancel %s", work->path);
      return;
    }

  offer (self, "reply %s", work->path);
  for (guint i = 0; i < self->errors->len; i++)
    offer (self, "fail %s with %s", work->path, (const char *) self->errors->pdata[i]);
}

static const GameMove *
offer_wait (Survey *self, double seconds)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  return offer (self, "wait %s s", g_ascii_formatd (number, sizeof number, "%.9g", seconds));
}

/* Returns the wait that ends just before a timer, if it offers one. */
static const GameMove *
offer_time (Survey *self, GameNode *root, GameTimeMoves time)
{
  double next = game_node_get_time_to_timer (root);

  if (time == GAME_TIME_BY_TICKS && awaits_tick (root, TRUE))
    {
      offer (self, "tick 1");
      offer (self, "tick 5");
      offer (self, "tick 30");
      return NULL;
    }

  /* One condition may lead to the next. */
  if (game_node_awaits_tick (root))
    offer_wait (self, 0);
  if (next > G_MAXUINT)
    return NULL;
  if (next >= 0)
    offer_wait (self, next < 1e-9 ? 0 : next);

  return time != GAME_TIME_BY_TIMERS && next > 1.5 * JUST_BEFORE
             ? offer_wait (self, next - JUST_BEFORE)
             : NULL;
}

GPtrArray *
game_trial_list_moves (GameTrial *self, GameTimeMoves time, const GameMove **just_before)
{
  GameExplorer *explorer = self->explorer;
  g_autoptr (GPtrArray) named = g_ptr_array_new ();
  g_autoptr (GHashTable) sent = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) heard = g_ptr_array_new ();
  g_autoptr (GPtrArray) waiting = g_ptr_array_new ();
  g_autoptr (GPtrArray) errors = g_ptr_array_new ();
  Survey all = { explorer, g_ptr_array_new (), named, sent, heard, FALSE, waiting, errors };
  const GameMove *late = NULL;

  add_once (errors, "failed");
  for (guint i = 0; i < explorer->errors->len; i++)
    add_once (errors, ((GError *) explorer->errors->pdata[i])->message);
  survey (&all, self->root, TRUE);

  if (game_trial_is_running (self))
    offer_events (&all);
  for (guint i = 0; i < explorer->own_moves->len; i++)
    offer (&all, "%s", ((GameNamedFunc *) explorer->own_moves->pdata[i])->name);
  for (guint i = 0; i < self->works->len; i++)
    if (!((GamePretence *) self->works->pdata[i])->reply)
      offer_replies (&all, self->works->pdata[i]);

  if (game_trial_is_running (self))
    late = offer_time (&all, self->root, time);
  if (game_trial_is_running (self) && !game_node_has_fate (self->root, GAME_FATE_CANCELLED) &&
      game_node_can_complete (self->root))
    offer (&all, "cancel");

  if (just_before)
    *just_before = late;
  return all.moves;
}
