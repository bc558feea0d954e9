/* A random tree is saved at a random moment. Whatever it is restored into must go on as it did. */

#include "dice.h"
#include "saving.h"
#include "world.h"

#define MAX_OPERATIONS 60

/* Shows the first line that differs, with what led to it. */
static void
assert_same_trace (const char *expected, const char *found, const char *twin)
{
  gsize same = 0;
  gsize from;

  while (expected[same] && expected[same] == found[same])
    same++;
  if (expected[same] == found[same])
    return;

  from = same - MIN (same, 300);
  g_error ("The original went on with\n%.500s\n\nand %s with\n%.500s", expected + from, twin,
           found + from);
}

static char *
go_on (World *world, guint32 seed, guint n_operations)
{
  g_string_truncate (world->trace, 0);
  world_play (world, seed, n_operations);

  return g_strdup (world->trace->str);
}

static void
assert_failed_restore_changes_nothing (World *world, GBytes *saved)
{
  g_autoptr (GBytes) before = game_state_save (world->root);

  if (!world_restore (world, saved, 1 + roll (6)))
    assert_saves_as (world->root, before);
}

/* Returns how many operations that took. */
static guint
compare_twins (void)
{
  static const char *const names[] = { "a fresh twin", "a running twin", "the original, rewound," };
  guint32 design = roll (G_MAXINT);
  guint32 future = roll (G_MAXINT);
  guint n_before = roll (2 * MAX_OPERATIONS);
  guint n_elsewhere = roll (MAX_OPERATIONS);
  guint n_after = 1 + roll (MAX_OPERATIONS);
  g_autoptr (World) original = world_new (design);
  g_autoptr (World) fresh = world_new (design);
  g_autoptr (World) running = world_new (design);
  World *const twins[] = { fresh, running, original };
  g_autoptr (GBytes) saved = NULL;
  g_autofree char *expected = NULL;

  world_play (running, roll (G_MAXINT), n_elsewhere);
  world_play (original, roll (G_MAXINT), n_before);
  saved = game_state_save (original->root);
  expected = go_on (original, future, n_after);
  assert_failed_restore_changes_nothing (running, saved);

  for (guint i = 0; i < G_N_ELEMENTS (twins); i++)
    {
      g_autofree char *found = NULL;

      world_restore (twins[i], saved, 0);
      assert_saves_as (twins[i]->root, saved);
      found = go_on (twins[i], future, n_after);
      assert_same_trace (expected, found, names[i]);
    }

  return n_before + n_elsewhere + (1 + G_N_ELEMENTS (twins)) * n_after;
}

static void
test_twins_go_on_alike (void)
{
  guint64 n_operations = dice_init (60000);

  for (guint64 n_done = 0; n_done < n_operations;)
    n_done += compare_twins ();
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  add_test ("random", test_twins_go_on_alike);

  return g_test_run ();
}
