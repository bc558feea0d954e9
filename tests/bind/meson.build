lamp_dep = declare_dependency(sources: files('lamp.c'))

c_tests += {'bind': {
  'actions': [],
  'setters': [lamp_dep],
  'values': [lamp_dep],
}}
