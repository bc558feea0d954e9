/* Properties, and the values that a file writes for them. */

#include "game-build-private.h"

#include "engine/game-engine.h"
#include "states/game-run.h"

#include <math.h>

static gboolean
is_real (GType type)
{
  return type == G_TYPE_DOUBLE || type == G_TYPE_FLOAT;
}

static gboolean
is_signed (GType type)
{
  return type == G_TYPE_CHAR || type == G_TYPE_INT || type == G_TYPE_LONG || type == G_TYPE_INT64;
}

static gboolean
is_unsigned (GType type)
{
  return type == G_TYPE_UCHAR || type == G_TYPE_UINT || type == G_TYPE_ULONG ||
         type == G_TYPE_UINT64;
}

gboolean
game_type_is_number (GType type)
{
  return is_real (type) || is_signed (type) || is_unsigned (type);
}

/* Gives FALSE. */
static gboolean
refuse (const GameLiteral *literal, GParamSpec *pspec, const char *what, GameFaults *faults)
{
  game_faults_add (faults, literal->span, "\"%s\" takes %s", pspec->name, what);
  return FALSE;
}

static gboolean
read_boolean (const GameLiteral *literal, GParamSpec *pspec, GValue *value, GameFaults *faults)
{
  g_value_set_boolean (value, g_str_equal (literal->text, "true"));

  return (literal->kind == GAME_LITERAL_BARE &&
          (g_value_get_boolean (value) || g_str_equal (literal->text, "false"))) ||
         refuse (literal, pspec, "true or false", faults);
}

static gboolean
read_real (const GameLiteral *literal, GParamSpec *pspec, GValue *value, GameFaults *faults)
{
  if (literal->kind < GAME_LITERAL_NUMBER)
    return refuse (literal, pspec, "a number or a time", faults);

  if (G_VALUE_HOLDS_DOUBLE (value))
    g_value_set_double (value, literal->number);
  else if (fabs (literal->number) <= G_MAXFLOAT)
    g_value_set_float (value, (float) literal->number);
  else
    return refuse (literal, pspec, "no number that is so large", faults);

  return TRUE;
}

static gboolean
read_integer (const GameLiteral *literal, GParamSpec *pspec, GValue *value, GameFaults *faults)
{
  GValue wide = G_VALUE_INIT, back = G_VALUE_INIT;
  gboolean fits;

  if (literal->kind != GAME_LITERAL_NUMBER || literal->text[strspn (literal->text, "-0123456789")])
    return refuse (literal, pspec, "a whole number", faults);

  g_value_init (&wide, is_signed (pspec->value_type) ? G_TYPE_INT64 : G_TYPE_UINT64);
  fits = is_signed (pspec->value_type)
             ? g_ascii_string_to_signed (literal->text, 10, G_MININT64, G_MAXINT64,
                                         &wide.data[0].v_int64, NULL)
             : g_ascii_string_to_unsigned (literal->text, 10, 0, G_MAXUINT64,
                                           &wide.data[0].v_uint64, NULL);
  g_value_transform (&wide, value);
  g_value_transform (value, g_value_init (&back, G_VALUE_TYPE (&wide)));

  return (fits && back.data[0].v_uint64 == wide.data[0].v_uint64) ||
         refuse (literal, pspec, "no such number: it is out of range", faults);
}

static gboolean
read_text (const GameLiteral *literal, GParamSpec *pspec, GameFaults *faults)
{
  gboolean is_path = pspec == game_types.machine_props[GAME_MACHINE_PROP_INITIAL];

  return literal->kind == GAME_LITERAL_TEXT || (is_path && literal->kind == GAME_LITERAL_BARE) ||
         refuse (literal, pspec, is_path ? "the name of a state" : "text, in double quotes",
                 faults);
}

static gboolean
read_texts (const GameLiteral *literal, GParamSpec *pspec, GValue *value, GameFaults *faults)
{
  g_autoptr (GStrvBuilder) texts = g_strv_builder_new ();

  for (; literal; literal = literal->next)
    if (read_text (literal, pspec, faults))
      g_strv_builder_add (texts, literal->text);
    else
      return FALSE;

  g_value_take_boxed (value, g_strv_builder_end (texts));
  return TRUE;
}

/* Of an enum, or of flags. */
static gboolean
read_nick (const GameLiteral *literal, GParamSpec *pspec, guint *number, GameFaults *faults)
{
  const GEnumClass *choices =
      G_IS_PARAM_SPEC_ENUM (pspec) ? G_PARAM_SPEC_ENUM (pspec)->enum_class : NULL;
  const GFlagsClass *flags = choices ? NULL : G_PARAM_SPEC_FLAGS (pspec)->flags_class;
  g_autoptr (GString) advice = g_string_new ("It takes one of:");
  GameGuess guess = { literal->text };

  for (guint i = 0; i < (choices ? choices->n_values : flags->n_values); i++)
    {
      const char *nick = choices ? choices->values[i].value_nick : flags->values[i].value_nick;

      if (g_str_equal (nick, literal->text))
        {
          *number |= choices ? (guint) choices->values[i].value : flags->values[i].value;
          return TRUE;
        }

      game_guess_consider (&guess, nick);
      g_string_append_printf (advice, "%s %s", i ? "," : "", nick);
    }

  game_faults_add_unknown (faults, literal->span, "value", &guess, advice->str);
  return FALSE;
}

static gboolean
read_nicks (const GameLiteral *literal, GParamSpec *pspec, GValue *value, GameFaults *faults)
{
  guint number = 0;

  for (; literal; literal = literal->next)
    if (!read_nick (literal, pspec, &number, faults))
      return FALSE;

  if (G_VALUE_HOLDS_ENUM (value))
    g_value_set_enum (value, (int) number);
  else
    g_value_set_flags (value, number);

  return TRUE;
}

static gboolean
read_unchecked (const GameLiteral *literal, GParamSpec *pspec, GValue *value, GameFaults *faults)
{
  GType type = pspec->value_type;

  if (type == G_TYPE_STRV)
    return read_texts (literal, pspec, value, faults);
  if (literal->next && !G_IS_PARAM_SPEC_FLAGS (pspec))
    return refuse (literal->next, pspec, "only one value", faults);
  if (G_IS_PARAM_SPEC_ENUM (pspec) || G_IS_PARAM_SPEC_FLAGS (pspec))
    return read_nicks (literal, pspec, value, faults);
  if (type == G_TYPE_BOOLEAN)
    return read_boolean (literal, pspec, value, faults);
  if (is_real (type))
    return read_real (literal, pspec, value, faults);
  if (game_type_is_number (type))
    return read_integer (literal, pspec, value, faults);

  if (type == G_TYPE_STRING)
    {
      g_value_set_string (value, literal->text);
      return read_text (literal, pspec, faults);
    }

  game_faults_add (faults, literal->span, "\"%s\" holds a %s, which a chart cannot write",
                   pspec->name, g_type_name (type));
  return FALSE;
}

/* Initialises @value, whatever the result. */
gboolean
game_read_value (const GameLiteral *literal, GParamSpec *pspec, GValue *value, GameFaults *faults)
{
  g_autofree char *nearest = NULL;
  g_auto (GValue) number = G_VALUE_INIT;

  if (!read_unchecked (literal, pspec, g_value_init (value, pspec->value_type), faults))
    return FALSE;
  if (!g_param_value_validate (pspec, value))
    return TRUE;
  if (!game_type_is_number (pspec->value_type))
    return refuse (literal, pspec, "no such value", faults);

  g_value_transform (value, g_value_init (&number, G_TYPE_DOUBLE));
  game_faults_add (faults, literal->span, "\"%s\" takes no %s than %.15g", pspec->name,
                   g_value_get_double (&number) < literal->number ? "more" : "less",
                   g_value_get_double (&number));
  return FALSE;
}

static gboolean
is_of_library (GParamSpec *pspec)
{
  for (GameSort sort = 0; sort < GAME_N_SORTS; sort++)
    if (pspec->owner_type == game_sort_get_base_type (sort))
      return TRUE;

  return pspec->owner_type == GAME_TYPE_ASYNC_STATE || pspec->owner_type == GAME_TYPE_RUN;
}

/* A property that @type has not inherited from the library. */
GParamSpec *
game_find_own_property (GType type, const char *name)
{
  g_autoptr (GTypeClass) class = G_TYPE_IS_OBJECT (type) ? g_type_class_ref (type) : NULL;
  GParamSpec *pspec = class ? g_object_class_find_property (G_OBJECT_CLASS (class), name) : NULL;

  return pspec && !is_of_library (pspec) ? pspec : NULL;
}

void
game_guess_property (GameGuess *guess, GType type, gboolean with_library)
{
  g_autoptr (GTypeClass) class = G_TYPE_IS_OBJECT (type) ? g_type_class_ref (type) : NULL;
  guint n_pspecs = 0;
  g_autofree GParamSpec **pspecs =
      class ? g_object_class_list_properties (G_OBJECT_CLASS (class), &n_pspecs) : NULL;

  for (guint i = 0; i < n_pspecs; i++)
    if (with_library || !is_of_library (pspecs[i]))
      game_guess_consider (guess, pspecs[i]->name);
}
