loop_headers = files(
  'game-callback-state.h',
  'game-engine.h',
  'game-run.h',
  'game-sequence.h',
)
install_headers(loop_headers, subdir: api_name / 'loop')
lib_headers += loop_headers

# Each file calls only those above it.
lib_sources += files(
  'game-callback-state.c',
  'game-sequence.c',
  'game-run.c',
  'game-pacer.c',
  'game-inbox.c',
  'game-driver.c',
  'game-engine.c',
)
