/* Which states and transitions of a new source are those of an old one. */

#include "game-build-private.h"

#include "bind/game-value-private.h"

typedef struct
{
  GameMatch *match;
  const GameStateInfo **successors; /* by the number of the old state */
} Matcher;

static gboolean
take_state (Matcher *self, const GameStateInfo *state, const GameStateInfo *old)
{
  if (!old || self->successors[old->number])
    return FALSE;

  self->successors[old->number] = state;
  self->match->states[state->number] = old;
  return TRUE;
}

static gboolean
take_namesake (Matcher *self, const GameStateInfo *state)
{
  const GameStateInfo *old_parent = self->match->states[state->parent->number];

  return old_parent && take_state (self, state,
                                   game_source_find_child (self->match->before, old_parent,
                                                           state->name, strlen (state->name)));
}

/* It is sought in the old source from the state's parent, and then further and further out. */
static gboolean
take_former (Matcher *self, const GameStateInfo *state, const char *path)
{
  const GameStateInfo *from = *path == '/' ? self->successors[0] : state->parent;
  const GameStateInfo *found = NULL;

  for (; g_str_has_prefix (path, "../") && from; path += strlen ("../"))
    from = from->parent;

  for (; from && !found; from = from->parent)
    found = game_source_find_below (self->match->before, self->match->states[from->number], path);

  return take_state (self, state, found);
}

/* A path that is still there counts before any former one. */
static void
match_states (Matcher *self)
{
  const GameSource *after = self->match->after;

  take_state (self, after->description->states->pdata[0],
              self->match->before->description->states->pdata[0]);

  for (guint i = 1; i < after->states->len; i++)
    take_namesake (self, game_description_get_state (after->description, i));

  for (guint i = 1; i < after->states->len; i++)
    {
      const GameStateInfo *state = game_description_get_state (after->description, i);
      const GameLiteral *path = game_source_get_state (after, state)->former_paths;

      if (!self->match->states[i] && !take_namesake (self, state))
        while (path && !take_former (self, state, path->text))
          path = path->next;
    }
}

/* Equal for two transitions, if one can be turned into the other. The ends are old states. A `when`
 * with another test begins its count again. */
static char *
dup_key (const GameTransitionInfo *t, const GameStateInfo *source, const GameStateInfo *target,
         gboolean is_exact)
{
  gboolean has_test = (is_exact || t->trigger == GAME_TRIGGER_WHEN) && t->guard_name;

  return g_strdup_printf ("%p %p %d %d %d %a\n%s\n%s\n%s", (gpointer) source, (gpointer) target,
                          t->trigger, t->kind, t->repeats, is_exact ? t->seconds : 0,
                          t->event ? t->event : "", has_test ? t->guard_name : "",
                          is_exact && t->action_name ? t->action_name : "");
}

/* Of several that are alike, the first takes the first. */
static void
match_transitions (GameMatch *self, gboolean *is_taken, gboolean is_exact)
{
  const GPtrArray *before = self->before->description->transitions;
  const GPtrArray *after = self->after->description->transitions;
  g_autoptr (GHashTable) first = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree gpointer *next = g_new (gpointer, before->len);

  for (guint i = before->len; i-- > 0;)
    if (!is_taken[i])
      {
        GameTransitionInfo *old = before->pdata[i];
        char *key = dup_key (old, old->source, old->target, is_exact);

        next[i] = g_hash_table_lookup (first, key);
        g_hash_table_insert (first, key, old);
      }

  for (guint i = 0; i < after->len; i++)
    {
      const GameTransitionInfo *t = after->pdata[i];
      const GameStateInfo *target = t->target ? self->states[t->target->number] : NULL;
      g_autofree char *key = NULL;
      const GameTransitionInfo *old;

      if (self->transitions[i] || (t->target && !target))
        continue;

      key = dup_key (t, self->states[t->source->number], target, is_exact);
      old = self->transitions[i] = g_hash_table_lookup (first, key);
      if (old)
        {
          is_taken[old->number] = TRUE;
          g_hash_table_insert (first, g_steal_pointer (&key), next[old->number]);
        }
    }
}

static gboolean
have_same_number (const GameStateInfo *a, const GameStateInfo *b)
{
  return a && b ? a->number == b->number : a == b;
}

static gboolean
is_same_shape (const GameMatch *self)
{
  const GameDescription *before = self->before->description;
  const GameDescription *after = self->after->description;

  if (before->states->len != after->states->len ||
      before->transitions->len != after->transitions->len)
    return FALSE;

  for (guint i = 1; i < after->states->len; i++)
    {
      const GameStateInfo *state = after->states->pdata[i], *old = self->states[i];

      if (!have_same_number (state, old) || !have_same_number (state->parent, old->parent) ||
          !g_str_equal (state->name, old->name))
        return FALSE;
    }

  for (guint i = 0; i < after->transitions->len; i++)
    {
      const GameTransitionInfo *t = after->transitions->pdata[i], *old = self->transitions[i];

      if (!old || old->number != i || !have_same_number (t->machine, old->machine))
        return FALSE;
    }

  return TRUE;
}

static GameMatch *
match_new (GameSource *before, GameSource *after)
{
  GameMatch *self = g_rc_box_new0 (GameMatch);
  g_autofree const GameStateInfo **successors = g_new0 (const GameStateInfo *, before->states->len);
  g_autofree gboolean *is_taken = g_new0 (gboolean, before->transitions->len);

  self->before = game_source_ref (before);
  self->after = game_source_ref (after);
  self->states = g_new0 (const GameStateInfo *, after->states->len);
  self->transitions = g_new0 (const GameTransitionInfo *, after->transitions->len);

  match_states (&(Matcher){ self, successors });
  match_transitions (self, is_taken, TRUE);
  match_transitions (self, is_taken, FALSE);
  self->is_same_shape = is_same_shape (self);

  return self;
}

static void
clear (gpointer data)
{
  GameMatch *self = data;

  game_source_unref (self->before);
  game_source_unref (self->after);
  g_free (self->states);
  g_free (self->transitions);
}

void
game_match_unref (GameMatch *self)
{
  g_rc_box_release_full (self, clear);
}

/* All the trees of one reload ask for the same, so the last is kept. */
GameMatch *
game_chart_ref_match (GameChart *self, GameSource *before, GameSource *after)
{
  if (!self->match || self->match->before != before || self->match->after != after)
    {
      g_clear_pointer (&self->match, game_match_unref);
      self->match = match_new (before, after);
    }

  return g_rc_box_acquire (self->match);
}

/* What the plan gives for @pspec, one of the state's own properties, if anything. */
const GameMeaning *
game_plan_find_property (const GamePlan *self, const GameStateInfo *state, GParamSpec *pspec)
{
  GAME_FOR_EACH_USE (use, game_source_get_state (self->source, state)->lists[GAME_LIST_PROPERTY])
    if (self->meanings[use->number].pspec == pspec)
      return &self->meanings[use->number];

  return NULL;
}

/* @other may be NULL. */
gboolean
game_meaning_has_same_value (const GameMeaning *self, const GameMeaning *other)
{
  return other && G_IS_VALUE (&self->value) && G_IS_VALUE (&other->value) &&
         game_value_equal (self->pspec, &self->value, &other->value);
}

static gboolean
is_constructed_like (const GamePlan *self, const GameStateInfo *state, const GamePlan *other,
                     const GameStateInfo *other_state)
{
  GAME_FOR_EACH_USE (use, game_source_get_state (self->source, state)->lists[GAME_LIST_PROPERTY])
    {
      const GameMeaning *meaning = &self->meanings[use->number];

      if (meaning->pspec && meaning->pspec->flags & G_PARAM_CONSTRUCT_ONLY &&
          !game_meaning_has_same_value (
              meaning, game_plan_find_property (other, other_state, meaning->pspec)))
        return FALSE;
    }

  return TRUE;
}

/* Whether the object that @old made for @was, which may be NULL, can serve for @state. */
gboolean
game_plan_keeps_state (const GamePlan *self, const GameStateInfo *state, const GamePlan *old,
                       const GameStateInfo *was)
{
  return was && self->types[state->number] == old->types[was->number] &&
         is_constructed_like (self, state, old, was) && is_constructed_like (old, was, self, state);
}
