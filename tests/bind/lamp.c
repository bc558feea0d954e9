#include "lamp.h"

#define N_PROPS 16

struct _TestLamp
{
  GObject parent_instance;

  Fixture *f;
  GValue values[N_PROPS];
};

G_DEFINE_FINAL_TYPE (TestLamp, test_lamp, G_TYPE_OBJECT)

static void
test_lamp_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  GValue *own = &TEST_LAMP (object)->values[id];

  g_value_copy (G_IS_VALUE (own) ? own : g_param_spec_get_default_value (pspec), value);
}

static void
test_lamp_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  TestLamp *self = TEST_LAMP (object);
  g_autofree char *text = G_VALUE_HOLDS_OBJECT (value) && g_value_get_object (value)
                              ? g_strdup (G_OBJECT_TYPE_NAME (g_value_get_object (value)))
                              : g_strdup_value_contents (value);

  g_value_unset (&self->values[id]);
  g_value_copy (value, g_value_init (&self->values[id], pspec->value_type));
  if (self->f)
    fixture_say (self->f, "%s=%s", pspec->name, text);
}

static void
test_lamp_finalize (GObject *object)
{
  for (guint id = 0; id < N_PROPS; id++)
    g_value_unset (&TEST_LAMP (object)->values[id]);

  G_OBJECT_CLASS (test_lamp_parent_class)->finalize (object);
}

static void
test_lamp_class_init (TestLampClass *class)
{
  const GParamFlags both = G_PARAM_READWRITE;
  GObjectClass *object_class = G_OBJECT_CLASS (class);
  GParamSpec *props[N_PROPS] = {
    NULL,
    g_param_spec_int ("level", NULL, NULL, -10, G_MAXINT, 0, both),
    g_param_spec_uint ("hue", NULL, NULL, 0, G_MAXUINT, 0, both),
    g_param_spec_uint64 ("hours", NULL, NULL, 0, G_MAXUINT64, 0, both),
    g_param_spec_float ("tilt", NULL, NULL, -1, 1, 0, both),
    g_param_spec_double ("watts", NULL, NULL, 0, G_MAXDOUBLE, 0, both),
    g_param_spec_boolean ("lit", NULL, NULL, FALSE, both),
    g_param_spec_string ("label", NULL, NULL, "lamp", both),
    g_param_spec_boxed ("tags", NULL, NULL, G_TYPE_STRV, both),
    g_param_spec_boxed ("note", NULL, NULL, G_TYPE_GSTRING, both),
    g_param_spec_enum ("side", NULL, NULL, G_TYPE_NORMALIZE_MODE, G_NORMALIZE_NFD, both),
    g_param_spec_flags ("wiring", NULL, NULL, G_TYPE_BINDING_FLAGS, 0, both),
    g_param_spec_object ("twin", NULL, NULL, test_lamp_get_type (), both),
    g_param_spec_int ("age", NULL, NULL, 0, 9, 0, G_PARAM_READABLE),
    g_param_spec_int ("secret", NULL, NULL, 0, 9, 0, G_PARAM_WRITABLE),
    g_param_spec_int ("model", NULL, NULL, 0, 9, 0, both | G_PARAM_CONSTRUCT_ONLY),
  };

  object_class->get_property = test_lamp_get_property;
  object_class->set_property = test_lamp_set_property;
  object_class->finalize = test_lamp_finalize;
  g_object_class_install_properties (object_class, N_PROPS, props);
}

static void
test_lamp_init (TestLamp *self)
{
}

GObject *
lamp_new (Fixture *f)
{
  TestLamp *self = g_object_new (test_lamp_get_type (), NULL);

  self->f = f;
  return G_OBJECT (self);
}
