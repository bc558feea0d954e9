lamp_dep = declare_dependency(sources: files('lamp.c'))

c_tests += {'bind': {
  'actions': [],
  'many-events': [],
  'random-actions': [],
  'setters': [lamp_dep],
  'signals': [],
  'values': [lamp_dep],
}}

bind_gtk_dep = dependency('gtk4', version: '>= 4.6', required: get_option('gtk'), include_type: 'system')
bind_xvfb_run = find_program('xvfb-run', required: false)

if bind_gtk_dep.found() and bind_xvfb_run.found() and find_program('xdotool', required: false).found()
  test('buttons', bind_xvfb_run,
    args: [
      '--auto-servernum',
      executable('test-bind-buttons', 'test-buttons.c',
        c_args: strict_c_args,
        dependencies: [fixture_dep, bind_gtk_dep],
      ),
    ],
    env: {
      'DBUS_SESSION_BUS_ADDRESS': 'disabled:',
      'GAMEFLOW_DEBUG': '',
      'GDK_BACKEND': 'x11',
      'GDK_DEBUG': 'gl-disable',
      'GIO_USE_VFS': 'local',
      'GSETTINGS_BACKEND': 'memory',
      'GSK_RENDERER': 'cairo',
      'GTK_A11Y': 'none',
      # GTK and Fontconfig keep what they have loaded.
      'LSAN_OPTIONS': 'detect_leaks=0',
    },
    protocol: 'tap',
    suite: 'bind',
    timeout: 300,
  )
endif
