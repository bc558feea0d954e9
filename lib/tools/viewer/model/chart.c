#include "chart.h"

typedef struct
{
  ViewerChart *chart;
  GHashTable *boxes; /* by state, or by interned word */
} Builder;

static void
box_free (gpointer box)
{
  g_free (((ViewerBox *) box)->text);
  g_free (box);
}

static void
arrow_clear (gpointer arrow)
{
  g_free (((ViewerArrow *) arrow)->text);
}

static ViewerBox *
ensure_box (Builder *builder, gconstpointer key, ViewerBoxRole role, ViewerState *state,
            const char *text)
{
  ViewerBox *box = g_hash_table_lookup (builder->boxes, key);

  if (!box)
    {
      box = g_new (ViewerBox, 1);
      *box = (ViewerBox){ builder->chart->boxes->len, role, state, g_strdup (text) };
      g_ptr_array_add (builder->chart->boxes, box);
      g_hash_table_insert (builder->boxes, (gpointer) key, box);
    }

  return box;
}

static ViewerBox *
get_word_box (Builder *builder, const char *word)
{
  return ensure_box (builder, word, VIEWER_BOX_WORD, NULL, word);
}

static ViewerBox *
get_state_box (Builder *builder, ViewerState *state)
{
  ViewerState *child = viewer_state_get_child_toward (builder->chart->machine, state);
  g_autofree char *path = child ? NULL : viewer_state_dup_short_path (state);

  return child ? ensure_box (builder, child, VIEWER_BOX_CHILD, child, child->name)
               : ensure_box (builder, state, VIEWER_BOX_WORD, state, path);
}

/* An end that lies deeper than its box is named in the text. */
static char *
dup_text (const ViewerArrow *arrow)
{
  const ViewerTransition *t = arrow->transition;
  GString *text = g_string_new (t->caption);

  if (arrow->from->state && arrow->from->state != t->source)
    g_string_prepend (g_string_prepend (text, ": "), t->source->name);
  if (t->target && arrow->to->state != t->target)
    g_string_append_printf (text, " → %s", t->target->name);
  if ((t->target || arrow->from == arrow->to) && !g_str_equal (t->kind, "go"))
    g_string_append_printf (text, " (%s)", t->kind);
  else if (!t->target && arrow->from == arrow->to)
    g_string_append (text, " (stay)");

  return g_string_free (text, FALSE);
}

static void
add_arrow (Builder *builder, ViewerTransition *t)
{
  gboolean is_from_any = t->is_from_any && t->source == builder->chart->machine;
  gboolean only_acts = g_str_equal (t->kind, "go") || g_str_equal (t->kind, "reenter") ||
                       g_str_equal (t->kind, "push") || g_str_equal (t->kind, "postpone") ||
                       g_str_equal (t->kind, "refuse");
  ViewerArrow arrow = { .transition = t };

  arrow.from = is_from_any ? get_word_box (builder, "any") : get_state_box (builder, t->source);

  if (t->target)
    arrow.to = get_state_box (builder, t->target);
  else if (!only_acts)
    arrow.to = get_word_box (builder, t->kind);
  else
    arrow.to = t->is_declared ? get_word_box (builder, "out") : arrow.from;

  arrow.text = dup_text (&arrow);
  g_array_append_val (builder->chart->arrows, arrow);
}

/* What happens wholly inside a child belongs to that child's own chart. */
static gboolean
is_inner (ViewerState *child, const ViewerTransition *t)
{
  if (t->target && !viewer_state_holds (child, t->target))
    return FALSE;

  return t->source == child ? t->is_from_any
                            : viewer_state_get_chart (t->source->parent) != child->parent;
}

/* A sequence never makes its step from a state that has a transition for its completion, and
 * only an error leads to a step that it passes over. */
static gboolean
is_overruled (const ViewerTransition *step)
{
  if (step->is_inferred && step->taken.n_marks == 0 &&
      (step->source->is_passed_over || step->target->is_passed_over))
    return TRUE;

  if (step->is_inferred && step->taken.n_marks == 0)
    for (const ViewerTransition *t = step->source->outgoing; t; t = t->next_outgoing)
      if (t->is_on_complete && !t->is_guarded && !t->is_from_any && !g_str_equal (t->kind, "fail"))
        return TRUE;

  return FALSE;
}

static void
add_arrows_within (Builder *builder, ViewerState *child, ViewerState *state)
{
  for (ViewerTransition *t = state->outgoing; t; t = t->next_outgoing)
    if (!is_inner (child, t) && !is_overruled (t))
      add_arrow (builder, t);

  for (ViewerTransition *t = state->incoming; t; t = t->next_incoming)
    if (!viewer_state_holds (child->parent, t->source) ||
        (t->source == child->parent && !t->is_from_any))
      add_arrow (builder, t);

  VIEWER_FOR_EACH_CHILD (inner, state)
    add_arrows_within (builder, child, inner);
}

ViewerChart *
viewer_chart_new (ViewerState *machine)
{
  ViewerChart *self = g_new0 (ViewerChart, 1);
  g_autoptr (GHashTable) boxes = g_hash_table_new (NULL, NULL);
  Builder builder = { self, boxes };
  ViewerArrow start = { 0 };

  self->machine = machine;
  self->boxes = g_ptr_array_new_with_free_func (box_free);
  self->arrows = g_array_new (FALSE, FALSE, sizeof (ViewerArrow));
  g_array_set_clear_func (self->arrows, arrow_clear);

  VIEWER_FOR_EACH_CHILD (child, machine)
    {
      ViewerBox *box = get_state_box (&builder, child);

      if (!start.to || child->name == machine->initial)
        start.to = box;
    }

  if (start.to)
    {
      start.from = ensure_box (&builder, self, VIEWER_BOX_START, NULL, "");
      g_array_append_val (self->arrows, start);
    }

  VIEWER_FOR_EACH_CHILD (child, machine)
    add_arrows_within (&builder, child, child);

  for (ViewerTransition *t = machine->outgoing; t; t = t->next_outgoing)
    if (t->is_from_any)
      add_arrow (&builder, t);

  return self;
}

void
viewer_chart_free (ViewerChart *self)
{
  g_array_unref (self->arrows);
  g_ptr_array_unref (self->boxes);
  g_free (self);
}

const ViewerArrow *
viewer_chart_get_last_taken (const ViewerChart *self, guint position)
{
  const ViewerArrow *last = NULL;
  guint latest = 0;

  for (guint i = 0; i < self->arrows->len; i++)
    {
      const ViewerArrow *arrow = &g_array_index (self->arrows, ViewerArrow, i);
      guint when =
          arrow->transition ? viewer_history_at (&arrow->transition->taken, position).position : 0;

      if (when > latest)
        {
          latest = when;
          last = arrow;
        }
    }

  if (last && viewer_state_holds (self->machine, last->transition->source) &&
      latest < viewer_history_at (&self->machine->entries, position).position)
    return NULL;

  return last;
}
