stage_dep = declare_dependency(
  link_with: static_library('stage', 'model.c', 'stage.c',
    c_args: strict_c_args,
    dependencies: fixture_dep,
  ),
)

c_tests += {'chart': {
  'syntax': [stage_dep],
  'build': [stage_dep],
  'owner': [stage_dep],
  'reload': [stage_dep],
  'random': [stage_dep],
}}

test('stand-ins',
  executable('test-chart-stand-ins', 'test-stand-ins.c',
    c_args: strict_c_args,
    dependencies: gameflow_private_dep,
  ),
  protocol: 'tap',
  env: test_env,
  suite: 'chart',
)

command_env = environment({'PYTHONDONTWRITEBYTECODE': '1'})
command_env.prepend('PYTHONPATH', meson.project_source_root() / 'tests')
test('command', find_program('/usr/bin/python3', 'python3'),
  args: [files('test-command.py'), gameflow_command, meson.project_source_root()],
  protocol: 'tap',
  env: command_env,
  suite: 'chart',
)

executable('fuzz-chart', 'fuzz-chart.c',
  c_args: strict_c_args,
  link_args: '-fsanitize=fuzzer',
  dependencies: gameflow_private_dep,
  build_by_default: get_option('c_args').contains('-fsanitize=fuzzer-no-link'),
)
