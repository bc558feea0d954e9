/* The values of kept properties, as text, and which of them are news. */

#include "game-record-private.h"

#include "game-trace-private.h"
#include "save/game-marks-private.h"

#define TEXTS_KEY "gameflow-record-values"

static GVariant *
new_string (const char *text)
{
  return g_variant_new_take_string (g_utf8_make_valid (text, -1));
}

/* A save has strings as bytes, which nobody wants to read. */
static GVariant *
new_readable (const GValue *value)
{
  GVariantBuilder builder;

  if (G_VALUE_HOLDS_STRING (value) && g_value_get_string (value))
    return new_string (g_value_get_string (value));
  if (!G_VALUE_HOLDS (value, G_TYPE_STRV) || !g_value_get_boxed (value))
    return game_kept_pack (value);

  g_variant_builder_init (&builder, G_VARIANT_TYPE_STRING_ARRAY);
  for (char **item = g_value_get_boxed (value); *item; item++)
    g_variant_builder_add_value (&builder, new_string (*item));

  return g_variant_builder_end (&builder);
}

static char *
dup_value (GObject *object, GParamSpec *pspec)
{
  g_auto (GValue) value = G_VALUE_INIT;
  g_autoptr (GVariant) readable = NULL;
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  g_object_get_property (object, pspec->name, g_value_init (&value, pspec->value_type));
  if (g_value_fits_pointer (&value) && !g_value_peek_pointer (&value))
    return g_strdup ("null");

  readable = g_variant_ref_sink (new_readable (&value));
  if (!g_variant_is_of_type (readable, G_VARIANT_TYPE_DOUBLE))
    return game_record_dup_printed (readable);

  return g_strdup (g_ascii_formatd (number, sizeof number,
                                    G_VALUE_HOLDS_FLOAT (&value) ? "%.7g" : "%.15g",
                                    g_variant_get_double (readable)));
}

/* By the name of the property: what was last written, or NULL for one that is to be written again. */
static GHashTable *
ensure_texts (GObject *state)
{
  if (!g_object_get_data (state, TEXTS_KEY))
    g_object_set_data_full (state, TEXTS_KEY,
                            g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
                            (GDestroyNotify) g_hash_table_unref);

  return g_object_get_data (state, TEXTS_KEY);
}

void
game_record_forget_values (GameNode *node)
{
  GHashTable *texts = g_object_get_data (state_of (node), TEXTS_KEY);
  GHashTableIter iter;

  if (!texts)
    return;

  g_hash_table_iter_init (&iter, texts);
  while (g_hash_table_iter_next (&iter, NULL, NULL))
    g_hash_table_iter_replace (&iter, NULL);
}

void
game_record_write_values (GameNode *node, const GameRecordMoment *moment, GCallback on_notify)
{
  const GPtrArray *all = game_node_get_kept (node);
  guint id = all ? game_record_get_id (state_of (node)) : 0;

  for (guint i = 0; id && i < all->len; i++)
    {
      GameKept *kept = all->pdata[i];
      const char *name = kept->pspec->name;
      g_autoptr (GObject) object = g_weak_ref_get (&kept->object);
      g_autofree char *text = object ? dup_value (object, kept->pspec) : NULL;
      GHashTable *texts = ensure_texts (state_of (node));

      if (!text || g_strcmp0 (text, g_hash_table_lookup (texts, name)) == 0)
        continue;

      game_record_file_write (
          moment, g_variant_new ("(sus@s)", "value", id, name, game_record_new_text (text)));

      if (g_hash_table_insert (texts, g_strdup (name), g_steal_pointer (&text)))
        {
          g_autofree char *signal = g_strconcat ("notify::", name, NULL);

          g_signal_connect_object (object, signal, on_notify, state_of (node), G_CONNECT_SWAPPED);
        }
    }
}
