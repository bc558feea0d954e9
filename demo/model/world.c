#include "world.h"

#include <math.h>

G_DEFINE_FINAL_TYPE (DemoWorld, demo_world, G_TYPE_OBJECT)

/* Only the tally stays. */
void
demo_world_unload (DemoWorld *self)
{
  g_clear_pointer (&self->guards, g_ptr_array_unref);
  g_clear_pointer (&self->bodies, g_ptr_array_unref);
  g_clear_pointer (&self->effects, demo_effects_free);
  g_clear_pointer (&self->level, demo_level_free);
  self->ninja = NULL;
}

static void
demo_world_finalize (GObject *object)
{
  demo_world_unload (DEMO_WORLD (object));

  G_OBJECT_CLASS (demo_world_parent_class)->finalize (object);
}

static void
demo_world_class_init (DemoWorldClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = demo_world_finalize;
}

static void
demo_world_init (DemoWorld *self)
{
}

DemoWorld *
demo_world_new (void)
{
  return g_object_new (DEMO_TYPE_WORLD, NULL);
}

DemoWorld *
demo_world_of (GameState *state)
{
  return game_state_find_context (state, DEMO_TYPE_WORLD);
}

/* Begins afresh, with nobody in the level. Only the tally stays. */
void
demo_world_load (DemoWorld *self, const DemoLevel *level)
{
  demo_world_unload (self);
  self->level = demo_level_copy (level);
  self->bodies = g_ptr_array_new ();
  self->guards = g_ptr_array_new ();
  self->effects = demo_effects_new ();
  self->controls = (DemoControls){ 0 };
  self->shake = 0;
}

/* The level goes in whole, with the coins that are left, so a save outlives a change to its map. */
GVariant *
demo_world_save (const DemoWorld *self)
{
  g_autofree char *level = demo_level_to_text (self->level);
  const DemoControls *controls = &self->controls;

  return g_variant_new ("(s(iibb)ddd*)", level, controls->direction, controls->tapped,
                        controls->down, controls->up, self->camera, self->last_camera, self->shake,
                        demo_effects_save (self->effects));
}

void
demo_world_restore (DemoWorld *self, GVariant *data)
{
  DemoControls *controls = &self->controls;
  g_autoptr (DemoLevel) level = NULL;
  g_autoptr (GVariant) effects = NULL;
  const char *text;

  g_variant_get_child (data, 0, "&s", &text);
  level = demo_level_parse (text, NULL);
  demo_world_load (self, level);

  g_variant_get (data, "(s(iibb)ddd*)", NULL, &controls->direction, &controls->tapped,
                 &controls->down, &controls->up, &self->camera, &self->last_camera, &self->shake,
                 &effects);
  demo_effects_restore (self->effects, effects);
}

/* A body joins as its state enters or is restored, and stays as long as the level. Both go in the
 * order of the tree, so a restored body gets the number that it had. */
void
demo_world_admit (DemoWorld *self, DemoBody *body)
{
  body->level = self->level;
  if (body->role == DEMO_ROLE_THING)
    return;

  body->number = (int) self->bodies->len;
  g_ptr_array_add (self->bodies, body);
  if (body->role == DEMO_ROLE_NINJA)
    self->ninja = body;
  else if (body->role == DEMO_ROLE_GUARD)
    g_ptr_array_add (self->guards, body);
}

/* Whom the state's body is after, or NULL. */
DemoBody *
demo_target_of (GameState *state)
{
  int target = demo_body_of (state)->target;

  return target != DEMO_NOBODY ? demo_world_of (state)->bodies->pdata[target] : NULL;
}

/* Sends "noise" to each guard in earshot, with the place as its payload. */
void
demo_world_make_noise (DemoWorld *self, DemoPoint at, double radius)
{
  demo_effects_ring (self->effects, at, radius);

  for (guint i = 0; i < self->guards->len; i++)
    {
      DemoBody *guard = self->guards->pdata[i];

      if (!demo_body_is_out (guard) && hypot (guard->x - at.x, guard->y - at.y) < radius)
        game_state_send (guard->mind, "noise", g_variant_new ("(dd)", at.x, at.y));
    }
}

void
demo_world_award (DemoWorld *self, DemoPoint at, int points, const char *reason)
{
  g_autofree char *text = g_strdup_printf ("%s +%d", reason, points);

  self->tally.points += points;
  demo_effects_say (self->effects, at, g_strchug (text));
}
