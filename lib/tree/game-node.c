#include "game-transition-private.h"

GameTypeData game_types;

/* "MyIdleState" gives "my-idle-state". PyGObject puts "module+" before a class's name, and GJS
 * puts "Gjs_". */
static char *
name_from_type (const char *type_name)
{
  const char *plus = strrchr (type_name, '+');
  GString *name = g_string_new (NULL);

  if (plus && plus[1])
    type_name = plus + 1;
  else if (g_str_has_prefix (type_name, "Gjs_") && type_name[4])
    type_name += 4;

  for (const char *c = type_name; *c; c++)
    {
      if (c > type_name && g_ascii_isupper (*c) && g_ascii_islower (c[-1]))
        g_string_append_c (name, '-');
      g_string_append_c (name, g_ascii_tolower (*c));
    }

  return g_string_free (name, FALSE);
}

const char *
game_node_get_name (GameNode *self)
{
  if (*game_text_get (&self->name) == '\0')
    {
      g_autofree char *name = name_from_type (G_OBJECT_TYPE_NAME (state_of (self)));

      game_text_set (&self->name, name);
    }

  return game_text_get (&self->name);
}

/* Whether its user has overridden @hook, a GAME_HOOK(). */
gboolean
game_node_has_hook (GameNode *self, gsize hook)
{
  if (game_node_has_added_hook (self, hook))
    return TRUE;
  if (ops_of (self)->has_func)
    return ops_of (self)->has_func (self, hook);

  return G_STRUCT_MEMBER (GCallback, class_of (self), hook) !=
         G_STRUCT_MEMBER (GCallback, game_types.state_class, hook);
}

/* The order in which a tick finishes with two states of one tree: earlier siblings first, and a
 * parent after all that is inside it. */
int
game_node_compare_places (const GameNode *a, const GameNode *b)
{
  int deeper_first = 0;

  if (a->parent != b->parent)
    {
      guint a_level = game_node_get_level (a);
      guint b_level = game_node_get_level (b);

      deeper_first = (a_level < b_level) - (a_level > b_level);
      for (; a_level > b_level; a_level--)
        a = a->parent;
      for (; b_level > a_level; b_level--)
        b = b->parent;
      for (; a->parent != b->parent; a = a->parent)
        b = b->parent;
    }

  return a == b ? deeper_first : (a->slot > b->slot) - (a->slot < b->slot);
}

/* A root is at level 1. */
guint
game_node_get_level (const GameNode *self)
{
  guint level = 0;

  for (; self; self = self->parent)
    level++;

  return level;
}

/* Whether it comes to an end with no event from outside, as far as its design shows. */
gboolean
game_node_ends_by_itself (GameNode *self)
{
  GAME_FOR_EACH_TRANSITION (t, self)
    if (t->trigger == GAME_TRIGGER_COMPLETE)
      return TRUE;

  return self->sort == GAME_SORT_ASYNC || self->sort == GAME_SORT_DELAY ||
         self->sort == GAME_SORT_RETRY || game_node_is_sequence (self);
}

GameExtras *
game_node_ensure_extras (GameNode *self)
{
  if (!self->extras)
    {
      self->extras = g_new0 (GameExtras, 1);
      self->extras->clock_rate = 1;
    }

  return self->extras;
}

GListModel *
game_node_ref_observer (GameNode *self)
{
  gpointer observer = self->extras ? self->extras->observer : NULL;

  return observer ? g_object_ref (observer) : NULL;
}

/* It lasts until it is removed, or the state is destroyed or freed. */
GHook *
game_node_add_listener (GameNode *self, GameListenFunc func, gpointer user_data,
                        GDestroyNotify destroy)
{
  GameExtras *extras = game_node_ensure_extras (self);
  GHook *hook;

  if (!extras->listeners)
    {
      extras->listeners = g_new (GHookList, 1);
      g_hook_list_init (extras->listeners, sizeof (GHook));
    }

  if (self->parent)
    self->parent->flags |= GAME_NODE_HAS_BRANCHES;

  hook = g_hook_alloc (extras->listeners);
  hook->func = func;
  hook->data = user_data;
  hook->destroy = destroy;

  /* The newest is told first, since appending would take linear time. */
  g_hook_prepend (extras->listeners, hook);

  return hook;
}

void
game_node_remove_listener (GameNode *self, GHook *listener)
{
  g_hook_destroy_link (self->extras->listeners, listener);
}

void
game_node_tell_listeners (GameNode *self, GameTree *tree, GameNotice notice)
{
  GHookList *list = self->extras ? self->extras->listeners : NULL;

  for (GHook *hook = list ? g_hook_first_valid (list, TRUE) : NULL; hook;
       hook = g_hook_next_valid (list, hook, TRUE))
    ((GameListenFunc) hook->func) (tree, self, notice, hook->data);
}

/* With them goes what a chart has given it. None may be running. */
void
game_node_drop_listeners (GameNode *self)
{
  game_node_remove_hooks (self, NULL);
  if (self->extras)
    g_clear_pointer (&self->extras->instance, game_types.end_instance);

  if (self->extras && self->extras->listeners)
    {
      g_hook_list_clear (self->extras->listeners);
      g_clear_pointer (&self->extras->listeners, g_free);
    }
}

/* Makes @self hold a copy of @error, or none. */
void
game_node_set_error (GameNode *self, const GError *error)
{
  const GError *shown = game_node_get_own_error (self);
  g_autoptr (GError) old = NULL;

  if (!error && !self->extras)
    return;

  old = game_node_ensure_extras (self)->error;
  self->extras->error = error ? g_error_copy (error) : NULL;
  if (!error)
    self->flags &= ~GAME_NODE_FAILED;

  if (g_strcmp0 (shown ? shown->message : NULL, error ? error->message : NULL) != 0)
    game_node_notify (self, GAME_STATE_PROP_ERROR_MESSAGE);
}

void
game_node_unref (GameNode *self)
{
  g_object_unref (state_of (self));
}

/* Returns whether that changed it. */
gboolean
game_node_set_flag (GameNode *self, GameNodeFlags flag, gboolean value)
{
  if (game_node_is (self, flag) == (value != FALSE))
    return FALSE;

  self->flags ^= flag;
  return TRUE;
}

static int
compare_names (gconstpointer a, gconstpointer b, gpointer unused)
{
  return strcmp (a, b);
}

/* Of a child that the program built, so that a save can tell it from one that an update adds. */
void
game_node_note_removal (GameNode *self, const char *name)
{
  GameExtras *extras = game_node_ensure_extras (self);

  if (!extras->removed)
    extras->removed = g_tree_new_full (compare_names, NULL, g_free, NULL);
  g_tree_insert (extras->removed, g_strdup (name), NULL);
}

#define BUILT_DURATION "gameflow-built-duration"

/* Before @duration is changed in @object, which is @self or a transition from it. A save holds a
 * duration only if play has changed it, so that an update can. @self may be NULL. */
void
game_node_note_duration (GameNode *self, gpointer object, double duration)
{
  if (!self || !game_node_is (game_node_get_root (self), GAME_NODE_WAS_ACTIVE) ||
      g_object_get_data (object, BUILT_DURATION))
    return;

  game_node_ensure_extras (self);
  g_object_set_data_full (object, BUILT_DURATION, g_memdup2 (&duration, sizeof duration), g_free);
}

/* @duration is the one that it has now. */
double
game_get_built_duration (gpointer object, double duration)
{
  const double *built = g_object_get_data (object, BUILT_DURATION);

  return built ? *built : duration;
}

/* Makes its present duration count as the one that it was built with. */
void
game_forget_built_duration (gpointer object)
{
  g_object_set_data (object, BUILT_DURATION, NULL);
}
