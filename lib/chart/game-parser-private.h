/* What the files of the parser share. A function that reads something gives NULL or FALSE after a
 * fault that has lost it the thread, and the statement is then skipped. */

#pragma once

#include "game-lexer-private.h"
#include "game-source-private.h"

#include <string.h>

typedef struct
{
  GameSource *source;
  GameFaults *faults;
  GameLexer lexer;
  GameToken last;
  GameToken token; /* the first that has not been taken */
  GameToken next;
  GString *scratch;
  GHashTable *first_uses; /* by kind and name */
} GameParser;

#define GAME_PARSER_NEW(self, Type)                                                                \
  ((Type *) game_description_alloc ((self)->source->description, sizeof (Type)))

static inline gboolean
game_token_is (const GameToken *self, const char *word)
{
  return self->kind == GAME_TOKEN_WORD && self->length == strlen (word) &&
         memcmp (self->start, word, self->length) == 0;
}

static inline gboolean
game_token_is_name (const GameToken *self)
{
  return self->kind == GAME_TOKEN_WORD || self->kind == GAME_TOKEN_STRING;
}

/* game-parse-words.c */
void game_parser_advance (GameParser *self);
gboolean game_parser_accept (GameParser *self, int kind);
gboolean game_parser_complain (GameParser *self, const char *expected);
gboolean game_parser_end_statement (GameParser *self, const char *expected);
const char *game_parser_keep_scratch (GameParser *self);
GameSpan game_parser_span_from (GameParser *self, GameSpan start);
GameUse *game_parser_add_use (GameParser *self, GameUseKind kind, const char *name, GameSpan span);
GameLiteral *game_parse_name (GameParser *self, const char *expected);
GameLiteral *game_parse_path (GameParser *self);
GameLiteral *game_parse_event (GameParser *self);
GameLiteral *game_parse_value (GameParser *self);
GameLiteral *game_parse_list (GameParser *self, GameLiteral *(*parse) (GameParser *self));
GameUse *game_parse_use (GameParser *self, GameUseKind kind, const char *expected);
GameUse *game_parse_actions (GameParser *self, GameUseKind kind);

static inline gboolean
game_parser_accept_word (GameParser *self, const char *word)
{
  return game_token_is (&self->token, word) && game_parser_accept (self, GAME_TOKEN_WORD);
}

/* game-parse-test.c */
GameTest *game_parse_test (GameParser *self, GameUseKind kind);
void game_test_print (const GameTest *self, GString *text);

/* game-parse-transition.c */
gboolean game_parser_is_at_trigger (GameParser *self);
gboolean game_parse_transition (GameParser *self, GameStateInfo *source);
