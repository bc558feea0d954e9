/* Writing a save. */

#include "game-save-private.h"

#include "bind/game-bind-private.h"
#include "tree/game-diagnostics-private.h"
#include "game-look-ahead-private.h"

typedef struct
{
  GameSchedule *schedule;
  gint64 now; /* on that schedule */
  GArray *states;
  GString *names;
  GArray *clocks;
  GVariantBuilder notes;
  GameNode *too_deep; /* the first state whose notes could not be read back */
} Writer;

/* For the state that was written last. */
static void
add_note (Writer *self, GameNoteKind kind, GVariant *value)
{
  g_variant_builder_add (&self->notes, "(uyv)", self->states->len - 1, kind, value);
}

/* For a note with a user's value in it, which may have been made from malformed bytes, or be nested
 * further than GVariant will read. Consumes @value. */
static void
add_foreign_note (Writer *self, GameNode *node, GameNoteKind kind, GVariant *value)
{
  g_autoptr (GVariant) owned = g_variant_take_ref (value);
  g_autoptr (GVariant) normal = g_variant_get_normal_form (owned);

  if (!self->too_deep && !game_note_is_readable (normal))
    self->too_deep = node;
  add_note (self, kind, normal);
}

/* What a setter has put there is not the state's own, and would stay for good after a restore. */
static GameSavedFlags
write_settings (Writer *self, GameState *state)
{
  GValue enabled = G_VALUE_INIT;
  GValue rate = G_VALUE_INIT;

  g_value_set_boolean (g_value_init (&enabled, G_TYPE_BOOLEAN), game_state_get_enabled (state));
  g_value_set_double (g_value_init (&rate, G_TYPE_DOUBLE), game_state_get_clock_rate (state));
  game_setters_get_base (state, "enabled", &enabled);
  game_setters_get_base (state, "clock-rate", &rate);

  if (g_value_get_double (&rate) != 1)
    add_note (self, GAME_NOTE_RATE, g_variant_new_double (g_value_get_double (&rate)));

  return g_value_get_boolean (&enabled) ? 0 : GAME_SAVED_DISABLED;
}

/* A clock that went on from its reading alone would round differently, and overdue timers would lose
 * their order. */
static void
write_stretches (Writer *self, GameNode *node, double reading)
{
  const GameClock *clock = &node->extras->clock;
  const GameDeadline *deadline = game_timers_peek (node);
  g_autoptr (GArray) stretches = NULL;

  if (!(clock->pace > 0 && clock->since < self->now) &&
      !(deadline && game_deadline_is_due (deadline, reading)))
    return;

  /* It makes no difference when a clock stopped, unless a timer fell due then. */
  stretches = game_schedule_list_stretches (self->schedule, node);
  if (clock->pace == 0 && !clock->place)
    g_array_index (stretches, GameStretch, stretches->len - 1).since = self->now;

  if (self->now - g_array_index (stretches, GameStretch, 0).since < GAME_MAX_AGE)
    add_note (self, GAME_NOTE_STRETCHES, game_pack_stretches (stretches, self->now));
}

static void
write_last_tick (Writer *self)
{
  gint64 last_tick = game_schedule_get_beat (self->schedule);

  if (last_tick <= self->now && self->now - last_tick < GAME_MAX_AGE)
    add_note (self, GAME_NOTE_LAST_TICK, g_variant_new_int64 (self->now - last_tick));
}

static GameSavedFlags
write_clock (Writer *self, GameNode *node)
{
  GameSavedClock clock = { node->ticks, node->elapsed, node->elapsed_error };

  /* One that has overflowed is saved as it reads. */
  if (!game_is_time (clock.elapsed))
    clock = (GameSavedClock){ node->ticks, G_MAXDOUBLE };

  if (game_node_is (node, GAME_NODE_TICKLESS))
    {
      /* A hook may have changed its pace since the save began. */
      clock.elapsed = game_clock_read_at (node, MAX (self->now, node->extras->clock.since));
      write_stretches (self, node, clock.elapsed);
      if (!node->parent)
        write_last_tick (self);
    }

  if (clock.ticks == 0 && clock.elapsed == 0)
    return 0;

  g_array_append_val (self->clocks, clock);
  return GAME_SAVED_HAS_CLOCK;
}

static int
compare_ages (gconstpointer a, gconstpointer b)
{
  return (int) ((*(GameTimer *const *) a)->deadline.serial -
                (*(GameTimer *const *) b)->deadline.serial);
}

/* Oldest first, each with its place among the timeouts, since age settles ties. */
static void
write_timers (Writer *self, GameNode *node)
{
  g_autoptr (GPtrArray) timers = game_timers_list (node);
  guint n_timeouts = 0;
  guint i = 0;

  g_ptr_array_sort (timers, compare_ages);

  GAME_FOR_EACH_TRANSITION (t, node)
    if (t->trigger == GAME_TRIGGER_TIMEOUT)
      {
        for (; i < timers->len &&
               (int) (((GameTimer *) timers->pdata[i])->deadline.serial - t->deadline.serial) < 0;
             i++)
          add_foreign_note (self, node, GAME_NOTE_TIMER,
                            game_pack_timer (timers->pdata[i], n_timeouts));
        n_timeouts++;
      }

  for (; i < timers->len; i++)
    add_foreign_note (self, node, GAME_NOTE_TIMER, game_pack_timer (timers->pdata[i], n_timeouts));
}

static gboolean
has_spent_timeout (GameNode *node)
{
  GAME_FOR_EACH_TRANSITION (t, node)
    if (t->phase == GAME_TIMEOUT_SPENT)
      return TRUE;

  return FALSE;
}

static void
write_spent_timeouts (Writer *self, GameNode *node)
{
  g_autoptr (GHashTable) ranks = g_hash_table_new (NULL, NULL);

  GAME_FOR_EACH_TRANSITION (t, node)
    if (t->trigger == GAME_TRIGGER_TIMEOUT)
      {
        g_autoptr (GVariant) name = g_variant_ref_sink (game_pack_timeout (t, ranks));

        if (t->phase == GAME_TIMEOUT_SPENT)
          add_note (self, GAME_NOTE_SPENT_TIMEOUT, name);
      }
}

/* Sorted, so that the bytes do not depend on the table's history. */
static GameSavedFlags
write_suffixes (Writer *self, GameNode *node)
{
  GHashTable *suffixes = game_node_get_suffixes (node);
  g_autoptr (GList) stems =
      suffixes ? g_list_sort (g_hash_table_get_keys (suffixes), (GCompareFunc) strcmp) : NULL;

  for (GList *l = stems; l; l = l->next)
    add_note (self, GAME_NOTE_SUFFIX,
              g_variant_new ("(st)", l->data,
                             (guint64) GPOINTER_TO_SIZE (g_hash_table_lookup (suffixes, l->data))));

  return suffixes ? GAME_SAVED_COUNTS_SUFFIXES : 0;
}

static void
write_notes (Writer *self, GameNode *node)
{
  GVariant *data = hooks_of (node)->save_data (state_of (node));

  if (data)
    add_foreign_note (self, node, GAME_NOTE_DATA, data);
  if (game_node_get_own_error (node))
    add_note (self, GAME_NOTE_ERROR, game_pack_error (game_node_get_own_error (node)));
  if (game_node_is (node, GAME_NODE_HAS_TIMERS | GAME_NODE_HAS_BUFFERED))
    write_timers (self, node);
  if (game_node_is (node, GAME_NODE_HAS_TIMEOUTS) && has_spent_timeout (node))
    write_spent_timeouts (self, node);
  for (GList *l = node->extras ? node->extras->waiting.head : NULL; l; l = l->next)
    add_foreign_note (self, node, GAME_NOTE_WAITING, game_pack_request (l->data));
  if (ops_of (node)->save_agents)
    add_foreign_note (self, node, GAME_NOTE_AGENTS, ops_of (node)->save_agents (node));
}

static GameSavedFlags
get_standing (GameNode *node)
{
  gboolean is_active = game_node_is (node, GAME_NODE_ACTIVE);

  return (is_active ? GAME_SAVED_ACTIVE : 0) |
         (game_node_is (node, GAME_NODE_COMPLETE) ? GAME_SAVED_COMPLETE : 0) |
         (game_node_is (node, GAME_NODE_FAILED) ? GAME_SAVED_FAILED : 0) |
         (game_node_is (node, GAME_NODE_WORK_DONE) && is_active ? GAME_SAVED_WORK_DONE : 0) |
         (game_node_is (node, GAME_NODE_EDITED) && game_node_is_group (node) ? GAME_SAVED_EDITED
                                                                             : 0);
}

static void write_state (Writer *self, GameNode *node, const char *name, GameSavedFlags flags,
                         guint level);

static guint
write_children (Writer *self, GameNode *node)
{
  GameMachineNode *machine = game_node_is_machine (node) ? machine_of (node) : NULL;
  g_autoptr (GHashTable) levels =
      machine && machine->depth > 1 ? g_hash_table_new (NULL, NULL) : NULL;
  guint n_children = 0;

  for (guint level = 1; levels && level < machine->depth; level++)
    g_hash_table_insert (levels, game_node_get_stacked (node, level), GUINT_TO_POINTER (level));

  GAME_FOR_EACH_CHILD (child, node)
    {
      game_node_look_ahead (child);
      write_state (self, child, game_node_get_name (child),
                   (machine && machine->previous == child ? GAME_SAVED_PREVIOUS : 0) |
                       (machine && machine->remembered == child ? GAME_SAVED_REMEMBERED : 0),
                   levels ? GPOINTER_TO_UINT (g_hash_table_lookup (levels, child)) : 0);
      n_children++;
    }

  return n_children;
}

static void
write_state (Writer *self, GameNode *node, const char *name, GameSavedFlags flags, guint level)
{
  GameSavedState state = { flags | game_node_get_saved_sort (node) | get_standing (node) };
  guint index = self->states->len;

  g_array_append_val (self->states, state);
  g_string_append_len (self->names, name, (gssize) strlen (name) + 1);

  if (level > 0)
    add_note (self, GAME_NOTE_LEVEL, g_variant_new_uint32 (level));
  write_notes (self, node);
  state.flags |= write_settings (self, state_of (node));
  state.flags |= write_clock (self, node);
  state.flags |= write_suffixes (self, node);
  state.n_children = write_children (self, node);

  g_array_index (self->states, GameSavedState, index) = state;
}

/* Consumes @items. */
static GVariant *
pack_array (const char *type, gpointer items, gsize size)
{
  return g_variant_new_from_data (G_VARIANT_TYPE (type), items, size, TRUE, g_free, items);
}

/* The top has no name, since it may be restored under another. */
static GVariant *
write_body (GameTree *tree, GameNode *top, GameNode **too_deep)
{
  Writer self = {
    .schedule = tree->schedule,
    .now = tree->schedule ? game_schedule_get_time (tree->schedule) : 0,
    .states = g_array_new (FALSE, FALSE, sizeof (GameSavedState)),
    .names = g_string_new (NULL),
    .clocks = g_array_new (FALSE, FALSE, sizeof (GameSavedClock)),
  };
  gsize sizes[3];

  g_variant_builder_init (&self.notes, G_VARIANT_TYPE ("a(uyv)"));
  write_state (&self, top, "", 0, 0);
  *too_deep = self.too_deep;

  sizes[0] = self.states->len * sizeof (GameSavedState);
  sizes[1] = self.names->len;
  sizes[2] = self.clocks->len * sizeof (GameSavedClock);

  return g_variant_ref_sink (g_variant_new (
      "(@a(uu)@ay@a(tdd)a(uyv))", pack_array ("a(uu)", g_array_free (self.states, FALSE), sizes[0]),
      pack_array ("ay", g_string_free (self.names, FALSE), sizes[1]),
      pack_array ("a(tdd)", g_array_free (self.clocks, FALSE), sizes[2]), &self.notes));
}

/* Its exit would release what nothing had taken. */
static gboolean
check_restorable (GameNode *node)
{
  if (!game_node_is (node, GAME_NODE_ACTIVE))
    return TRUE;

  if (game_node_has_hook (node, GAME_HOOK (exit)) && game_node_has_hook (node, GAME_HOOK (enter)) &&
      !game_node_has_hook (node, GAME_HOOK (restore_data)))
    {
      game_report (
          node, "save",
          "this state has enter and exit but no restore_data, so after a restore it would exit "
          "without having entered. Give it a restore_data that takes what enter takes, or an empty one");
      return FALSE;
    }

  GAME_FOR_EACH_CHILD (child, node)
    {
      game_node_look_ahead (child);
      if (!check_restorable (child))
        return FALSE;
    }

  return TRUE;
}

/**
 * game_state_save:
 * @self: an active state
 *
 * Takes all that [method@State.restore] needs to go on exactly from this moment.
 *
 * That is the state and all inside it: what is active, stacks and history, clocks and timers, waiting
 * requests, errors, and whatever [vfunc@State.save_data] returns. It leaves out how the tree is built,
 * such as its transitions and contexts. See [Saving](saving.html).
 *
 * It is a mistake to call this inside a callback of the tree, where [method@State.defer] serves, or to
 * save an active state that has `enter` and `exit` but no `restore_data`.
 *
 * Returns: (transfer full): the save
 *
 * Since: 1.1
 */
GBytes *
game_state_save (GameState *self)
{
  g_autoptr (GVariant) body = NULL;
  g_auto (GameGate) gate = { NULL };
  GameNode *node;
  GameNode *too_deep;
  GBytes *saved;

  g_return_val_if_fail (GAME_IS_STATE (self), NULL);

  node = node_of (self);
  if (!game_check_idle (node, "save") || !check_restorable (node))
    return NULL;
  if (!game_node_is (node, GAME_NODE_ACTIVE))
    {
      game_report (node, "save",
                   "the state is not active. Start its tree, or save a state that is active");
      return NULL;
    }

  game_gate_open (&gate, node, "save", GAME_RUNS_CALLBACKS);
  body = write_body (game_node_get_tree (node), node, &too_deep);
  saved = too_deep ? NULL : game_seal (body);
  if (too_deep)
    game_report (
        too_deep, "save",
        "its data, or the payload of one of its events, is nested too deep to be read back. "
        "Keep it within 100 levels");
  else if (!saved)
    game_report (
        node, "save",
        "the save would be larger than the limit of 256 MiB. Keep large data in a file of its own");

  return saved;
}
