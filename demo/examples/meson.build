game_loop_example = executable('game-loop', 'game-loop.c',
  c_args: strict_c_args,
  dependencies: gameflow_dep,
)

# It catches Ctrl-C in the Unix way.
if host_machine.system() != 'windows'
  connect_example = executable('connect', 'connect.c',
    c_args: strict_c_args,
    dependencies: gameflow_dep,
  )
endif
