check_headers = files(
  'game-problem.h',
)
install_headers(check_headers, subdir: api_name / 'inspect/check')
lib_headers += check_headers

# Each file calls only those above it.
lib_sources += files(
  'game-problem.c',
  'game-reachable.c',
  'game-ways-out.c',
  'game-loops.c',
  'game-trap.c',
  'game-shadow.c',
  'game-pops.c',
  'game-check.c',
)
