states_headers = files(
  'game-async-state.h',
  'game-callback-state.h',
  'game-delay.h',
  'game-run.h',
  'game-sequence.h',
)
install_headers(states_headers, subdir: api_name / 'states')
lib_headers += states_headers

# Each file calls only those above it.
lib_sources += files(
  'game-callback-state.c',
  'game-delay.c',
  'game-sequence.c',
  'game-run.c',
  'game-work.c',
  'game-async-state.c',
)
