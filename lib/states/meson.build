states_headers = files(
  'game-callback-state.h',
  'game-delay.h',
  'game-group.h',
  'game-machine.h',
  'game-run.h',
  'game-sequence.h',
  'game-state.h',
  'game-transition.h',
)
install_headers(states_headers, subdir: api_name / 'states')
lib_headers += states_headers

lib_sources += files(
  'game-callback-state.c',
  'game-child-model.c',
  'game-delay.c',
  'game-event-sources.c',
  'game-group.c',
  'game-machine-transitions.c',
  'game-machine.c',
  'game-navigate.c',
  'game-run.c',
  'game-sequence.c',
  'game-state-time.c',
  'game-state.c',
  'game-timed-events.c',
  'game-transition.c',
)
