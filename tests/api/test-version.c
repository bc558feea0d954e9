#include <gameflow.h>

static void
test_library_and_headers_have_the_projects_version (void)
{
  g_autofree char *library = g_strdup_printf ("%u.%u.%u", game_get_major_version (),
                                              game_get_minor_version (), game_get_micro_version ());
  g_autofree char *headers =
      g_strdup_printf ("%d.%d.%d", GAME_MAJOR_VERSION, GAME_MINOR_VERSION, GAME_MICRO_VERSION);

  g_assert_cmpstr (library, ==, PROJECT_VERSION);
  g_assert_cmpstr (headers, ==, PROJECT_VERSION);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/version/library-and-headers-have-the-projects-version",
                   test_library_and_headers_have_the_projects_version);

  return g_test_run ();
}
