#include "game-stand-ins-private.h"

#include "game-build-private.h"
#include "states/game-delay.h"

#define ANY_TIME 1.0

/* The owner of such a tree. Every test watches its one property. */
#define GAME_TYPE_STAND_IN (game_stand_in_get_type ())
G_DECLARE_FINAL_TYPE (GameStandIn, game_stand_in, GAME, STAND_IN, GObject)

struct _GameStandIn
{
  GObject parent_instance;

  GameStandIns funcs;
  gpointer user_data;
};

G_DEFINE_FINAL_TYPE (GameStandIn, game_stand_in, G_TYPE_OBJECT)

static GParamSpec *answers_pspec;

static void
game_stand_in_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_boolean (value, TRUE);
}

static void
game_stand_in_class_init (GameStandInClass *klass)
{
  G_OBJECT_CLASS (klass)->get_property = game_stand_in_get_property;

  answers_pspec = g_param_spec_boolean ("answers", NULL, NULL, TRUE, GAME_PARAM_READ);
  g_object_class_install_property (G_OBJECT_CLASS (klass), 1, answers_pspec);
}

static void
game_stand_in_init (GameStandIn *self)
{
}

gboolean
game_is_stand_in (GObject *owner)
{
  return GAME_IS_STAND_IN (owner);
}

static gboolean
ask (GameState *state, gpointer question)
{
  GameStandIn *self = game_state_get_owner (state);

  return self->funcs.ask (state, question, self->user_data);
}

static void
work (GameAsyncState *state, GTask *task, gpointer name)
{
  GameStandIn *self = game_state_get_owner (GAME_STATE (state));

  self->funcs.work (state, task, name, self->user_data);
}

static double
give_any_time (GameState *state, gpointer unused)
{
  return ANY_TIME;
}

static gboolean
is_question (const GameUse *use)
{
  return use->kind == GAME_USE_GUARD || use->kind == GAME_USE_WATCHED;
}

static const char *
get_question (const GameUse *use)
{
  return use->question ? use->question : use->name;
}

static GameBinding *
stand_in_for (GCallback func, const char *name)
{
  return game_binding_new ((GameClosure){ func, g_strdup (name), g_free }, 0);
}

static gboolean
has_trigger (const GameStateInfo *state, GameTrigger trigger)
{
  GAME_FOR_EACH_TRANSITION_INFO (t, state)
    if (t->trigger == trigger)
      return TRUE;

  return FALSE;
}

static gboolean
is_expected_to_fail (const GameStateInfo *state)
{
  while (state && !has_trigger (state, GAME_TRIGGER_ERROR) && state->sort != GAME_SORT_RETRY)
    state = state->parent;

  return state != NULL;
}

/* Whether the chart waits for it to complete, and only the program's code can bring that about. */
static gboolean
is_completed_by_code (const GameStateInfo *state, const GameStateSource *written)
{
  GameSort around = state->parent ? state->parent->sort : GAME_SORT_PLAIN;

  if (!written->type && !written->lists[GAME_LIST_ENTER] && !written->lists[GAME_LIST_RUN])
    return FALSE;

  GAME_FOR_EACH_TRANSITION_INFO (t, state)
    if (t->kind == GAME_TRANSITION_KIND_COMPLETE)
      return FALSE;

  return has_trigger (state, GAME_TRIGGER_COMPLETE) || around == GAME_SORT_RETRY ||
         (game_sort_is_sequence (around) &&
          (written->type || (state->next_sibling && !state->first_transition)));
}

static GType
choose_leaf (const GameStateInfo *state, const GameStateSource *written)
{
  gboolean completes = is_completed_by_code (state, written);

  if (written->type &&
      (completes ? is_expected_to_fail (state) : has_trigger (state, GAME_TRIGGER_ERROR)))
    return GAME_TYPE_CHART_WORK;

  return completes ? GAME_TYPE_DELAY : GAME_TYPE_CALLBACK_STATE;
}

static void
stand_in_for_state (GamePlan *self, const GameStateInfo *state, GameFaults *faults)
{
  const GameStateSource *written = game_source_get_state (self->source, state);
  GType *type = &self->types[state->number];

  *type = game_sort_get_base_type (state->sort);
  game_read_properties (written, *type, FALSE, self->meanings, faults);

  /* It names a child that the class would have made. */
  GAME_FOR_EACH_USE (use, written->lists[GAME_LIST_PROPERTY])
    if (g_str_equal (use->name, "initial") && !state->initial)
      g_value_unset (&self->meanings[use->number].value);

  if (state->sort == GAME_SORT_PLAIN)
    *type = choose_leaf (state, written);
}

/* Has a plain state end as the program's code would end it. */
void
game_equip_stand_in (GameNode *node, const GameStateInfo *state)
{
  if (state->sort == GAME_SORT_PLAIN && node->sort == GAME_SORT_DELAY)
    game_delay_set_duration (state_of (node), ANY_TIME);
  else if (state->sort == GAME_SORT_PLAIN && node->sort == GAME_SORT_ASYNC)
    game_chart_work_set_func (
        state_of (node), (GameClosure){ G_CALLBACK (work), g_strdup (state->type_name), g_free });
}

void
game_plan_fill_with_stand_ins (GamePlan *self, GameFaults *faults)
{
  GAME_FOR_EACH_STATE_INFO (state, self->source)
    stand_in_for_state (self, state, faults);

  for (guint i = 0; i < self->source->uses->len; i++)
    {
      const GameUse *use = self->source->uses->pdata[i];

      if (is_question (use))
        self->meanings[i] = (GameMeaning){ stand_in_for (G_CALLBACK (ask), get_question (use)),
                                           answers_pspec, TRUE };
      else if (use->kind == GAME_USE_WORK)
        self->meanings[i].binding = stand_in_for (G_CALLBACK (work), use->name);
      else if (use->kind == GAME_USE_TIME)
        self->meanings[i].binding = stand_in_for (G_CALLBACK (give_any_time), NULL);
    }
}

GameState *
game_chart_build_with_stand_ins (GameChart *self, const GameStandIns *stand_ins, gpointer user_data)
{
  GameStandIn *owner = g_object_new (GAME_TYPE_STAND_IN, NULL);
  g_autoptr (GamePlan) plan =
      game_chart_get_plan (self, self->source, G_OBJECT (owner), FALSE, NULL);
  GameState *root;

  owner->funcs = *stand_ins;
  owner->user_data = user_data;

  root = game_build (self, plan, G_OBJECT (owner), NULL, NULL);
  g_object_set_data_full (G_OBJECT (root), "game-stand-in", owner, g_object_unref);

  return root;
}

void
game_stand_ins_ask_again (GameState *root)
{
  g_object_notify_by_pspec (game_state_get_owner (root), answers_pspec);
}

static GStrv
list_uses (GameChart *self, gboolean of_questions)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (guint i = 0; i < self->source->uses->len; i++)
    {
      const GameUse *use = self->source->uses->pdata[i];

      if ((of_questions ? is_question (use) : use->kind == GAME_USE_SEND) &&
          g_hash_table_add (seen, (gpointer) get_question (use)))
        g_strv_builder_add (names, get_question (use));
    }

  return g_strv_builder_end (names);
}

GStrv
game_chart_list_questions (GameChart *self)
{
  return list_uses (self, TRUE);
}

GStrv
game_chart_list_sent_events (GameChart *self)
{
  return list_uses (self, FALSE);
}

GArray *
game_chart_list_caught_errors (GameChart *self)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  GArray *codes = g_array_new (FALSE, FALSE, sizeof (int));

  for (guint i = 0; i < self->source->transitions->len; i++)
    {
      const GameTransitionInfo *t = game_description_get_transition (self->source->description, i);
      const GameLiteral *error = game_source_get_transition (self->source, t)->errors;

      for (; error && t->trigger == GAME_TRIGGER_ERROR; error = error->next)
        {
          int code = (int) error->number;

          if (g_hash_table_add (seen, GINT_TO_POINTER (code)))
            g_array_append_val (codes, code);
        }
    }

  return codes;
}

const GameDescription *
game_chart_get_description (GameChart *self)
{
  return self->source->description;
}

const char *
game_chart_get_text (GameChart *self)
{
  return self->source->text;
}
