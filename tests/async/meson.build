job_dep = declare_dependency(
  link_with: static_library('job', 'job.c', c_args: strict_c_args, dependencies: fixture_dep),
)

c_tests += {'async': {
  'failure': [job_dep],
  'fail-kind': [job_dep],
  'work': [job_dep],
  'abandoned': [job_dep],
  'supervise': [job_dep],
  'scenarios': [job_dep, dependency('gio-unix-2.0', required: false)],
  'stories': [],
  'modem': [get_variable('modem_dep', dependency('', required: false)), fake_clock_dep],
  'explored-examples': [get_variable('modem_dep', dependency('', required: false)),
                        dependency('gio-unix-2.0', required: false)],
  'random-events': [],
  'random-work': [],
  'random-failure': [declare_dependency(sources: files('audit.c', 'flows.c'))],
}}
