/* The header of a save, which tells it from other bytes, and from a damaged one. */

#include "game-format-private.h"

#define MAGIC "GFLOWSAV"
#define VERSION 2

/* Every version begins so. The checksum covers the rest of this, and all that follows. */
typedef struct
{
  char magic[8];
  guint32 version;
  guint32 length; /* of the body */
  guint8 checksum[32];
} Header;

G_STATIC_ASSERT (sizeof (Header) == GAME_SAVE_HEADER_SIZE);

static void
sum_up (const Header *header, const guint8 *body, guint8 *digest)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);
  gsize size = sizeof header->checksum;

  g_checksum_update (checksum, (const guint8 *) header, G_STRUCT_OFFSET (Header, checksum));
  g_checksum_update (checksum, body, GUINT32_FROM_LE (header->length));
  g_checksum_get_digest (checksum, digest, &size);
}

/* Consumes @bytes, which are room for the header and then the body, and within the limit. */
GBytes *
game_seal (GString *bytes)
{
  gsize size = bytes->len;
  Header *header = g_realloc (g_string_free (bytes, FALSE), size);

  memcpy (header->magic, MAGIC, sizeof header->magic);
  header->version = GUINT32_TO_LE (VERSION);
  header->length = GUINT32_TO_LE (size - sizeof (Header));
  sum_up (header, (const guint8 *) (header + 1), header->checksum);

  return g_bytes_new_take (header, size);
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

/* Gives the body, in the present format. It may still be malformed. */
GBytes *
game_unseal (GBytes *bytes, GError **error)
{
  gsize size;
  const guint8 *data = g_bytes_get_data (bytes, &size);
  g_autoptr (GBytes) body = NULL;
  GBytes *upgraded;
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

  body = g_bytes_new_from_bytes (bytes, sizeof header, size - sizeof header);
  if (GUINT32_FROM_LE (header.version) == VERSION)
    return g_steal_pointer (&body);

  upgraded = game_upgrade_body (body);
  if (!upgraded)
    g_set_error_literal (
        error, GAME_FLOW_ERROR, GAME_FLOW_ERROR_DAMAGED,
        "The save is damaged: it has a part that is malformed, missing or left over");

  return upgraded;
}
