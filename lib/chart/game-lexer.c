#include "game-lexer-private.h"

#include <string.h>

static gboolean
is_word_char (char c)
{
  return g_ascii_isalnum (c) || c == '_';
}

/* Passes one character, or one line break. */
static void
advance (GameLexer *self)
{
  guint line_break = game_measure_line_break (self->next);

  self->next = line_break ? self->next + line_break : g_utf8_next_char (self->next);
  self->line += line_break > 0;
  self->column = line_break ? 1 : self->column + 1;
}

/* The characters up to @end must be ASCII, and no line breaks. */
static void
advance_to (GameLexer *self, const char *end)
{
  self->column += end - self->next;
  self->next = end;
}

static gboolean
is_at_end_of_line (const GameLexer *self)
{
  return !*self->next || game_measure_line_break (self->next);
}

static GameSpan
here (const GameLexer *self, guint length)
{
  return (GameSpan){ self->line, self->column, length };
}

static void
skip_line (GameLexer *self)
{
  while (!is_at_end_of_line (self))
    advance (self);
}

static void
skip_block_comment (GameLexer *self)
{
  const char *end = strstr (self->next + 2, "*/");

  if (!end)
    game_faults_add (self->faults, here (self, 2), "this comment never ends. Close it with \"*/\"");

  while (*self->next && (!end || self->next < end + 2))
    advance (self);
}

static void
skip_space (GameLexer *self)
{
  for (;;)
    {
      const char *c = self->next;

      if (g_ascii_isspace (*c) || (*c & 0x80 && g_unichar_isspace (g_utf8_get_char (c))))
        advance (self);
      else if (c[0] == '/' && c[1] == '*')
        skip_block_comment (self);
      else if (c[0] == '/' && c[1] == '/')
        skip_line (self);
      else if (c[0] == '#')
        {
          game_faults_add (self->faults, here (self, 1), "a comment begins with \"//\"");
          skip_line (self);
        }
      else
        return;
    }
}

static const char *
find_end_of_word (const char *c)
{
  while (is_word_char (*c) || (*c == '-' && is_word_char (c[1])))
    c++;

  return c;
}

static const char *
find_end_of_number (const char *c)
{
  for (c++; g_ascii_isdigit (*c) || (*c == '.' && g_ascii_isdigit (c[1]));)
    c++;

  return find_end_of_word (c);
}

static int
read_string (GameLexer *self)
{
  GameSpan start = here (self, 1);

  for (advance (self); *self->next != '"'; advance (self))
    {
      if (is_at_end_of_line (self))
        {
          game_faults_add (self->faults, start, "this text has no closing quote on its line");
          return GAME_TOKEN_BAD;
        }

      if (*self->next == '\\' && self->next[1] && strchr ("\"\\nt", self->next[1]))
        advance (self);
      else if (*self->next == '\\')
        game_faults_add (self->faults, here (self, 2),
                         "unknown escape. Write \\\", \\\\, \\n or \\t");
    }

  advance (self);
  return GAME_TOKEN_STRING;
}

static const char *
advise_on (gunichar c)
{
  if (c == '\'' || (c >= 0x2018 && c <= 0x201f))
    return ". Put text in plain double quotes";
  if (g_unichar_isalpha (c))
    return ". Put a name with such letters in quotes";
  if (c == '!' || c == '&' || c == '|')
    return ". A test uses the words not, and, or";
  if (c == '=')
    return ". Write \":\" to set, \"==\" to compare, or \"=>\" to call";

  return c == '-' || c == 0x2192 ? ". An arrow is \"->\"" : "";
}

static int
read_stray (GameLexer *self)
{
  gunichar c = g_utf8_get_char (self->next);

  if (c < 0x80 && g_ascii_isprint (c))
    game_faults_add (self->faults, here (self, 1), "unexpected \"%c\"%s", c, advise_on (c));
  else
    game_faults_add (self->faults, here (self, 1), "unexpected character U+%04X%s", c,
                     advise_on (c));

  /* One fault is enough for the rest of the word. */
  do
    advance (self);
  while (*self->next & 0x80 || is_word_char (*self->next) ||
         (*self->next && strchr ("'&|", *self->next)));

  return GAME_TOKEN_BAD;
}

static int
read_token (GameLexer *self)
{
  const char *c = self->next;
  const char *end = c + 2;
  int kind = (guchar) *c;

  if (g_ascii_isalpha (*c) || *c == '_')
    kind = GAME_TOKEN_WORD, end = find_end_of_word (c);
  else if (g_ascii_isdigit (c[*c == '-']))
    kind = GAME_TOKEN_NUMBER, end = find_end_of_number (c);
  else if (*c == '\0')
    end = c;
  else if (*c == '"')
    return read_string (self);
  else if ((*c == '-' || *c == '=') && c[1] == '>')
    kind = *c == '-' ? GAME_TOKEN_TO : GAME_TOKEN_DO;
  else if (*c == ':' && c[1] == ':')
    kind = GAME_TOKEN_DETAIL;
  else if (strchr ("{};:,./*()", *c))
    end = c + 1;
  else if (*c == '<' || *c == '>' || ((*c == '=' || *c == '!') && c[1] == '='))
    kind = GAME_TOKEN_COMPARISON, end = c + 1 + (c[1] == '=');
  else
    return read_stray (self);

  advance_to (self, end);
  return kind;
}

/* At the end it goes on giving GAME_TOKEN_END. */
GameToken
game_lexer_next (GameLexer *self)
{
  const char *end_of_last = self->next;
  GameToken token;

  skip_space (self);
  token.is_joined = self->next == end_of_last;
  token.start = self->next;
  token.span = here (self, 0);
  token.kind = read_token (self);
  token.length = self->next - token.start;
  token.span.length = self->column - token.span.column;

  return token;
}

GameSpan
game_find_end_of_text (const char *text)
{
  GameLexer lexer = { NULL, text, 1, 1 };

  while (*lexer.next)
    advance (&lexer);

  return here (&lexer, 1);
}

/* A string loses its quotes and escapes. */
void
game_token_append_text (const GameToken *self, GString *text)
{
  if (self->kind != GAME_TOKEN_STRING)
    {
      g_string_append_len (text, self->start, (gssize) self->length);
      return;
    }

  for (const char *c = self->start + 1; c < self->start + self->length - 1; c++)
    if (*c == '\\' && (*++c == 'n' || *c == 't'))
      g_string_append_c (text, *c == 'n' ? '\n' : '\t');
    else
      g_string_append_c (text, *c);
}
