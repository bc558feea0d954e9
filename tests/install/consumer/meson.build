# A user's project. The test adds the sources and the wrap.
project('game', 'c')

gameflow = dependency('gameflow-1')
executable('from-c', 'game-loop.c', dependencies: gameflow)

if get_option('vala')
  add_languages('vala', native: false)
  vapi = subproject('gameflow').get_variable('gameflow_vapi')
  executable('from-vala', 'game-loop.vala', dependencies: [gameflow, vapi])
endif
