header_dirs = [meson.project_source_root() / 'lib', meson.project_build_root() / 'lib']
api_tests = {}

# Coverage links a runtime into the library, with exports of its own.
nm = find_program('nm', required: false)
if (nm.found() and host_machine.system() == 'linux'
    and get_option('default_library') == 'shared' and not get_option('b_coverage'))
  api_tests += {'exports': [files('test-exports.py'), nm.full_path(), libgameflow]}
endif

if build_gir
  api_tests += {'gir': [files('test-gir.py'), gameflow_gir[0]]}

  baseline_args = [files('check.py', 'baseline.txt'), gameflow_gir[0], header_dirs]
  test('baseline', script_python, args: baseline_args, env: script_env, suite: 'api')
  run_target('record-api', command: [script_python, '-B', baseline_args, '--record'])
endif

foreach name, args : api_tests
  test(name, script_python,
    args: [args, header_dirs],
    env: script_env,
    protocol: 'tap',
    suite: 'api',
    timeout: 300,
  )
endforeach

test('version',
  executable('test-version', 'test-version.c',
    c_args: [strict_c_args, '-DPROJECT_VERSION="@0@"'.format(meson.project_version())],
    dependencies: gameflow_dep,
  ),
  protocol: 'tap',
  suite: 'api',
)
