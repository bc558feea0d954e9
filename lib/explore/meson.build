explore_headers = files(
  'game-explorer.h',
)
install_headers(explore_headers, subdir: api_name / 'explore')
lib_headers += explore_headers

lib_sources += files(
  'game-explore-chart.c',
  'game-explorer.c',
  'game-findings.c',
  'game-fingerprint.c',
  'game-moves.c',
  'game-reach.c',
  'game-search.c',
  'game-trial.c',
  'game-wander.c',
)
