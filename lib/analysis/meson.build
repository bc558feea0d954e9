analysis_headers = files(
  'game-inspect.h',
)
install_headers(analysis_headers, subdir: api_name / 'analysis')
lib_headers += analysis_headers

lib_sources += files(
  '../chart/game-description.c',
  'game-captions.c',
  'game-graph.c',
)

subdir('check')
subdir('diagram')
