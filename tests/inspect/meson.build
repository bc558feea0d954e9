c_tests += {'inspect': {
  'charts': [],
  'check': [],
  'check-random': [],
  'debug': [],
  'diagrams': [],
  'graphviz': [],
  'scale': [],
  'text': [],
  'tracer': [],
}}
