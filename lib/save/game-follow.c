/* Giving records to the states that a tree has: by their names, and then by their former paths. */

#include "game-look-ahead-private.h"

static guint
hash_name (gconstpointer data)
{
  const GameRecord *record = data;

  return g_str_hash (record->name) + g_direct_hash (record->parent);
}

static gboolean
has_same_name (gconstpointer first, gconstpointer second)
{
  const GameRecord *a = first;
  const GameRecord *b = second;

  return a->parent == b->parent && g_str_equal (a->name, b->name);
}

void
game_save_index (GameSave *self)
{
  if (self->by_node)
    return;

  self->by_name = g_hash_table_new (hash_name, has_same_name);
  self->by_node = g_hash_table_new (NULL, NULL);
  self->merged = g_hash_table_new (NULL, NULL);

  GAME_FOR_ALL_RECORDS (record, self)
  {
    g_hash_table_add (self->by_name, record);
    if (record->node)
      g_hash_table_insert (self->by_node, record->node, record);
  }
}

GameRecord *
game_save_find_child (GameSave *self, GameRecord *parent, const char *name)
{
  return g_hash_table_lookup (self->by_name, &(GameRecord){ name, parent });
}

static GameRecord *
record_of (GameSave *self, GameNode *node)
{
  return self->by_node ? g_hash_table_lookup (self->by_node, node) : NULL;
}

static void
bind_record (GameSave *self, GameRecord *record, GameNode *node)
{
  g_clear_pointer (&record->node, game_node_unref);
  record->node = game_node_ref (node);
  if (self->by_node)
    g_hash_table_insert (self->by_node, node, record);
}

/* Children are mostly in the saved order, so the one behind the @last that matched is tried first. */
static GameNode *
find_namesake (GameNode *parent, const char *name, GameNode *last)
{
  GameNode *next = last ? game_node_get_next_sibling (last) : game_node_get_first_child (parent);

  if (!next || !g_str_equal (game_node_get_name (next), name))
    return game_node_find_child (parent, name);

  game_node_look_ahead (next);
  return next;
}

/* Gives @record to @node, and those inside it to their namesakes, unless @is_wanted, which may be
 * NULL, refuses. Returns whether that leaves no record and no state without the other. */
gboolean
game_save_bind_by_names (GameSave *self, GameRecord *record, GameNode *node,
                         gboolean (*is_wanted) (GameRecord *record, GameNode *node))
{
  guint n_unbound = children_of (node) ? children_of (node)->n_children : 0;
  gboolean is_whole = TRUE;
  GameNode *last = NULL;

  bind_record (self, record, node);

  GAME_FOR_EACH_RECORD (child, record)
    {
      GameNode *namesake = child->node ? NULL : find_namesake (node, child->name, last);

      if (!namesake || record_of (self, namesake) || (is_wanted && !is_wanted (child, namesake)))
        {
          is_whole = FALSE;
          continue;
        }

      is_whole &= game_save_bind_by_names (self, child, namesake, is_wanted);
      last = namesake;
      n_unbound--;
    }

  return is_whole && n_unbound == 0;
}

/* Where a path has got to: at a record or, outside what was saved, at a state. */
typedef struct
{
  GameRecord *record;
  GameNode *outside;
} Place;

static Place
place_of (GameSave *self, GameNode *node)
{
  GameRecord *record = record_of (self, node);

  if (node == self->top)
    return (Place){ self->as_saved ? self->as_saved : self->records };

  return (Place){ record, record || game_node_holds (self->top, node) ? NULL : node };
}

static Place
step (GameSave *self, Place place, const char *name)
{
  if (g_str_equal (name, "."))
    return place;
  if (g_str_equal (name, "..") && place.record)
    return (Place){ place.record->parent, place.record->parent ? NULL : self->top->parent };
  if (place.record)
    return (Place){ game_save_find_child (self, place.record, name) };

  if (place.outside)
    place.outside = g_str_equal (name, "..") ? place.outside->parent
                                             : game_node_find_child (place.outside, name);

  return place.outside == self->top ? place_of (self, self->top) : place;
}

static Place
walk (GameSave *self, Place place, char **names)
{
  for (; *names; names++)
    place = step (self, place, *names);

  return place;
}

/* The record that a former path of @node names, or NULL. It is @nearby unless the search has passed
 * over a parent that the save knows. */
static GameRecord *
find_former (GameSave *self, GameNode *node, const char *path, gboolean *is_nearby)
{
  g_auto (GStrv) all_names = g_strsplit (path + (*path == '/'), "/", -1);
  GameNode *from = *path == '/' || !node->parent ? game_node_get_root (node) : node->parent;
  char **names = all_names;

  for (; from && *names && (g_str_equal (*names, ".") || g_str_equal (*names, "..")); names++)
    from = g_str_equal (*names, ".") ? from : from->parent;

  for (*is_nearby = TRUE; from; from = from->parent)
    {
      Place start = place_of (self, from);
      Place first = *names ? step (self, start, *names) : start;

      if (first.record || first.outside)
        return walk (self, start, names).record;
      if (!*names)
        break;
      *is_nearby &= !start.record;
    }

  return NULL;
}

static void
mark_ancestors (GameRecord *record)
{
  GameRecordMarks marks = GAME_RECORD_HAS_HEIRS |
                          (game_record_is (record, GAME_SAVED_ACTIVE) ? GAME_RECORD_CARRIED_ON : 0);

  for (record = record->parent; record; record = record->parent)
    record->marks |= marks;
}

/* For a state whose name has passed from another, which takes its record. */
static void
unbind (GameSave *self, GameRecord *record)
{
  if (!record->node || game_record_is_marked (record, GAME_RECORD_FOLLOWED | GAME_RECORD_BUILT))
    return;

  g_hash_table_remove (self->by_node, record->node);
  g_clear_pointer (&record->node, game_node_unref);
  GAME_FOR_EACH_RECORD (child, record)
    unbind (self, child);
}

/* A record that has a namesake still goes to the state that says it was there. But a search that has
 * gone far out has more likely met a stranger, and a spawned state may be younger than the save. */
static gboolean
may_take (GameRecord *record, GameNode *node, gboolean is_nearby)
{
  return !record->node ||
         (!game_record_is_marked (record, GAME_RECORD_FOLLOWED | GAME_RECORD_BUILT) &&
          (game_node_holds (record->node, node) ||
           (is_nearby && !game_node_is (node, GAME_NODE_SPAWNED))));
}

/* For a state that has no record. A removal is taken only for want of anything else. */
static gboolean
take_former (GameSave *self, GameNode *node)
{
  const GPtrArray *paths = game_node_get_former_paths (node);
  GameRecord *taken = NULL;

  for (guint i = 0; i < paths->len && (!taken || game_record_is (taken, GAME_SAVED_REMOVED)); i++)
    {
      gboolean is_nearby;
      GameRecord *record = find_former (self, node, paths->pdata[i], &is_nearby);

      if (record && may_take (record, node, is_nearby))
        taken = record;
    }

  if (!taken)
    return FALSE;

  /* A namesake around @node goes on knowing the record, whose clock it shares. */
  if (taken->node && !game_node_holds (taken->node, node))
    unbind (self, taken);

  game_save_bind_by_names (self, taken, node, NULL);
  taken->marks |= GAME_RECORD_FOLLOWED;
  mark_ancestors (taken);

  return TRUE;
}

/* Whether @a is nearer to running than @b. */
static gboolean
is_livelier (const GameRecord *a, const GameRecord *b)
{
  if (game_record_is (a, GAME_SAVED_ACTIVE) != game_record_is (b, GAME_SAVED_ACTIVE))
    return game_record_is (a, GAME_SAVED_ACTIVE);

  return game_record_is (a, GAME_SAVED_ACTIVE) ? a->cover < b->cover
                                               : game_record_is (a, GAME_SAVED_REMEMBERED);
}

static void
merge_formers (GameSave *self, GameNode *node)
{
  const GPtrArray *paths = game_node_get_former_paths (node);

  for (guint i = 0; i < paths->len; i++)
    {
      gboolean is_nearby;
      GameRecord *record = find_former (self, node, paths->pdata[i], &is_nearby);
      GameRecord *rival = g_hash_table_lookup (self->merged, node);

      if (!record || record->node || game_record_is (record, GAME_SAVED_REMOVED))
        continue;

      record->marks |= GAME_RECORD_MERGED;
      mark_ancestors (record);
      if (!rival || is_livelier (record, rival))
        g_hash_table_insert (self->merged, node, record);
    }
}

static void
list_claimants (GameNode *node, GPtrArray *claimants)
{
  if (game_node_get_former_paths (node))
    g_ptr_array_add (claimants, node);

  GAME_FOR_EACH_CHILD (child, node)
    list_claimants (child, claimants);
}

/* For @node, which has a record, and all inside it. */
void
game_save_follow_former_paths (GameSave *self, GameNode *node)
{
  g_autoptr (GPtrArray) claimants = g_ptr_array_new ();
  gboolean any = TRUE;

  list_claimants (node, claimants);
  if (claimants->len == 0)
    return;

  game_save_index (self);

  /* A state that loses its record to another may have a former path itself. */
  while (any)
    {
      any = FALSE;
      for (guint i = 0; i < claimants->len; i++)
        any |= !record_of (self, claimants->pdata[i]) && take_former (self, claimants->pdata[i]);
    }

  for (guint i = 0; i < claimants->len; i++)
    merge_formers (self, claimants->pdata[i]);
}

static GameNode *
walk_tree (GameNode *node, const char *way)
{
  GameNode *stuck;

  for (way++; node && g_str_has_prefix (way, "/..") && (way[3] == '/' || way[3] == '\0'); way += 3)
    node = node->parent;

  return game_path_find_below (node, way, &stuck);
}

/* The state that is now where the saved @way from @source led, or NULL. The way is not empty. */
GameNode *
game_save_find_target (GameSave *self, GameNode *source, const char *way)
{
  g_auto (GStrv) names = NULL;
  Place place;

  if (!self->as_saved)
    return walk_tree (source, way);

  names = g_strsplit (way, "/", -1);
  place = walk (self, place_of (self, source), names);

  return place.record ? place.record->node : place.outside;
}

/* Returns how many of @paths are those of @record's descendants. */
static guint
add_records (GameSave *self, GameRecord *record, const char *prefix, const char *const *paths)
{
  gsize length = strlen (prefix);
  guint n = 0;

  while (paths[n] &&
         (length == 0 || (g_str_has_prefix (paths[n], prefix) && paths[n][length] == '/')))
    {
      GameRecord *child = &self->records[self->n_records++];

      *child = (GameRecord){ paths[n] + length + (length > 0), record };
      n += 1 + (*paths[n] ? add_records (self, child, paths[n], paths + n + 1) : 0);
      child->size = self->records + self->n_records - child;
    }

  return n;
}

static void
find_merged (GameSave *self, GameNode *node, GameHeir *heirs)
{
  const GPtrArray *paths = game_node_get_former_paths (node);

  for (guint i = 0; paths && i < paths->len; i++)
    {
      gboolean is_nearby;
      GameRecord *record = find_former (self, node, paths->pdata[i], &is_nearby);

      for (guint j = 0; record && !record->node && j < record->size; j++)
        if (!record[j].node && (j == 0 || !heirs[record + j - self->records - 1].node))
          heirs[record + j - self->records - 1] = (GameHeir){ node, TRUE };
    }

  GAME_FOR_EACH_CHILD (child, node)
    find_merged (self, child, heirs);
}

/* For each of the states that were inside @top, the one that takes its place now, if any. The paths
 * are like "a/b", and each is followed directly by those inside it. */
GameHeir *
game_find_heirs (GameNode *top, const char *const *saved_paths)
{
  guint n_paths = g_strv_length ((char **) saved_paths);
  g_autoptr (GameSave) self = game_save_new (n_paths + 1);
  GameHeir *heirs = g_new0 (GameHeir, n_paths);

  self->top = top;
  self->records[self->n_records++] = (GameRecord){ "" };
  add_records (self, self->records, "", saved_paths);
  self->records->size = self->n_records;

  if (!game_save_bind_by_names (self, self->records, top, NULL))
    game_save_follow_former_paths (self, top);

  for (guint i = 0; i < n_paths; i++)
    heirs[i].node = self->records[i + 1].node;
  if (self->by_node)
    find_merged (self, top, heirs);

  return heirs;
}
