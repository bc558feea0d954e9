inspect_headers = files(
  'game-inspect.h',
)
install_headers(inspect_headers, subdir: api_name / 'inspect')
lib_headers += inspect_headers

# Each file calls only those above it.
lib_sources += files(
  'game-graph.c',
  'game-captions.c',
  'game-payload.c',
  'game-outline.c',
)

subdir('check')
subdir('diagram')
subdir('trace')
