/* Looking up every name of a source, among the properties of an owner and the chart's bindings. */

#include "game-build-private.h"

#include "engine/game-engine.h"
#include "save/game-marks-private.h"

typedef struct
{
  GameChart *chart;
  GObject *owner;
  gboolean is_applied;
  GamePlan *plan;
  GameFaults faults;
  GHashTable
      *resolved[GAME_N_CHART_ROLES]; /* what GameChart::resolve has given; NULL for nothing */
} Linker;

static const struct
{
  const char *noun;
  const char *binder;
} roles[] = {
  [GAME_CHART_ROLE_ACTION] = { "action", "action" },
  [GAME_CHART_ROLE_GUARD] = { "property or guard", "guard" },
  [GAME_CHART_ROLE_RUN] = { "run function", "run" },
  [GAME_CHART_ROLE_DRAW] = { "draw function", "draw" },
  [GAME_CHART_ROLE_TIME] = { "property or time function", "time" },
  [GAME_CHART_ROLE_WORK] = { "work", "work" },
  [GAME_CHART_ROLE_TYPE] = { "class", "type" },
};

static GType
get_owner_type (Linker *self)
{
  return self->owner ? G_OBJECT_TYPE (self->owner) : G_TYPE_NONE;
}

static void
unref_binding_if_any (gpointer binding)
{
  if (binding)
    game_binding_unref (binding);
}

static GameBinding *
find_binding (Linker *self, const char *name, GameChartRole role)
{
  gpointer binding = g_hash_table_lookup (self->chart->bindings[role], name);

  if (binding)
    return binding;

  if (!self->resolved[role])
    self->resolved[role] =
        g_hash_table_new_full (g_str_hash, g_str_equal, NULL, unref_binding_if_any);

  if (!g_hash_table_lookup_extended (self->resolved[role], name, NULL, &binding))
    {
      binding = game_chart_resolve (self->chart, self->owner, name, role);
      g_hash_table_insert (self->resolved[role], (gpointer) name, binding);
    }

  return binding;
}

static void
complain_of_binding (Linker *self, const GameUse *use, GameChartRole role)
{
  g_autofree char *advice = NULL;
  GameGuess guess = { use->name };
  GHashTableIter iter;
  gpointer name;

  for (GameChartRole other = 0; other < GAME_N_CHART_ROLES; other++)
    if (g_hash_table_contains (self->chart->bindings[other], use->name))
      {
        game_faults_add (&self->faults, use->span,
                         "\"%s\" was bound with bind_%s, but this needs bind_%s", use->name,
                         roles[other].binder, roles[role].binder);
        return;
      }

  if (!game_faults_are_full (&self->faults))
    {
      g_hash_table_iter_init (&iter, self->chart->bindings[role]);
      while (g_hash_table_iter_next (&iter, &name, NULL))
        game_guess_consider (&guess, name);
      if (role == GAME_CHART_ROLE_GUARD || role == GAME_CHART_ROLE_TIME)
        game_guess_property (&guess, get_owner_type (self), FALSE);
    }

  advice = g_strdup_printf (role == GAME_CHART_ROLE_TYPE
                                ? "Register it first, or call bind_%s"
                                : "Call bind_%s, or in a script give the owner that method",
                            roles[role].binder);
  game_faults_add_unknown (&self->faults, use->span, roles[role].noun, &guess, advice);
}

static void
link_function (Linker *self, const GameUse *use, GameChartRole role)
{
  GameBinding *binding = find_binding (self, use->name, role);

  if (binding)
    self->plan->meanings[use->number].binding = game_binding_ref (binding);
  else
    complain_of_binding (self, use, role);
}

static void
complain_of_property (Linker *self, const GameUse *use, GType type, const char *name)
{
  g_autofree char *advice = type == G_TYPE_NONE
                                ? g_strdup ("Build the chart for an owner that has it")
                                : g_strdup_printf ("Give %s one", g_type_name (type));
  GameGuess guess = { name };

  if (!game_faults_are_full (&self->faults))
    game_guess_property (&guess, type, FALSE);

  game_faults_add_unknown (&self->faults, use->span, "property", &guess, advice);
}

static GameFollowed *
followed_new (GObject *object, GParamSpec *pspec)
{
  GameFollowed *self = g_new0 (GameFollowed, 1);

  g_set_weak_pointer (&self->object, object);
  self->pspec = pspec;

  return self;
}

static void
followed_free (gpointer self)
{
  g_clear_weak_pointer (&((GameFollowed *) self)->object);
  g_free (self);
}

/* Moves on from *@object, which is of *@type, to its member @name. A property may hold no object
 * yet, and then only its type is known. */
static gboolean
follow (Linker *self, const GameUse *use, const char *name, GObject **object, GType *type)
{
  GParamSpec *pspec = game_find_own_property (*type, name);
  g_autoptr (GObject) holder = g_steal_pointer (object);

  if (pspec && !(G_IS_PARAM_SPEC_OBJECT (pspec) && pspec->flags & G_PARAM_READABLE))
    {
      game_faults_add (&self->faults, use->span, "\"%s\" gives no object, so nothing can follow it",
                       name);
      return FALSE;
    }

  if (pspec && holder)
    {
      g_ptr_array_add (self->plan->followed, followed_new (holder, pspec));
      g_object_get (holder, pspec->name, object, NULL);
    }
  else if (holder)
    {
      *object = game_chart_find_object (self->chart, holder, name);
    }

  if (!pspec && !*object)
    {
      complain_of_property (self, use, *type, name);
      return FALSE;
    }

  *type = *object ? G_OBJECT_TYPE (*object) : pspec->value_type;
  return TRUE;
}

static void
link_through_objects (Linker *self, const GameUse *use, GameMeaning *meaning)
{
  g_auto (GStrv) names = g_strsplit (use->name, ".", -1);
  g_autoptr (GObject) object = self->owner ? g_object_ref (self->owner) : NULL;
  GType type = get_owner_type (self);
  char **name = names;

  if (!self->plan->followed)
    self->plan->followed = g_ptr_array_new_with_free_func (followed_free);

  for (; name[1]; name++)
    if (!follow (self, use, *name, &object, &type))
      return;

  if (G_TYPE_IS_OBJECT (type))
    {
      g_autoptr (GTypeClass) class = g_type_class_ref (type);

      meaning->pspec = g_object_class_find_property (G_OBJECT_CLASS (class), *name);
    }

  /* Where there is no object yet, the one that comes may be of a subclass. */
  if (!meaning->pspec && object)
    complain_of_property (self, use, type, *name);
  else if (object)
    g_set_weak_pointer (&meaning->object, object);
}

static const char *
find_fault_in_property (const GameUse *use, GParamSpec *pspec)
{
  gboolean is_written = use->kind == GAME_USE_KEEP || use->kind == GAME_USE_SET;
  gboolean is_number = game_type_is_number (pspec->value_type);
  gboolean is_ordered = use->comparison && strchr ("<>", *use->comparison);

  if (!(pspec->flags & G_PARAM_READABLE))
    return "cannot be read";
  if (is_written && (!(pspec->flags & G_PARAM_WRITABLE) || pspec->flags & G_PARAM_CONSTRUCT_ONLY))
    return "cannot be written";
  if (use->kind == GAME_USE_KEEP && !game_kept_can_hold (pspec->value_type))
    return "is of a type that a save cannot hold";
  if (use->kind == GAME_USE_TIME && !is_number)
    return "is no number of seconds";
  if (is_ordered && !is_number && !G_IS_PARAM_SPEC_ENUM (pspec))
    return "has no order. Compare it with == or !=";

  return NULL;
}

/* A number may be compared with any other, even one that it could never be. */
static void
link_value (Linker *self, const GameUse *use, GameMeaning *meaning)
{
  const char *fault = find_fault_in_property (use, meaning->pspec);

  if (fault)
    game_faults_add (&self->faults, use->span, "the property \"%s\" %s", use->name, fault);
  else if (use->comparison && game_type_is_number (meaning->pspec->value_type) &&
           use->value->kind >= GAME_LITERAL_NUMBER)
    return;
  else if (use->value)
    game_read_value (use->value, meaning->pspec, &meaning->value, &self->faults);
}

static void
link_property (Linker *self, const GameUse *use)
{
  GameMeaning *meaning = &self->plan->meanings[use->number];
  gboolean is_test = use->kind == GAME_USE_GUARD || use->kind == GAME_USE_WATCHED;

  meaning->is_of_owner = !strchr (use->name, '.');
  if (meaning->is_of_owner)
    meaning->pspec = game_find_own_property (get_owner_type (self), use->name);
  else
    link_through_objects (self, use, meaning);

  if (meaning->pspec)
    link_value (self, use, meaning);
  else if (!meaning->is_of_owner)
    return;
  else if (use->kind == GAME_USE_TIME)
    link_function (self, use, GAME_CHART_ROLE_TIME);
  else if (use->kind == GAME_USE_GUARD && !use->comparison)
    link_function (self, use, GAME_CHART_ROLE_GUARD);
  else if (is_test && find_binding (self, use->name, GAME_CHART_ROLE_GUARD))
    game_faults_add (&self->faults, use->span,
                     use->comparison ? "\"%s\" is a function, and only a property can be compared"
                                     : "\"%s\" is a function, and \"when\" cannot tell when its "
                                       "answer changes. Use \"poll\", or make it a property",
                     use->name);
  else
    complain_of_property (self, use, get_owner_type (self), use->name);
}

static void
link_use (Linker *self, const GameUse *use)
{
  switch (use->kind)
    {
    case GAME_USE_ACTION:
      link_function (self, use, GAME_CHART_ROLE_ACTION);
      break;
    case GAME_USE_RUN:
      link_function (self, use, GAME_CHART_ROLE_RUN);
      break;
    case GAME_USE_DRAW:
      link_function (self, use, GAME_CHART_ROLE_DRAW);
      break;
    case GAME_USE_WORK:
      link_function (self, use, GAME_CHART_ROLE_WORK);
      break;
    case GAME_USE_PROPERTY:
    case GAME_USE_CLASS:
    case GAME_USE_SEND:
      break;
    default:
      link_property (self, use);
    }
}

/* 0 after a fault. */
static GType
link_class (Linker *self, const GameStateInfo *state, const GameUse *use)
{
  GameBinding *binding = find_binding (self, use->name, GAME_CHART_ROLE_TYPE);
  GType type = binding ? binding->type : g_type_from_name (use->name);
  GType base = game_sort_get_base_type (state->sort);

  if (!type)
    complain_of_binding (self, use, GAME_CHART_ROLE_TYPE);
  else if (!g_type_is_a (type, base))
    game_faults_add (&self->faults, use->span, "%s does not derive from %s%s", g_type_name (type),
                     g_type_name (base),
                     g_type_is_a (type, GAME_TYPE_STATE) ? ". Give the state that class's sort"
                                                         : "");
  else if (G_TYPE_IS_ABSTRACT (type) && (state->parent || !self->is_applied))
    game_faults_add (&self->faults, use->span, "%s is abstract. Name a subclass", use->name);
  else if (state->parent && g_type_is_a (type, GAME_TYPE_ENGINE))
    game_faults_add (&self->faults, use->span, "an engine can only be the root");
  else
    return type;

  return 0;
}

static GType
link_applied_root (Linker *self, const GameStateInfo *root, GType needed)
{
  if (g_type_is_a (get_owner_type (self), needed))
    return get_owner_type (self);

  game_faults_add (&self->faults, root->span, "the chart's root is a %s, and %s is none",
                   root->sort == GAME_SORT_ASYNC ? "piece of work" : g_type_name (needed),
                   G_OBJECT_TYPE_NAME (self->owner));
  return 0;
}

static void
link_state (Linker *self, const GameStateInfo *state)
{
  const GameStateSource *written = game_source_get_state (self->plan->source, state);
  gboolean exists = self->is_applied && !state->parent;
  GType type = written->type ? link_class (self, state, written->type)
                             : game_sort_get_base_type (state->sort);

  if (type && exists)
    type = link_applied_root (self, state, type);
  else if (type == GAME_TYPE_STATE)
    type = GAME_TYPE_CALLBACK_STATE;

  self->plan->types[state->number] = type;
  if (type)
    game_read_properties (written, type, TRUE, self->plan->meanings, &self->faults);

  GAME_FOR_EACH_USE (use, exists ? written->lists[GAME_LIST_PROPERTY] : NULL)
    {
      GParamSpec *pspec = self->plan->meanings[use->number].pspec;

      if (pspec && pspec->flags & G_PARAM_CONSTRUCT_ONLY)
        game_faults_add (&self->faults, use->span,
                         "\"%s\" is construct-only, and the root has been made already", use->name);
    }
}

static void
check_kept_names (Linker *self, const GameStateSource *written)
{
  g_autoptr (GHashTable) names =
      written->lists[GAME_LIST_KEEP] ? g_hash_table_new (g_str_hash, g_str_equal) : NULL;

  GAME_FOR_EACH_USE (use, written->lists[GAME_LIST_KEEP])
    {
      GParamSpec *pspec = self->plan->meanings[use->number].pspec;

      if (pspec && !g_hash_table_add (names, (gpointer) pspec->name))
        game_faults_add (
            &self->faults, use->span,
            "this state keeps a \"%s\" already, and a save knows a property by that name alone",
            pspec->name);
    }
}

/* @owner may be NULL, unless the chart is applied to it. */
GamePlan *
game_plan_new (GameChart *chart, GameSource *source, GObject *owner, gboolean is_applied,
               GError **error)
{
  g_autoptr (GamePlan) plan = g_atomic_rc_box_new0 (GamePlan);
  Linker linker = { chart, owner, is_applied, plan, { source->name, source->text } };
  gboolean fits;

  plan->source = game_source_ref (source);
  plan->types = g_new0 (GType, source->states->len);
  plan->meanings = g_new0 (GameMeaning, source->uses->len);

  if (game_is_stand_in (owner))
    {
      game_plan_fill_with_stand_ins (plan, &linker.faults);
    }
  else
    {
      for (guint i = 0; i < source->uses->len; i++)
        link_use (&linker, source->uses->pdata[i]);
      GAME_FOR_EACH_STATE_INFO (state, source)
        {
          link_state (&linker, state);
          check_kept_names (&linker, game_source_get_state (source, state));
        }
    }

  fits = game_faults_to_error (&linker.faults, GAME_CHART_ERROR_MISMATCH, error);
  game_faults_clear (&linker.faults);
  for (GameChartRole role = 0; role < GAME_N_CHART_ROLES; role++)
    g_clear_pointer (&linker.resolved[role], g_hash_table_unref);

  return fits ? g_steal_pointer (&plan) : NULL;
}

GamePlan *
game_plan_ref (GamePlan *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  GamePlan *self = data;

  for (guint i = 0; i < self->source->uses->len; i++)
    {
      g_clear_pointer (&self->meanings[i].binding, game_binding_unref);
      g_clear_weak_pointer (&self->meanings[i].object);
      g_value_unset (&self->meanings[i].value);
    }

  g_clear_pointer (&self->followed, g_ptr_array_unref);
  g_free (self->meanings);
  g_free (self->types);
  game_source_unref (self->source);
}

void
game_plan_unref (GamePlan *self)
{
  if (self)
    g_atomic_rc_box_release_full (self, clear);
}
