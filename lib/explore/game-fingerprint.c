/* All that tells one configuration from another, as a hash that is too wide to collide. */

#include "game-explorer-private.h"

#include "gameflow.h"
#include "save/game-save-private.h"
#include "tree/game-sorting-private.h"

/* What a state inherits from the library is in its save, or is left out of that for a reason. */
static gboolean
is_the_librarys (const GParamSpec *pspec)
{
  const GType types[] = { GAME_TYPE_ENGINE,      GAME_TYPE_RETRY,         GAME_TYPE_GROUP,
                          GAME_TYPE_DELAY,       GAME_TYPE_CROWD,         GAME_TYPE_RUN,
                          GAME_TYPE_ASYNC_STATE, GAME_TYPE_CALLBACK_STATE };

  for (guint i = 0; i < G_N_ELEMENTS (types); i++)
    if (g_type_is_a (types[i], pspec->owner_type))
      return TRUE;

  return FALSE;
}

/* The properties that count, for as long as the explorer lives. */
static const GPtrArray *
list_properties (GameExplorer *explorer, GObject *object)
{
  GObjectClass *class = G_OBJECT_GET_CLASS (object);
  GPtrArray *counted = g_hash_table_lookup (explorer->properties, class);
  g_autofree GParamSpec **all = NULL;
  guint n;

  if (counted)
    return counted;

  counted = g_ptr_array_new ();
  all = g_object_class_list_properties (class, &n);
  for (guint i = 0; i < n; i++)
    if (all[i]->flags & G_PARAM_READABLE && !(all[i]->flags & G_PARAM_DEPRECATED) &&
        game_kept_can_hold (all[i]->value_type) && !is_the_librarys (all[i]))
      g_ptr_array_add (counted, all[i]);
  g_hash_table_insert (explorer->properties, class, counted);

  return counted;
}

static void
append_number (GString *out, gsize number)
{
  g_string_append_len (out, (const char *) &number, sizeof number);
}

static void
append_properties (GameExplorer *explorer, GString *out, GObject *object)
{
  const GPtrArray *properties = list_properties (explorer, object);

  for (guint i = 0; i < properties->len; i++)
    {
      const GParamSpec *pspec = properties->pdata[i];
      g_auto (GValue) value = G_VALUE_INIT;
      g_autoptr (GVariant) packed = NULL;

      g_object_get_property (object, pspec->name, g_value_init (&value, pspec->value_type));
      packed = g_variant_ref_sink (game_kept_pack (&value));

      append_number (out, g_variant_get_size (packed));
      g_string_append (out, g_variant_get_type_string (packed));
      if (g_variant_get_size (packed) > 0)
        g_string_append_len (out, g_variant_get_data (packed),
                             (gssize) g_variant_get_size (packed));
    }
}

/* Real work leaves no other sign. */
static void
append_abandoned (GString *out, GameNode *node)
{
  guint n_abandoned = node->extras ? node->extras->abandoned.length : 0;

  append_number (out, n_abandoned);
  if (n_abandoned > 0)
    GAME_FOR_EACH_CHILD (child, node)
      append_abandoned (out, child);
}

/* Sorted, since the order in which they began makes no difference. */
static void
append_pretences (GameTrial *self, GString *out)
{
  g_autoptr (GPtrArray) lines = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < self->works->len; i++)
    {
      const GamePretence *work = self->works->pdata[i];

      g_ptr_array_add (lines, g_strconcat (game_pretence_is_abandoned (work) ? "-" : "+",
                                           work->reply ? work->reply->name : work->path, NULL));
    }

  g_ptr_array_sort (lines, game_compare_strings);
  for (guint i = 0; i < lines->len; i++)
    g_string_append_len (out, lines->pdata[i], (gssize) strlen (lines->pdata[i]) + 1);
}

gboolean
game_trial_take_fingerprint (GameTrial *self, GameFingerprint *fingerprint)
{
  GameExplorer *explorer = self->explorer;
  GString *out = g_string_truncate (explorer->scratch, 0);
  GObject *owner = game_state_get_owner (state_of (self->root));
  g_autoptr (GError) error = NULL;
  gsize size = sizeof *fingerprint;

  if (!game_write_outline (self->root, explorer->has_no_code, out, &error))
    game_trial_fail (self, GAME_EXPLORER_ERROR_UNCAUGHT, "the tree cannot be saved\n%s",
                     error->message);

  append_abandoned (out, self->root);
  append_pretences (self, out);
  append_properties (explorer, out, self->object);
  if (owner && owner != self->object)
    append_properties (explorer, out, owner);
  if (explorer->fingerprint_more)
    explorer->fingerprint_more (self->object, out);

  g_checksum_reset (explorer->checksum);
  g_checksum_update (explorer->checksum, (const guchar *) out->str, (gssize) out->len);
  g_checksum_get_digest (explorer->checksum, (guint8 *) fingerprint, &size);

  return !self->fault;
}
