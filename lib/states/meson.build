states_headers = files(
  'game-callback-state.h',
  'game-delay.h',
  'game-group.h',
  'game-machine.h',
  'game-retry.h',
  'game-run.h',
  'game-sequence.h',
  'game-state.h',
  'game-transition.h',
)
install_headers(states_headers, subdir: api_name / 'states')
lib_headers += states_headers

lib_sources += files(
  'game-callback-state.c',
  'game-delay.c',
  'game-group.c',
  'game-machine-transitions.c',
  'game-machine.c',
  'game-retry.c',
  'game-run.c',
  'game-sequence.c',
  'game-state-children.c',
  'game-state-destroy.c',
  'game-state-draw.c',
  'game-state-ending.c',
  'game-state-events.c',
  'game-state-navigate.c',
  'game-state-paths.c',
  'game-state-signals.c',
  'game-state-time.c',
  'game-state-timers.c',
  'game-state.c',
  'game-transition-time.c',
  'game-transition.c',
)
