crowd_headers = files('game-crowd.h')
install_headers(crowd_headers, subdir: api_name / 'crowd')
lib_headers += crowd_headers

# Each file calls only those above it.
lib_sources += files(
  'game-chart.c',
  'game-population.c',
  'game-crowd-hooks.c',
  'game-crowd-choice.c',
  'game-crowd-tick.c',
  'game-crowd-requests.c',
  'game-crowd-save.c',
  'game-crowd.c',
)
