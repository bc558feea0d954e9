#include "gameflow-version.h"

/**
 * game_get_major_version:
 *
 * Gets the major version of the library that the program runs with: 1 in 1.2.3.
 *
 * [const@MAJOR_VERSION] is that of the headers that it was built with.
 *
 * Returns: the major version
 *
 * Since: 1.1
 */
guint
game_get_major_version (void)
{
  return GAME_MAJOR_VERSION;
}

/**
 * game_get_minor_version:
 *
 * Gets the minor version of the library that the program runs with: 2 in 1.2.3.
 *
 * [const@MINOR_VERSION] is that of the headers that it was built with.
 *
 * Returns: the minor version
 *
 * Since: 1.1
 */
guint
game_get_minor_version (void)
{
  return GAME_MINOR_VERSION;
}

/**
 * game_get_micro_version:
 *
 * Gets the micro version of the library that the program runs with: 3 in 1.2.3.
 *
 * [const@MICRO_VERSION] is that of the headers that it was built with.
 *
 * Returns: the micro version
 *
 * Since: 1.1
 */
guint
game_get_micro_version (void)
{
  return GAME_MICRO_VERSION;
}
