c_tests += {'engine': {
  'choice': [fake_clock_dep],
  'main-loop': [fake_clock_dep],
  'manual-engine': [],
  'play': [fake_clock_dep],
  'post': [],
}}
