/* Properties that are saved with a state, and the form that their values take. */

#include "game-marks-private.h"

#include "tree/game-diagnostics-private.h"
#include "game-save.h"

static GQuark
kept_quark (void)
{
  static GQuark quark;

  return quark ? quark : (quark = g_quark_from_static_string ("game-kept"));
}

/* Each number is stored in the widest type of its sort, so that an update may change its width. */
static GType
get_stored_type (GType type)
{
  switch (G_TYPE_FUNDAMENTAL (type))
    {
    case G_TYPE_CHAR:
    case G_TYPE_INT:
    case G_TYPE_LONG:
    case G_TYPE_INT64:
      return G_TYPE_INT64;
    case G_TYPE_UCHAR:
    case G_TYPE_UINT:
    case G_TYPE_ULONG:
    case G_TYPE_UINT64:
    case G_TYPE_FLAGS:
      return G_TYPE_UINT64;
    case G_TYPE_FLOAT:
    case G_TYPE_DOUBLE:
      return G_TYPE_DOUBLE;
    case G_TYPE_BOOLEAN:
    case G_TYPE_ENUM:
    case G_TYPE_STRING:
    case G_TYPE_VARIANT:
      return G_TYPE_FUNDAMENTAL (type);
    default:
      return type == G_TYPE_STRV || type == G_TYPE_BYTES ? type : G_TYPE_INVALID;
    }
}

gboolean
game_kept_can_hold (GType type)
{
  return get_stored_type (type) != G_TYPE_INVALID;
}

static GVariant *
pack_number (const GValue *value)
{
  GValue wide = G_VALUE_INIT;

  g_value_transform (value, g_value_init (&wide, get_stored_type (G_VALUE_TYPE (value))));

  if (G_VALUE_HOLDS_INT64 (&wide))
    return g_variant_new_int64 (g_value_get_int64 (&wide));
  if (G_VALUE_HOLDS_UINT64 (&wide))
    return g_variant_new_uint64 (g_value_get_uint64 (&wide));
  return g_variant_new_double (g_value_get_double (&wide));
}

/* By its nick, so that an update may add values. */
static GVariant *
pack_enum (const GValue *value)
{
  GEnumValue *named =
      g_enum_get_value (g_type_class_peek (G_VALUE_TYPE (value)), g_value_get_enum (value));

  return named ? g_variant_new_string (named->value_nick)
               : g_variant_new_int64 (g_value_get_enum (value));
}

/* Strings go as bytes, since nothing holds them to UTF-8. NULL is the empty tuple. */
GVariant *
game_kept_pack (const GValue *value)
{
  GType type = get_stored_type (G_VALUE_TYPE (value));

  if (g_value_fits_pointer (value) && !g_value_peek_pointer (value))
    return g_variant_new_tuple (NULL, 0);

  if (type == G_TYPE_BOOLEAN)
    return g_variant_new_boolean (g_value_get_boolean (value));
  if (type == G_TYPE_ENUM)
    return pack_enum (value);
  if (type == G_TYPE_STRING)
    return g_variant_new_bytestring (g_value_get_string (value));
  if (type == G_TYPE_STRV)
    return g_variant_new_bytestring_array (g_value_get_boxed (value), -1);
  if (type == G_TYPE_VARIANT)
    return g_variant_new_variant (g_value_get_variant (value));
  if (type == G_TYPE_BYTES)
    return g_variant_new ("(@ay)", g_variant_new_from_bytes (G_VARIANT_TYPE_BYTESTRING,
                                                             g_value_get_boxed (value), TRUE));

  return pack_number (value);
}

static gboolean
is_a (GVariant *packed, const char *type)
{
  return g_str_equal (g_variant_get_type_string (packed), type);
}

/* Whole numbers must come through unchanged. A fraction goes only into a float or a double. */
static gboolean
unpack_number (GVariant *packed, GValue *value)
{
  gboolean is_real = get_stored_type (G_VALUE_TYPE (value)) == G_TYPE_DOUBLE;
  GValue wide = G_VALUE_INIT;
  GValue before = G_VALUE_INIT;
  GValue after = G_VALUE_INIT;

  if (is_a (packed, "x"))
    g_value_set_int64 (g_value_init (&wide, G_TYPE_INT64), g_variant_get_int64 (packed));
  else if (is_a (packed, "t"))
    g_value_set_uint64 (g_value_init (&wide, G_TYPE_UINT64), g_variant_get_uint64 (packed));
  else if (is_a (packed, "d") && is_real)
    g_value_set_double (g_value_init (&wide, G_TYPE_DOUBLE), g_variant_get_double (packed));
  else
    return FALSE;

  if (!g_value_transform (&wide, value))
    return FALSE;

  /* One that did not fit has lost its high bits or its sign, either of which a double shows. */
  return is_real || (g_value_transform (&wide, g_value_init (&before, G_TYPE_DOUBLE)) &&
                     g_value_transform (value, g_value_init (&after, G_TYPE_DOUBLE)) &&
                     g_value_get_double (&before) == g_value_get_double (&after));
}

static gboolean
unpack_enum (GVariant *packed, GValue *value)
{
  GEnumValue *named = g_enum_get_value_by_nick (g_type_class_peek (G_VALUE_TYPE (value)),
                                                g_variant_get_string (packed, NULL));

  if (named)
    g_value_set_enum (value, named->value);

  return named != NULL;
}

static gboolean
unpack_flags (GVariant *packed, GValue *value)
{
  g_value_set_flags (value, (guint) g_variant_get_uint64 (packed));

  return g_variant_get_uint64 (packed) <= G_MAXUINT;
}

static gboolean
unpack (GVariant *packed, GValue *value)
{
  GType type = get_stored_type (G_VALUE_TYPE (value));
  g_autoptr (GVariant) inner = is_a (packed, "(ay)") ? g_variant_get_child_value (packed, 0) : NULL;

  if (is_a (packed, "()"))
    return g_value_fits_pointer (value);
  if (type == G_TYPE_ENUM && is_a (packed, "s"))
    return unpack_enum (packed, value);
  if (G_VALUE_HOLDS_FLAGS (value) && is_a (packed, "t"))
    return unpack_flags (packed, value);

  if (type == G_TYPE_BOOLEAN && is_a (packed, "b"))
    g_value_set_boolean (value, g_variant_get_boolean (packed));
  else if (type == G_TYPE_STRING && is_a (packed, "ay"))
    g_value_set_string (value, g_variant_get_bytestring (packed));
  else if (type == G_TYPE_STRV && is_a (packed, "aay"))
    g_value_take_boxed (value, g_variant_dup_bytestring_array (packed, NULL));
  else if (type == G_TYPE_VARIANT && is_a (packed, "v"))
    g_value_take_variant (value, g_variant_get_variant (packed));
  else if (type == G_TYPE_BYTES && inner)
    g_value_take_boxed (value, g_variant_get_data_as_bytes (inner));
  else
    return (type == G_TYPE_INT64 || type == G_TYPE_UINT64 || type == G_TYPE_DOUBLE) &&
           unpack_number (packed, value);

  return TRUE;
}

gboolean
game_kept_unpack (GParamSpec *pspec, GVariant *packed, GValue *value)
{
  return unpack (packed, g_value_init (value, pspec->value_type)) &&
         !g_param_value_validate (pspec, value);
}

static void
kept_free (GameKept *self)
{
  g_weak_ref_clear (&self->object);
  g_param_spec_unref (self->pspec);
  g_free (self);
}

const GPtrArray *
game_node_get_kept (GameNode *self)
{
  return self->extras ? g_object_get_qdata (state_of (self), kept_quark ()) : NULL;
}

GameKept *
game_node_find_kept (GameNode *self, const char *property)
{
  const GPtrArray *all = game_node_get_kept (self);

  for (guint i = 0; all && i < all->len; i++)
    if (g_str_equal (((GameKept *) all->pdata[i])->pspec->name, property))
      return all->pdata[i];

  return NULL;
}

void
game_node_unkeep_property (GameNode *self, const char *property)
{
  g_autofree char *name = g_strdelimit (g_strdup (property), "_", '-');
  GameKept *kept = game_node_find_kept (self, name);

  if (kept)
    g_ptr_array_remove ((GPtrArray *) game_node_get_kept (self), kept);
}

/* Reports a mistake, and gives NULL, unless @node can keep the property. */
static GParamSpec *
find_property (GameNode *node, GObject *object, const char *property)
{
  static const char verb[] = "keep_property";
  GParamSpec *pspec = g_object_class_find_property (G_OBJECT_GET_CLASS (object), property);
  GameKept *namesake = pspec ? game_node_find_kept (node, pspec->name) : NULL;
  g_autoptr (GObject) other = namesake ? g_weak_ref_get (&namesake->object) : NULL;
  const char *type = G_OBJECT_TYPE_NAME (object);

  if (game_node_is_in_chart (node))
    game_report_in_chart (node, verb);
  else if (!pspec)
    game_report (node, verb, "%s has no property \"%s\". Give the name of one", type, property);
  else if ((pspec->flags & (G_PARAM_READWRITE | G_PARAM_CONSTRUCT_ONLY)) != G_PARAM_READWRITE)
    game_report (node, verb,
                 "%s:%s cannot be both read and written at any time. Save it in save_data instead",
                 type, pspec->name);
  else if (!game_kept_can_hold (pspec->value_type))
    game_report (node, verb,
                 "%s:%s is a %s, which a save cannot hold. Save it in save_data instead", type,
                 pspec->name, g_type_name (pspec->value_type));
  else if (other && other != object)
    game_report (
        node, verb,
        "this state keeps the \"%s\" of another object, and a save knows a property by its "
        "name. Keep this one on another state",
        pspec->name);
  else
    return pspec;

  return NULL;
}

/**
 * game_state_keep_property:
 * @self: a state
 * @object: (type GObject): the object that has the property, which may be @self
 * @property: the name of a property that can be read and written
 *
 * Has a property saved with the state, whether or not that is active.
 *
 * A restore writes the property before any [vfunc@State.restore_data] is called. If the save does not
 * have it, it is left alone. If the save has one that the state no longer keeps, or a value that the
 * property cannot hold, the restore fails with %GAME_FLOW_ERROR_MISMATCH.
 *
 * The property may be a boolean, a number, an enum, flags, a string, a `GStrv`, a `GBytes` or a
 * `GVariant`. An update may make a whole number wider, or a double. An enum is saved by its nick.
 *
 * A save knows the property by its name, so it is a mistake for one state to keep two of one name.
 * @object is held weakly.
 *
 * Since: 1.2
 */
void
game_state_keep_property (GameState *self, gpointer object, const char *property)
{
  GameNode *node;
  GParamSpec *pspec;
  GameKept *kept;

  g_return_if_fail (GAME_IS_STATE (self));
  g_return_if_fail (G_IS_OBJECT (object));
  g_return_if_fail (property != NULL);

  node = node_of (self);
  pspec = find_property (node, object, property);
  if (!pspec)
    return;

  game_node_ensure_extras (node);
  if (!game_node_get_kept (node))
    g_object_set_qdata_full (G_OBJECT (self), kept_quark (),
                             g_ptr_array_new_with_free_func ((GDestroyNotify) kept_free),
                             (GDestroyNotify) g_ptr_array_unref);

  kept = game_node_find_kept (node, pspec->name);
  if (!kept)
    {
      kept = g_new0 (GameKept, 1);
      g_ptr_array_add ((GPtrArray *) game_node_get_kept (node), kept);
    }

  g_weak_ref_set (&kept->object, object);
  g_clear_pointer (&kept->pspec, g_param_spec_unref);
  kept->pspec = g_param_spec_ref (pspec);
  game_tree_tell_edit (game_node_peek_tree (node), GAME_EDIT_CHANGE_STATE, node, NULL);
}
