script_python = find_program('python3')
examples_dir = meson.project_source_root() / 'demo' / 'examples'

# For the tests that are written in Python, here and in the folders that follow.
script_env = environment({'GAMEFLOW_DEBUG': '', 'PYTHONDONTWRITEBYTECODE': '1'})
script_env.prepend('PYTHONPATH', meson.project_source_root() / 'tests')

bindings_env = script_env
bindings_env.set('G_DEBUG', 'fatal-warnings')
bindings_depends = [libgameflow]
binding_tests = {}
binding_topics = ['hooks', 'values', 'errors', 'async', 'save', 'crowd', 'charts', 'explorer']
game_loops = {}

# For each language that is here, the command that runs a script, by the suffix of its files.
interpreters = {}

# An interpreter cannot load a library that was built with a sanitizer.
if build_gir and get_option('b_sanitize') == 'none'
  foreach variable : ['GI_TYPELIB_PATH', 'LD_LIBRARY_PATH', 'DYLD_LIBRARY_PATH']
    bindings_env.prepend(variable, meson.project_build_root() / 'lib')
  endforeach
  bindings_env.prepend('PYTHONPATH', overrides_path)
  bindings_env.prepend('GJS_PATH', gjs_path)
  bindings_env.prepend('LUA_PATH', lua_path, separator: ';')
  bindings_depends += gameflow_gir

  if python_gi.found()
    interpreters += {'py': [python_gi.full_path()]}
  endif

  gjs = find_program('gjs', required: false)
  if gjs.found()
    interpreters += {'js': [gjs.full_path(), '-m']}
    foreach topic : binding_topics
      binding_tests += {'js-' + topic: [gjs, ['-m', files('js/test-@0@.js'.format(topic))]]}
    endforeach
  endif

  lua = find_program('lua5.3', 'lua', required: false)
  if lua.found() and run_command(lua, '-l', 'lgi', '-e', 'return', check: false).returncode() == 0
    interpreters += {'lua': [lua.full_path()]}
    bindings_env.prepend('LUA_PATH', meson.current_source_dir() / 'lua/?.lua', separator: ';')
    foreach topic : binding_topics
      binding_tests += {'lua-' + topic: [lua, files('lua/test-@0@.lua'.format(topic))]}
    endforeach
  endif
endif

foreach suffix, command : interpreters
  game_loops += {suffix: [command, examples_dir / 'game-loop.' + suffix]}
endforeach

have_vala = build_vapi and add_languages('vala', native: false, required: get_option('vapi'))
if have_vala
  # The C that valac writes is not ours to mend. From GCC 14 on, one of its warnings is an error.
  vala_c_args = ['-w', cc.get_supported_arguments('-Wno-incompatible-pointer-types')]
  vala_deps = [gameflow_vapi, declare_dependency(compile_args: vala_c_args)]
  game_loops += {
    'vala': executable('game-loop-vala', examples_dir / 'game-loop.vala', dependencies: vala_deps),
  }

  vala_sources = ['vala/harness.vala']
  foreach topic : binding_topics
    vala_sources += 'vala/test-@0@.vala'.format(topic)
  endforeach

  # Some tests leave an error uncaught, of which valac warns.
  test_vala = executable('test-vala', vala_sources,
    vala_args: '--disable-warnings',
    dependencies: vala_deps,
  )
  binding_tests += {'vala': [test_vala, []]}
endif

if build_demo
  game_loops += {'c': game_loop_example}
endif
foreach suffix, command : game_loops
  binding_tests += {'game-loop-' + suffix: [script_python, [files('test-game-loop.py'), command]]}
endforeach

if is_variable('connect_example')
  binding_tests += {'connect': [script_python, [files('test-connect.py'), connect_example]]}
endif

foreach name, command : binding_tests
  test(name, command[0],
    args: command[1],
    depends: bindings_depends,
    env: bindings_env,
    protocol: 'tap',
    suite: 'bindings',
    timeout: 120,
  )
endforeach

wizard_xvfb_run = find_program('xvfb-run', required: false)
if 'py' in interpreters and wizard_xvfb_run.found() and get_option('gtk').allowed()
  # GTK warns of whatever a bare X server lacks.
  wizard_env = bindings_env
  wizard_env.set('G_DEBUG', 'fatal-criticals')

  test('wizard', wizard_xvfb_run,
    args: ['--auto-servernum', interpreters['py'], files('test-wizard.py'), examples_dir / 'wizard.py'],
    depends: bindings_depends,
    env: wizard_env,
    protocol: 'tap',
    suite: 'bindings',
    timeout: 120,
  )
endif
