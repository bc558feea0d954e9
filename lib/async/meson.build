async_headers = files(
  'game-async-state.h',
  'game-supervise.h',
)
install_headers(async_headers, subdir: api_name / 'async')
lib_headers += async_headers

lib_sources += files(
  'game-abandoned.c',
  'game-async-state.c',
  'game-call.c',
  'game-cancel-link.c',
  'game-supervise.c',
  'game-work.c',
)
