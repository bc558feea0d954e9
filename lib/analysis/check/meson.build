check_headers = files(
  'game-problem.h',
)
install_headers(check_headers, subdir: api_name / 'analysis/check')
lib_headers += check_headers

lib_sources += files(
  'game-check.c',
  'game-loops.c',
  'game-pops.c',
  'game-problem.c',
  'game-reachable.c',
  'game-shadow.c',
  'game-trap.c',
  'game-ways-out.c',
)
