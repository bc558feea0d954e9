crowd_headers = files(
  'game-crowd.h',
)
install_headers(crowd_headers, subdir: api_name / 'crowd')
lib_headers += crowd_headers

lib_sources += files(
  'game-chart.c',
  'game-crowd-choice.c',
  'game-crowd-hooks.c',
  'game-crowd-requests.c',
  'game-crowd-save.c',
  'game-crowd-tick.c',
  'game-crowd.c',
  'game-population.c',
)
