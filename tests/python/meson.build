if 'py' not in interpreters
  subdir_done()
endif

python_tests = {
  'typelib-bare': [files('test-typelib.py'), '--bare'],
  'stub': [files('test-stub.py'), python_stub],
}
foreach name : ['typelib', 'overrides', 'values', 'callbacks', 'names', 'async', 'strict',
                'exceptions', 'memory', 'charts', 'features', 'explore']
  python_tests += {name: files('test-@0@.py'.format(name))}
endforeach

# A mistake is a critical first, and then an exception.
lenient_env = bindings_env
lenient_env.set('G_DEBUG', '')

foreach name, args : python_tests
  test(name, python_gi,
    args: args,
    depends: bindings_depends,
    env: name in ['exceptions', 'features', 'values'] ? lenient_env : bindings_env,
    protocol: 'tap',
    suite: 'python',
    timeout: 300,
  )
endforeach

xvfb_run = find_program('xvfb-run', required: false)
if xvfb_run.found() and get_option('gtk').allowed()
  # GTK warns of whatever a bare X server lacks.
  window_env = bindings_env
  window_env.set('G_DEBUG', 'fatal-criticals')
  window_env.set('GDK_BACKEND', 'x11')
  window_env.set('GSK_RENDERER', 'cairo')
  window_env.set('GTK_A11Y', 'none')

  foreach name : ['frame-clock', 'swarm']
    test(name, xvfb_run,
      args: ['--auto-servernum', interpreters['py'], files('test-@0@.py'.format(name)), examples_dir / name + '.py'],
      depends: bindings_depends,
      env: window_env,
      protocol: 'tap',
      suite: 'python',
      timeout: 120,
    )
  endforeach
endif
