/* The notes on a saved state: their fields, and what they are in a tree. */

#include "game-format-private.h"

#include "step/game-failure-private.h"

/* A domain, a code and a message. With no error, the domain is empty. */
#define ERROR_FIELDS "sus"

const char *const game_note_formats[GAME_N_NOTE_KINDS] = {
  [GAME_NOTE_DATA] = "v",
  [GAME_NOTE_LEVEL] = "u",
  [GAME_NOTE_RATE] = "d",
  [GAME_NOTE_ERROR] = ERROR_FIELDS,
  [GAME_NOTE_TIMER] = "yuuddddsv",
  [GAME_NOTE_TRANSITION] = "ysddd",
  [GAME_NOTE_WAITING] = ("yusv" ERROR_FIELDS),
  [GAME_NOTE_SUFFIX] = "st",
  [GAME_NOTE_STRETCH] = "ttdd",
  [GAME_NOTE_LAST_TICK] = "t",
  [GAME_NOTE_AGENTS] = "v",
  [GAME_NOTE_KEPT] = "sv",
  [GAME_NOTE_OVERRIDE] = "ysv",
  [GAME_NOTE_PAYLOAD] = "v",
  [GAME_NOTE_DURATION] = "d",
  [GAME_NOTE_OWED] = "d",
  [GAME_NOTE_LAST_ID] = "u",
  [GAME_NOTE_FATE] = "yu",
  [GAME_NOTE_WAITING_ERROR] = (ERROR_FIELDS "ysssyu"),
  [GAME_NOTE_ATTEMPT] = "u",
  [GAME_NOTE_POSTPONED] = "usv",
  [GAME_NOTE_TICKED] = "d",
};

/* Each is stored as its place here. */
static const GameVerb *const verbs[] = {
  &game_deliver_verb, &game_offer_verb,           &game_complete_verb,   &game_fail_verb,
  &game_move_on_verb, &game_if_none_is_left_verb, &game_if_all_are_verb, &game_cancel_verb,
};

GameSavedSort
game_node_get_saved_sort (GameNode *node)
{
  if (game_node_is_machine (node))
    return GAME_SAVED_MACHINE;
  if (game_node_is_group (node))
    return GAME_SAVED_GROUP;

  return game_node_is_crowd (node) ? GAME_SAVED_CROWD : GAME_SAVED_LEAF;
}

/* A state's own wait means nothing to one of another sort. */
GameSavedTimerKind
game_node_get_saved_wait (GameNode *node)
{
  switch (node->sort)
    {
    case GAME_SORT_DELAY:
      return GAME_SAVED_DELAY_WAIT;
    case GAME_SORT_RETRY:
      return GAME_SAVED_RETRY_WAIT;
    case GAME_SORT_ASYNC:
      return GAME_SAVED_ASYNC_WAIT;
    default:
      return GAME_N_SAVED_TIMER_KINDS;
    }
}

/* The duration that it was built with. It must have a source. */
double
game_transition_get_length (GameTransition *self)
{
  double duration = self->deadline.seconds;

  return self->source->extras ? game_get_built_duration (self, duration) : duration;
}

/* As in "./../idle", which holds wherever the two are in a tree. With no @to, it is empty. */
void
game_append_way (GString *way, GameNode *from, GameNode *to)
{
  if (!to)
    return;

  for (g_string_append_c (way, '.'); !game_node_holds (from, to); from = from->parent)
    g_string_append (way, "/..");
  while ((from = game_node_get_child_toward (from, to)))
    g_string_append (g_string_append_c (way, '/'), game_node_get_name (from));
}

void
game_output_put_error (GameOutput *self, GameNoteKind kind, const GError *error)
{
  game_output_put_note (self, kind, g_quark_to_string (error->domain), error->code, error->message);
}

/* NULL for none. */
GError *
game_input_take_error (GameInput *self)
{
  const char *domain;
  const char *message;
  int code;

  game_input_take (self, ERROR_FIELDS, &domain, &code, &message);

  return *domain ? g_error_new_literal (g_quark_from_string (domain), code, message) : NULL;
}

void
game_output_put_request (GameOutput *self, GameNoteKind kind, const GameRequest *request)
{
  const GError *error = request->error;
  guint verb = 0;

  while (verbs[verb] != request->verb)
    {
      verb++;
      g_assert (verb < G_N_ELEMENTS (verbs));
    }

  game_output_put_note (self, kind, verb, request->number, request->event ? request->event : "",
                        request->data, error ? g_quark_to_string (error->domain) : "",
                        error ? error->code : 0, error ? error->message : "");
}

/* @request gets no node, and no verb for one that there is not. The caller clears it. */
void
game_input_take_request (GameInput *self, GameRequest *request)
{
  guint verb;

  *request = (GameRequest){ NULL };
  game_input_take (self, "yusv", &verb, &request->number, &request->event, &request->data);
  request->error = game_input_take_error (self);
  request->verb = verb < G_N_ELEMENTS (verbs) ? verbs[verb] : NULL;
  if (*request->event == '\0')
    request->event = NULL;
}

void
game_saved_request_clear (GameRequest *request)
{
  g_clear_pointer (&request->data, g_variant_unref);
  g_clear_error ((GError **) &request->error);
}

/* The caller clears the timer. */
void
game_input_take_timer (GameInput *self, GameSavedTimer *saved)
{
  static const GameTimerKind kinds[] = { GAME_TIMER_LATER, GAME_TIMER_EVERY, GAME_TIMER_BUFFERED,
                                         GAME_TIMER_WAIT, GAME_TIMER_WHEN };
  GameTimer *timer = &saved->timer;
  const char *event;

  *timer = (GameTimer){ { 0 } };
  game_input_take (self, game_note_formats[GAME_NOTE_TIMER], &saved->kind, &timer->id,
                   &saved->n_older, &timer->deadline.seconds, &timer->start, &timer->period,
                   &timer->n_periods, &event, &timer->data);
  game_text_set (&timer->event, event);
  timer->kind = saved->kind < G_N_ELEMENTS (kinds) ? kinds[saved->kind] : GAME_TIMER_WAIT;
}

void
game_input_take_transition (GameInput *self, GameSavedTransition *saved)
{
  game_input_take (self, game_note_formats[GAME_NOTE_TRANSITION], &saved->trigger, &saved->way,
                   &saved->length, &saved->duration, &saved->n_fired);
}
