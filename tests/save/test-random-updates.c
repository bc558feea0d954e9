/* A random tree is played and saved, and its design is then edited at random. The save must give the
 * right tree or, if the former paths are left out, may give an error instead. */

#include "design.h"
#include "dice.h"
#include "saving.h"

#define STEP 0.05
#define MAX_STEPS 3000

/* What a program knows of one of its states. */
typedef struct
{
  Design *design;
  GameState *state;
  GameState *purse;  /* its clock rate is the state's data */
  GHashTable *fired; /* the ids of the timeouts that have, in this activation */
  int n_held;
  int n_heard;
  int n_ducked;
} Part;

typedef struct
{
  GameState *root;
  GameTracer *tracer;
  GHashTable *parts; /* by the id of the design */
} Program;

static Part *
part_of (GameState *state)
{
  return g_object_get_data (G_OBJECT (state), "part");
}

static Part *
find_part (Program *self, guint id)
{
  return g_hash_table_lookup (self->parts, GUINT_TO_POINTER (id));
}

static void
enter (GameState *state)
{
  g_assert_cmpint (part_of (state)->n_held++, ==, 0);
}

static void
leave (GameState *state)
{
  g_assert_cmpint (part_of (state)->n_held--, ==, 1);
  part_of (state)->n_ducked -= game_state_get_suspended (state);
}

static void
suspend (GameState *state)
{
  g_assert_cmpint (part_of (state)->n_ducked++, ==, 0);
}

static void
resume (GameState *state)
{
  g_assert_cmpint (part_of (state)->n_ducked--, ==, 1);
}

static void
run (GameState *state, double delta)
{
  Design *design = part_of (state)->design;

  if (design->sort == SORT_PLAIN && game_state_get_elapsed (state) >= design->length)
    game_state_complete (state);
}

static GVariant *
save_data (GameState *state)
{
  return g_variant_new_double (game_state_get_clock_rate (part_of (state)->purse));
}

static void
restore_data (GameState *state, GVariant *data)
{
  if (data)
    game_state_set_clock_rate (part_of (state)->purse, g_variant_get_double (data));
  if (game_state_get_active (state))
    enter (state);
}

static void
class_init (gpointer klass, gpointer has_data)
{
  GameStateClass *hooks = klass;

  hooks->enter = enter;
  hooks->exit = leave;
  hooks->suspend = suspend;
  hooks->resume = resume;
  hooks->run = run;
  if (has_data)
    {
      hooks->save_data = save_data;
      hooks->restore_data = restore_data;
    }
}

static GType
derive (GType parent, gboolean has_data)
{
  g_autofree char *name = g_strdup_printf ("Part%d%s", has_data, g_type_name (parent));
  GTypeQuery query;

  if (g_type_from_name (name))
    return g_type_from_name (name);

  g_type_class_unref (g_type_class_ref (parent));
  g_type_query (parent, &query);

  return g_type_register_static (parent, g_intern_string (name),
                                 &(GTypeInfo){ .class_size = query.class_size,
                                               .class_init = class_init,
                                               .class_data = GINT_TO_POINTER (has_data),
                                               .instance_size = query.instance_size },
                                 0);
}

static void
count_entry (GameState *state)
{
  g_assert_cmpint (part_of (state)->n_heard++, ==, 0);
}

static void
count_exit (GameState *state)
{
  g_assert_cmpint (part_of (state)->n_heard--, ==, 1);
}

static void
fire (GameState *source, gpointer id)
{
  g_assert_true (g_hash_table_add (part_of (source)->fired, id));
}

/* The trace tells an entry from a restore. */
static void
follow (GameTracer *tracer, GameStepKind kind, GameState *state)
{
  if (kind == GAME_STEP_KIND_ENTER && part_of (state))
    g_hash_table_remove_all (part_of (state)->fired);
}

static void
part_free (Part *self)
{
  g_assert_cmpint (self->n_held, ==, 0);
  g_assert_cmpint (self->n_heard, ==, 0);
  g_assert_cmpint (self->n_ducked, ==, 0);

  g_object_unref (self->purse);
  g_hash_table_unref (self->fired);
  g_free (self);
}

static GameState *
build_alone (Program *self, Design *design)
{
  const GType types[] = { GAME_TYPE_STATE, GAME_TYPE_DELAY, GAME_TYPE_MACHINE, GAME_TYPE_SEQUENCE,
                          GAME_TYPE_GROUP };
  Part *part = g_new0 (Part, 1);

  part->design = design;
  part->purse = game_callback_state_new ();
  part->fired = g_hash_table_new (NULL, NULL);
  part->state = design->sort == SORT_DELAY
                    ? game_delay_new (design->length)
                    : g_object_new (derive (types[design->sort], design->data == DATA_HOOKS), NULL);

  g_hash_table_insert (self->parts, GUINT_TO_POINTER (design->id), part);
  g_object_set_data (G_OBJECT (part->state), "part", part);
  g_signal_connect (part->state, "entered", G_CALLBACK (count_entry), NULL);
  g_signal_connect (part->state, "exited", G_CALLBACK (count_exit), NULL);
  if (design->data == DATA_KEPT)
    game_state_keep_property (part->state, part->purse, "clock-rate");

  return part->state;
}

static void
build (Program *self, Design *design, GameState *parent, gboolean declares)
{
  GameState *state =
      container_add (parent, design->parent ? design->name : "top", build_alone (self, design));
  g_autofree char *path = design_dup_path (design);
  g_autofree char *source = g_strconcat ("top", path, NULL);

  for (guint i = 0; i < design->former_paths->len && declares; i++)
    {
      const char *former = design->former_paths->pdata[i];
      g_autofree char *whole = g_strconcat (*former == '/' ? "/top" : "", former, NULL);

      game_state_add_former_path (state, whole);
    }

  for (guint i = 0; i < design->timeouts->len; i++)
    {
      Timeout *timeout = &g_array_index (design->timeouts, Timeout, i);

      game_transition_set_action (
          game_machine_on_timeout (GAME_MACHINE (self->root), source, NULL, timeout->length), fire,
          GUINT_TO_POINTER (timeout->id), NULL);
    }

  for (guint i = 0; i < design->children->len; i++)
    {
      Design **children = (Design **) design->children->pdata;

      build (self, children[i], state, declares);
      if (design->sort == SORT_MACHINE && i > 0)
        game_machine_on_complete (GAME_MACHINE (state), children[i - 1]->name, children[i]->name);
    }
}

/* The design's root is "top", in a machine that has all the timeouts. */
static Program *
program_new (Design *design, gboolean declares)
{
  Program *self = g_new (Program, 1);

  self->root = game_machine_new ();
  self->parts = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) part_free);
  self->tracer = game_tracer_new (self->root);
  g_signal_connect (self->tracer, "step", G_CALLBACK (follow), NULL);
  build (self, design, self->root, declares);

  return self;
}

static void
program_free (Program *self)
{
  if (game_state_get_active (self->root))
    game_state_stop (self->root);

  g_object_unref (self->tracer);
  g_object_unref (self->root);
  g_hash_table_unref (self->parts);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Program, program_free)

/* It is started afterwards. */
static void
play (Program *self, Design *design, guint n_steps)
{
  g_autoptr (GPtrArray) states = design_list (design);

  for (guint i = 0; i < states->len; i++)
    game_state_set_clock_rate (find_part (self, ((Design *) states->pdata[i])->id)->purse,
                               2 + roll (9000));

  for (game_state_start (self->root); n_steps > 0; n_steps--)
    {
      Design *pushed = states->pdata[roll (states->len)];
      g_autofree char *path = design_dup_path (pushed);
      g_autofree char *whole = g_strconcat ("/top", path, NULL);

      /* A machine that has completed would never move on again after the pop. */
      if (one_in (3) && pushed->parent && pushed->parent->sort != SORT_GROUP &&
          !game_state_get_is_complete (find_part (self, pushed->parent->id)->state))
        game_state_push (self->root, whole);
      else
        game_state_tick (self->root, STEP);

      if (!game_state_get_active (self->root))
        game_state_start (self->root);
    }
}

/* Only a former path may let any go. */
static void
assert_data_is_kept (Program *self, Program *old, Design *old_design, gboolean declares)
{
  g_autoptr (GPtrArray) formers = design_list (old_design);

  for (guint i = 0; i < formers->len; i++)
    {
      Design *former = formers->pdata[i];
      Part *part = find_part (self, former->id);

      g_assert_true (part || declares || former->data == DATA_NONE);
      if (part && former->data != DATA_NONE)
        g_assert_cmpfloat (game_state_get_clock_rate (part->purse), ==,
                           game_state_get_clock_rate (find_part (old, former->id)->purse));
    }
}

/* Before the restore, in which a state that enters forgets them again. */
static void
copy_fired (Program *self, Program *old)
{
  GHashTableIter parts, ids;
  gpointer key, part, id;

  g_hash_table_iter_init (&parts, self->parts);
  while (g_hash_table_iter_next (&parts, &key, &part))
    {
      Part *former = find_part (old, GPOINTER_TO_UINT (key));

      g_hash_table_remove_all (((Part *) part)->fired);
      if (former)
        for (g_hash_table_iter_init (&ids, former->fired);
             g_hash_table_iter_next (&ids, &id, NULL);)
          g_hash_table_add (((Part *) part)->fired, id);
    }
}

static void
assert_names_path_and_remedy (const GError *error, Design *old_design)
{
  g_autoptr (GPtrArray) formers = design_list (old_design);
  gboolean is_named = FALSE;

  for (guint i = 1; i < formers->len; i++)
    {
      g_autofree char *path = design_dup_path (formers->pdata[i]);
      g_autofree char *pattern = g_strdup_printf ("* at /top%s: *former path*", path);

      is_named |= g_pattern_match_simple (pattern, error->message);
    }

  g_assert_error (error, GAME_FLOW_ERROR, GAME_FLOW_ERROR_MISMATCH);
  g_assert_true (is_named);
}

static void
assert_runs_to_its_end (Program *self)
{
  for (guint i = 0; i < MAX_STEPS && game_state_get_active (self->root); i++)
    game_state_tick (self->root, STEP);

  if (game_state_get_active (self->root))
    g_error ("It is stuck in\n%s", game_state_to_text (self->root));
  g_assert_true (game_state_get_is_complete (self->root));
}

/* Returns whether the save was restored. */
static gboolean
try_update (Program *old, Design *old_design, GBytes *saved, Design *design, gboolean declares)
{
  g_autoptr (Program) program = program_new (design, declares);
  g_autoptr (GBytes) before = NULL;
  g_autoptr (GError) error = NULL;

  if (one_in (2))
    {
      play (program, design, roll (20));
      before = game_state_save (program->root);
    }

  copy_fired (program, old);
  if (!game_state_restore (program->root, saved, NULL, NULL, &error) && !declares)
    {
      assert_names_path_and_remedy (error, old_design);
      if (before)
        assert_saves_as (program->root, before);
      else
        g_assert_false (game_state_get_active (program->root));
      return FALSE;
    }

  g_assert_no_error (error);
  assert_data_is_kept (program, old, old_design, declares);

  /* The former paths must leave the new version's own saves alone. */
  if (game_state_get_active (program->root))
    {
      g_autoptr (GBytes) again = game_state_save (program->root);

      g_assert_true (game_state_restore (program->root, again, NULL, NULL, NULL));
      assert_saves_as (program->root, again);
    }

  assert_runs_to_its_end (program);
  return TRUE;
}

static void
test_saves_outlive_updates (void)
{
  guint64 n_updates = dice_init (600);
  guint64 n_undeclared = 0;

  for (guint64 i = 0; i < n_updates; i++)
    {
      g_autoptr (Design) old_design = design_new_random ();
      g_autoptr (Design) design = design_new_update (old_design);
      g_autoptr (Program) old = program_new (old_design, FALSE);
      g_autoptr (GBytes) saved = NULL;

      play (old, old_design, roll (40));
      saved = game_state_save (old->root);

      try_update (old, old_design, saved, design, TRUE);
      n_undeclared += try_update (old, old_design, saved, design, FALSE);
    }

  g_test_message ("%" G_GUINT64_FORMAT " were restored with no former paths", n_undeclared);
  g_assert_cmpuint (n_undeclared, >=, n_updates / 10);
  g_assert_cmpuint (n_undeclared, <=, n_updates - n_updates / 10);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("random", test_saves_outlive_updates);

  return g_test_run ();
}
