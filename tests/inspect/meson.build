sketch_dep = declare_dependency(
  link_with: static_library('sketch', 'sketch.c', c_args: strict_c_args, dependencies: fixture_dep),
  dependencies: fixture_dep,
)

# Each name stands for test-NAME.c. The Graphviz tests skip themselves where dot is not installed.
foreach name : ['check', 'check-random', 'debug', 'diagrams', 'graphviz', 'scale', 'tracer']
  test(name,
    executable('test-' + name, 'test-@0@.c'.format(name),
      c_args: strict_c_args,
      dependencies: sketch_dep,
    ),
    protocol: 'tap',
    env: test_env,
    suite: 'inspect',
    timeout: 900,
  )
endforeach
