/* States, and the statements in their braces. FORMAT.md has the grammar. After a fault the
 * parser goes on with the next statement, so that one run finds them all. */

#include "game-parser-private.h"

static const char *const sorts[GAME_N_SORTS] = {
  [GAME_SORT_MACHINE] = "Machine", [GAME_SORT_SEQUENCE] = "Sequence", [GAME_SORT_GROUP] = "Group",
  [GAME_SORT_DELAY] = "Delay",     [GAME_SORT_RETRY] = "Retry",       [GAME_SORT_ENGINE] = "Engine",
};

static const struct
{
  const char *word;
  GameUseKind kind;
} hooks[] = {
  [GAME_LIST_ENTER] = { "enter", GAME_USE_ACTION },
  [GAME_LIST_EXIT] = { "exit", GAME_USE_ACTION },
  [GAME_LIST_SUSPEND] = { "suspend", GAME_USE_ACTION },
  [GAME_LIST_RESUME] = { "resume", GAME_USE_ACTION },
  [GAME_LIST_RUN] = { "run", GAME_USE_RUN },
  [GAME_LIST_DRAW] = { "draw", GAME_USE_DRAW },
  [GAME_LIST_WORK] = { "work", GAME_USE_WORK },
  [GAME_LIST_FILTER] = { "filter", GAME_USE_GUARD },
};

/* A state whose braces are open. */
typedef struct
{
  GameStateInfo *info;
  GameStateSource *source;
  guint level;
  GameUse *last[GAME_N_LISTS];
} Block;

static gboolean parse_state (GameParser *self, const Block *parent);

static void
append_uses (Block *block, GameList list, GameUse *use)
{
  *(block->last[list] ? &block->last[list]->next : &block->source->lists[list]) = use;

  while (use->next)
    use = use->next;
  block->last[list] = use;
}

static void
skip_statement (GameParser *self)
{
  self->source->has_skips = TRUE;

  for (guint depth = 0; self->token.kind != GAME_TOKEN_END;)
    {
      int kind = self->token.kind;

      if (kind == '}' && depth == 0)
        return;

      /* A text that lacks its closing quote has swallowed the rest of its line. */
      if (kind == GAME_TOKEN_BAD && *self->token.start == '"')
        {
          self->source->has_gaps = TRUE;
          kind = ';';
        }

      game_parser_advance (self);
      self->source->has_gaps |= kind == '{';
      depth += (kind == '{') - (kind == '}');

      if (depth == 0 && (kind == ';' || kind == '}'))
        return;
    }
}

/* Gives FALSE. */
static gboolean
complain_of_keyword (GameParser *self)
{
  static const char *const others[] = {
    "on", "after", "every", "when", "poll", "done", "catch", "keep", "set",
  };
  g_autofree char *word = g_strndup (self->token.start, self->token.length);
  GameGuess guess = { word };

  if (self->next.kind == GAME_TOKEN_BAD)
    {
      self->source->has_gaps = TRUE;
      return FALSE;
    }

  for (guint i = 0; i < G_N_ELEMENTS (others); i++)
    game_guess_consider (&guess, others[i]);
  for (guint i = 0; i < G_N_ELEMENTS (hooks); i++)
    game_guess_consider (&guess, hooks[i].word);

  if (guess.best && g_str_equal (guess.best, word))
    {
      game_parser_advance (self);
      return game_parser_complain (self, "\"=>\"");
    }

  game_faults_add_unknown (
      self->faults, self->token.span, self->next.kind == GAME_TOKEN_DO ? "hook" : "trigger", &guess,
      self->next.kind == GAME_TOKEN_DO
          ? "The hooks are enter, exit, suspend, resume, run, draw, work and filter"
          : "A transition begins with on, after, every, when, poll, done or catch");
  return FALSE;
}

static gboolean
parse_hook (GameParser *self, Block *block)
{
  GameList list = 0;
  GameUse *uses;

  while (list < G_N_ELEMENTS (hooks) && !game_token_is (&self->token, hooks[list].word))
    list++;
  if (list == G_N_ELEMENTS (hooks))
    return complain_of_keyword (self);

  game_parser_advance (self);
  game_parser_advance (self);
  uses = game_parse_actions (self, hooks[list].kind);
  if (!uses)
    return FALSE;

  if (list >= GAME_LIST_WORK && (block->last[list] || uses->next || uses->kind == GAME_USE_SEND))
    game_faults_add (self->faults, uses->span, "\"%s\" takes exactly one function",
                     hooks[list].word);

  append_uses (block, list, uses);
  return game_parser_end_statement (self, "\";\"");
}

static gboolean
parse_keep (GameParser *self, Block *block)
{
  do
    {
      GameUse *use = game_parse_use (self, GAME_USE_KEEP, "the name of a property");

      if (!use)
        return FALSE;
      append_uses (block, GAME_LIST_KEEP, use);
    }
  while (game_parser_accept (self, ','));

  return game_parser_end_statement (self, "\";\"");
}

static gboolean
parse_set (GameParser *self, Block *block)
{
  GameUse *use = game_parse_use (self, GAME_USE_SET, "the name of a property");

  if (!use || !(game_parser_accept (self, ':') || game_parser_complain (self, "\":\"")) ||
      !(use->value = game_parse_list (self, game_parse_value)))
    return FALSE;

  append_uses (block, GAME_LIST_SET, use);
  return game_parser_end_statement (self, "\";\"");
}

static void
set_class (GameParser *self, Block *block, const GameLiteral *name)
{
  if (block->source->type || name->next || name->kind >= GAME_LITERAL_NUMBER)
    {
      game_faults_add (self->faults, name->span, "\"class\" takes the name of one class");
      return;
    }

  block->source->type = game_parser_add_use (self, GAME_USE_CLASS, name->text, name->span);
  block->info->type_name = name->text;
}

static gboolean
is_former_path (const char *path)
{
  return *path && !strchr (path, '*') && !strstr (path, "//") && !g_str_has_suffix (path, "/");
}

static void
add_former_paths (GameParser *self, Block *block, GameLiteral *paths)
{
  GameLiteral *last = paths;

  for (GameLiteral *path = paths; path; last = path, path = path->next)
    if (!block->info->parent)
      game_faults_add (self->faults, path->span, "the root's path is always \"/\". Leave this out");
    else if (path->kind >= GAME_LITERAL_NUMBER || !is_former_path (path->text))
      game_faults_add (self->faults, path->span, "this is no path of a state inside the chart");

  last->next = block->source->former_paths;
  block->source->former_paths = paths;
}

static void
add_property (GameParser *self, Block *block, const GameLiteral *name, GameLiteral *value)
{
  static const char *const times[] = { "duration", "delay", "patience", NULL };
  GameUse *use = game_parser_add_use (self, GAME_USE_PROPERTY, name->text, name->span);

  use->value = value;
  if (value->kind == GAME_LITERAL_BARE && !value->next && g_strv_contains (times, name->text))
    {
      use->time = game_parser_add_use (self, GAME_USE_TIME, value->text, value->span);
      block->source->reads_times = TRUE;
    }

  append_uses (block, GAME_LIST_PROPERTY, use);
}

static gboolean
parse_property (GameParser *self, Block *block)
{
  GameLiteral *name = game_parse_name (self, "the name of a property");
  GameLiteral *value;

  game_parser_advance (self);
  value = game_parse_list (self, game_parse_value);
  if (!value)
    return FALSE;

  if (g_str_equal (name->text, "class"))
    set_class (self, block, value);
  else if (g_str_equal (name->text, "former-path") || g_str_equal (name->text, "former_path"))
    add_former_paths (self, block, value);
  else
    add_property (self, block, name, value);

  return game_parser_end_statement (self, "\";\"");
}

/* Whether a sort and a name begin here, which only the token after them can tell. */
static gboolean
is_at_sort (GameParser *self)
{
  g_auto (GameFaults) ignored = { .n_faults = GAME_MAX_FAULTS_SHOWN };
  GameLexer lexer = self->lexer;
  int third;

  if (self->token.kind != GAME_TOKEN_WORD || !game_token_is_name (&self->next))
    return FALSE;

  for (GameSort sort = 0; sort < GAME_N_SORTS; sort++)
    if (sorts[sort] && game_token_is (&self->token, sorts[sort]))
      return TRUE;

  lexer.faults = &ignored;
  third = game_lexer_next (&lexer).kind;

  return third == '{' && self->next.span.line == self->token.span.line;
}

static gboolean
parse_statement (GameParser *self, Block *block)
{
  int next = self->next.kind;

  if (game_parser_accept (self, ';'))
    return TRUE;
  if (!game_token_is_name (&self->token))
    {
      self->source->has_gaps = TRUE;
      return game_parser_complain (self, "a state, a transition, a hook or a property");
    }

  if (next == ':')
    return parse_property (self, block);
  if (next == '{' || next == ';' || next == '}')
    return parse_state (self, block);
  if (game_parser_is_at_trigger (self))
    return game_parse_transition (self, block->info);
  if (next == GAME_TOKEN_DO)
    return parse_hook (self, block);
  if (game_parser_accept_word (self, "keep"))
    return parse_keep (self, block);
  if (game_parser_accept_word (self, "set"))
    return parse_set (self, block);
  if (is_at_sort (self) || self->next.span.line > self->token.span.line)
    return parse_state (self, block);

  return complain_of_keyword (self);
}

/* A word that is no sort counts as Machine, so that its state can still be read. */
static GameSort
parse_sort (GameParser *self)
{
  GameLiteral *word = game_parse_name (self, "a sort");
  GameGuess guess = { word->text };

  for (GameSort sort = 0; sort < GAME_N_SORTS; sort++)
    if (sorts[sort] && g_str_equal (word->text, sorts[sort]))
      return sort;
    else if (sorts[sort])
      game_guess_consider (&guess, sorts[sort]);

  game_faults_add_unknown (self->faults, word->span, "sort", &guess,
                           "The sorts are Machine, Sequence, Group, Delay, Retry and Engine. Name "
                           "a class of your own with \"class:\"");
  return GAME_SORT_MACHINE;
}

static Block
add_state (GameParser *self, const Block *parent, const GameLiteral *name)
{
  GameSource *source = self->source;
  Block block = {
    game_description_add_state (source->description, parent ? parent->info : NULL, name->text),
    GAME_PARSER_NEW (self, GameStateSource),
    parent ? parent->level + 1 : 1,
  };
  const GameStateInfo *twin = parent ? g_hash_table_lookup (source->children, block.info) : NULL;

  block.info->span = name->span;
  g_ptr_array_add (source->states, block.source);

  if (!*name->text || strpbrk (name->text, "/*") || g_str_equal (name->text, ".") ||
      g_str_equal (name->text, ".."))
    game_faults_add (self->faults, name->span,
                     "a state's name cannot be empty, \".\" or \"..\", or hold \"/\" or \"*\"");
  else if (twin)
    game_faults_add (self->faults, name->span,
                     "the state on line %u is named \"%s\" too. Give one of them another name",
                     twin->span.line, name->text);
  else if (parent)
    g_hash_table_add (source->children, block.info);

  return block;
}

static gboolean
parse_state (GameParser *self, const Block *parent)
{
  GameSort sort = is_at_sort (self) ? parse_sort (self) : GAME_SORT_PLAIN;
  GameLiteral *name = game_parse_name (self, "a state, as in \"door { … }\"");
  GameSpan brace = self->token.span;
  Block block;

  if (name && parent && parent->level == GAME_MAX_SOURCE_LEVELS)
    game_faults_add (self->faults, name->span,
                     "states are nested past %d levels. Make the chart flatter",
                     GAME_MAX_SOURCE_LEVELS);
  if (!name || (parent && parent->level == GAME_MAX_SOURCE_LEVELS))
    {
      self->source->has_gaps = TRUE;
      return FALSE;
    }

  block = add_state (self, parent, name);
  block.info->sort = sort;
  block.source->has_sort = sort != GAME_SORT_PLAIN;

  if (!game_parser_accept (self, '{'))
    return game_parser_end_statement (self, "\"{\" or \";\"");

  while (self->token.kind != '}' && self->token.kind != GAME_TOKEN_END)
    if (!parse_statement (self, &block))
      skip_statement (self);

  if (!game_parser_accept (self, '}') && !self->source->has_gaps)
    {
      game_faults_add (self->faults, brace, "this \"{\", or one inside it, is never closed");
      self->source->has_gaps = TRUE;
    }

  return TRUE;
}

static guint
hash_use (gconstpointer use)
{
  return g_str_hash (((const GameUse *) use)->name);
}

static gboolean
are_same_use (gconstpointer first, gconstpointer second)
{
  const GameUse *a = first, *b = second;

  return a->kind == b->kind && g_str_equal (a->name, b->name);
}

void
game_source_parse (GameSource *self, GameFaults *faults)
{
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_autoptr (GHashTable) first_uses = g_hash_table_new (hash_use, are_same_use);
  GameParser parser = {
    self, faults, { faults, self->text, 1, 1 }, .scratch = scratch, .first_uses = first_uses
  };
  gboolean is_whole;

  parser.next.span = parser.token.span = (GameSpan){ 1, 1, 0 };
  game_parser_advance (&parser);
  game_parser_advance (&parser);

  is_whole = parse_state (&parser, NULL);
  game_parser_accept (&parser, ';');

  if (is_whole && parser.token.kind != GAME_TOKEN_END && !self->has_gaps)
    game_faults_add (faults, parser.token.span,
                     "this stands after the end of the root. Put all in the braces of one state");

  self->has_gaps |= parser.token.kind != GAME_TOKEN_END;
}
