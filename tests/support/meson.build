fixture_dep = declare_dependency(
  link_with: static_library('fixture',
    files('auditor.c', 'dice.c', 'fixture.c', 'probe.c', 'script.c', 'sketch.c'),
    c_args: strict_c_args,
    dependencies: gameflow_dep,
  ),
  include_directories: '.',
  dependencies: [gameflow_dep, cc.find_library('m', required: false)],
)

# These two replace functions of the C library, which not every system allows. A test that needs
# one is left out where it is not found.
fake_clock_dep = dependency('', required: false)
heap_dep = dependency('', required: false)
sanitizers = get_option('b_sanitize')

if host_machine.system() == 'linux'
  fake_clock_dep = declare_dependency(
    sources: files('fake-clock.c'),
    dependencies: cc.find_library('dl', required: false),
  )

  if sanitizers.contains('address')
    heap_dep = declare_dependency(sources: files('heap-asan.c'))
  elif sanitizers in ['none', 'undefined'] and cc.has_function('mallinfo2')
    heap_dep = declare_dependency(sources: files('heap-glibc.c'))
  endif
endif
