analysis_headers = files(
  'game-problem-kind.h',
)
install_headers(analysis_headers, subdir: api_name / 'analysis')
lib_headers += analysis_headers

lib_sources += files(
  'game-captions.c',
  'game-effects.c',
)

subdir('check')
subdir('diagram')
