lib_sources += files(
  'game-clock.c',
  'game-schedule.c',
  'game-timeouts.c',
  'game-timer.c',
  'game-timers.c',
)
