program_dep = declare_dependency(
  link_with: static_library('explore-program', 'program.c', c_args: strict_c_args, dependencies: fixture_dep),
)

c_tests += {'explore': {
  'bugs': [program_dep],
  'moves': [program_dep],
  'random': [program_dep],
}}
