bench_programs = []
bench_harness = static_library('bench-harness', 'harness.c', c_args: bench_c_args, build_by_default: false)
bench_charts = static_library('bench-charts', 'charts.c',
  c_args: bench_c_args,
  dependencies: gameflow_dep,
  build_by_default: false,
)

foreach name : ['table', 'sorted']
  bench_programs += executable('bench-' + name, 'driver-@0@.c'.format(name),
    c_args: bench_c_args,
    link_with: bench_harness,
    build_by_default: get_option('benchmarks'),
  )
endforeach

# Each name stands for driver-NAME.c.
bench_drivers = [
  'chart',
  'crowd',
  'gameflow',
  'gobject',
  'knight',
  'pacing',
  'save',
  'scaling',
  'time',
]

foreach name : bench_drivers
  bench_programs += executable('bench-' + name, 'driver-@0@.c'.format(name),
    c_args: bench_c_args,
    link_with: [bench_charts, bench_harness],
    dependencies: gameflow_dep,
    build_by_default: get_option('benchmarks'),
  )
endforeach

if build_viewer
  bench_programs += executable('bench-viewer', 'driver-viewer.c',
    c_args: bench_c_args,
    dependencies: [gameflow_dep, viewer_window_dep],
    build_by_default: get_option('benchmarks'),
  )
endif

# The drivers in C need nothing more, so the linters build them without the option.
alias_target('bench-drivers', bench_programs)
if not get_option('benchmarks')
  subdir_done()
endif

add_languages('cpp', native: false)

boost_dep = dependency('boost', include_type: 'system')
qt_dep = dependency('qt6', modules: ['Core', 'StateMachine'], include_type: 'system')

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
