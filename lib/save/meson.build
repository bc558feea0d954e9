save_headers = files(
  'game-save.h',
)
install_headers(save_headers, subdir: api_name / 'save')
lib_headers += save_headers

lib_sources += files(
  'game-envelope.c',
  'game-fate.c',
  'game-fields.c',
  'game-fill.c',
  'game-follow.c',
  'game-former.c',
  'game-kept.c',
  'game-match.c',
  'game-notes.c',
  'game-pair-timeouts.c',
  'game-place.c',
  'game-put-time.c',
  'game-put.c',
  'game-read.c',
  'game-rearrange.c',
  'game-record.c',
  'game-reschedule.c',
  'game-restore.c',
  'game-stand.c',
  'game-undo.c',
  'game-upgrade.c',
  'game-write-time.c',
  'game-write.c',
)
