/* transition = trigger ["if" test] ["->" effect] ["=>" actions] ";" */

#include "game-parser-private.h"

#include <gio/gio.h>

typedef struct
{
  GameTransitionInfo info;
  GameTransitionSource source;
  GameLiteral *events;
} Statement;

static const struct
{
  const char *word;
  GameTrigger trigger;
} triggers[] = {
  { "on", GAME_TRIGGER_EVENT },       { "after", GAME_TRIGGER_TIMEOUT },
  { "every", GAME_TRIGGER_TIMEOUT },  { "when", GAME_TRIGGER_WHEN },
  { "poll", GAME_TRIGGER_CONDITION }, { "done", GAME_TRIGGER_COMPLETE },
  { "catch", GAME_TRIGGER_ERROR },
};

static const char *const effects[] = {
  [GAME_TRANSITION_KIND_REENTER] = "reenter",   [GAME_TRANSITION_KIND_PUSH] = "push",
  [GAME_TRANSITION_KIND_POP] = "pop",           [GAME_TRANSITION_KIND_COMPLETE] = "complete",
  [GAME_TRANSITION_KIND_FAIL] = "fail",         [GAME_TRANSITION_KIND_CANCEL] = "cancel",
  [GAME_TRANSITION_KIND_POSTPONE] = "postpone", [GAME_TRANSITION_KIND_REFUSE] = "refuse",
};

static GameTrigger
find_trigger (const GameToken *token)
{
  for (guint i = 0; i < G_N_ELEMENTS (triggers); i++)
    if (game_token_is (token, triggers[i].word))
      return triggers[i].trigger;

  return GAME_TRIGGER_DECLARED;
}

gboolean
game_parser_is_at_trigger (GameParser *self)
{
  return find_trigger (&self->token) != GAME_TRIGGER_DECLARED;
}

static gboolean
is_arrow (const GameToken *token)
{
  return token->kind == GAME_TOKEN_TO || token->kind == GAME_TOKEN_DO;
}

/* Whether the present token is @word, and what follows makes it a keyword there. */
static gboolean
is_at_clause (GameParser *self, const char *word)
{
  return game_token_is (&self->token, word) && !is_arrow (&self->next) &&
         self->next.kind != GAME_TOKEN_COMPARISON;
}

static GameLiteral *
parse_error (GameParser *self)
{
  GameLiteral *error = game_parse_name (self, "an error, such as timed-out");
  g_autoptr (GEnumClass) errors = g_type_class_ref (G_TYPE_IO_ERROR_ENUM);
  const GEnumValue *found = error ? g_enum_get_value_by_nick (errors, error->text) : NULL;

  if (found)
    {
      error->number = found->value;
    }
  else if (error)
    {
      GameGuess guess = { error->text };

      for (guint i = 0; i < errors->n_values && !game_faults_are_full (self->faults); i++)
        game_guess_consider (&guess, errors->values[i].value_nick);
      game_faults_add_unknown (self->faults, error->span, "error", &guess,
                               "Write a nick of GIOErrorEnum, such as timed-out");
    }

  return error;
}

static gboolean
parse_time (GameParser *self, Statement *statement)
{
  GameLiteral *time;

  if (self->token.kind != GAME_TOKEN_NUMBER)
    {
      statement->source.time = game_parse_use (self, GAME_USE_TIME, "a time, such as 0.5s");
      statement->info.time_name = statement->source.time ? statement->source.time->name : NULL;
      return statement->source.time != NULL;
    }

  time = game_parse_value (self);
  if (!time)
    return FALSE;

  if (time->kind != GAME_LITERAL_TIME)
    game_faults_add (self->faults, time->span, "a time needs a unit: ms, s or min");
  else if (time->number < 0)
    game_faults_add (self->faults, time->span, "a time cannot be negative");
  else if (time->number < GAME_MIN_SOURCE_PERIOD && statement->info.repeats)
    game_faults_add (self->faults, time->span, "a period must be a microsecond or longer");

  statement->info.seconds = time->number;
  return TRUE;
}

static gboolean
parse_when (GameParser *self, Statement *statement)
{
  gboolean has_test =
      !is_arrow (&self->token) && !is_at_clause (self, "for") && !is_at_clause (self, "if");

  if (has_test && !(statement->source.guard = game_parse_test (self, GAME_USE_WATCHED)))
    return FALSE;

  return !game_parser_accept_word (self, "for") || parse_time (self, statement);
}

static gboolean
parse_trigger (GameParser *self, Statement *statement)
{
  statement->info.trigger = find_trigger (&self->token);
  statement->info.repeats = game_token_is (&self->token, "every");
  game_parser_advance (self);

  switch (statement->info.trigger)
    {
    case GAME_TRIGGER_EVENT:
      return (statement->events = game_parse_list (self, game_parse_event)) != NULL;
    case GAME_TRIGGER_TIMEOUT:
      return parse_time (self, statement);
    case GAME_TRIGGER_WHEN:
      return parse_when (self, statement);
    case GAME_TRIGGER_CONDITION:
      return (statement->source.condition = game_parse_test (self, GAME_USE_GUARD)) != NULL;
    case GAME_TRIGGER_ERROR:
      return !game_token_is_name (&self->token) || game_token_is (&self->token, "if") ||
             (statement->source.errors = game_parse_list (self, parse_error)) != NULL;
    default:
      return TRUE;
    }
}

/* Either may be NULL. */
static GameTest *
join_tests (GameParser *self, GameTest *first, GameTest *second)
{
  GameTest *both;

  if (!first || !second)
    return first ? first : second;

  both = GAME_PARSER_NEW (self, GameTest);
  *both = (GameTest){ GAME_TEST_AND, .operands = first };
  first->next = second;

  return both;
}

static gboolean
parse_guard (GameParser *self, Statement *statement)
{
  GameTest *guard;

  if (!game_parser_accept_word (self, "if"))
    return TRUE;

  guard = game_parse_test (self, GAME_USE_GUARD);
  statement->source.guard = join_tests (self, statement->source.guard, guard);

  return guard != NULL;
}

static GameTransitionKind
find_kind (GameParser *self)
{
  const GameToken *next = &self->next;
  gboolean has_path = game_token_is_name (next) || next->kind == '/';

  if (next->kind == '/' && next->is_joined)
    return GAME_TRANSITION_KIND_GO;

  for (guint kind = GAME_TRANSITION_KIND_REENTER; kind < G_N_ELEMENTS (effects); kind++)
    if (game_token_is (&self->token, effects[kind]) &&
        (has_path || kind >= GAME_TRANSITION_KIND_POP))
      return kind;

  return GAME_TRANSITION_KIND_GO;
}

static const char *
find_fault_in_effect (const GameTransitionInfo *info)
{
  if (info->kind >= GAME_TRANSITION_KIND_POSTPONE && info->trigger != GAME_TRIGGER_EVENT)
    return "only an event can be postponed or refused. Begin the transition with \"on\"";
  if (info->kind == GAME_TRANSITION_KIND_FAIL && info->trigger == GAME_TRIGGER_ERROR)
    return "the state has failed already. Without this transition, the error goes on up";
  if (info->kind == GAME_TRANSITION_KIND_COMPLETE && info->trigger == GAME_TRIGGER_COMPLETE)
    return "the state has completed already. Without a \"done\", its machine moves on or completes";

  return NULL;
}

static gboolean
parse_effect (GameParser *self, Statement *statement)
{
  GameTransitionKind kind = statement->info.kind = find_kind (self);
  const char *fault = find_fault_in_effect (&statement->info);

  if (fault)
    game_faults_add (self->faults, self->token.span, "%s", fault);
  if (kind != GAME_TRANSITION_KIND_GO)
    game_parser_advance (self);

  if (kind < GAME_TRANSITION_KIND_POP)
    return (statement->source.target = game_parse_path (self)) != NULL;
  if (kind == GAME_TRANSITION_KIND_REFUSE && game_token_is_name (&self->token))
    return (statement->source.errors = parse_error (self)) != NULL;

  return TRUE;
}

static const char *
name_guard (GameParser *self, const Statement *statement)
{
  const GameTransitionSource *source = &statement->source;
  GString *text = self->scratch;
  gboolean has_both;

  if (statement->info.trigger == GAME_TRIGGER_ERROR)
    for (const GameLiteral *error = source->errors; error; error = error->next)
      g_string_append_printf (text, "%s%s", text->len ? ", " : "", error->text);
  if (source->condition)
    game_test_print (source->condition, text);

  has_both = text->len > 0 && source->guard;
  if (has_both)
    g_string_append (text, " if ");
  if (source->guard)
    game_test_print (source->guard, text);

  return text->len > 0 ? game_parser_keep_scratch (self) : NULL;
}

static const char *
name_actions (GameParser *self, const GameUse *actions)
{
  if (actions && !actions->next && actions->kind != GAME_USE_SEND)
    return actions->name;

  GAME_FOR_EACH_USE (use, actions)
    g_string_append_printf (self->scratch, "%s%s%s", use == actions ? "" : ", ",
                            use->kind == GAME_USE_SEND ? "send " : "", use->name);

  return actions ? game_parser_keep_scratch (self) : NULL;
}

/* One transition for each event. */
static void
add_transitions (GameParser *self, GameStateInfo *state, Statement *statement)
{
  GameTransitionSource *source = GAME_PARSER_NEW (self, GameTransitionSource);
  GameTransitionInfo *common = &statement->info;
  const GameLiteral *event = statement->events;

  *source = statement->source;
  common->source = state;
  common->guard_name = name_guard (self, statement);
  common->action_name = name_actions (self, source->actions);
  common->is_guarded = source->guard || (source->errors && common->trigger == GAME_TRIGGER_ERROR);
  if (source->time)
    game_source_get_state (self->source, state)->reads_times = TRUE;

  do
    {
      GameTransitionInfo *info = game_description_add_transition (self->source->description, state);

      common->number = info->number;
      *info = *common;
      info->event = event ? event->text : NULL;
      if (event && statement->events->next)
        info->span = event->span;
      g_ptr_array_add (self->source->transitions, source);
    }
  while (event && (event = event->next));
}

gboolean
game_parse_transition (GameParser *self, GameStateInfo *source)
{
  Statement statement = { { 0 } };
  GameSpan start = self->token.span;
  gboolean has_arrow;

  if (!parse_trigger (self, &statement))
    return FALSE;

  statement.info.span = game_parser_span_from (self, start);
  if (!parse_guard (self, &statement))
    return FALSE;

  has_arrow = is_arrow (&self->token);
  if (!has_arrow && !statement.events)
    return game_parser_complain (self, "\"->\" or \"=>\"");
  if (game_parser_accept (self, GAME_TOKEN_TO) && !parse_effect (self, &statement))
    return FALSE;
  if (game_parser_accept (self, GAME_TOKEN_DO) &&
      !(statement.source.actions = game_parse_actions (self, GAME_USE_ACTION)))
    return FALSE;

  if (game_token_is (&self->token, "if") || self->token.kind == GAME_TOKEN_TO)
    {
      game_faults_add (self->faults, self->token.span,
                       "this comes too late. The order is: trigger, if, ->, =>");
      return FALSE;
    }

  if (!game_parser_end_statement (self, has_arrow ? "\";\"" : "\"if\", \"->\", \"=>\" or \";\""))
    return FALSE;

  add_transitions (self, source, &statement);
  return TRUE;
}
