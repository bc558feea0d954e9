save_headers = files(
  'game-save.h',
)
install_headers(save_headers, subdir: api_name / 'save')
lib_headers += save_headers

# Each file calls only those above it.
lib_sources += files(
  'game-format.c',
  'game-write.c',
  'game-notes.c',
  'game-read.c',
  'game-match.c',
  'game-place.c',
  'game-put.c',
  'game-reschedule.c',
  'game-restore.c',
)
