#include "game-explore-chart-private.h"

#include "build/game-stand-ins-private.h"
#include "game-explorer-private.h"

#define ANSWERS_KEY "game-explorer-answers"

typedef struct
{
  GameChart *chart;
  GStrv questions;
} Program;

static void
program_free (gpointer data)
{
  Program *self = data;

  g_object_unref (self->chart);
  g_strfreev (self->questions);
  g_free (self);
}

/* '0' or '1' for each question. */
static char *
get_answers (gpointer root)
{
  return g_object_get_data (root, ANSWERS_KEY);
}

static gboolean
ask (GameState *state, const char *question, gpointer data)
{
  const Program *self = data;
  guint index = 0;

  while (!g_str_equal (self->questions[index], question))
    index++;

  return get_answers (game_state_get_root (state))[index] == '1';
}

/* The explorer starts no work, so that needs no stand-in. */
static GObject *
build (gpointer data)
{
  static const GameStandIns stand_ins = { ask, NULL };
  Program *self = data;
  GObject *root = G_OBJECT (game_chart_build_with_stand_ins (self->chart, &stand_ins, self));

  g_object_set_data_full (root, ANSWERS_KEY, g_strnfill (g_strv_length (self->questions), '0'),
                          g_free);
  return root;
}

/* @data is twice the question's index, and one more for true. */
static gboolean
answer (GObject *root, gpointer data)
{
  char *present = &get_answers (root)[GPOINTER_TO_UINT (data) / 2];
  char wanted = GPOINTER_TO_UINT (data) % 2 ? '1' : '0';

  if (*present == wanted || !game_state_get_active (GAME_STATE (root)))
    return FALSE;

  *present = wanted;
  game_stand_ins_ask_again (GAME_STATE (root));

  return TRUE;
}

static void
append_answers (GObject *root, GString *out)
{
  g_string_append (out, get_answers (root));
}

/* There is no program to say which events a pattern is meant for. */
static void
add_events_for_patterns (GameExplorer *self, const GameDescription *description)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < description->transitions->len; i++)
    {
      const char *pattern = game_description_get_transition (description, i)->event;
      g_autofree char *event = NULL;

      if (!pattern || !game_event_is_pattern (pattern) ||
          !g_hash_table_add (seen, (gpointer) pattern))
        continue;

      event = game_event_dup_example (pattern);
      game_explorer_add_event (self, event, NULL);
    }
}

GameExplorer *
game_explorer_new_for_chart (GameChart *chart)
{
  Program *program = g_new (Program, 1);
  GameExplorer *self = game_explorer_new (build, program, program_free);

  *program = (Program){ g_object_ref (chart), game_chart_list_questions (chart) };
  self->has_no_code = TRUE;
  self->fingerprint_more = append_answers;
  add_events_for_patterns (self, game_chart_get_description (chart));

  for (guint i = 0; program->questions[i / 2]; i++)
    {
      g_autofree char *name =
          g_strdup_printf ("let %s be %s", program->questions[i / 2], i % 2 ? "true" : "false");

      game_explorer_add_move (self, name, answer, GUINT_TO_POINTER (i), NULL);
    }

  return self;
}

GPtrArray *
game_explorer_list_untaken_in_chart (GameExplorer *self)
{
  const GameDescription *description =
      game_chart_get_description (((Program *) self->build.data)->chart);
  GPtrArray *untaken = g_ptr_array_new ();

  for (guint i = 0; i < description->transitions->len; i++)
    {
      const GameTransitionInfo *t = game_description_get_transition (description, i);
      g_autofree char *path = game_state_info_dup_path (t->source);
      const GameSeenTransition *seen;
      guint index = 0;

      for (const GameTransitionInfo *other = t->source->first_transition; other != t;
           other = other->next)
        index++;

      seen = game_explorer_find_seen (self, path, index);
      if (!seen || !seen->is_taken)
        g_ptr_array_add (untaken, (gpointer) t);
    }

  return untaken;
}
