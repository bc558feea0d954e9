lib_sources += files(
  'game-clock.c',
  'game-loop-source.c',
  'game-rest.c',
  'game-schedule.c',
  'game-timeouts.c',
  'game-timer.c',
  'game-timers.c',
  'game-trial.c',
)
