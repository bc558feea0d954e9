engine_headers = files(
  'game-engine.h',
)
install_headers(engine_headers, subdir: api_name / 'engine')
lib_headers += engine_headers

# Each file calls only those above it.
lib_sources += files(
  'game-pacer.c',
  'game-tickless.c',
  'game-inbox.c',
  'game-rest.c',
  'game-batch.c',
  'game-driver.c',
  'game-engine.c',
  'game-play.c',
)
