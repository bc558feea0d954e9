/* The envelope of a save, and the values in it that have parts. */

#include "game-save-private.h"

#define MAGIC "GFLOWSAV"
#define VERSION 1

#define SURELY_READABLE_LEVELS 100

/* Every version begins so. The checksum covers the rest of this, and all that follows. */
typedef struct
{
  char magic[8];
  guint32 version;
  guint32 length; /* of the body */
  guint8 checksum[32];
} Header;

/* Each is stored as its place here. */
static const GameTimerKind timer_kinds[] = { GAME_TIMER_LATER, GAME_TIMER_EVERY,
                                             GAME_TIMER_BUFFERED, GAME_TIMER_COMPLETE };
static const GameVerb *const verbs[] = {
  &game_deliver_verb, &game_offer_verb,           &game_complete_verb,   &game_fail_verb,
  &game_move_on_verb, &game_if_none_is_left_verb, &game_if_all_are_verb,
};

GameSavedSort
game_node_get_saved_sort (GameNode *node)
{
  if (game_node_is_machine (node))
    return GAME_SAVED_MACHINE;
  if (game_node_is_group (node))
    return GAME_SAVED_GROUP;

  return ops_of (node)->save_agents ? GAME_SAVED_CROWD : GAME_SAVED_LEAF;
}

/* GVariant writes any number of levels, but reads only so many. @value is in normal form. */
gboolean
game_note_is_readable (GVariant *value)
{
  const char *type = g_variant_get_type_string (value);
  g_autoptr (GVariant) wrapped = NULL;
  g_autoptr (GVariant) reread = NULL;

  /* A type that holds no variant has fewer levels than characters. */
  if (!strchr (type, 'v') && strlen (type) < SURELY_READABLE_LEVELS)
    return TRUE;

  /* As deep as it lies in a save. */
  wrapped = g_variant_ref_sink (g_variant_new ("(((v)))", value));
  reread = g_variant_ref_sink (
      g_variant_new_from_data (g_variant_get_type (wrapped), g_variant_get_data (wrapped),
                               g_variant_get_size (wrapped), FALSE, NULL, NULL));

  return g_variant_is_normal_form (reread);
}

static void
sum_up (const Header *header, const guint8 *body, guint8 *digest)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);
  gsize size = sizeof header->checksum;

  g_checksum_update (checksum, (const guint8 *) header, G_STRUCT_OFFSET (Header, checksum));
  g_checksum_update (checksum, body, GUINT32_FROM_LE (header->length));
  g_checksum_get_digest (checksum, digest, &size);
}

static GVariant *
swap_unless_little_endian (GVariant *value)
{
  return G_BYTE_ORDER == G_LITTLE_ENDIAN ? g_variant_ref (value) : g_variant_byteswap (value);
}

/* NULL if it would be too large. */
GBytes *
game_seal (GVariant *body)
{
  g_autoptr (GVariant) stored = swap_unless_little_endian (body);
  gsize length = g_variant_get_size (stored);
  Header *header;

  if (length > GAME_MAX_SAVE_SIZE - sizeof (Header))
    return NULL;

  header = g_malloc (sizeof (Header) + length);
  memcpy (header->magic, MAGIC, sizeof header->magic);
  header->version = GUINT32_TO_LE (VERSION);
  header->length = GUINT32_TO_LE (length);
  g_variant_store (stored, header + 1);
  sum_up (header, (const guint8 *) (header + 1), header->checksum);

  return g_bytes_new_take (header, sizeof (Header) + length);
}

static const char *
find_fault (const guint8 *data, gsize size, Header *header)
{
  guint8 digest[sizeof header->checksum];

  if (size > GAME_MAX_SAVE_SIZE)
    return "This is no GameFlow save: it is larger than the limit of 256 MiB";
  if (size < sizeof header->magic || memcmp (data, MAGIC, sizeof header->magic) != 0)
    return "This is no GameFlow save: it does not begin with " MAGIC;
  if (size < sizeof *header)
    return "The save is damaged: it has been cut short";

  memcpy (header, data, sizeof *header);
  if (size - sizeof *header != GUINT32_FROM_LE (header->length))
    return "The save is damaged: it has been cut short, or added to";

  sum_up (header, data + sizeof *header, digest);
  if (memcmp (digest, header->checksum, sizeof digest) != 0)
    return "The save is damaged: its checksum is wrong";

  return header->version == 0 ? "The save is damaged: it has no version" : NULL;
}

/* Gives the body, which may still be malformed. */
GVariant *
game_unseal (GBytes *bytes, GError **error)
{
  gsize size;
  const guint8 *data = g_bytes_get_data (bytes, &size);
  g_autoptr (GBytes) rest = NULL;
  g_autoptr (GVariant) stored = NULL;
  Header header;
  const char *fault = find_fault (data, size, &header);

  if (fault)
    {
      g_set_error_literal (error, GAME_FLOW_ERROR, GAME_FLOW_ERROR_DAMAGED, fault);
      return NULL;
    }

  if (GUINT32_FROM_LE (header.version) > VERSION)
    {
      g_set_error (error, GAME_FLOW_ERROR, GAME_FLOW_ERROR_TOO_NEW,
                   "The save has format version %u, and this GameFlow reads none later than %d",
                   GUINT32_FROM_LE (header.version), VERSION);
      return NULL;
    }

  rest = g_bytes_new_from_bytes (bytes, sizeof header, size - sizeof header);
  stored =
      g_variant_ref_sink (g_variant_new_from_bytes (G_VARIANT_TYPE (GAME_SAVE_TYPE), rest, FALSE));

  return swap_unless_little_endian (stored);
}

/* As bytes, since nothing holds a message to UTF-8. */
GVariant *
game_pack_error (const GError *error)
{
  return g_variant_new ("(^ayi^ay)", g_quark_to_string (error->domain), error->code,
                        error->message);
}

GError *
game_unpack_error (GVariant *value)
{
  const char *domain;
  const char *message;
  int code;

  g_variant_get (value, "(^&ayi^&ay)", &domain, &code, &message);

  return g_error_new_literal (g_quark_from_string (domain), code, message);
}

GVariant *
game_pack_timer (const GameTimer *timer, guint n_older_timeouts)
{
  guint8 kind = 0;

  while (timer_kinds[kind] != timer->kind)
    kind++;

  return g_variant_new ("(yuuddddsmv)", kind, timer->id, n_older_timeouts, timer->deadline.seconds,
                        timer->start, timer->period, timer->n_periods,
                        game_text_get (&timer->event), timer->data);
}

/* Returns FALSE for a kind that there is not. The caller clears @timer in any case. */
gboolean
game_unpack_timer (GVariant *value, GameTimer *timer, guint *n_older_timeouts)
{
  const char *event;
  guint8 kind;

  *timer = (GameTimer){ { 0 } };
  g_variant_get (value, "(yuudddd&smv)", &kind, &timer->id, n_older_timeouts,
                 &timer->deadline.seconds, &timer->start, &timer->period, &timer->n_periods, &event,
                 &timer->data);
  game_text_set (&timer->event, event);
  if (kind >= G_N_ELEMENTS (timer_kinds))
    return FALSE;

  timer->kind = timer_kinds[kind];
  return TRUE;
}

GVariant *
game_pack_request (const GameRequest *request)
{
  guint8 verb = 0;

  while (verbs[verb] != request->verb)
    {
      verb++;
      g_assert (verb < G_N_ELEMENTS (verbs));
    }

  return g_variant_new ("(yumsmvm@(ayiay))", verb, request->number, request->event, request->data,
                        request->error ? game_pack_error (request->error) : NULL);
}

/* Likewise. @request gets no node. */
gboolean
game_unpack_request (GVariant *value, GameRequest *request)
{
  g_autoptr (GVariant) error = NULL;
  guint8 verb;

  *request = (GameRequest){ NULL };
  g_variant_get (value, "(yumsmvm@(ayiay))", &verb, &request->number, &request->event,
                 &request->data, &error);
  request->error = error ? game_unpack_error (error) : NULL;
  request->verb = verb < G_N_ELEMENTS (verbs) ? verbs[verb] : NULL;

  return request->verb != NULL;
}

void
game_unpacked_request_clear (GameRequest *request)
{
  g_free ((char *) request->event);
  g_clear_pointer (&request->data, g_variant_unref);
  g_clear_error ((GError **) &request->error);
}

/* Each moment is stored as its age, and the present stretch as if it ended now. */
GVariant *
game_pack_stretches (const GArray *stretches, gint64 now)
{
  GVariantBuilder builder;

  g_variant_builder_init (&builder, G_VARIANT_TYPE ("a(xxdd)"));
  for (guint i = 0; i < stretches->len; i++)
    {
      const GameStretch *stretch = &g_array_index (stretches, GameStretch, i);

      g_variant_builder_add (&builder, "(xxdd)", now - MIN (stretch->since, now),
                             now - MIN (stretch->until, now), stretch->elapsed, stretch->pace);
    }

  return g_variant_builder_end (&builder);
}

GArray *
game_unpack_stretches (GVariant *value, gint64 now)
{
  GArray *stretches = g_array_new (FALSE, FALSE, sizeof (GameStretch));
  GameStretch stretch;
  GVariantIter iter;

  g_variant_iter_init (&iter, value);
  while (g_variant_iter_next (&iter, "(xxdd)", &stretch.since, &stretch.until, &stretch.elapsed,
                              &stretch.pace))
    {
      stretch.since = now - stretch.since;
      stretch.until = now - stretch.until;
      g_array_append_val (stretches, stretch);
    }

  return stretches;
}

/* Names a timeout by the way from its source to its target, which holds wherever the two are in a
 * tree, and by its rank among those that go the same way. To be called for each of the source's
 * timeouts in order, with one table. */
GVariant *
game_pack_timeout (const GameTransition *timeout, GHashTable *ranks)
{
  g_autoptr (GString) way = g_string_new (NULL);
  guint rank = GPOINTER_TO_UINT (g_hash_table_lookup (ranks, timeout->target));
  GameNode *node = timeout->source;

  g_hash_table_insert (ranks, timeout->target, GUINT_TO_POINTER (rank + 1));

  if (timeout->target)
    {
      for (g_string_append_c (way, '.'); !game_node_holds (node, timeout->target);
           node = node->parent)
        g_string_append (way, "/..");
      while ((node = game_node_get_child_toward (node, timeout->target)))
        g_string_append_printf (way, "/%s", game_node_get_name (node));
    }

  return g_variant_new ("(su)", way->str, rank);
}
