add_languages('cpp', native: false)

boost_dep = dependency('boost', include_type: 'system')
qt_dep = dependency('qt6', modules: ['Core', 'StateMachine'], include_type: 'system')

bench_harness = static_library('bench-harness', 'harness.c', c_args: strict_c_args)
bench_charts = static_library('bench-charts', 'charts.c',
  c_args: strict_c_args,
  dependencies: gameflow_dep,
)

foreach name : ['table', 'sorted']
  executable('bench-' + name, 'driver-@0@.c'.format(name),
    c_args: strict_c_args,
    link_with: bench_harness,
  )
endforeach

# Each name stands for driver-NAME.c.
bench_drivers = [
  'crowd',
  'gameflow',
  'gobject',
  'pacing',
  'save',
  'scaling',
  'time',
]

foreach name : bench_drivers
  executable('bench-' + name, 'driver-@0@.c'.format(name),
    c_args: strict_c_args,
    link_with: [bench_charts, bench_harness],
    dependencies: gameflow_dep,
  )
endforeach

if build_viewer
  executable('bench-viewer', 'driver-viewer.c',
    c_args: strict_c_args,
    dependencies: [gameflow_dep, viewer_window_dep],
  )
endif

foreach name, args : {'statechart': [], 'statechart-pooled': ['-DPOOLED']}
  executable('bench-' + name, 'driver-statechart.cpp',
    cpp_args: ['-DNDEBUG', args],
    link_with: bench_harness,
    dependencies: boost_dep,
    override_options: ['cpp_std=c++17'],
  )
endforeach

executable('bench-qt', 'driver-qt.cpp',
  import('qt6').compile_moc(sources: 'driver-qt.cpp', dependencies: qt_dep),
  cpp_args: ['-DQT_NO_DEBUG', '-fPIC'],
  link_with: bench_harness,
  dependencies: qt_dep,
  override_options: ['cpp_std=c++17'],
)
