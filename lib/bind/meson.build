bind_headers = files(
  'game-bind.h',
  'game-supervise.h',
)
install_headers(bind_headers, subdir: api_name / 'bind')
lib_headers += bind_headers

# Each file calls only those above it.
lib_sources += files(
  'game-action.c',
  'game-value.c',
  'game-target.c',
  'game-setter.c',
  'game-supervise.c',
)
