/* A read-only view of a subtree, and what can be told about its transitions without running it. */

#pragma once

#include "tree/game-children-private.h"
#include "tree/game-transition-private.h"

/* States are numbered in tree order, parents first, from 0 for the top. Those inside a state
 * therefore follow it directly. A crowd's chart counts as inside it. */
typedef struct
{
  GPtrArray *nodes;
  GHashTable *numbers;
  GHashTable *pushed;     /* the set of nodes that a transition pushes */
  GPtrArray *transitions; /* all that have an end in the subtree, those of one source in order */
} GameGraph;

GameGraph *game_graph_new (GameNode *top);
void game_graph_free (GameGraph *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GameGraph, game_graph_free)

static inline gboolean
game_graph_has (const GameGraph *self, const GameNode *node)
{
  return g_hash_table_contains (self->numbers, node);
}

/* @node must be in the subtree. */
static inline guint
game_graph_get_number (const GameGraph *self, const GameNode *node)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (self->numbers, node));
}

static inline gboolean
game_graph_is_pushed (const GameGraph *self, const GameNode *node)
{
  return g_hash_table_contains (self->pushed, node);
}

/* It would fail a state that is failing already, and so is never taken. */
static inline gboolean
game_transition_fails_on_error (const GameTransition *self)
{
  return self->kind == GAME_TRANSITION_KIND_FAIL && self->trigger == GAME_TRIGGER_ERROR;
}

static inline gboolean
game_transition_is_from_any (const GameTransition *self)
{
  return self->levels == 0;
}

gboolean game_node_completes_itself (GameNode *self);
gboolean game_node_fails_itself (GameNode *self);
GameNode *game_node_get_common_ancestor (GameNode *self, GameNode *other);

GameNode *game_transition_get_goal (const GameTransition *self);
GameNode *game_transition_get_scope (const GameTransition *self);
gboolean game_transition_exits_source (const GameTransition *self);

gboolean game_graph_always_acts (const GameGraph *self, const GameTransition *transition);
gboolean game_graph_diverts (const GameGraph *self, GameNode *node, GameTrigger trigger);
GameNode *game_graph_get_step (const GameGraph *self, GameNode *node);

/* game-captions.c: the words that diagrams, problems and traces share. Those of our own are ASCII. */

typedef struct
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];
} GameNumber;

/* With a point, in any locale. */
GameNumber game_number_format (double value);

char *game_dup_printable (const char *text, gboolean keep_newlines);
const char *game_enum_get_nick (GType type, int value);
char *game_transition_dup_caption (const GameTransition *self);
char *game_transition_dup_summary (const GameTransition *self);

/* game-payload.c */

/* "hit (3, 'fire')": the event, and the beginning of its payload if it has one. */
char *game_event_dup_summary (const char *event, GVariant *data);
