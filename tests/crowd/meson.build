herd_dep = declare_dependency(
  link_with: static_library('herd', 'herd.c', c_args: strict_c_args, dependencies: fixture_dep),
)

world_dep = declare_dependency(sources: files('design.c', 'world.c'))

c_tests += {'crowd': {
  'agents': [herd_dep],
  'allocations': [heap_dep],
  'inspect': [herd_dep],
  'mistakes': [herd_dep],
  'nested': [herd_dep],
  'random': [herd_dep, world_dep],
  'saving': [herd_dep],
  'time': [herd_dep],
}}
