explore_headers = files(
  'game-explorer.h',
)
install_headers(explore_headers, subdir: api_name / 'explore')
lib_headers += explore_headers
