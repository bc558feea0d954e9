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

modem_dep = declare_dependency(
  link_whole: static_library('modem', 'modem.c', 'modem-radio.c',
    gnome.compile_resources('modem-resources', 'modem.gresource.xml'),
    c_args: strict_c_args,
    dependencies: gameflow_dep,
  ),
  include_directories: '.',
  dependencies: gameflow_dep,
)
modem_example = executable('modem', 'modem-main.c', c_args: strict_c_args, dependencies: modem_dep)

# Only by pkg-config: an sdl2-config on the PATH may belong to another compiler's system.
sdl_dep = dependency('sdl2', version: '>= 2.0.18', method: 'pkg-config', include_type: 'system',
  required: false,
)
if sdl_dep.found()
  executable('dodge-sdl', 'dodge-sdl.c',
    c_args: strict_c_args,
    dependencies: [gameflow_dep, sdl_dep],
  )
endif
