build_headers = files(
  'game-chart.h',
)
install_headers(build_headers, subdir: api_name / 'build')
lib_headers += build_headers

lib_sources += files(
  'game-build.c',
  'game-calls.c',
  'game-chart-bind.c',
  'game-chart-work.c',
  'game-chart.c',
  'game-compare.c',
  'game-instance.c',
  'game-link.c',
  'game-literal.c',
  'game-load.c',
  'game-reload.c',
  'game-reshape.c',
  'game-stand-ins.c',
)
