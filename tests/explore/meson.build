program_dep = declare_dependency(
  link_with: static_library('explore-program', 'program.c', c_args: strict_c_args, dependencies: fixture_dep),
)

c_tests += {'explore': {
  'bugs': [program_dep],
  'chart': [gameflow_private_dep],
  'moves': [program_dep],
  'random': [program_dep],
}}

if cc.has_function('mallinfo2')
  executable('bench-explorer', 'driver.c',
    c_args: strict_c_args,
    dependencies: gameflow_private_dep,
    build_by_default: get_option('benchmarks'),
  )
endif
