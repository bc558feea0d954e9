/* Writing a save. */

#include "game-look-ahead-private.h"

#include "bind/game-bind-private.h"
#include "tree/game-diagnostics-private.h"

/* Turns @value, which the property has now, into its own. What a setter has put there would stay for
 * good after a restore. But what the program has written over that must be written again. */
static void
find_own_value (GameWriter *self, gpointer object, GParamSpec *pspec, gboolean is_kept,
                GValue *value)
{
  GValue winner = { pspec->value_type };
  g_autoptr (GVariant) present = NULL;
  g_autoptr (GVariant) expected = NULL;

  if (!game_setters_get_winner (object, pspec->name, &winner))
    return;

  present = g_variant_ref_sink (game_kept_pack (value));
  expected = g_variant_ref_sink (game_kept_pack (&winner));
  if (!g_variant_equal (present, expected))
    game_output_put_note (&self->output, GAME_NOTE_OVERRIDE, is_kept, pspec->name, present);

  game_setters_get_base (object, pspec->name, value);
  g_value_unset (&winner);
}

static GameSavedFlags
write_settings (GameWriter *self, GameNode *node)
{
  GameState *state = state_of (node);
  GValue enabled = { G_TYPE_BOOLEAN };
  GValue rate = { G_TYPE_DOUBLE };

  g_value_set_boolean (&enabled, !game_node_is (node, GAME_NODE_DISABLED));
  g_value_set_double (&rate, node->extras ? node->extras->clock_rate : 1);
  find_own_value (self, state, game_types.state_props[GAME_STATE_PROP_ENABLED], FALSE, &enabled);
  find_own_value (self, state, game_types.state_props[GAME_STATE_PROP_CLOCK_RATE], FALSE, &rate);

  if (g_value_get_double (&rate) != 1)
    game_output_put_note (&self->output, GAME_NOTE_RATE, g_value_get_double (&rate));

  return g_value_get_boolean (&enabled) ? 0 : GAME_SAVED_DISABLED;
}

static void
write_kept (GameWriter *self, GameNode *node)
{
  const GPtrArray *all = game_node_get_kept (node);

  for (guint i = 0; all && i < all->len; i++)
    {
      GameKept *kept = all->pdata[i];
      g_autoptr (GObject) object = g_weak_ref_get (&kept->object);
      g_auto (GValue) value = G_VALUE_INIT;

      if (!object)
        continue;

      g_object_get_property (object, kept->pspec->name,
                             g_value_init (&value, kept->pspec->value_type));
      find_own_value (self, object, kept->pspec, TRUE, &value);
      game_output_put_note (&self->output, GAME_NOTE_KEPT, kept->pspec->name,
                            game_kept_pack (&value));
    }
}

/* Sorted, so that the bytes do not depend on the table's history. */
static GameSavedFlags
write_suffixes (GameWriter *self, GameNode *node)
{
  GHashTable *suffixes = game_node_get_suffixes (node);
  g_autoptr (GList) stems =
      suffixes ? g_list_sort (g_hash_table_get_keys (suffixes), (GCompareFunc) strcmp) : NULL;

  for (GList *l = stems; l; l = l->next)
    game_output_put_note (&self->output, GAME_NOTE_SUFFIX, l->data,
                          (guint64) GPOINTER_TO_SIZE (g_hash_table_lookup (suffixes, l->data)));

  return suffixes ? GAME_SAVED_COUNTS_SUFFIXES : 0;
}

/* Consumes @value, which may be NULL. */
static void
write_value (GameWriter *self, GameNoteKind kind, GVariant *value)
{
  g_autoptr (GVariant) owned = value ? g_variant_take_ref (value) : NULL;

  if (owned)
    game_output_put_note (&self->output, kind, owned);
}

/* Work reads it, and so may the hooks that a restore pairs. */
static gboolean
needs_payload (GameWriter *self, GameNode *node)
{
  if (!node->extras->payload || node->sort == GAME_SORT_ASYNC)
    return node->extras->payload != NULL;

  return !self->is_outline &&
         (game_node_has_hook (node, GAME_HOOK (exit)) ||
          game_node_has_hook (node, GAME_HOOK (resume)) ||
          g_signal_has_handler_pending (state_of (node), game_types.exited_signal, 0, TRUE));
}

/* How a state that has exited ended, only a program's own code can ask. */
static gboolean
tells_outcome (const GameWriter *self, const GameNode *node)
{
  return !self->has_no_code || game_node_is (node, GAME_NODE_ACTIVE);
}

static void
write_extras (GameWriter *self, GameNode *node)
{
  if (game_node_get_own_error (node) && tells_outcome (self, node))
    game_output_put_error (&self->output, GAME_NOTE_ERROR, game_node_get_own_error (node));
  if (needs_payload (self, node))
    game_output_put_note (&self->output, GAME_NOTE_PAYLOAD, node->extras->payload);

  for (GList *l = node->extras->waiting.head; l; l = l->next)
    {
      GameRequest request = *(GameRequest *) l->data;

      if (self->is_outline && request.verb == &game_offer_verb)
        request.number = 0;
      game_output_put_request (&self->output, GAME_NOTE_WAITING, &request);
    }

  game_writer_put_fate (self, node);
  write_kept (self, node);
}

static GameSavedFlags
get_standing (GameWriter *self, GameNode *node)
{
  gboolean is_active = game_node_is (node, GAME_NODE_ACTIVE);

  if (!tells_outcome (self, node))
    return (GameSavedFlags) game_node_get_saved_sort (node);

  return game_node_get_saved_sort (node) | (is_active ? GAME_SAVED_ACTIVE : 0) |
         (game_node_is (node, GAME_NODE_COMPLETE) ? GAME_SAVED_COMPLETE : 0) |
         (game_node_is (node, GAME_NODE_FAILED) ? GAME_SAVED_FAILED : 0) |
         (game_node_is (node, GAME_NODE_WORK_DONE) && is_active ? GAME_SAVED_WORK_DONE : 0) |
         (game_node_is (node, GAME_NODE_WAS_ACTIVE) && !self->is_outline ? GAME_SAVED_HAS_RUN : 0);
}

/* What its parent knows of it. */
static GameSavedFlags
get_role (GameWriter *self, GameNode *node)
{
  GameNode *parent = node->parent;
  GameMachineNode *machine = game_node_is_machine (parent) ? machine_of (parent) : NULL;
  GTree *removed = parent->extras ? parent->extras->removed : NULL;
  GameSavedFlags flags = 0;

  if (machine && machine->previous == node && !self->has_no_code)
    flags |= GAME_SAVED_PREVIOUS;
  if (machine && machine->remembered == node &&
      (!self->is_outline || game_node_has_history (parent)))
    flags |= GAME_SAVED_REMEMBERED;
  if (game_node_is (node, GAME_NODE_SPAWNED))
    flags |= GAME_SAVED_SPAWNED;
  if (flags & GAME_SAVED_SPAWNED && removed &&
      g_tree_lookup_node (removed, game_node_get_name (node)))
    flags |= GAME_SAVED_REPLACES;

  return flags;
}

static void write_state (GameWriter *self, GameNode *node, const char *name, GameSavedFlags flags,
                         guint level);

static guint
write_removed (GameWriter *self, GameNode *node)
{
  GTree *removed = node->extras ? node->extras->removed : NULL;
  guint n_removed = 0;

  for (GTreeNode *entry = removed ? g_tree_node_first (removed) : NULL; entry;
       entry = g_tree_node_next (entry))
    if (!game_node_find_child (node, g_tree_node_key (entry)))
      {
        game_output_put (&self->output, "uusy", GAME_SAVED_REMOVED, 0, g_tree_node_key (entry),
                         GAME_NOTE_END);
        n_removed++;
      }

  self->n_states += n_removed;
  return n_removed;
}

static guint
write_children (GameWriter *self, GameNode *node)
{
  guint depth = game_node_is_machine (node) ? machine_of (node)->depth : 0;
  g_autoptr (GHashTable) levels = depth > 1 ? g_hash_table_new (NULL, NULL) : NULL;
  guint n_children = 0;

  for (guint level = 1; level < depth; level++)
    g_hash_table_insert (levels, game_node_get_stacked (node, level), GUINT_TO_POINTER (level));

  GAME_FOR_EACH_CHILD (child, node)
    {
      game_node_look_ahead (child);
      write_state (self, child, game_node_get_name (child), get_role (self, child),
                   levels ? GPOINTER_TO_UINT (g_hash_table_lookup (levels, child)) : 0);
      n_children++;
    }

  return n_children + write_removed (self, node);
}

static void
write_state (GameWriter *self, GameNode *node, const char *name, GameSavedFlags flags, guint level)
{
  GameOutput *output = &self->output;
  gsize start = output->bytes->len;
  gboolean was_silent = self->is_silent;

  self->n_states++;
  self->is_silent |= node == self->silent;
  game_output_put (output, "uus", 0, 0, name);
  flags |= game_writer_put_clock (self, node);

  if (level > 0)
    game_output_put_note (output, GAME_NOTE_LEVEL, level);
  if (!self->is_silent)
    write_value (self, GAME_NOTE_DATA,
                 game_calling (self->tree, node)->save_data (state_of (node)));
  if (game_node_is_crowd (node))
    write_value (self, GAME_NOTE_AGENTS, ops_of (node)->save_agents (node));
  if (node->extras)
    write_extras (self, node);
  game_writer_put_time_notes (self, node);
  flags |= write_settings (self, node);
  flags |= write_suffixes (self, node);
  game_output_put (output, "y", GAME_NOTE_END);

  if (!self->culprit && (self->raised || output->is_too_deep))
    self->culprit = node;

  game_output_patch (output, start, flags | get_standing (self, node));
  if (children_of (node))
    game_output_patch (output, start + sizeof (guint32), write_children (self, node));
  self->is_silent = was_silent;
}

/* Appends the body, and returns whether it is whole. The top has no name, since it may be restored
 * under another. The tree must be busy. */
static gboolean
write_body (GameWriter *self, GameNode *top)
{
  GameTree *tree = game_node_get_tree (top);
  g_autoptr (GString) way = g_string_new (NULL);
  gsize start = self->output.bytes->len;

  self->schedule = tree->schedule;
  self->now = tree->schedule ? game_schedule_get_time (tree->schedule) : 0;
  self->way = way;
  self->tree = tree;

  game_output_put (&self->output, "u", 0);
  tree->caught = &self->raised;
  write_state (self, top, "", 0, 0);
  tree->caught = NULL;
  tree->caller = NULL;
  game_writer_rank_postponed (self);
  game_output_patch (&self->output, start, self->n_states);

  self->output.is_too_large |= self->output.bytes->len > GAME_MAX_SAVE_SIZE;
  return !self->culprit && !self->output.is_too_large;
}

/* The same, where what the hooks ask of the tree is dropped. */
static gboolean
write_body_quietly (GameWriter *self, GameNode *top, GError **error)
{
  g_autoptr (GameState) root = g_object_ref (state_of (game_node_get_root (top)));
  GameAsking asking = game_asking_begin (game_node_get_tree (top));
  gboolean is_whole = write_body (self, top);

  game_asking_end (&asking);
  if (self->raised)
    g_propagate_error (error, g_steal_pointer (&self->raised));
  else if (!is_whole)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE,
                         "The tree's data is too large, or nested too deep, for a save");

  return is_whole;
}

/* A body with no header, or NULL. It calls no save_data inside @silent, which may be NULL. */
GBytes *
game_write_body (GameNode *top, GameNode *silent)
{
  GameWriter self = { { g_string_new (NULL) }, .silent = silent };
  gboolean is_whole = write_body_quietly (&self, top, NULL);
  gsize size = self.output.bytes->len;
  g_autofree char *bytes = g_string_free (self.output.bytes, FALSE);

  return is_whole ? g_bytes_new_take (g_realloc (g_steal_pointer (&bytes), size), size) : NULL;
}

/* Appends bytes that are the same for two trees of one design if the same can happen to them. They
 * are a save's but for clocks, ids and counts, with the time that each timer has left. They cannot be
 * restored, and @outline is no string afterwards. With @has_no_code, they also leave out what no chart
 * file can ask: which state came before, and how the inactive ones ended. */
gboolean
game_write_outline (GameNode *top, gboolean has_no_code, GString *outline, GError **error)
{
  GameWriter self = { { outline }, .is_outline = TRUE, .has_no_code = has_no_code };

  return write_body_quietly (&self, top, error);
}

static void
report (GameWriter *self, GameNode *top)
{
  if (self->raised)
    game_report (self->culprit, "save", "save_data failed, so there is no save: %s",
                 self->raised->message);
  else if (self->culprit)
    game_report (
        self->culprit, "save",
        "its data, or the payload of one of its events, is nested too deep to be read back. "
        "Keep it within 100 levels");
  else
    game_report (
        top, "save",
        "the save would be larger than the limit of 256 MiB. Keep large data in a file of its own");
}

/**
 * game_state_save:
 * @self: an active state
 *
 * Takes all that [method@State.restore] needs to go on exactly from this moment.
 *
 * That is the state and all inside it: what is active, suspended, complete, failed or disabled; stacks
 * and history; clocks, rates and timers; which timeouts are spent; waiting requests and postponed
 * events; errors, cancellations and attempts; the payloads that states entered on; children that were
 * added or removed, and durations that were changed, since the root first started; a crowd's agents;
 * the part of a tick that an engine has left over; kept properties; and whatever
 * [vfunc@State.save_data] returns.
 *
 * It leaves out how the tree is built, such as its transitions, settings and contexts. It also leaves
 * out an engine's posts, signal links, supervisors, calls and deferred functions, and work that is
 * under way, which starts again.
 *
 * The same play gives the same bytes, on any processor. See [Saving](saving.html).
 *
 * It is a mistake to call this inside a callback of the tree, where [method@State.defer] serves, and
 * for `save_data` to raise an error.
 *
 * Returns: (transfer full): the save
 *
 * Since: 1.1
 */
GBytes *
game_state_save (GameState *self)
{
  g_auto (GameGate) gate = { NULL };
  GameWriter writer = { { NULL } };
  GameNode *node;

  g_return_val_if_fail (GAME_IS_STATE (self), NULL);

  node = node_of (self);
  if (!game_gate_open (&gate, node, "save", GAME_NEEDS_IDLE | GAME_RUNS_CALLBACKS))
    return NULL;
  if (!game_node_is (node, GAME_NODE_ACTIVE))
    {
      game_report (node, "save",
                   "the state is not active. Start its tree, or save a state that is active");
      return NULL;
    }

  writer.output.bytes = g_string_set_size (g_string_new (NULL), GAME_SAVE_HEADER_SIZE);
  if (write_body (&writer, node))
    return game_seal (writer.output.bytes);

  report (&writer, node);
  g_clear_error (&writer.raised);
  g_string_free (writer.output.bytes, TRUE);
  return NULL;
}
