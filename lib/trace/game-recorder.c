/* Watches one tree, and turns its steps and edits into records. */

#include "game-record-private.h"

#include "chart/game-event-pattern-private.h"
#include "crowd/game-crowd-private.h"
#include "game-trace-private.h"
#include "save/game-marks-private.h"
#include "time/game-timer-private.h"

#define RECORDER_KEY "gameflow-recorder"
#define COUNT_KEY "gameflow-record-count"
#define MAX_CLOCK 1e12 /* seconds */

/* The tree owns it. */
typedef struct
{
  GameNode *root;
  guint id;            /* of the root, from one start to the next; 0 once it is given a parent */
  gboolean is_started; /* edits of a stopped tree are passed over: each start defines it anew */
  GThread *thread;     /* that started it */
  GameSpelling *spelling;
  GHashTable *levels; /* on their stacks, of covered states that a restore has yet to announce */

  /* Sets that last until the tree settles */
  GHashTable *crowds;  /* active ones whose counts may have changed */
  GHashTable *refused; /* transitions of their charts */
} Recorder;

static GameRecordMoment
get_moment (Recorder *self)
{
  double clock = game_state_get_elapsed (state_of (self->root));

  return (GameRecordMoment){ self->id, self->root->ticks,
                             (gint64) (MIN (clock, MAX_CLOCK) * G_USEC_PER_SEC + 0.5) };
}

static void
write_step (Recorder *self, GVariant *record)
{
  GameRecordMoment moment = get_moment (self);

  game_record_file_write (&moment, record);
}

static GVariant *
new_payload (GVariant *data)
{
  g_autofree char *text = data ? game_record_dup_printed (data) : NULL;

  return game_record_new_text (text);
}

static GVariant *
new_cause (const GameStep *step)
{
  g_autofree char *cause = step->agents ? g_strdup (step->agents) : game_step_dup_cause (step);

  return cause ? game_record_new_text (cause) : new_payload (step->data);
}

static GVariant *
new_event (const GameStep *step)
{
  g_autofree char *text = g_strjoin (", for ", step->detail, step->agents, NULL);

  return game_record_new_text (text);
}

static GVariant *
new_unhandled (Recorder *self, const char *kind, guint id, const GameStep *step)
{
  const char *meant = game_spelling_suggest (self->spelling, step->detail);
  gboolean is_buffered = game_timers_find_buffered (step->node, step->detail) != NULL;
  gboolean is_known = game_spelling_knows (self->spelling, step->detail) ||
                      g_str_equal (step->detail, GAME_CANCEL_EVENT);

  return g_variant_new (
      "(su@s@s@s@as)", kind, id, new_event (step), new_payload (step->data),
      game_record_new_text (meant),
      game_record_new_traits (is_buffered ? "buffered" : NULL, is_known ? NULL : "unknown", NULL));
}

/* A machine is announced before its children, whose order is not that of its stack. */
static GVariant *
new_restoring (Recorder *self, const char *kind, guint id, GameNode *node)
{
  guint level = GPOINTER_TO_UINT (g_hash_table_lookup (self->levels, node));

  g_hash_table_remove (self->levels, node);
  if (game_node_is_in_machine (node) && node == node->parent->current)
    level = machine_of (node->parent)->depth - 1;

  for (guint i = 0; node->current && i < machine_of (node)->depth - 1; i++)
    g_hash_table_insert (self->levels, game_node_get_stacked (node, i), GUINT_TO_POINTER (i));

  return g_variant_new (
      "(suu@as)", kind, id, level,
      game_record_new_traits (game_node_is (node, GAME_NODE_SUSPENDED) ? "suspended" : NULL,
                              game_node_is (node, GAME_NODE_COMPLETE) ? "complete" : NULL, NULL));
}

static GVariant *
new_record (Recorder *self, const GameStep *step)
{
  const char *kind = game_enum_get_nick (GAME_TYPE_STEP_KIND, step->kind);
  guint known = game_record_get_id (state_of (step->node));
  guint id = known ? known : self->id;

  switch (step->kind)
    {
    case GAME_STEP_KIND_ENTER:
    case GAME_STEP_KIND_EXIT:
    case GAME_STEP_KIND_SUSPEND:
    case GAME_STEP_KIND_RESUME:
    case GAME_STEP_KIND_COMPLETE:
    case GAME_STEP_KIND_CANCEL:
      return g_variant_new ("(su)", kind, id);
    case GAME_STEP_KIND_CLEAN_UP:
    case GAME_STEP_KIND_RETRY:
      return g_variant_new ("(su@s)", kind, id, new_cause (step));
    case GAME_STEP_KIND_EVENT:
      return g_variant_new ("(su@s@s)", kind, id, new_event (step), new_payload (step->data));
    case GAME_STEP_KIND_UNHANDLED:
      return new_unhandled (self, kind, id, step);
    case GAME_STEP_KIND_TRANSITION:
    case GAME_STEP_KIND_REFUSED:
      return g_variant_new ("(su@s)", kind, game_record_get_id (step->transition),
                            new_cause (step));
    case GAME_STEP_KIND_FAIL:
      return g_variant_new ("(su@s@si)", kind, id, game_record_new_text (step->error->message),
                            game_record_new_text (g_quark_to_string (step->error->domain)),
                            step->error->code);
    case GAME_STEP_KIND_RESTORE:
      return new_restoring (self, kind, id, step->node);
    case GAME_STEP_KIND_DROPPED:
      return g_variant_new ("(su@s)", kind, id, game_record_new_text (step->detail));
    }

  g_assert_not_reached ();
}

/* Of those states of a crowd's chart whose numbers have changed. @node may be NULL. */
static void
write_counts (Recorder *self, GameNode *node, gboolean is_empty)
{
  gpointer state = state_or_null (node);
  guint count = is_empty || !node ? 0 : game_node_count_agents (node);

  if (!node)
    return;

  if (count != GPOINTER_TO_UINT (g_object_get_data (state, COUNT_KEY)))
    {
      g_object_set_data (state, COUNT_KEY, GUINT_TO_POINTER (count));
      write_step (self, g_variant_new ("(suu)", "count", game_record_get_id (state), count));
    }

  GAME_FOR_EACH_CHILD (child, node)
    write_counts (self, child, is_empty);
}

static void on_kept_changed (GameState *state);

static void
write_values (Recorder *self, GameNode *node)
{
  GameRecordMoment moment;

  if (!game_node_get_kept (node))
    return;

  moment = get_moment (self);
  game_record_write_values (node, &moment, G_CALLBACK (on_kept_changed));
}

/* A change on another thread waits for the next step that concerns the state. */
static void
on_kept_changed (GameState *state)
{
  GameNode *root = game_node_get_root (node_of (state));
  Recorder *self = g_object_get_data (state_of (root), RECORDER_KEY);

  if (!self || self->thread != g_thread_self () || !self->is_started)
    return;

  write_values (self, node_of (state));
  if (!game_node_is_busy (root))
    game_record_file_flush (NULL);
}

/* Not every property notifies, so those that a guard may have read are looked at before its step. */
static void
write_values_for (Recorder *self, const GameStep *step)
{
  if (step->transition)
    for (GameNode *node = step->node; node; node = node->parent)
      write_values (self, node);
}

static void
write_values_within (Recorder *self, GameNode *node)
{
  write_values (self, node);
  GAME_FOR_EACH_CHILD (child, node)
    write_values_within (self, child);
}

/* A reader takes an entry to leave a state and its ancestors incomplete. The return after a raise
 * does not. */
static void
write_completions (Recorder *self, GameNode *entered)
{
  for (GameNode *node = entered; node; node = node->parent)
    if (game_node_is (node, GAME_NODE_COMPLETE))
      write_step (self, new_record (self, &(GameStep){ GAME_STEP_KIND_COMPLETE, node }));
}

/* Counts stand for the entries and exits of agents, and one refusal for all those in a call. */
static gboolean
sift_step_of_agents (Recorder *self, const GameStep *step)
{
  if (step->kind == GAME_STEP_KIND_ENTER || step->kind == GAME_STEP_KIND_EXIT)
    g_hash_table_add (self->crowds, game_node_get_crowd (step->node));

  return step->kind == GAME_STEP_KIND_TRANSITION ||
         (step->kind == GAME_STEP_KIND_REFUSED &&
          g_hash_table_add (self->refused, step->transition));
}

static void
record_step (const GameStep *step, gpointer data)
{
  Recorder *self = data;

  if (!self->id || !game_record_file_is_open () ||
      (game_node_is_in_chart (step->node) && !sift_step_of_agents (self, step)))
    return;

  if (game_node_is_crowd (step->node) && step->kind == GAME_STEP_KIND_RESTORE)
    g_hash_table_add (self->crowds, step->node);

  if (game_node_is_crowd (step->node) && step->kind == GAME_STEP_KIND_EXIT)
    {
      g_hash_table_remove (self->crowds, step->node);
      write_counts (self, game_node_get_chart (step->node), TRUE);
    }

  write_values_for (self, step);
  write_step (self, new_record (self, step));

  if (step->kind == GAME_STEP_KIND_ENTER)
    write_completions (self, step->node);
  if (step->kind == GAME_STEP_KIND_ENTER || step->kind == GAME_STEP_KIND_RESTORE)
    (step->node == self->root ? write_values_within : write_values) (self, step->node);

  /* The warning about a failure that nothing takes may be fatal. */
  if (step->kind == GAME_STEP_KIND_FAIL)
    game_record_file_flush (NULL);
}

static void
write_reset (Recorder *self)
{
  if (self->id)
    game_record_file_write (NULL, g_variant_new ("(su)", "reset", self->id));
}

static void
record_edit (GameEditKind kind, GameNode *node, GameTransition *transition, gpointer data)
{
  Recorder *self = data;
  gpointer edited = transition ? (gpointer) transition : state_of (node);
  const char *word = NULL;

  game_spelling_note_edit (self->spelling, kind, node, transition);
  if ((!self->is_started && kind != GAME_EDIT_LOSE_TRACK) || !game_record_file_is_open ())
    return;

  switch (kind)
    {
    case GAME_EDIT_ADD_STATE:
      game_record_set_id (edited, 0);
      game_record_define_subtree (node);
      word = "add";
      break;
    case GAME_EDIT_CHANGE_STATE:
      game_record_define_state (node->parent && game_node_is_crowd (node->parent) ? node->parent
                                                                                  : node);
      break;
    case GAME_EDIT_REMOVE_STATE:
      word = "remove";
      break;
    case GAME_EDIT_ADD_TRANSITION:
      game_record_set_id (edited, 0);
      game_record_define_transition (transition);
      word = "link";
      break;
    case GAME_EDIT_CHANGE_TRANSITION:
      game_record_define_transition (transition);
      break;
    case GAME_EDIT_REMOVE_TRANSITION:
      word = "unlink";
      break;
    case GAME_EDIT_LOSE_TRACK:
      write_reset (self);
      self->id = 0;
      self->is_started = FALSE;
      break;
    }

  if (word)
    write_step (self, g_variant_new ("(su)", word, game_record_get_id (edited)));
}

static void
record_settling (gpointer data)
{
  Recorder *self = data;
  GameRecordMoment moment = get_moment (self);
  GHashTableIter iter;
  gpointer crowd;

  g_hash_table_iter_init (&iter, self->crowds);
  while (g_hash_table_iter_next (&iter, &crowd, NULL) && game_record_file_is_open ())
    write_counts (self, game_node_get_chart (crowd), FALSE);
  g_hash_table_remove_all (self->crowds);
  g_hash_table_remove_all (self->refused);

  self->is_started &= game_node_is (self->root, GAME_NODE_ACTIVE);
  game_record_file_flush (self->is_started ? &moment : NULL);
}

static void
recorder_free (gpointer data)
{
  Recorder *self = data;

  game_spelling_free (self->spelling);
  g_hash_table_unref (self->levels);
  g_hash_table_unref (self->crowds);
  g_hash_table_unref (self->refused);
  g_free (self);
}

static Recorder *
recorder_new (GameState *root)
{
  static const GameWatcher watcher = { record_step, record_edit };
  GameTree *tree = game_node_get_tree (node_of (root));
  Recorder *self = g_new0 (Recorder, 1);

  self->root = node_of (root);
  self->spelling = game_spelling_new (self->root);
  self->levels = g_hash_table_new (NULL, NULL);
  self->crowds = g_hash_table_new (NULL, NULL);
  self->refused = g_hash_table_new (NULL, NULL);
  game_tree_add_watcher (tree, &watcher, self, recorder_free);
  game_tree_add_settler (tree, GAME_STAGE_LAST, record_settling, self, NULL);
  g_object_set_data (G_OBJECT (root), RECORDER_KEY, self);

  return self;
}

void
game_record_start (GameState *root)
{
  Recorder *self;

  if (!game_record_file_is_open ())
    return;

  self = g_object_get_data (G_OBJECT (root), RECORDER_KEY);
  if (!self)
    self = recorder_new (root);

  write_reset (self);
  self->id = game_record_set_id (root, self->id);
  self->is_started = TRUE;
  self->thread = g_thread_self ();
  game_record_define_subtree (self->root);

  /* The root's clock is not rewound yet. */
  game_record_file_write (&(GameRecordMoment){ self->id },
                          g_variant_new ("(su)", "start", self->id));
}
