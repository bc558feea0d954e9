meson_program = find_program('meson', required: false)
if not meson_program.found() or meson.is_cross_build() or host_machine.system() == 'windows'
  subdir_done()
endif

install_env = script_env
install_env.set('MESON', meson_program.full_path())

install_tools = interpreters + {'c': cc.cmd_array()}
if have_vala
  install_tools += {'vala': meson.get_compiler('vala').cmd_array()}
endif
cxx = find_program('c++', required: false)
if cxx.found()
  install_tools += {'cpp': [cxx.full_path()]}
endif

install_args = []
foreach language, command : install_tools
  install_args += language + '=' + ' '.join(command)
endforeach

# Each is a whole build, and so starts first.
foreach name : ['tarball', 'subproject-shared', 'subproject-minimal']
  test(name, script_python,
    args: [files('test-install.py'), name, install_args],
    env: install_env,
    priority: 2,
    protocol: 'tap',
    suite: 'install',
    timeout: 1200,
  )
endforeach
