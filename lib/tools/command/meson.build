gameflow_command = executable('gameflow', 'check.c', 'draw.c', 'explore.c', 'main.c',
  c_args: [strict_c_args, '-DVERSION="@0@"'.format(meson.project_version())],
  dependencies: gameflow_private_dep,
  install: true,
)
meson.override_find_program('gameflow', gameflow_command)

install_man('gameflow.1')
install_data('gameflow.xml', install_dir: get_option('datadir') / 'mime' / 'packages')
install_data('gameflow.lang',
  install_dir: get_option('datadir') / 'gtksourceview-5' / 'language-specs',
)
