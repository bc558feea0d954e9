/* What the subcommands of `gameflow` share. Each gets the arguments from its own name on. */

#pragma once

#include "build/game-stand-ins-private.h"

enum
{
  COMMAND_SUCCEEDED,
  COMMAND_FOUND_FAULTS,
  COMMAND_MISUSED,
};

int command_check (char **argv);
int command_draw (char **argv);
int command_explore (char **argv);

/* Gives the names of the files. NULL after a message, if the arguments are wrong. */
GStrv command_parse (char **argv, const GOptionEntry *options, gboolean takes_many);

/* NULL after a message. */
GameChart *command_load (const char *file_name);

/* One line to the standard error, in UTF-8 as the file is. */
void command_complain (const char *format, ...) G_GNUC_PRINTF (1, 2);
