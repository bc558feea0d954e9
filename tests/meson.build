test_env = environment({
  'G_DEBUG': 'gc-friendly',
  'G_SLICE': 'always-malloc',
  'GAMEFLOW_DEBUG': '',
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
})

# Optimising the tests' own code would double the time of their build, and prove nothing.
bench_c_args = strict_c_args
strict_c_args += ['-O0', '-U_FORTIFY_SOURCE']

subdir('support')

# Each folder of lib has a suite. In it each name stands for test-NAME.c, with what that needs
# besides the fixture.
c_tests = {}
subdir('core')
subdir('states')
subdir('bind')
subdir('engine')
subdir('time')
subdir('crowd')
subdir('async')
subdir('save')
subdir('chart')
subdir('inspect')
subdir('explore')

foreach suite, programs : c_tests
  foreach name, needs : programs
    can_build = true
    foreach need : needs
      can_build = can_build and need.found()
    endforeach
    if not can_build
      continue
    endif

    test(name,
      executable('test-@0@-@1@'.format(suite, name), suite / 'test-@0@.c'.format(name),
        c_args: strict_c_args,
        dependencies: [fixture_dep, needs],
      ),
      protocol: 'tap',
      env: test_env,
      suite: suite,
      timeout: 900,
      priority: name == 'limits' or name.contains('random') ? 1 : 0,
    )
  endforeach
endforeach

subdir('viewer')
subdir('bindings')
subdir('python')
subdir('api')
subdir('install')
if build_demo
  subdir('demo')
  subdir('examples')
endif
subdir('docs')
subdir('bench/growth')
if get_option('benchmarks') or cc.has_function('mallinfo2')
  subdir('bench')
endif
