save_headers = files(
  'game-save.h',
)
install_headers(save_headers, subdir: api_name / 'save')
lib_headers += save_headers

lib_sources += files(
  'game-format.c',
  'game-former.c',
  'game-kept.c',
  'game-match.c',
  'game-notes.c',
  'game-place.c',
  'game-put.c',
  'game-read.c',
  'game-reschedule.c',
  'game-restore.c',
  'game-write.c',
)
