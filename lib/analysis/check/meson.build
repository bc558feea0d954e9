lib_sources += files(
  'game-check.c',
  'game-errors.c',
  'game-loops.c',
  'game-pops.c',
  'game-reachable.c',
  'game-shadow.c',
  'game-trap.c',
  'game-ways-out.c',
)
