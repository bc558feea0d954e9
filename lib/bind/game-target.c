#include "game-target-private.h"

#include "game-bind-private.h"

/* On an object: a table of its targets, by the property's name. */
#define TARGETS_KEY "gameflow-targets"

GameTarget *
game_target_ref (GameTarget *self)
{
  return g_rc_box_acquire (self);
}

static void
target_clear (GameTarget *self)
{
  g_weak_ref_clear (&self->object);
  g_param_spec_unref (self->pspec);
  g_hash_table_unref (self->setters);
  g_sequence_free (self->running);
  g_clear_pointer (&self->base, game_value_unref);
  g_clear_pointer (&self->winning, game_value_unref);
  g_clear_pointer (&self->side_effects, g_array_unref);
}

void
game_target_unref (GameTarget *self)
{
  g_rc_box_release_full (self, (GDestroyNotify) target_clear);
}

static void
lose_object (GameTarget *self)
{
  g_autoptr (GList) nodes = g_hash_table_get_keys (self->setters);

  /* One by one, since freeing a setter's value may free other setters. */
  for (GList *l = nodes; l; l = l->next)
    g_hash_table_remove (self->setters, l->data);

  g_clear_pointer (&self->base, game_value_unref);
  g_clear_pointer (&self->winning, game_value_unref);
  g_clear_pointer (&self->side_effects, g_array_unref);
  game_target_unref (self);
}

GameTarget *
game_target_find (GObject *object, const char *property)
{
  GHashTable *targets = g_object_get_data (object, TARGETS_KEY);

  return targets ? g_hash_table_lookup (targets, property) : NULL;
}

/* The object must have one. */
GList *
game_target_list (GObject *object)
{
  return g_hash_table_get_values (g_object_get_data (object, TARGETS_KEY));
}

GameTarget *
game_target_ensure (GObject *object, GParamSpec *pspec, GDestroyNotify free_setter)
{
  GHashTable *targets = g_object_get_data (object, TARGETS_KEY);
  GameTarget *self = game_target_find (object, pspec->name);

  if (self)
    return self;

  if (!targets)
    {
      targets = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) lose_object);
      g_object_set_data_full (object, TARGETS_KEY, targets, (GDestroyNotify) g_hash_table_unref);
    }

  self = g_rc_box_new0 (GameTarget);
  g_weak_ref_init (&self->object, object);
  self->pspec = g_param_spec_ref (pspec);
  self->setters = g_hash_table_new_full (NULL, NULL, NULL, free_setter);
  self->running = g_sequence_new (NULL);
  g_hash_table_insert (targets, (gpointer) pspec->name, self);

  return self;
}

static GameValue *
ref_winner (GameTarget *self)
{
  GameValue **place;

  if (g_sequence_is_empty (self->running))
    return NULL;

  place = g_sequence_get (g_sequence_iter_prev (g_sequence_get_end_iter (self->running)));
  return game_value_ref (*place);
}

/* Writes the property if the winning value has changed. The object's code may come back here, so
 * none runs between looking at the record and bringing it up to date. */
void
game_target_update (GameTarget *self)
{
  g_autoptr (GObject) object = g_weak_ref_get (&self->object);
  g_autoptr (GameValue) present = NULL;
  g_autoptr (GameValue) before = NULL;
  g_autoptr (GameValue) wanted = NULL;

  if (!object)
    return;

  present = game_value_read (object, self->pspec);

  before = g_steal_pointer (&self->winning);
  self->winning = ref_winner (self);
  wanted = self->winning ? game_value_ref (self->winning) : g_steal_pointer (&self->base);
  if (self->winning && !before)
    self->base = game_value_ref (game_target_find_original (object, self->pspec, present));

  if (!wanted || (before && self->winning && game_value_equal (self->pspec, before, wanted)))
    return;

  if (!self->winning)
    game_target_give_back (self, object, wanted);
  else if (!game_value_equal (self->pspec, present, wanted))
    game_target_override (self, object, wanted);
}

gboolean
game_setters_get_base (gpointer object, const char *property, GValue *value)
{
  GameTarget *self = game_target_find (object, property);

  if (!self || !self->base)
    return FALSE;

  g_value_copy (self->base, value);
  return TRUE;
}

gboolean
game_setters_get_winner (gpointer object, const char *property, GValue *value)
{
  GameTarget *self = game_target_find (object, property);

  if (!self || !self->winning)
    return FALSE;

  g_value_copy (self->winning, value);
  return TRUE;
}

gboolean
game_setters_set_base (gpointer object, const char *property, const GValue *value)
{
  GameTarget *self = game_target_find (object, property);
  GameValue *old = self ? self->base : NULL;

  if (!old)
    return FALSE;

  self->base = game_value_new (self->pspec);
  g_value_copy (value, self->base);
  game_value_unref (old);
  return TRUE;
}
