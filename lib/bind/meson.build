bind_headers = files(
  'game-bind.h',
)
install_headers(bind_headers, subdir: api_name / 'bind')
lib_headers += bind_headers

lib_sources += files(
  'game-action.c',
  'game-outlook.c',
  'game-setter.c',
  'game-side-effects.c',
  'game-target.c',
  'game-value.c',
)
