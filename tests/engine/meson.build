c_tests += {'engine': {
  'main-loop': [fake_clock_dep],
  'manual-engine': [],
  'play': [fake_clock_dep],
  'post': [],
}}
