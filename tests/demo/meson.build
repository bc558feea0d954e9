demo_fixture = static_library('demo-fixture', 'fixture.c', 'scratch.c', 'text-canvas.c',
  c_args: strict_c_args,
  dependencies: demo_dep.partial_dependency(compile_args: true, includes: true),
)
guard_chart = executable('guard-chart', 'guard-chart.c', c_args: strict_c_args, dependencies: demo_dep)
executable('rewind-cost', 'rewind-cost.c', c_args: strict_c_args, dependencies: demo_dep)

demo_env = test_env
demo_env.set('DEMO', gameflow_demo.full_path())
demo_env.set('GUARD_CHART', guard_chart.full_path())

demo_tests = ['autopilot', 'cli', 'guard', 'inspector', 'level', 'ninja', 'restore', 'rewind', 'save-file', 'scores', 'screens', 'slime', 'slot', 'wander']
if gtk_dep.found()
  demo_tests += 'window'
endif

foreach name : demo_tests
  test(name,
    executable('test-' + name, 'test-@0@.c'.format(name),
      c_args: strict_c_args,
      dependencies: demo_dep,
      link_with: demo_fixture,
    ),
    suite: 'demo',
    protocol: 'tap',
    env: demo_env,
    depends: [gameflow_demo, guard_chart],
    timeout: 600,
  )
endforeach
