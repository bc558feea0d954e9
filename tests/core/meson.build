fixture_dep = declare_dependency(
  link_with: static_library('fixture',
    files('fixture/fixture.c', 'fixture/probe.c', 'fixture/script.c'),
    c_args: strict_c_args,
    dependencies: gameflow_dep,
  ),
  include_directories: 'fixture',
  dependencies: gameflow_dep,
)

# Each name stands for test-NAME.c, with the other sources that it needs.
core_tests = {
  'async': [],
  'change': [],
  'children': [],
  'closures': [],
  'completion': [],
  'edit': [],
  'events': [],
  'history': [],
  'lifetime': [],
  'manual-engine': [],
  'mistakes': [],
  'names': [],
  'order': [],
  'parallel': [],
  'post': [],
  'properties': [],
  'queue': [],
  'random': ['support/auditor.c', 'support/dice.c'],
  'random-handlers': ['support/auditor.c', 'support/dice.c'],
  'run': [],
  'scenarios': [],
  'stack': [],
  'tick': [],
  'timers': [],
  'transitions': [],
}

# The rest replace functions of the C library, which not every system allows.
sanitizers = get_option('b_sanitize')
if sanitizers.contains('address')
  heap_source = ['support/heap-asan.c']
elif sanitizers in ['none', 'undefined'] and cc.has_function('mallinfo2')
  heap_source = ['support/heap-glibc.c']
else
  heap_source = []
endif

if host_machine.system() == 'linux'
  core_tests += {'main-loop': ['support/fake-clock.c'], 'play': ['support/fake-clock.c']}
  if heap_source.length() > 0
    core_tests += {'allocations': heap_source, 'limits': heap_source}
  endif
endif

dl_dep = cc.find_library('dl', required: false)

foreach name, sources : core_tests
  test(name,
    executable('test-' + name, ['test-@0@.c'.format(name), sources],
      c_args: strict_c_args,
      dependencies: [fixture_dep, dl_dep],
    ),
    protocol: 'tap',
    env: test_env,
    suite: 'core',
    timeout: 900,
    priority: name in ['limits', 'random', 'random-handlers'] ? 1 : 0,
  )
endforeach
