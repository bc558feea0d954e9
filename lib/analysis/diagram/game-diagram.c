#include "game-diagram-private.h"

#define MAX_NAMES_LISTED 3

/* In characters. Graphviz refuses a string of 16 KiB. */
#define MAX_TEXT_LENGTH 1000

typedef struct
{
  GameDiagram *diagram;
  const GameDescription *chart;
  const GameOverlay *overlay;
  GameBox **boxes;    /* by state */
  GHashTable *words;  /* by their place and text */
  GHashTable *arrows; /* by their ends, their look and their rank among twins */
  GHashTable *twins;  /* counts transitions that look alike and join the same two states */
} Builder;

/* Of the delays that share a box. Copies often wait for different times, to keep out of step. */
typedef struct
{
  double shortest;
  double longest;
} Durations;

static void
box_free (gpointer data)
{
  GameBox *box = data;

  g_free (box->title);
  g_free (box->initial_path);
  g_ptr_array_unref (box->children);
  g_ptr_array_unref (box->arrows);
  g_free (box);
}

static void
arrow_free (gpointer data)
{
  GameArrow *arrow = data;

  g_free (arrow->caption);
  g_free (arrow);
}

static char *
dup_text (const char *text)
{
  GString *shown = g_string_new (NULL);
  g_autofree char *printable = game_dup_printable (text, TRUE);
  glong length = g_utf8_strlen (printable, -1);

  g_string_append_len (shown, printable,
                       g_utf8_offset_to_pointer (printable, MIN (length, MAX_TEXT_LENGTH)) -
                           printable);
  if (length > MAX_TEXT_LENGTH)
    g_string_append (shown, "…");

  return g_string_free (shown, FALSE);
}

static GameBox *
add_box (GameDiagram *diagram, GameBox *parent, GameBoxKind kind, const char *title)
{
  GameBox *box = g_new0 (GameBox, 1);

  box->id = diagram->boxes->len;
  box->kind = kind;
  box->title = dup_text (title);
  box->parent = parent;
  box->children = g_ptr_array_new ();
  box->arrows = g_ptr_array_new ();

  g_ptr_array_add (diagram->boxes, box);
  if (parent)
    g_ptr_array_add (parent->children, box);

  return box;
}

static GameArrow *
add_arrow (GameDiagram *diagram, GameArrow arrow, const char *caption)
{
  GameArrow *added = g_memdup2 (&arrow, sizeof arrow);
  GameBox *home =
      arrow.from->parent == arrow.to->parent ? arrow.from->parent : diagram->boxes->pdata[0];

  added->caption = dup_text (caption);
  g_ptr_array_add (diagram->arrows, added);
  g_ptr_array_add (home->arrows, added);

  return added;
}

static GameBox *
box_of (Builder *self, const GameStateInfo *state)
{
  return self->boxes[state->number];
}

static char *
dup_shared_stem (const GPtrArray *copies)
{
  g_autofree char *stem = game_state_info_dup_stem (copies->pdata[0]);

  for (guint i = 1; i < copies->len; i++)
    {
      g_autofree char *other = game_state_info_dup_stem (copies->pdata[i]);

      if (!g_str_equal (stem, other))
        return NULL;
    }

  return *stem ? g_steal_pointer (&stem) : NULL;
}

/* @copies is NULL for a state that has none. */
static char *
dup_title (const GameStateInfo *state, const GPtrArray *copies, Durations durations)
{
  g_autofree char *stem = copies ? dup_shared_stem (copies) : NULL;
  GString *title = g_string_new (stem ? stem : state->name);

  for (guint i = 1; copies && !stem && i < MIN (copies->len, MAX_NAMES_LISTED + 1); i++)
    g_string_append_printf (title, ", %s",
                            i < MAX_NAMES_LISTED ? ((const GameStateInfo *) copies->pdata[i])->name
                                                 : "…");
  if (copies)
    g_string_append_printf (title, " ×%u", copies->len);

  if (state->history != GAME_HISTORY_NONE)
    g_string_append (title, state->history == GAME_HISTORY_DEEP ? " (deep history)" : " (history)");
  if (state->clean_up != GAME_CLEAN_UP_NONE)
    g_string_append (title, state->clean_up == GAME_CLEAN_UP_ALWAYS ? " (clean-up)"
                                                                    : " (clean-up on failure)");

  if (state->sort == GAME_SORT_CROWD)
    g_string_append (title, " (crowd)");
  else if (state->sort == GAME_SORT_ASYNC)
    g_string_append (title, " (async)");
  else if (state->sort == GAME_SORT_RETRY)
    g_string_append_printf (title, " (%u attempt%s)", state->attempts,
                            state->attempts == 1 ? "" : "s");
  else if (state->time_name)
    g_string_append_printf (title, " (waits %s)", state->time_name);
  else if (state->sort == GAME_SORT_DELAY && durations.shortest == durations.longest)
    g_string_append_printf (title, " (waits %s s)", game_number_format (durations.shortest).text);
  else if (state->sort == GAME_SORT_DELAY)
    g_string_append_printf (title, " (waits %s to %s s)",
                            game_number_format (durations.shortest).text,
                            game_number_format (durations.longest).text);

  return g_string_free (title, FALSE);
}

/* A table from each state that has copies beside it to an array of them all. */
static GHashTable *
list_copies (const GameDescription *chart, const guint *drawn)
{
  GHashTable *table = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);

  for (guint i = 0; i < chart->n_inside; i++)
    {
      const GameStateInfo *state = game_description_get_state (chart, i);
      const GameStateInfo *first = game_description_get_state (chart, drawn[i]);
      GPtrArray *copies = g_hash_table_lookup (table, first);

      if (state == first || state->parent != first->parent)
        continue;

      if (!copies)
        {
          copies = g_ptr_array_new ();
          g_ptr_array_add (copies, (gpointer) first);
          g_hash_table_insert (table, (gpointer) first, copies);
        }
      g_ptr_array_add (copies, (gpointer) state);
    }

  return table;
}

/* By state, for the delays that are drawn. */
static Durations *
list_durations (const GameDescription *chart, const guint *drawn)
{
  Durations *all = g_new0 (Durations, chart->n_inside);

  for (guint i = 0; i < chart->n_inside; i++)
    if (game_description_get_state (chart, i)->sort == GAME_SORT_DELAY)
      {
        double duration = game_description_get_state (chart, i)->seconds;
        Durations *shared = &all[drawn[i]];

        shared->shortest = drawn[i] == i ? duration : MIN (shared->shortest, duration);
        shared->longest = MAX (shared->longest, duration);
      }

  return all;
}

static GameBox *
add_state (Builder *self, const GameStateInfo *state, GameBox *parent, const GPtrArray *copies,
           Durations durations)
{
  g_autofree char *title = dup_title (state, copies, durations);
  GameBox *box = add_box (self->diagram, parent, GAME_BOX_STATE, title);

  if (!game_sort_is_leaf (state->sort))
    box->kind = state->sort == GAME_SORT_GROUP ? GAME_BOX_GROUP : GAME_BOX_MACHINE;
  box->terminal = state->is_terminal;

  return box;
}

static void
mark_initial (Builder *self, const GameStateInfo *machine)
{
  const GameStateInfo *initial = game_state_info_get_initial (machine);
  GameBox *box = box_of (self, machine);

  if (!initial || box->initial)
    return;

  box->initial = box_of (self, game_state_info_get_child_toward (machine, initial));
  if (initial->parent != machine)
    {
      g_autofree char *above = game_state_info_dup_path (machine);
      g_autofree char *path = game_state_info_dup_path (initial);

      box->initial_path = dup_text (path + strlen (above) + (machine->parent != NULL));
    }
}

static void
add_states (Builder *self, GameBox *page)
{
  g_autofree guint *drawn = game_description_find_copies (self->chart);
  g_autoptr (GHashTable) copies = list_copies (self->chart, drawn);
  g_autofree Durations *durations = list_durations (self->chart, drawn);

  for (guint i = 0; i < self->chart->n_inside; i++)
    {
      const GameStateInfo *state = game_description_get_state (self->chart, i);
      GameBox *box = self->boxes[drawn[i]];

      /* A crowd and its chart are one box. */
      if (i > 0 && state->parent->sort == GAME_SORT_CROWD)
        box = box_of (self, state->parent);
      else if (!box)
        box = add_state (self, state, i ? box_of (self, state->parent) : page,
                         g_hash_table_lookup (copies, state), durations[i]);
      self->boxes[i] = box;
      if (self->overlay)
        box->activity = MAX (box->activity, self->overlay->activities[i]);
    }

  for (guint i = 0; i < self->chart->n_inside; i++)
    mark_initial (self, game_description_get_state (self->chart, i));
}

/* A word with an @owner stands beside that box, and only its arrows lead there. That keeps them
 * short. */
static GameBox *
ensure_word (Builder *self, GameBox *parent, GameBox *owner, GameBoxKind kind, const char *text)
{
  g_autofree char *key = g_strdup_printf ("%u %u %s", parent->id, owner ? owner->id : 0, text);
  GameBox *word = g_hash_table_lookup (self->words, key);

  if (!word)
    {
      word = add_box (self->diagram, parent, kind, text);
      g_hash_table_insert (self->words, g_steal_pointer (&key), word);
    }

  return word;
}

static GameBox *
find_end (Builder *self, const GameStateInfo *state)
{
  g_autofree char *path = NULL;

  if (game_description_has (self->chart, state))
    return box_of (self, state);

  path = game_state_info_dup_path (state);
  return ensure_word (self, self->diagram->boxes->pdata[0], NULL, GAME_BOX_WORD, path);
}

/* Whether its kind is drawn as a word that it leads to. */
static gboolean
ends_source (const GameTransitionInfo *t)
{
  return t->kind == GAME_TRANSITION_KIND_POP || t->kind == GAME_TRANSITION_KIND_COMPLETE ||
         t->kind == GAME_TRANSITION_KIND_FAIL || t->kind == GAME_TRANSITION_KIND_CANCEL;
}

static gboolean
stays (const GameTransitionInfo *t)
{
  return !t->target && t->trigger != GAME_TRIGGER_DECLARED && !ends_source (t);
}

static GameBox *
find_tail (Builder *self, const GameTransitionInfo *t)
{
  const GameStateInfo *goal = t->target;
  GameBox *box = find_end (self, t->source);
  gboolean inward = goal && game_state_info_holds (t->source, goal->parent);

  if (box->children->len > 0 && (game_transition_info_is_from_any (t) || inward || stays (t)))
    return ensure_word (self, box, NULL, GAME_BOX_ANY, "any");

  return box;
}

static GameBox *
find_head (Builder *self, const GameTransitionInfo *t, GameBox *tail)
{
  const GameStateInfo *goal = t->target;
  g_autofree char *restart = NULL;

  if (stays (t))
    return tail;
  if (ends_source (t))
    return ensure_word (self, tail->parent, tail, GAME_BOX_WORD,
                        game_enum_get_nick (GAME_TYPE_TRANSITION_KIND, t->kind));
  if (!goal)
    return ensure_word (self, tail->parent, tail, GAME_BOX_WORD, "out");

  if (!game_state_info_holds (goal, t->source) || find_end (self, goal)->children->len == 0)
    return find_end (self, goal);

  restart = g_strconcat ("restart ", goal->name, NULL);
  return ensure_word (self, tail->parent, tail, GAME_BOX_WORD, restart);
}

/* Copies share an arrow, but two transitions of one state never do. */
static GameArrow *
ensure_arrow (Builder *self, const GameTransitionInfo *t, GameArrow arrow)
{
  g_autofree char *caption = game_transition_info_dup_caption (t);
  g_autofree char *look =
      g_strdup_printf ("%u %u %d %d %d %d %s", arrow.from->id, arrow.to->id, t->trigger, arrow.kind,
                       arrow.guarded, stays (t), caption);
  char *twin = g_strdup_printf ("%p %p %s", t->source, t->target, look);
  guint rank = GPOINTER_TO_UINT (g_hash_table_lookup (self->twins, twin));
  g_autofree char *key = g_strdup_printf ("%u %s", rank, look);
  GameArrow *shared = g_hash_table_lookup (self->arrows, key);

  g_hash_table_insert (self->twins, twin, GUINT_TO_POINTER (rank + 1));

  if (!shared)
    {
      shared = add_arrow (self->diagram, arrow, caption);
      g_hash_table_insert (self->arrows, g_steal_pointer (&key), shared);
    }

  return shared;
}

static void
add_transition (Builder *self, const GameTransitionInfo *t)
{
  GameArrow arrow = { .guarded = game_transition_info_hides_guard (t), .kind = t->kind };
  GameArrow *shared;

  arrow.from = find_tail (self, t);
  arrow.to = find_head (self, t, arrow.from);

  if (t->kind == GAME_TRANSITION_KIND_POSTPONE || t->kind == GAME_TRANSITION_KIND_REFUSE ||
      (t->target && t->kind != GAME_TRANSITION_KIND_GO))
    arrow.effect = game_enum_get_nick (GAME_TYPE_TRANSITION_KIND, t->kind);
  else if (stays (t))
    arrow.effect = "stay";

  if (t->trigger == GAME_TRIGGER_DECLARED)
    arrow.style = GAME_ARROW_DECLARED;
  else
    arrow.style = self->overlay ? GAME_ARROW_MISSED : GAME_ARROW_PLAIN;

  shared = ensure_arrow (self, t, arrow);
  if (self->overlay && self->overlay->counts[t->number] > 0)
    shared->style = GAME_ARROW_PLAIN;
}

static void
add_steps (Builder *self)
{
  guint last_id = 0;

  for (guint i = 0; i < self->chart->n_inside; i++)
    {
      const GameStateInfo *next =
          game_description_get_step (self->chart, game_description_get_state (self->chart, i));
      GameArrow arrow = { .from = self->boxes[i], .style = GAME_ARROW_STEP };

      /* A copy has the box of an earlier state. */
      if (!next || arrow.from->id <= last_id)
        continue;

      last_id = arrow.from->id;
      arrow.to = box_of (self, next);
      if (arrow.to == arrow.from && arrow.to->children->len > 0)
        arrow.to = ensure_word (self, arrow.to->parent, arrow.to, GAME_BOX_WORD, "again");
      add_arrow (self->diagram, arrow, "then");
    }
}

GameDiagram *
game_diagram_new (const GameDescription *chart, const GameOverlay *overlay)
{
  GameDiagram *self = g_new0 (GameDiagram, 1);
  g_autofree GameBox **boxes = g_new0 (GameBox *, chart->n_inside);
  g_autoptr (GHashTable) words = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) arrows = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) twins = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Builder builder = { self, chart, overlay, boxes, words, arrows, twins };

  self->boxes = g_ptr_array_new_with_free_func (box_free);
  self->arrows = g_ptr_array_new_with_free_func (arrow_free);

  add_states (&builder, add_box (self, NULL, GAME_BOX_STATE, ""));
  add_steps (&builder);
  for (guint i = 0; i < chart->transitions->len; i++)
    add_transition (&builder, game_description_get_transition (chart, i));

  return self;
}

void
game_diagram_free (GameDiagram *self)
{
  g_ptr_array_unref (self->boxes);
  g_ptr_array_unref (self->arrows);
  g_free (self);
}
