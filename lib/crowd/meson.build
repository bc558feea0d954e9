crowd_headers = files(
  'game-crowd.h',
)
install_headers(crowd_headers, subdir: api_name / 'crowd')
lib_headers += crowd_headers

lib_sources += files(
  'game-agent-kept.c',
  'game-agent-time.c',
  'game-agents.c',
  'game-configuration.c',
  'game-crowd-change.c',
  'game-crowd-choice.c',
  'game-crowd-focus.c',
  'game-crowd-hooks.c',
  'game-crowd-place.c',
  'game-crowd-requests.c',
  'game-crowd-restore.c',
  'game-crowd-save.c',
  'game-crowd-tick.c',
  'game-crowd-when.c',
  'game-crowd.c',
  'game-population.c',
  'game-route.c',
  'game-saved-agents-1.c',
  'game-saved-agents.c',
  'game-shared-check.c',
  'game-shared-state.c',
)
