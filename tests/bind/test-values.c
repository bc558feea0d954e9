/* What a setter accepts as a property and as its value. */

#include "lamp.h"

#include <math.h>

/* clang-format off */
#define INT(n) { G_TYPE_INT, { { .v_int = (n) } } }
#define INT64(n) { G_TYPE_INT64, { { .v_int64 = (n) } } }
#define DOUBLE(n) { G_TYPE_DOUBLE, { { .v_double = (n) } } }
#define STRING(s) { G_TYPE_STRING, { { .v_pointer = (char *) (s) } } }
/* clang-format on */

typedef struct
{
  const char *property;
  GValue value;
  const char *outcome;
} Case;

static void
test_what_fits_is_converted (void)
{
  const Case cases[] = {
    { "level", DOUBLE (-3), "level=-3" },
    { "hue", INT (7), "hue=7" },
    { "hue", DOUBLE (4294967295.0), "hue=4294967295" },
    { "hours", DOUBLE (0x1p63), "hours=9223372036854775808" },
    { "hours", INT64 (G_MAXINT64 - 2), "hours=9223372036854775805" },
    { "tilt", DOUBLE (0.1), "tilt=0.100000" },
    { "watts", INT (60), "watts=60.000000" },
    { "side", INT (G_NORMALIZE_NFC), "side=((GNormalizeMode) G_NORMALIZE_DEFAULT_COMPOSE)" },
    { "wiring", DOUBLE (2), "wiring=((GBindingFlags) G_BINDING_SYNC_CREATE)" },
    { "label", STRING ("desk"), "label=\"desk\"" },
    { "label", { G_TYPE_POINTER }, "label=NULL" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (Fixture) f = fixture_new_started ("{a}");
      g_autoptr (GObject) lamp = lamp_new (f);

      game_state_add_setter (f->root, lamp, cases[i].property, &cases[i].value);
      assert_trace (f, cases[i].outcome);
    }
}

static void
test_the_rest_is_a_mistake (void)
{
  const Case cases[] = {
    { "hue", INT (-1), "*add_setter: TestLamp:hue cannot hold the gint -1. Give a guint" },
    { "level", DOUBLE (2.7), "*cannot hold the gdouble 2.7. Give a gint" },
    { "label", INT (5), "*cannot hold the gint 5. Give a gchararray" },
    { "level", STRING ("5"), "*cannot hold the gchararray \"5\"*" },
    { "level", INT (-11), "*Give a gint within the property's range" },
    { "level", INT64 (G_MAXUINT), "*cannot hold*" },
    { "level", DOUBLE (NAN), "*cannot hold*" },
    { "watts", INT64 ((1LL << 53) + 1), "*cannot hold the gint64 9007199254740993.*" },
    { "hours", INT (-1), "*cannot hold*" },
    { "hours", DOUBLE (0x1p64), "*cannot hold*" },
    { "tilt", DOUBLE (1e300), "*within the property's range" },
    { "side", INT (99), "*within the property's range" },
    { "wiring", INT (256), "*within the property's range" },
    { "lit", INT (2), "*Give a gboolean" },
    { "side", { G_TYPE_FILE_TYPE }, "*Give a GNormalizeMode" },
    { "level", { G_TYPE_POINTER }, "*cannot hold NULL*" },
    { "levle", INT (1), "*TestLamp has no property \"levle\". Its writable ones are: *level*" },
    { "age", INT (1), "*TestLamp:age is read-only*" },
    { "model", INT (1), "*TestLamp:model is construct-only*" },
    { "secret", INT (1), "*TestLamp:secret is write-only*" },
  };
  g_autoptr (Fixture) f = fixture_new_started ("{a}");
  g_autoptr (GObject) lamp = lamp_new (f);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      expect_critical (cases[i].outcome);
      game_state_add_setter (f->root, lamp, cases[i].property, &cases[i].value);
      assert_trace (f, "");
    }
}

static void
test_an_object_counts_by_its_own_type (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a}");
  g_autoptr (GObject) lamp = lamp_new (f);
  g_auto (GValue) value = G_VALUE_INIT;

  g_value_take_object (g_value_init (&value, G_TYPE_OBJECT), g_cancellable_new ());
  expect_critical ("*TestLamp:twin cannot hold *GCancellable*Give a TestLamp");
  game_state_add_setter (f->root, lamp, "twin", &value);

  g_value_take_object (&value, lamp_new (NULL));
  game_state_add_setter (f->root, lamp, "twin", &value);
  game_state_add_setter (f->root, lamp, "twin", NULL);
  assert_trace (f, "twin=TestLamp twin=NULL");
}

static void
test_equal_lists_of_strings_are_one_value (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a, b}");
  g_autoptr (GObject) lamp = lamp_new (f);
  const char *tags[] = { "warm", NULL };

  game_state_add_setters (state_of (f, "a"), lamp, "tags", tags, NULL);
  game_state_add_setters (state_of (f, "b"), lamp, "tags", tags, NULL);
  fixture_clear (f);
  game_state_go_to (f->root, "b");
  assert_trace (f, "-a +b");
}

static void
test_a_boxed_value_is_not_written_twice (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a}");
  g_autoptr (GObject) lamp = lamp_new (f);
  g_autoptr (GString) note = g_string_new ("fragile");

  game_state_add_setters (state_of (f, "a"), lamp, "note", note, NULL);
  fixture_clear (f);
  game_state_restart (state_of (f, "a"));
  assert_trace (f, "-a +a");
}

static void
test_add_setters_adds_all_or_none (void)
{
  g_autoptr (Fixture) f = fixture_new_started ("{a}");
  g_autoptr (GObject) lamp = lamp_new (f);

  expect_critical ("*add_setters: TestLamp has no property \"colour\"*");
  game_state_add_setters (f->root, lamp, "label", "desk", "colour", 1, NULL);
  expect_critical ("*add_setters: *cannot hold*");
  game_state_add_setters (f->root, lamp, "label", "desk", "tilt", 2.0, NULL);
  expect_critical ("*add_setters: *Give \"twin\" a TestLamp");
  game_state_add_setters (f->root, lamp, "label", "desk", "twin", f->root, NULL);
  fixture_tick (f, 1);
  assert_trace (f, "a.run");

  game_state_add_setters (f->root, lamp, "lit", TRUE, "watts", 0.5, "label", "desk", NULL);
  assert_trace (f, "lit=TRUE watts=0.500000 label=\"desk\"");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("values", test_what_fits_is_converted);
  add_test ("values", test_the_rest_is_a_mistake);
  add_test ("values", test_an_object_counts_by_its_own_type);
  add_test ("values", test_equal_lists_of_strings_are_one_value);
  add_test ("values", test_a_boxed_value_is_not_written_twice);
  add_test ("values", test_add_setters_adds_all_or_none);

  return g_test_run ();
}
