if not can_record
  subdir_done()
endif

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

foreach name : ['chart', 'feed', 'play', 'random', 'reader', 'recorder', 'session']
  test(name,
    executable('test-viewer-' + name, 'test-@0@.c'.format(name),
      c_args: strict_c_args,
      dependencies: [name == 'play' ? viewer_play_dep : [], viewer_support_dep],
    ),
    suite: 'viewer',
    protocol: 'tap',
    env: viewer_env,
    depends: viewer_sample,
    timeout: 300,
  )
endforeach

if not build_viewer
  subdir_done()
endif

viewer_window_test = executable('test-viewer-window', 'test-window.c',
  c_args: strict_c_args,
  dependencies: [viewer_window_dep, viewer_support_dep],
)

viewer_xvfb_run = find_program('xvfb-run', required: false)
if viewer_xvfb_run.found() and find_program('xdotool', required: false).found()
  viewer_env.set('VIEWER', gameflow_viewer.full_path())
  viewer_env.set('LSAN_OPTIONS', 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'leaks.txt')
  foreach name, value : {
    'GDK_BACKEND': 'x11',
    'GDK_DEBUG': 'gl-disable', # Mesa's drivers leak as they are probed
    'GDK_SCALE': '1',
    'GIO_USE_VFS': 'local',
    'GSK_RENDERER': 'cairo',
    'GTK_A11Y': 'none',
  }
    viewer_env.set(name, value)
  endforeach

  test('window', viewer_xvfb_run,
    args: ['--auto-servernum', '--server-args=-screen 0 1400x900x24 -noreset', viewer_window_test],
    suite: 'viewer',
    protocol: 'tap',
    env: viewer_env,
    depends: [viewer_sample, gameflow_viewer],
    timeout: 300,
  )
endif
