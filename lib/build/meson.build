build_headers = files(
  'game-chart.h',
)
install_headers(build_headers, subdir: api_name / 'build')
