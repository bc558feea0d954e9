#include "game-description-private.h"

#include <string.h>

#define FIRST_BLOCK_SIZE 1024
#define MAX_DOUBLINGS 6

GameDescription *
game_description_new (void)
{
  GameDescription *self = g_atomic_rc_box_new0 (GameDescription);

  self->states = g_ptr_array_new ();
  self->transitions = g_ptr_array_new ();
  self->blocks = g_ptr_array_new_with_free_func (g_free);

  return self;
}

static void
clear (gpointer data)
{
  GameDescription *self = data;

  g_ptr_array_unref (self->states);
  g_ptr_array_unref (self->transitions);
  g_ptr_array_unref (self->blocks);
}

void
game_description_unref (GameDescription *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

gpointer
game_description_alloc (GameDescription *self, gsize size)
{
  size = (size + sizeof (double) - 1) / sizeof (double) * sizeof (double);

  if (self->n_free < size)
    {
      self->n_free = MAX (size, (gsize) FIRST_BLOCK_SIZE << MIN (self->blocks->len, MAX_DOUBLINGS));
      self->free = g_malloc0 (self->n_free);
      g_ptr_array_add (self->blocks, self->free);
    }

  self->n_free -= size;
  self->free += size;

  return self->free - size;
}

const char *
game_description_keep_text (GameDescription *self, const char *text)
{
  gsize length = text ? strlen (text) : 0;

  return text ? memcpy (game_description_alloc (self, length + 1), text, length) : NULL;
}

GameStateInfo *
game_description_add_outside (GameDescription *self, const char *name)
{
  GameStateInfo *state = game_description_alloc (self, sizeof *state);

  state->number = self->states->len;
  state->name = game_description_keep_text (self, name);
  g_ptr_array_add (self->states, state);

  return state;
}

void
game_state_info_append (GameStateInfo *self, GameStateInfo *child)
{
  child->parent = self;
  *(self->last_child ? &self->last_child->next_sibling : &self->first_child) = child;
  self->last_child = child;
  self->n_children++;
}

GameStateInfo *
game_description_add_state (GameDescription *self, GameStateInfo *parent, const char *name)
{
  GameStateInfo *state;

  g_assert (self->n_inside == self->states->len && (parent != NULL) == (self->n_inside > 0));

  state = game_description_add_outside (self, name);
  self->n_inside++;
  if (parent)
    game_state_info_append (parent, state);

  return state;
}

GameTransitionInfo *
game_description_add_transition (GameDescription *self, GameStateInfo *source)
{
  GameTransitionInfo *transition = game_description_alloc (self, sizeof *transition);

  transition->number = self->transitions->len;
  transition->source = source;
  g_ptr_array_add (self->transitions, transition);

  *(source->last_transition ? &source->last_transition->next : &source->first_transition) =
      transition;
  source->last_transition = transition;

  return transition;
}

gboolean
game_state_info_holds (const GameStateInfo *self, const GameStateInfo *other)
{
  while (other && other != self)
    other = other->parent;

  return other != NULL;
}

const GameStateInfo *
game_state_info_get_child_toward (const GameStateInfo *self, const GameStateInfo *other)
{
  while (other && other->parent != self)
    other = other->parent;

  return other;
}

const GameStateInfo *
game_state_info_get_common_ancestor (const GameStateInfo *self, const GameStateInfo *other)
{
  const GameStateInfo *a = self;
  const GameStateInfo *b = other;

  /* Each climbs its own way and then the other's, which makes the two distances equal. */
  while (a != b)
    {
      a = a->parent ? a->parent : other;
      b = b->parent ? b->parent : self;
    }

  return a;
}

char *
game_state_info_dup_path (const GameStateInfo *self)
{
  GString *path = g_string_new (self->parent ? NULL : "/");

  for (; self->parent; self = self->parent)
    {
      g_string_prepend (path, self->name);
      g_string_prepend_c (path, '/');
    }

  return g_string_free (path, FALSE);
}
