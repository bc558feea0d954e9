/* A state's shape is all that a diagram shows of it, apart from its own name and what has happened
 * to it. Shapes are spelled out and numbered from the leaves up, so equal numbers mean equal
 * subtrees. */

#include "game-diagram-private.h"

typedef struct
{
  guint shape;
  guint size; /* of the subtree */
  GSList *incoming;
} Outline;

char *
game_state_info_dup_stem (const GameStateInfo *self)
{
  const char *name = self->name;
  gsize length = strlen (name);

  while (length > 0 && g_ascii_isdigit (name[length - 1]))
    length--;
  while (length > 0 && strchr ("-_ #.", name[length - 1]))
    length--;

  return g_strndup (name, length);
}

/* The length keeps any text from being mistaken for what follows it. */
static void
spell_text (GString *out, const char *text)
{
  g_string_append_printf (out, "%" G_GSIZE_FORMAT ":%s", strlen (text), text);
}

static void
spell_transition (GString *out, const GameTransitionInfo *t, const GameStateInfo *near,
                  const GameStateInfo *far)
{
  g_autofree char *caption = game_transition_info_dup_caption (t);
  const GameStateInfo *meeting = far ? game_state_info_get_common_ancestor (near, far) : near;

  g_string_append_printf (out, "(%d %d %d %d ", t->trigger, t->kind, t->is_guarded, far != NULL);
  spell_text (out, caption);

  for (const GameStateInfo *at = t->source; at && at != t->machine; at = at->parent)
    g_string_append_c (out, '.');
  for (; near != meeting; near = near->parent)
    g_string_append_c (out, '^');
  for (; far && far != meeting; far = far->parent)
    spell_text (out, far->name);
}

static char *
spell_shape (const GameDescription *chart, const Outline *outlines, const GameStateInfo *state)
{
  GString *out = g_string_new (state->type_name);
  const GameStateInfo *initial = game_state_info_get_initial (state);

  g_string_append_printf (out, " %d %d %d %d %u %u ", state->sort, state->is_terminal,
                          state->history, state->clean_up, state->attempts,
                          initial ? initial->number - state->number : 0);
  spell_text (out, state->time_name ? state->time_name : "");

  GAME_FOR_EACH_CHILD_INFO (child, state)
    {
      g_string_append_printf (out, "{%u %d ", outlines[child->number].shape,
                              game_description_get_step (chart, child) != NULL);
      /* A crowd's chart is drawn without its name. */
      spell_text (out, state->sort == GAME_SORT_CROWD ? "" : child->name);
    }

  GAME_FOR_EACH_TRANSITION_INFO (t, state)
    spell_transition (out, t, state, t->target);
  g_string_append_c (out, '<');
  for (const GSList *l = outlines[state->number].incoming; l; l = l->next)
    spell_transition (out, l->data, state, ((const GameTransitionInfo *) l->data)->source);

  return g_string_free (out, FALSE);
}

/* Consumes @key. Returns the value that it was first given. */
static guint
intern (GHashTable *table, char *key, guint value)
{
  gpointer first;

  if (!g_hash_table_lookup_extended (table, key, NULL, &first))
    {
      g_hash_table_insert (table, key, GUINT_TO_POINTER (value));
      return value;
    }

  g_free (key);
  return GPOINTER_TO_UINT (first);
}

static Outline *
find_outlines (const GameDescription *chart)
{
  g_autoptr (GHashTable) shapes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Outline *outlines = g_new0 (Outline, chart->n_inside);

  for (guint i = 0; i < chart->transitions->len; i++)
    {
      const GameTransitionInfo *t = game_description_get_transition (chart, i);

      if (game_description_has (chart, t->target) && t->target->number > 0)
        outlines[t->target->number].incoming =
            g_slist_prepend (outlines[t->target->number].incoming, (gpointer) t);
    }

  for (guint i = chart->n_inside - 1; i > 0; i--)
    {
      const GameStateInfo *state = game_description_get_state (chart, i);

      outlines[i].shape = intern (shapes, spell_shape (chart, outlines, state), i);
      g_clear_slist (&outlines[i].incoming, NULL);
      outlines[i].size++;
      outlines[state->parent->number].size += outlines[i].size;
    }

  return outlines;
}

/* A machine is known by its states. Anything else, such as “input” and “render”, may differ in
 * nothing but the name, which must then agree too, up to a number. */
static char *
spell_copy (const GameStateInfo *state, guint shape)
{
  g_autofree char *stem =
      game_state_info_get_initial (state) ? NULL : game_state_info_dup_stem (state);

  return g_strdup_printf ("%u %u %s", state->parent->number, shape, stem ? stem : "");
}

guint *
game_description_find_copies (const GameDescription *chart)
{
  g_autoptr (GHashTable) firsts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree Outline *outlines = find_outlines (chart);
  guint *drawn = g_new0 (guint, chart->n_inside);

  for (guint i = 1; i < chart->n_inside;)
    {
      const GameStateInfo *state = game_description_get_state (chart, i);
      guint first = i;

      if (!game_state_info_is_in_machine (state))
        first = intern (firsts, spell_copy (state, outlines[i].shape), i);

      if (first == i)
        drawn[i++] = first;
      else
        for (guint j = 0; j < outlines[first].size; j++)
          drawn[i++] = drawn[first + j];
    }

  return drawn;
}
