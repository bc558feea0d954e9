/* Properties that are saved with a state. */

#include "saving.h"

typedef struct
{
  GObject parent_instance;

  GValue value;
} Holder;

static void
get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  if (G_IS_VALUE (&((Holder *) object)->value))
    g_value_copy (&((Holder *) object)->value, value);
}

static void
set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  GValue *own = &((Holder *) object)->value;

  g_value_copy (value, G_IS_VALUE (own) ? own : g_value_init (own, pspec->value_type));
}

static void
finalize (GObject *object)
{
  g_value_unset (&((Holder *) object)->value);
  G_OBJECT_CLASS (g_type_class_peek (G_TYPE_OBJECT))->finalize (object);
}

static void
class_init (gpointer klass, gpointer pspec)
{
  G_OBJECT_CLASS (klass)->get_property = get_property;
  G_OBJECT_CLASS (klass)->set_property = set_property;
  G_OBJECT_CLASS (klass)->finalize = finalize;
  g_object_class_install_property (klass, 1, pspec);
}

/* A type whose one property is @pspec. */
static GType
holder_type (GParamSpec *pspec)
{
  static guint n_types;
  g_autofree char *name = g_strdup_printf ("Holder%u", ++n_types);

  return g_type_register_static (G_TYPE_OBJECT, g_intern_string (name),
                                 &(GTypeInfo){ .class_size = sizeof (GObjectClass),
                                               .class_init = class_init,
                                               .class_data = pspec,
                                               .instance_size = sizeof (Holder) },
                                 0);
}

#define HOLDER(kind, ...)                                                                          \
  holder_type (g_param_spec_##kind ("x", NULL, NULL, __VA_ARGS__, G_PARAM_READWRITE))

/* Consumes @from. Gives an object of @type that has been restored from it, or NULL for a mismatch. */
static GObject *
carry (GObject *from, GType type)
{
  g_autoptr (GObject) old_holder = from;
  g_autoptr (GObject) holder = g_object_new (type, NULL);
  g_autoptr (Fixture) old = saving_new_started ("{a, b}", NULL);
  g_autoptr (Fixture) f = saving_new ("{a, b}", NULL);
  g_autoptr (GBytes) saved = NULL;
  g_autoptr (GError) error = NULL;

  game_state_keep_property (state_of (old, "b"), old_holder, "x");
  game_state_keep_property (state_of (f, "b"), holder, "x");
  saved = save (old, "root");

  if (!game_state_restore (f->root, saved, NULL, NULL, &error))
    {
      g_assert_error (error, GAME_FLOW_ERROR, GAME_FLOW_ERROR_MISMATCH);
      g_assert_true (
          g_pattern_match_simple ("* at /b: the property \"x\" cannot hold*", error->message));
      return NULL;
    }

  if (type == G_OBJECT_TYPE (old_holder))
    assert_saves_as (f->root, saved);
  return g_steal_pointer (&holder);
}

static char *
describe (GObject *holder)
{
  GValue *value = holder ? &((Holder *) holder)->value : NULL;

  if (value && G_VALUE_HOLDS (value, G_TYPE_BYTES))
    return g_strndup (g_bytes_get_data (g_value_get_boxed (value), NULL),
                      g_bytes_get_size (g_value_get_boxed (value)));
  if (value && G_VALUE_HOLDS_VARIANT (value))
    return g_variant_print (g_value_get_variant (value), FALSE);

  return value ? g_strdup_value_contents (value) : g_strdup ("mismatch");
}

#define assert_carried(from, value, to, expected)                                                  \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autoptr (GObject) holder = carry (g_object_new (from, "x", value, NULL), to);                \
    g_autofree char *found = describe (holder);                                                    \
    g_assert_cmpstr (found, ==, expected);                                                         \
  }                                                                                                \
  G_STMT_END

static void
test_each_type_comes_back (void)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static ("map", 3);
  const char *const words[] = { "a", "b", NULL };
  GType type;

  type = HOLDER (boolean, FALSE);
  assert_carried (type, TRUE, type, "TRUE");
  type = HOLDER (int64, G_MININT64, G_MAXINT64, 0);
  assert_carried (type, G_MININT64 + 1, type, "-9223372036854775807");
  type = HOLDER (uint64, 0, G_MAXUINT64, 0);
  assert_carried (type, G_MAXUINT64 - 1, type, "18446744073709551614");
  type = HOLDER (float, -9, 9, 0);
  assert_carried (type, -0.5, type, "-0.500000");
  type = HOLDER (enum, GAME_TYPE_HISTORY, GAME_HISTORY_NONE);
  assert_carried (type, GAME_HISTORY_DEEP, type, "((GameHistory) GAME_HISTORY_DEEP)");
  type = HOLDER (flags, G_TYPE_FILE_CREATE_FLAGS, 0);
  assert_carried (type, G_FILE_CREATE_PRIVATE, type, "((GFileCreateFlags) G_FILE_CREATE_PRIVATE)");
  type = HOLDER (string, "unset");
  assert_carried (type, "\xff", type, "\"\\377\"");
  assert_carried (type, NULL, type, "NULL");
  type = HOLDER (boxed, G_TYPE_STRV);
  assert_carried (type, words, type, "[\"a\", \"b\"]");
  type = HOLDER (boxed, G_TYPE_BYTES);
  assert_carried (type, bytes, type, "map");
  type = HOLDER (variant, G_VARIANT_TYPE_ANY, NULL);
  assert_carried (type, g_variant_new ("(ib)", 3, TRUE), type, "(3, true)");
}

static void
test_value_must_fit_the_property_as_it_is_now (void)
{
  GType wide = HOLDER (int64, G_MININT64, G_MAXINT64, 0);
  GType small = HOLDER (int, -10, 10, 0);
  GType natural = HOLDER (uint64, 0, G_MAXUINT64, 0);
  GType real = HOLDER (double, -99, 99, 0);

  assert_carried (small, -7, wide, "-7");
  assert_carried (small, -7, real, "-7.000000");
  assert_carried (wide, (gint64) 7, small, "7");
  assert_carried (wide, (gint64) 11, small, "mismatch");
  assert_carried (wide, ((gint64) 1 << 32) + 1, small, "mismatch");
  assert_carried (small, -1, natural, "mismatch");
  assert_carried (real, 2.5, small, "mismatch");
  assert_carried (small, 1, HOLDER (string, NULL), "mismatch");
  assert_carried (HOLDER (enum, GAME_TYPE_HISTORY, 0), GAME_HISTORY_DEEP,
                  HOLDER (enum, G_TYPE_FILE_TYPE, 0), "mismatch");
}

static void
say_value (GObject *holder, GParamSpec *pspec, Fixture *f)
{
  g_autofree char *text = describe (holder);

  fixture_say (f, "x=%s", text);
}

static void
test_property_is_written_before_restore_data_and_sends_nothing (void)
{
  g_autoptr (GObject) holder = g_object_new (HOLDER (int, 0, 9, 0), "x", 1, NULL);
  g_autoptr (Fixture) f = saving_new_started ("{a, b}", "a>b");
  g_autoptr (GBytes) without = save (f, "root");
  g_autoptr (GBytes) saved = NULL;

  game_state_keep_property (f->root, holder, "x");
  saved = save (f, "root");
  g_object_set (holder, "x", 2, NULL);
  g_signal_connect (holder, "notify", G_CALLBACK (say_value), f);
  game_state_send_on_signal (f->root, holder, "notify::x", "e");

  restore (f, "root", without);
  restore (f, "root", saved);
  assert_trace (f, "-a =a -a x=1 =a");

  refuse_restores (f, "a", 1);
  g_object_set (holder, "x", 3, NULL);
  fixture_clear (f);
  g_assert_false (game_state_restore (f->root, saved, NULL, NULL, NULL));
  assert_trace (f, "-b x=1 =a -a x=3 =b");
}

static void
test_property_that_is_no_longer_kept_is_a_mismatch (void)
{
  g_autoptr (GObject) holder = g_object_new (HOLDER (int, 0, 9, 0), NULL);
  g_autoptr (Fixture) old = saving_new_started ("{a}", NULL);
  g_autoptr (Fixture) f = saving_new_started ("{a}", NULL);
  g_autoptr (GBytes) saved = NULL;
  g_autoptr (GBytes) without = NULL;

  game_state_keep_property (old->root, holder, "x");
  saved = save (old, "root");
  assert_refused (f, saved, GAME_FLOW_ERROR_MISMATCH,
                  "* at /: it kept the property \"x\"*stand-in");

  g_clear_object (&holder);
  restore (old, "root", saved);
  without = save (old, "root");
  restore (f, "root", without);
}

static void
test_setter_and_what_was_written_over_it_come_back (void)
{
  g_autoptr (GObject) holder = g_object_new (HOLDER (int, 0, 9, 0), "x", 1, NULL);
  g_autoptr (Fixture) f = saving_new ("{a, b}", NULL);
  g_autoptr (GBytes) held = NULL;
  g_autoptr (GBytes) overridden = NULL;

  game_state_keep_property (f->root, holder, "x");
  game_state_add_setters (state_of (f, "a"), holder, "x", 5, NULL);
  fixture_start (f);
  held = save (f, "root");
  g_object_set (holder, "x", 7, NULL);
  overridden = save (f, "root");

  restore (f, "root", held);
  g_assert_cmpint (g_value_get_int (&((Holder *) holder)->value), ==, 5);
  fixture_do (f, "go_to b");
  restore (f, "root", overridden);
  g_assert_cmpint (g_value_get_int (&((Holder *) holder)->value), ==, 7);
  fixture_do (f, "go_to b");
  g_assert_cmpint (g_value_get_int (&((Holder *) holder)->value), ==, 1);
}

static void
test_what_cannot_be_kept_is_a_mistake (void)
{
  g_autoptr (Fixture) f = saving_new ("{a, b}", NULL);

  expect_critical ("/: keep_property: * has no property \"gold\"*");
  game_state_keep_property (f->root, f->root, "gold");
  expect_critical ("/: keep_property: *:active cannot be both read and written*");
  game_state_keep_property (f->root, f->root, "active");
  expect_critical ("/: keep_property: *:context is a GObject, which a save cannot hold*");
  game_state_keep_property (f->root, f->root, "context");

  game_state_keep_property (f->root, state_of (f, "a"), "terminal");
  game_state_keep_property (f->root, state_of (f, "a"), "terminal");
  expect_critical ("/: keep_property: this state keeps the \"terminal\" of another object*");
  game_state_keep_property (f->root, state_of (f, "b"), "terminal");
  assert_trace (f, "");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("kept", test_each_type_comes_back);
  add_test ("kept", test_value_must_fit_the_property_as_it_is_now);
  add_test ("kept", test_property_is_written_before_restore_data_and_sends_nothing);
  add_test ("kept", test_property_that_is_no_longer_kept_is_a_mismatch);
  add_test ("kept", test_setter_and_what_was_written_over_it_come_back);
  add_test ("kept", test_what_cannot_be_kept_is_a_mistake);

  return g_test_run ();
}
