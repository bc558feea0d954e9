/* Finding the transitions on an event, in a state that has many. It gets an index of them when a
 * search first proves long. */

#include "game-transition-private.h"

typedef struct
{
  const char *name; /* of an event, or a pattern; "" for another trigger */
  guint64 rank;     /* in the list of transitions */
} Key;

typedef struct _GameEventIndex
{
  GTree *by_name;   /* and then by rank */
  GHashTable *keys; /* by transition */
  guint64 n_ranks;
  gboolean has_patterns;
} GameEventIndex;

static int
compare_keys (gconstpointer first, gconstpointer second)
{
  const Key *a = first, *b = second;
  int order = strcmp (a->name, b->name);

  return order ? order : (a->rank > b->rank) - (a->rank < b->rank);
}

static GameEventIndex *
peek_index (const GameNode *node)
{
  return node->extras ? node->extras->event_index : NULL;
}

/* For a transition that has just been attached. */
void
game_event_index_add (GameTransition *t)
{
  GameEventIndex *self = peek_index (t->source);
  Key *key;

  if (!self)
    return;

  key = g_new (Key, 1);
  *key =
      (Key){ t->trigger == GAME_TRIGGER_EVENT ? game_text_get (&t->event) : "", self->n_ranks++ };
  self->has_patterns |= game_event_is_pattern (key->name);
  g_hash_table_insert (self->keys, t, key);
  g_tree_insert (self->by_name, key, t);
}

/* For one that is about to be detached. The index goes with the last. */
void
game_event_index_remove (GameTransition *t)
{
  GameEventIndex *self = peek_index (t->source);

  if (!self)
    return;

  g_tree_remove (self->by_name, g_hash_table_lookup (self->keys, t));
  g_hash_table_remove (self->keys, t);
  if (g_hash_table_size (self->keys) > 0)
    return;

  g_tree_unref (self->by_name);
  g_hash_table_unref (self->keys);
  g_clear_pointer (&t->source->extras->event_index, g_free);
}

static GameEventIndex *
ensure_index (GameNode *node)
{
  GameEventIndex *self = peek_index (node);

  if (self)
    return self;

  self = game_node_ensure_extras (node)->event_index = g_new0 (GameEventIndex, 1);
  self->by_name = g_tree_new (compare_keys);
  self->keys = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  GAME_FOR_EACH_TRANSITION (t, node)
    game_event_index_add (t);

  return self;
}

typedef struct
{
  const char *event;
  guint64 from; /* the ranks that count */
  guint64 to;
  GameTransition *found;
} Lookup;

static void
look_up (GameEventIndex *self, Lookup *lookup, const char *name)
{
  GTreeNode *entry = g_tree_lower_bound (self->by_name, &(Key){ name, lookup->from });
  const Key *key = entry ? g_tree_node_key (entry) : NULL;

  if (key && key->rank <= lookup->to && g_str_equal (key->name, name) &&
      game_transition_is_on (g_tree_node_value (entry), lookup->event))
    {
      lookup->found = g_tree_node_value (entry);
      lookup->to = key->rank;
    }
}

static guint64
get_rank (GameEventIndex *self, const GameTransition *t)
{
  return ((const Key *) g_hash_table_lookup (self->keys, t))->rank;
}

/* The oldest transition on @event, from @first to @last of one state. */
GameTransition *
game_event_index_find (GameTransition *first, GameTransition *last, const char *event)
{
  GameEventIndex *self = ensure_index (first->source);
  Lookup lookup = { event, get_rank (self, first), get_rank (self, last) };
  g_autoptr (GString) pattern = NULL;

  look_up (self, &lookup, event);
  if (!self->has_patterns)
    return lookup.found;

  look_up (self, &lookup, "*");
  pattern = g_string_new (event);
  for (gsize length = pattern->len; length > 0; length--)
    if (event[length] == '.' || !event[length])
      look_up (self, &lookup, g_string_append (g_string_truncate (pattern, length), ".*")->str);

  return lookup.found;
}
