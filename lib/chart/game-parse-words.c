/* The small parts of a statement: names, paths, events, values and lists of them. */

#include "game-event-pattern-private.h"
#include "game-parser-private.h"

#include <math.h>

void
game_parser_advance (GameParser *self)
{
  self->last = self->token;
  self->token = self->next;
  self->next = game_lexer_next (&self->lexer);
}

gboolean
game_parser_accept (GameParser *self, int kind)
{
  if (self->token.kind != kind)
    return FALSE;

  game_parser_advance (self);
  return TRUE;
}

static GameSpan
after_last (GameParser *self)
{
  return (GameSpan){ self->last.span.line, self->last.span.column + self->last.span.length, 1 };
}

/* Gives FALSE. A word that a stray character has cut short gets no second fault. */
gboolean
game_parser_complain (GameParser *self, const char *expected)
{
  const GameToken *token = &self->token;
  const char *quote = token->kind == GAME_TOKEN_STRING ? "" : "\"";

  if (token->kind == GAME_TOKEN_END)
    game_faults_add (self->faults, after_last (self), "expected %s, but the file ends", expected);
  else if (token->kind != GAME_TOKEN_BAD)
    game_faults_add (self->faults, token->span, "expected %s, not %s%.*s%s", expected, quote,
                     (int) token->length, token->start, quote);

  return FALSE;
}

/* Where a line or a block ends, only the semicolon can be missing, so nothing need be skipped. */
gboolean
game_parser_end_statement (GameParser *self, const char *expected)
{
  if (game_parser_accept (self, ';'))
    return TRUE;

  if (self->token.kind != '}' && self->token.span.line == self->last.span.line)
    return game_parser_complain (self, expected);

  game_faults_add (self->faults, after_last (self), "a \";\" is missing here");
  return TRUE;
}

/* Empties it. */
const char *
game_parser_keep_scratch (GameParser *self)
{
  const char *text = game_description_keep_text (self->source->description, self->scratch->str);

  g_string_truncate (self->scratch, 0);
  return text;
}

/* From @start to the last token that was taken, if that is on the same line. */
GameSpan
game_parser_span_from (GameParser *self, GameSpan start)
{
  if (self->last.span.line == start.line)
    start.length = after_last (self).column - start.column;

  return start;
}

GameUse *
game_parser_add_use (GameParser *self, GameUseKind kind, const char *name, GameSpan span)
{
  GameUse *use = GAME_PARSER_NEW (self, GameUse);

  *use = (GameUse){ self->source->uses->len, kind, span, name };
  g_ptr_array_add (self->source->uses, use);

  return use;
}

static gboolean
is_part (const GameToken *token)
{
  return game_token_is_name (token) || token->kind == GAME_TOKEN_NUMBER;
}

static gboolean
is_joint (const GameToken *token, const char *joints)
{
  return token->kind == GAME_TOKEN_DETAIL
             ? strchr (joints, ':') != NULL
             : token->kind != ':' && token->length == 1 && strchr (joints, *token->start);
}

/* Takes the present token, and those that @joints join to it with no space. The text is left in the
 * scratch. */
static GameLiteral
take_joined (GameParser *self, const char *joints)
{
  GameLiteral literal = { self->token.kind == GAME_TOKEN_STRING ? GAME_LITERAL_TEXT
                                                                : GAME_LITERAL_BARE,
                          self->token.span };

  for (;;)
    {
      game_token_append_text (&self->token, self->scratch);
      game_parser_advance (self);

      if (!self->token.is_joined ||
          !(is_joint (&self->token, joints) || (is_part (&self->token) && !is_part (&self->last))))
        break;

      literal.kind = GAME_LITERAL_BARE;
    }

  literal.span = game_parser_span_from (self, literal.span);
  return literal;
}

/* Whether a stray character has cut short what was just taken, which is then dropped. */
static gboolean
is_cut_short (GameParser *self)
{
  if (self->token.kind != GAME_TOKEN_BAD || !self->token.is_joined)
    return FALSE;

  g_string_truncate (self->scratch, 0);
  return TRUE;
}

static GameLiteral *
take_if (GameParser *self, gboolean fits, const char *joints, const char *expected)
{
  GameLiteral *literal;

  if (!fits && !game_parser_complain (self, expected))
    return NULL;

  literal = GAME_PARSER_NEW (self, GameLiteral);
  *literal = take_joined (self, joints);
  if (is_cut_short (self))
    return NULL;

  literal->text = game_parser_keep_scratch (self);
  return literal;
}

GameLiteral *
game_parse_name (GameParser *self, const char *expected)
{
  return take_if (self, game_token_is_name (&self->token), "", expected);
}

GameLiteral *
game_parse_path (GameParser *self)
{
  return take_if (self, game_token_is_name (&self->token) || self->token.kind == '/', "/.",
                  "the name of a state");
}

/* Or a pattern. */
GameLiteral *
game_parse_event (GameParser *self)
{
  GameLiteral *event =
      take_if (self, is_part (&self->token) || self->token.kind == '*', ".:*", "an event");

  if (event && !game_event_pattern_is_valid (event->text))
    game_faults_add (self->faults, event->span, "%s",
                     *event->text ? "a pattern is \"*\", or ends in \".*\""
                                  : "an event needs a name");
  else if (event && (self->last.kind == '.' || self->last.kind == GAME_TOKEN_DETAIL))
    game_faults_add (self->faults, event->span, "the rest of this event's name is missing");

  return event;
}

static gboolean
apply_unit (GameLiteral *literal, const char *unit)
{
  if (g_str_equal (unit, "ms"))
    literal->number /= 1000;
  else if (g_str_equal (unit, "min"))
    literal->number *= 60;
  else if (!g_str_equal (unit, "s"))
    return FALSE;

  literal->kind = GAME_LITERAL_TIME;
  return TRUE;
}

static GameLiteral *
parse_number (GameParser *self)
{
  GameLiteral *literal = take_if (self, TRUE, "", NULL);
  char *unit;

  if (!literal)
    return NULL;

  literal->kind = GAME_LITERAL_NUMBER;
  literal->number = g_ascii_strtod (literal->text, &unit);

  if (!*unit && self->token.kind == GAME_TOKEN_WORD)
    {
      game_token_append_text (&self->token, self->scratch);
      if (apply_unit (literal, self->scratch->str))
        {
          game_parser_advance (self);
          literal->span = game_parser_span_from (self, literal->span);
          g_string_prepend (self->scratch, literal->text);
          literal->text = game_parser_keep_scratch (self);
        }
      g_string_truncate (self->scratch, 0);
    }

  if (*unit && !apply_unit (literal, unit))
    game_faults_add (self->faults, literal->span,
                     "\"%s\" is no number or time. The units are ms, s and min", literal->text);
  else if (!isfinite (literal->number))
    game_faults_add (self->faults, literal->span, "this number is too large");
  else
    return literal;

  return NULL;
}

GameLiteral *
game_parse_value (GameParser *self)
{
  if (self->token.kind == GAME_TOKEN_NUMBER)
    return parse_number (self);

  return take_if (self, game_token_is_name (&self->token) || is_joint (&self->token, "/."), "/.",
                  "a value");
}

GameLiteral *
game_parse_list (GameParser *self, GameLiteral *(*parse) (GameParser *self))
{
  GameLiteral *first = parse (self);
  GameLiteral *last = first;

  while (last && game_parser_accept (self, ','))
    last = last->next = parse (self);

  return last ? first : NULL;
}

/* A name, which may lead through objects, as "entry.text" does. Unless a value follows, it means what
 * it meant the first time, and so need be looked up only once. */
GameUse *
game_parse_use (GameParser *self, GameUseKind kind, const char *expected)
{
  GameUse *use;
  const GameUse *first;
  GameSpan span;

  if (!game_token_is_name (&self->token) && !game_parser_complain (self, expected))
    return NULL;

  span = take_joined (self, ".").span;
  if (is_cut_short (self))
    return NULL;
  if (kind == GAME_USE_SET || self->token.kind == GAME_TOKEN_COMPARISON)
    return game_parser_add_use (self, kind, game_parser_keep_scratch (self), span);

  first = g_hash_table_lookup (self->first_uses,
                               &(GameUse){ .kind = kind, .name = self->scratch->str });
  if (!first)
    {
      use = game_parser_add_use (self, kind, game_parser_keep_scratch (self), span);
      g_hash_table_add (self->first_uses, use);
      return use;
    }

  g_string_truncate (self->scratch, 0);
  use = GAME_PARSER_NEW (self, GameUse);
  *use = (GameUse){ first->number, kind, span, first->name };

  return use;
}

static GameUse *
parse_action (GameParser *self, GameUseKind kind)
{
  GameLiteral *event;

  if (!game_token_is (&self->token, "send") || !(is_part (&self->next) || self->next.kind == '*'))
    return game_parse_use (self, kind, "the name of a function");

  game_parser_advance (self);
  event = game_parse_event (self);
  if (event && game_event_is_pattern (event->text))
    game_faults_add (self->faults, event->span, "a pattern cannot be sent. Name one event");

  return event ? game_parser_add_use (self, GAME_USE_SEND, event->text, event->span) : NULL;
}

/* What follows "=>". Its functions are of @kind. */
GameUse *
game_parse_actions (GameParser *self, GameUseKind kind)
{
  GameUse *first = parse_action (self, kind);
  GameUse *last = first;

  while (last && game_parser_accept (self, ','))
    last = last->next = parse_action (self, kind);

  if (last && self->token.kind == '(')
    {
      game_faults_add (self->faults, self->token.span,
                       "a function takes no arguments here. Write its name alone");
      return NULL;
    }

  return last ? first : NULL;
}
