c_tests += {'inspect': {
  'check': [],
  'check-random': [],
  'debug': [],
  'diagrams': [],
  'graphviz': [],
  'scale': [],
  'text': [],
  'tracer': [],
}}
