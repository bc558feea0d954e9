saving_dep = declare_dependency(
  link_with: static_library('saving', 'design.c', 'forge.c', 'sample.c', 'saving.c', 'world.c',
    c_args: strict_c_args,
    dependencies: [fixture_dep, job_dep],
  ),
  dependencies: job_dep,
)

c_tests += {'save': {
  'contents': [saving_dep],
  'restoring': [saving_dep],
  'children': [saving_dep],
  'hooks': [saving_dep],
  'kept': [saving_dep],
  'updates': [saving_dep],
  'neighbours': [saving_dep],
  'format': [saving_dep],
  'damage': [saving_dep, heap_dep],
  'random-twins': [saving_dep],
  'random-updates': [saving_dep],
}}

test('outline',
  executable('test-save-outline', 'test-outline.c',
    c_args: strict_c_args,
    dependencies: gameflow_private_dep,
  ),
  protocol: 'tap',
  env: test_env,
  suite: 'save',
)

if get_option('c_args').contains('-fsanitize=fuzzer-no-link')
  executable('fuzz-restore', 'fuzz-restore.c',
    c_args: strict_c_args,
    link_args: '-fsanitize=fuzzer',
    dependencies: [fixture_dep, saving_dep],
  )
endif
