#include "game-value-private.h"

#include "tree/game-diagnostics-private.h"

typedef enum
{
  SORT_OTHER,
  SORT_SIGNED,
  SORT_UNSIGNED,
  SORT_REAL,
} Sort;

/* It is zero or NULL, for the caller to fill in before sharing it. */
GameValue *
game_value_new (GParamSpec *pspec)
{
  return g_value_init (g_rc_box_new0 (GameValue), pspec->value_type);
}

GameValue *
game_value_read (GObject *object, GParamSpec *pspec)
{
  GameValue *self = game_value_new (pspec);

  g_object_get_property (object, pspec->name, self);

  return self;
}

GameValue *
game_value_ref (GameValue *self)
{
  return g_rc_box_acquire (self);
}

/* This may finalize an object, and so run any code. */
void
game_value_unref (GameValue *self)
{
  g_rc_box_release_full (self, (GDestroyNotify) g_value_unset);
}

gboolean
game_value_equal (GParamSpec *pspec, const GameValue *a, const GameValue *b)
{
  /* GObject compares all boxed values by address, even a widget's style classes. */
  if (pspec->value_type == G_TYPE_STRV && g_value_get_boxed (a) && g_value_get_boxed (b))
    return g_strv_equal (g_value_get_boxed (a), g_value_get_boxed (b));

  return g_param_values_cmp (pspec, a, b) == 0;
}

static Sort
sort_of (const GValue *value)
{
  switch (G_TYPE_FUNDAMENTAL (G_VALUE_TYPE (value)))
    {
    case G_TYPE_CHAR:
    case G_TYPE_INT:
    case G_TYPE_LONG:
    case G_TYPE_INT64:
    case G_TYPE_ENUM:
      return SORT_SIGNED;
    case G_TYPE_UCHAR:
    case G_TYPE_UINT:
    case G_TYPE_ULONG:
    case G_TYPE_UINT64:
    case G_TYPE_FLAGS:
      return SORT_UNSIGNED;
    case G_TYPE_FLOAT:
    case G_TYPE_DOUBLE:
      return SORT_REAL;
    default:
      return SORT_OTHER;
    }
}

static gboolean
is_named_number (const GValue *value)
{
  return G_VALUE_HOLDS_ENUM (value) || G_VALUE_HOLDS_FLAGS (value);
}

/* Any integer of 64 bits, with or without a sign. */
typedef struct
{
  gboolean is_negative;
  guint64 bits;
} Integer;

static double
get_real (const GValue *value)
{
  return G_VALUE_HOLDS_FLOAT (value) ? g_value_get_float (value) : g_value_get_double (value);
}

/* Returns FALSE for a real number that is no such integer. */
static gboolean
get_integer (const GValue *value, Integer *integer)
{
  GValue wide = G_VALUE_INIT;
  double real;

  if (sort_of (value) == SORT_UNSIGNED)
    {
      g_value_transform (value, g_value_init (&wide, G_TYPE_UINT64));
      *integer = (Integer){ FALSE, g_value_get_uint64 (&wide) };
      return TRUE;
    }
  if (sort_of (value) == SORT_SIGNED)
    {
      g_value_transform (value, g_value_init (&wide, G_TYPE_INT64));
      *integer = (Integer){ g_value_get_int64 (&wide) < 0, (guint64) g_value_get_int64 (&wide) };
      return TRUE;
    }

  /* Outside this range C's conversion is undefined. */
  real = get_real (value);
  if (!(real >= -0x1p63 && real < 0x1p64))
    return FALSE;

  *integer = (Integer){ real < 0, real < 0 ? (guint64) (gint64) real : (guint64) real };
  return real == (real < 0 ? (double) (gint64) integer->bits : (double) integer->bits);
}

static void
set_integer (GValue *value, Integer integer)
{
  GValue wide = G_VALUE_INIT;

  if (integer.is_negative)
    g_value_set_int64 (g_value_init (&wide, G_TYPE_INT64), (gint64) integer.bits);
  else
    g_value_set_uint64 (g_value_init (&wide, G_TYPE_UINT64), integer.bits);
  g_value_transform (&wide, value);

  /* The transform does not extend the sign, and GObject compares enums as longs. */
  if (G_VALUE_HOLDS_ENUM (value))
    g_value_set_enum (value, g_value_get_enum (value));
}

/* Scripts give every number as an int or a double. No script has floats, so rounding to one is no
 * loss. */
static gboolean
convert_number (const GValue *given, GValue *value)
{
  Integer wanted, held;

  if (sort_of (given) == SORT_REAL && sort_of (value) == SORT_REAL)
    return g_value_transform (given, value);
  if (!get_integer (given, &wanted))
    return FALSE;

  set_integer (value, wanted);

  return get_integer (value, &held) && held.is_negative == wanted.is_negative &&
         held.bits == wanted.bits;
}

/* GJS gives null as a pointer. */
static gboolean
is_null (const GValue *given)
{
  return !given || (G_VALUE_TYPE (given) == G_TYPE_POINTER && !g_value_get_pointer (given));
}

static gboolean
convert (const GValue *given, GValue *value)
{
  if (is_null (given))
    return g_value_fits_pointer (value) && !G_VALUE_HOLDS_GTYPE (value);

  if (g_value_type_compatible (G_VALUE_TYPE (given), G_VALUE_TYPE (value)))
    {
      g_value_copy (given, value);
      return TRUE;
    }

  if (G_VALUE_HOLDS_OBJECT (given) && G_VALUE_HOLDS_OBJECT (value))
    {
      GObject *object = g_value_get_object (given);

      if (object && !g_type_is_a (G_OBJECT_TYPE (object), G_VALUE_TYPE (value)))
        return FALSE;

      g_value_set_object (value, object);
      return TRUE;
    }

  return sort_of (given) != SORT_OTHER && sort_of (value) != SORT_OTHER &&
         !(is_named_number (given) && is_named_number (value)) && convert_number (given, value);
}

static char *
describe (const GValue *given)
{
  g_autofree char *contents = NULL;

  if (is_null (given))
    return g_strdup ("NULL");

  contents = sort_of (given) == SORT_REAL ? g_strdup_printf ("%.15g", get_real (given))
                                          : g_strdup_value_contents (given);
  return g_strdup_printf ("the %s %s", G_VALUE_TYPE_NAME (given), contents);
}

/* Reports a mistake, and gives NULL, unless the property can hold @given, which may be NULL. */
GameValue *
game_value_convert (GameNode *node, const char *verb, GParamSpec *pspec, const GValue *given)
{
  g_autoptr (GameValue) value = game_value_new (pspec);
  g_autofree char *shown = NULL;
  gboolean fits = convert (given, value);

  if (fits && !g_param_value_validate (pspec, value))
    return g_steal_pointer (&value);

  shown = describe (given);
  game_report (node, verb, "%s:%s cannot hold %s. Give a %s%s", g_type_name (pspec->owner_type),
               pspec->name, shown, g_type_name (pspec->value_type),
               fits ? " within the property's range" : "");
  return NULL;
}
