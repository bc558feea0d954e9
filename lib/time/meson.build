lib_sources += files(
  'game-clock.c',
  'game-schedule.c',
  'game-timer.c',
)
