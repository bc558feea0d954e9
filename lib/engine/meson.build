engine_headers = files(
  'game-engine.h',
)
install_headers(engine_headers, subdir: api_name / 'engine')
lib_headers += engine_headers

lib_sources += files(
  'game-advance.c',
  'game-choice.c',
  'game-driver.c',
  'game-engine.c',
  'game-inbox.c',
  'game-pacer.c',
)
