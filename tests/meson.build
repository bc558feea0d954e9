test_env = environment({
  'G_DEBUG': 'gc-friendly',
  'G_SLICE': 'always-malloc',
  'GAMEFLOW_DEBUG': '',
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
})

subdir('core')
subdir('inspect')
subdir('bindings')
subdir('api')
subdir('install')
if build_demo
  subdir('demo')
endif
subdir('docs')
if get_option('benchmarks')
  subdir('bench')
endif
