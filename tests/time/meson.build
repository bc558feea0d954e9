stopwatch_dep = declare_dependency(sources: files('stopwatch.c'))
oracle_dep = declare_dependency(sources: files('oracle.c'))

c_tests += {'time': {
  'buffered': [],
  'delay': [],
  'every': [],
  'fake-time': [stopwatch_dep],
  'limits': [stopwatch_dep],
  'piling': [],
  'random': [oracle_dep, fake_clock_dep],
  'rates': [],
  'real-time': [fake_clock_dep],
  'retiming': [],
  'sleep': [stopwatch_dep, fake_clock_dep],
}}
