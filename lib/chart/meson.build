chart_headers = files(
  'game-enums.h',
)
install_headers(chart_headers, subdir: api_name / 'chart')
lib_headers += chart_headers

lib_sources += files(
  'game-description.c',
  'game-enums.c',
  'game-faults.c',
  'game-lexer.c',
  'game-parse-test.c',
  'game-parse-transition.c',
  'game-parse-words.c',
  'game-parser.c',
  'game-resolve.c',
  'game-sorts.c',
  'game-source.c',
)
