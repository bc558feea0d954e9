viewer_sample = executable('viewer-sample', 'sample.c', c_args: strict_c_args, dependencies: fixture_dep)
viewer_support_dep = declare_dependency(
  link_with: static_library('viewer-support', 'support.c',
    c_args: strict_c_args,
    dependencies: [fixture_dep, viewer_model_dep],
  ),
  dependencies: [viewer_model_dep, fixture_dep],
)

viewer_env = test_env
viewer_env.set('SAMPLE', viewer_sample.full_path())

foreach name : ['feed', 'random', 'reader', 'recorder']
  test(name,
    executable('test-viewer-' + name, 'test-@0@.c'.format(name),
      c_args: strict_c_args,
      dependencies: viewer_support_dep,
    ),
    suite: 'viewer',
    protocol: 'tap',
    env: viewer_env,
    depends: viewer_sample,
    timeout: 300,
  )
endforeach
