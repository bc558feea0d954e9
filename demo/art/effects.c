#include "effects.h"

#include "motion.h"

#define SAVED_EFFECT "(ydddddddus)"

enum
{
  SPARK,
  RING,
  WORDS,
};

typedef struct
{
  guint8 kind;
  DemoPoint at, speed;
  double age, life, size;
  DemoColor color;
  char text[32];
} Effect;

struct _DemoEffects
{
  GArray *all;
  int serial;
};

static void
draw_spark (const Effect *spark, DemoCanvas *canvas, double age)
{
  double size = spark->size * MAX (0, 1 - age / spark->life) + 1;

  demo_canvas_box (canvas, spark->at.x + spark->speed.x * age,
                   spark->at.y + (spark->speed.y + 350 * age) * age, size, size, 0, spark->color);
}

static void
draw_ring (const Effect *ring, DemoCanvas *canvas, double age)
{
  demo_canvas_ring (canvas, ring->at.x, ring->at.y, 4 + ring->size * demo_ease (age / ring->life),
                    demo_fade (DEMO_PAPER, 0.4 * (1 - age / ring->life)));
}

static void
draw_words (const Effect *words, DemoCanvas *canvas, double age)
{
  demo_canvas_text (canvas, words->at.x, words->at.y - 20 - 36 * demo_ease (age / words->life), 14,
                    DEMO_CENTER, demo_fade (DEMO_GOLD, 3 * (1 - age / words->life)), "%s",
                    words->text);
}

DemoEffects *
demo_effects_new (void)
{
  DemoEffects *self = g_new0 (DemoEffects, 1);

  self->all = g_array_new (FALSE, FALSE, sizeof (Effect));
  return self;
}

void
demo_effects_free (DemoEffects *self)
{
  g_array_unref (self->all);
  g_free (self);
}

void
demo_effects_burst (DemoEffects *self, DemoPoint at, DemoColor color, int count)
{
  for (int i = 0; i < count; i++)
    {
      double angle = 2 * G_PI * demo_scatter (self->serial++);
      double speed = 50 + 190 * demo_scatter (self->serial++);
      Effect spark = { SPARK,
                       at,
                       { speed * cos (angle), speed * sin (angle) - 70 },
                       .life = 0.25 + speed / 700,
                       .size = 4,
                       .color = color };

      g_array_append_val (self->all, spark);
    }
}

void
demo_effects_ring (DemoEffects *self, DemoPoint at, double radius)
{
  Effect ring = { RING, at, .life = 0.5, .size = radius };

  g_array_append_val (self->all, ring);
}

void
demo_effects_say (DemoEffects *self, DemoPoint at, const char *text)
{
  Effect words = { WORDS, at, .life = 1 };

  g_strlcpy (words.text, text, sizeof words.text);
  g_array_append_val (self->all, words);
}

void
demo_effects_advance (DemoEffects *self, double delta)
{
  for (guint i = self->all->len; i-- > 0;)
    {
      Effect *effect = &g_array_index (self->all, Effect, i);

      effect->age += delta;
      if (effect->age >= effect->life)
        g_array_remove_index_fast (self->all, i);
    }
}

/* Draws them as they will be a few more seconds ahead. */
void
demo_effects_draw (DemoEffects *self, DemoCanvas *canvas, double ahead)
{
  static void (*const draw[]) (const Effect *effect, DemoCanvas *canvas, double age) = {
    [SPARK] = draw_spark, [RING] = draw_ring, [WORDS] = draw_words
  };

  for (guint i = 0; i < self->all->len; i++)
    {
      const Effect *effect = &g_array_index (self->all, Effect, i);

      draw[effect->kind](effect, canvas, effect->age + ahead);
    }
}

/* They are saved so that sparks fly back in a rewind. */
GVariant *
demo_effects_save (const DemoEffects *self)
{
  GVariantBuilder all;

  g_variant_builder_init (&all, G_VARIANT_TYPE ("a" SAVED_EFFECT));
  for (guint i = 0; i < self->all->len; i++)
    {
      const Effect *e = &g_array_index (self->all, Effect, i);

      g_variant_builder_add (&all, SAVED_EFFECT, e->kind, e->at.x, e->at.y, e->speed.x, e->speed.y,
                             e->age, e->life, e->size, e->color, e->text);
    }
  return g_variant_new ("(ia" SAVED_EFFECT ")", self->serial, &all);
}

void
demo_effects_restore (DemoEffects *self, GVariant *data)
{
  g_autoptr (GVariantIter) all = NULL;
  char *text;
  Effect e;

  g_array_set_size (self->all, 0);
  g_variant_get (data, "(ia" SAVED_EFFECT ")", &self->serial, &all);
  while (g_variant_iter_loop (all, SAVED_EFFECT, &e.kind, &e.at.x, &e.at.y, &e.speed.x, &e.speed.y,
                              &e.age, &e.life, &e.size, &e.color, &text))
    {
      g_strlcpy (e.text, text, sizeof e.text);
      g_array_append_val (self->all, e);
    }
}
