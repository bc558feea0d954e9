chart_headers = files(
  'game-enums.h',
)
install_headers(chart_headers, subdir: api_name / 'chart')
lib_headers += chart_headers

lib_sources += files(
  'game-description.c',
  'game-enums.c',
)
