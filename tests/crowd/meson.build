herd_dep = declare_dependency(
  link_with: static_library('herd', 'herd.c', c_args: strict_c_args, dependencies: fixture_dep),
)

c_tests += {'crowd': {
  'agents': [herd_dep],
  'allocations': [heap_dep],
  'inspect': [herd_dep],
  'mistakes': [herd_dep],
  'random': [],
  'saving': [herd_dep],
  'time': [herd_dep],
}}
