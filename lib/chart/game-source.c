#include "game-source-private.h"

#include "game-lexer-private.h"

#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static guint
hash_child (gconstpointer key)
{
  const GameStateInfo *state = key;

  return g_str_hash (state->name) + state->parent->number * 0x9e3779b1u;
}

static gboolean
are_same_child (gconstpointer first, gconstpointer second)
{
  const GameStateInfo *a = first, *b = second;

  return a->parent == b->parent && g_str_equal (a->name, b->name);
}

/* Keeps as much of @text as can be shown. */
static gboolean
take_text (GameSource *self, const char *text, gsize length, GameFaults *faults)
{
  const char *end = text;
  gboolean is_too_long = length > GAME_MAX_SOURCE_SIZE;
  const char *fault = "the file is not in UTF-8. Save it in that encoding";
  gboolean is_text;

  if (length >= strlen (BYTE_ORDER_MARK) &&
      !memcmp (text, BYTE_ORDER_MARK, strlen (BYTE_ORDER_MARK)))
    {
      end = text += strlen (BYTE_ORDER_MARK);
      length -= strlen (BYTE_ORDER_MARK);
    }

  is_text = !is_too_long && g_utf8_validate_len (text, length, &end);
  self->text = g_strndup (text, end - text);
  *faults = (GameFaults){ self->name, self->text };

  if (is_too_long)
    fault = "the file is longer than 16 MB. Split it into several charts";
  else if (!is_text && *end == '\0')
    fault = "the file holds a NUL byte, as UTF-16 does. Save it as UTF-8 text";

  if (!is_text)
    game_faults_add (faults, game_find_end_of_text (self->text), "%s", fault);

  return is_text;
}

/* Starts @faults, which borrows from the result. If there are any, the description may be empty. */
GameSource *
game_source_new (const char *name, const char *text, gsize length, GameFaults *faults)
{
  GameSource *self = g_atomic_rc_box_new0 (GameSource);

  self->name = g_strdup (name);
  self->description = game_description_new ();
  self->children = g_hash_table_new (hash_child, are_same_child);
  self->states = g_ptr_array_new ();
  self->transitions = g_ptr_array_new ();
  self->uses = g_ptr_array_new ();

  if (take_text (self, text, length, faults))
    {
      game_source_parse (self, faults);
      game_source_infer_sorts (self, faults);
      game_source_resolve (self, faults);
    }

  return self;
}

GameSource *
game_source_ref (GameSource *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  GameSource *self = data;

  g_free (self->name);
  g_free (self->text);
  game_description_unref (self->description);
  g_hash_table_unref (self->children);
  g_ptr_array_unref (self->states);
  g_ptr_array_unref (self->transitions);
  g_ptr_array_unref (self->uses);
}

void
game_source_unref (GameSource *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

/* The name is the first @length bytes of @name. */
GameStateInfo *
game_source_find_child (const GameSource *self, const GameStateInfo *parent, const char *name,
                        gsize length)
{
  g_autofree char *copy = NULL;
  GameStateInfo key;

  if (!parent->first_child)
    return NULL;

  key.parent = (GameStateInfo *) parent;
  key.name = name[length] ? (copy = g_strndup (name, length)) : name;

  return g_hash_table_lookup (self->children, &key);
}

/* Each name in @path is a child of the one before. */
GameStateInfo *
game_source_find_below (const GameSource *self, const GameStateInfo *from, const char *path)
{
  for (path += strspn (path, "/"); from && *path; path += strspn (path, "/"))
    {
      from = game_source_find_child (self, from, path, strcspn (path, "/"));
      path += strcspn (path, "/");
    }

  return (GameStateInfo *) from;
}
