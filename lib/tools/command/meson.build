# The gameflow command.
