/* Tests: `not` binds tightest, then `and`, then `or`. */

#include "game-parser-private.h"

static GameTest *parse_operands (GameParser *self, GameTestKind kind, GameUseKind use, guint level);

static GameTest *
test_new (GameParser *self, GameTest test)
{
  GameTest *kept = GAME_PARSER_NEW (self, GameTest);

  *kept = test;
  return kept;
}

/* Otherwise the present word is itself a name. */
static gboolean
has_operand (GameParser *self)
{
  const GameToken *next = &self->next;

  return (game_token_is_name (next) || next->kind == '(' || next->kind == '/') &&
         !game_token_is (next, "and") && !game_token_is (next, "or");
}

static GameTest *
parse_comparison (GameParser *self, GameUseKind kind)
{
  GameUse *use = game_parse_use (self, kind, "a test");
  const char *quote;

  if (!use)
    return NULL;

  use->question = use->name;
  if (game_parser_accept (self, GAME_TOKEN_COMPARISON))
    {
      game_token_append_text (&self->last, self->scratch);
      use->comparison = game_parser_keep_scratch (self);
      use->value = game_parse_value (self);
      if (!use->value)
        return NULL;

      quote = use->value->kind == GAME_LITERAL_TEXT ? "\"" : "";
      g_string_printf (self->scratch, "%s %s %s%s%s", use->name, use->comparison, quote,
                       use->value->text, quote);
      use->question = game_parser_keep_scratch (self);
    }

  return test_new (self, (GameTest){ GAME_TEST_NAME, use });
}

static GameTest *
parse_operand (GameParser *self, GameUseKind use, guint level)
{
  GameLiteral *path;
  GameTest *inner;

  if (level > GAME_MAX_TEST_LEVELS)
    {
      game_faults_add (self->faults, self->token.span,
                       "the test is nested past %d levels. Make it flatter", GAME_MAX_TEST_LEVELS);
      return NULL;
    }

  if (game_parser_accept (self, '('))
    {
      inner = parse_operands (self, GAME_TEST_OR, use, level + 1);
      return inner && (game_parser_accept (self, ')') || game_parser_complain (self, "\")\""))
                 ? inner
                 : NULL;
    }

  if (has_operand (self) && game_parser_accept_word (self, "not"))
    {
      inner = parse_operand (self, use, level + 1);
      return inner ? test_new (self, (GameTest){ GAME_TEST_NOT, .operands = inner }) : NULL;
    }

  if (has_operand (self) && game_parser_accept_word (self, "in"))
    {
      path = game_parse_path (self);
      return path ? test_new (self, (GameTest){ GAME_TEST_IN, .path = path }) : NULL;
    }

  return parse_comparison (self, use);
}

/* A chain of `and` or of `or` is one list, so that its length is no depth. */
static GameTest *
parse_operands (GameParser *self, GameTestKind kind, GameUseKind use, guint level)
{
  GameTest *first = NULL;
  GameTest **end = &first;

  do
    {
      *end = kind == GAME_TEST_OR ? parse_operands (self, GAME_TEST_AND, use, level)
                                  : parse_operand (self, use, level);
      if (!*end)
        return NULL;

      end = &(*end)->next;
    }
  while (game_parser_accept_word (self, kind == GAME_TEST_OR ? "or" : "and"));

  return first->next ? test_new (self, (GameTest){ kind, .operands = first }) : first;
}

/* Its names are uses of @kind. */
GameTest *
game_parse_test (GameParser *self, GameUseKind kind)
{
  return parse_operands (self, GAME_TEST_OR, kind, 1);
}

void
game_test_print (const GameTest *self, GString *text)
{
  if (self->kind == GAME_TEST_NAME)
    g_string_append (text, self->use->question);
  else if (self->kind == GAME_TEST_IN)
    g_string_append_printf (text, "in %s", self->path->text);

  for (const GameTest *operand = self->operands; operand; operand = operand->next)
    {
      gboolean is_looser = operand->kind > self->kind;

      if (self->kind == GAME_TEST_NOT)
        g_string_append (text, "not ");
      else if (operand != self->operands)
        g_string_append (text, self->kind == GAME_TEST_AND ? " and " : " or ");

      g_string_append (text, is_looser ? "(" : "");
      game_test_print (operand, text);
      g_string_append (text, is_looser ? ")" : "");
    }
}
