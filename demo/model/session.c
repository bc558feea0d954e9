#include "session.h"

#include "text.h"

G_DEFINE_FINAL_TYPE (DemoSession, demo_session, G_TYPE_OBJECT)

static void
demo_session_finalize (GObject *object)
{
  DemoSession *self = DEMO_SESSION (object);

  g_free (self->scores_path);
  demo_scores_free (self->scores);
  g_ptr_array_unref (self->levels);

  G_OBJECT_CLASS (demo_session_parent_class)->finalize (object);
}

static void
demo_session_class_init (DemoSessionClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = demo_session_finalize;
}

/* Reads 1.txt, 2.txt and so on. */
static void
read_levels (DemoSession *self)
{
  for (;;)
    {
      g_autofree char *path =
          g_strdup_printf ("/gameflow-demo/levels/%u.txt", self->levels->len + 1);
      g_autoptr (GBytes) bytes = g_resources_lookup_data (path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
      g_autoptr (GError) error = NULL;
      g_autofree char *text = NULL;
      DemoLevel *level;

      if (bytes == NULL)
        return;

      text = demo_text_decode (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), &error);
      level = text != NULL ? demo_level_parse (text, &error) : NULL;
      if (level == NULL)
        g_error ("The game was built with a bad level. %s: %s", path, error->message);
      g_ptr_array_add (self->levels, level);
    }
}

static void
demo_session_init (DemoSession *self)
{
  self->levels = g_ptr_array_new_with_free_func ((GDestroyNotify) demo_level_free);
  self->scores = demo_scores_open (NULL);
  self->rank = -1;
  read_levels (self);
}

/* With a NULL path, high scores are neither read nor saved. */
DemoSession *
demo_session_new (const char *scores_path)
{
  DemoSession *self = g_object_new (DEMO_TYPE_SESSION, NULL);

  self->scores_path = g_strdup (scores_path);
  return self;
}

DemoSession *
demo_session_of (GameState *state)
{
  return game_state_find_context (state, DEMO_TYPE_SESSION);
}

void
demo_session_read_scores (DemoSession *self)
{
  demo_scores_free (self->scores);
  self->scores = demo_scores_open (self->scores_path);
}

/* A game that is rewound may end again, and then counts only if it did better. */
void
demo_session_record_score (DemoSession *self)
{
  if (self->points <= self->recorded)
    return;

  self->recorded = self->points;
  self->rank = demo_scores_add (self->scores, self->points, (int) self->level);
}

/* Another game begins. */
void
demo_session_forget_score (DemoSession *self)
{
  self->recorded = 0;
  self->rank = -1;
}

/* A saved game may come from a build that had more levels. */
const DemoLevel *
demo_session_get_level (DemoSession *self)
{
  return self->levels->pdata[MIN (self->level, self->levels->len - 1)];
}
