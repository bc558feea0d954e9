c_tests += {'time': {
  'rates': [],
}}
