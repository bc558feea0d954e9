examples_env = bindings_env
examples_env.set('SDL_VIDEODRIVER', 'dummy')
examples_env.set('SDL_RENDER_DRIVER', 'software')
examples_env.set('PYGAME_HIDE_SUPPORT_PROMPT', '1')
examples_env.set('G_SLICE', 'always-malloc')

# For each game whose library is here, the command that runs it under a player.
played_games = {}

if sdl_dep.found()
  played_games += {
    'dodge-sdl': executable('play-dodge-sdl', 'player.c', examples_dir / 'dodge-sdl.c',
      c_args: strict_c_args,
      dependencies: [gameflow_dep, sdl_dep],
    ),
  }
endif

if 'py' in interpreters
  if run_command(interpreters['py'], '-c', 'import pygame', check: false).returncode() == 0
    played_games += {
      'dodge-pygame': [
        interpreters['py'],
        meson.current_source_dir() / 'player.py',
        examples_dir / 'dodge-pygame.py',
      ],
    }
  endif
endif

foreach name, command : played_games
  test(name, script_python,
    args: [files('test-dodge.py'), name, command],
    depends: bindings_depends,
    env: examples_env,
    protocol: 'tap',
    suite: 'examples',
    timeout: 300,
  )
endforeach
