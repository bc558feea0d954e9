#include "dice.h"

#define DEFAULT_SEED 1

static GRand *dice;

static guint64
get_setting (const char *variable, guint64 fallback)
{
  g_autoptr (GError) error = NULL;
  const char *text = g_getenv (variable);
  guint64 value = fallback;

  if (text != NULL && !g_ascii_string_to_unsigned (text, 10, 1, G_MAXUINT32, &value, &error))
    g_error ("%s: %s", variable, error->message);

  return value;
}

guint64
dice_init (guint64 n_operations)
{
  guint32 seed = get_setting ("GAMEFLOW_TEST_SEED", DEFAULT_SEED);

  n_operations = get_setting ("GAMEFLOW_TEST_OPERATIONS", n_operations);
  g_clear_pointer (&dice, g_rand_free);
  dice = g_rand_new_with_seed (seed);

  /* Said first, because a sanitizer ends the process without a word from us. */
  g_printerr ("To repeat: GAMEFLOW_TEST_SEED=%u GAMEFLOW_TEST_OPERATIONS=%" G_GUINT64_FORMAT "\n",
              seed, n_operations);

  return n_operations;
}

guint
roll (guint n)
{
  return g_rand_int_range (dice, 0, (gint32) n);
}

gboolean
one_in (guint n)
{
  return roll (n) == 0;
}

gpointer
roll_item (GListModel *list)
{
  guint n_items = g_list_model_get_n_items (list);
  gpointer item = n_items > 0 ? g_list_model_get_item (list, roll (n_items)) : NULL;

  g_object_unref (list);

  return item;
}
