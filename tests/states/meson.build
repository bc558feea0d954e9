c_tests += {'states': {
  'closures': [],
  'run': [],
}}
