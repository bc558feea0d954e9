/* Some properties are tied together: a button's label takes the place of its icon, and a widget's
 * “hexpand” sets “hexpand-set”. Nothing declares that, so a setter reads all the object's properties
 * before and after it writes one, and later puts back those that differed. */

#include "game-target-private.h"

typedef struct
{
  GParamSpec *pspec;
  GameValue *before;
  GameValue *after;
} SideEffect;

static void
side_effect_clear (SideEffect *self)
{
  g_clear_pointer (&self->before, game_value_unref);
  g_clear_pointer (&self->after, game_value_unref);
}

static GArray *
side_effects_new (void)
{
  GArray *self = g_array_new (FALSE, FALSE, sizeof (SideEffect));

  g_array_set_clear_func (self, (GDestroyNotify) side_effect_clear);

  return self;
}

static gboolean
can_put_back (const GParamSpec *pspec)
{
  return (pspec->flags & (G_PARAM_READWRITE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_DEPRECATED)) ==
         G_PARAM_READWRITE;
}

static GArray *
read_others (GObject *object, const GParamSpec *written)
{
  guint n_pspecs;
  g_autofree GParamSpec **pspecs =
      g_object_class_list_properties (G_OBJECT_GET_CLASS (object), &n_pspecs);
  GArray *others = side_effects_new ();

  for (guint i = 0; i < n_pspecs; i++)
    if (can_put_back (pspecs[i]) && !g_str_equal (pspecs[i]->name, written->name))
      g_array_append_vals (others, &(SideEffect){ pspecs[i], game_value_read (object, pspecs[i]) },
                           1);

  return others;
}

/* What a property that is @present would be with no setter at all. */
GameValue *
game_target_find_original (GObject *object, GParamSpec *pspec, GameValue *present)
{
  g_autoptr (GList) targets = game_target_list (object);
  GameTarget *other = game_target_find (object, pspec->name);

  if (other && other->base)
    return other->base;

  for (GList *l = targets; l; l = l->next)
    {
      GArray *effects = ((GameTarget *) l->data)->side_effects;

      for (guint i = 0; effects && i < effects->len; i++)
        {
          const SideEffect *older = &g_array_index (effects, SideEffect, i);

          if (older->pspec == pspec && game_value_equal (pspec, older->after, present))
            return older->before;
        }
    }

  return present;
}

/* In place of an older one for the same property. */
static void
remember (GameTarget *self, GObject *object, const SideEffect *effect)
{
  g_autoptr (GArray) all = NULL;
  SideEffect kept = { effect->pspec, NULL, game_value_ref (effect->after) };

  if (!self->side_effects)
    self->side_effects = side_effects_new ();
  all = g_array_ref (self->side_effects);
  kept.before = game_value_ref (game_target_find_original (object, effect->pspec, effect->before));

  for (guint i = 0; i < all->len; i++)
    if (g_array_index (all, SideEffect, i).pspec == effect->pspec)
      g_array_remove_index (all, i--);
  g_array_append_val (all, kept);
}

void
game_target_override (GameTarget *self, GObject *object, GameValue *value)
{
  g_autoptr (GArray) others = read_others (object, self->pspec);

  /* What the handlers of “notify” change is their own affair. */
  g_object_freeze_notify (object);
  g_object_set_property (object, self->pspec->name, value);

  for (guint i = 0; i < others->len && self->winning; i++)
    {
      SideEffect *other = &g_array_index (others, SideEffect, i);

      other->after = game_value_read (object, other->pspec);
      if (!game_value_equal (other->pspec, other->before, other->after))
        remember (self, object, other);
    }

  g_object_thaw_notify (object);
}

static void
write_if_different (GObject *object, GParamSpec *pspec, const GameValue *value)
{
  g_autoptr (GameValue) present = game_value_read (object, pspec);

  if (!game_value_equal (pspec, present, value))
    g_object_set_property (object, pspec->name, value);
}

/* Not if somebody has written the property since. One that another setter holds is left to that,
 * which joins @overwritten if it has to write its own value again. */
static gboolean
is_ours_to_undo (GObject *object, const SideEffect *effect, GPtrArray *overwritten)
{
  g_autoptr (GameValue) present = game_value_read (object, effect->pspec);
  GameTarget *other = game_target_find (object, effect->pspec->name);
  gboolean is_as_left = game_value_equal (effect->pspec, present, effect->after);

  if (!other || !other->base)
    return is_as_left;

  if (is_as_left && !game_value_equal (effect->pspec, present, other->winning))
    g_ptr_array_add (overwritten, other);
  return FALSE;
}

static void
undo (GObject *object, GArray *effects, gboolean objects)
{
  for (guint i = 0; i < effects->len; i++)
    {
      const SideEffect *effect = &g_array_index (effects, SideEffect, i);

      if (!G_VALUE_HOLDS_OBJECT (effect->before) == !objects)
        write_if_different (object, effect->pspec, effect->before);
    }
}

/* An object, such as a button's child, goes back first: plainer properties are often a way of making
 * one, and so must have the last word. */
void
game_target_give_back (GameTarget *self, GObject *object, GameValue *base)
{
  g_autoptr (GArray) effects = g_steal_pointer (&self->side_effects);
  g_autoptr (GPtrArray) overwritten = NULL;

  if (!effects)
    {
      write_if_different (object, self->pspec, base);
      return;
    }

  overwritten = g_ptr_array_new ();
  for (guint i = effects->len; i-- > 0;)
    if (!is_ours_to_undo (object, &g_array_index (effects, SideEffect, i), overwritten))
      g_array_remove_index (effects, i);

  g_object_freeze_notify (object);
  undo (object, effects, TRUE);
  write_if_different (object, self->pspec, base);
  undo (object, effects, FALSE);

  for (guint i = 0; i < overwritten->len; i++)
    {
      GameTarget *other = overwritten->pdata[i];
      g_autoptr (GameValue) winning = other->winning ? game_value_ref (other->winning) : NULL;

      if (winning)
        game_target_override (other, object, winning);
    }
  g_object_thaw_notify (object);
}
