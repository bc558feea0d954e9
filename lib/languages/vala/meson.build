vapi_path = meson.current_build_dir()
vapi_dir = get_option('datadir') / 'vala' / 'vapi'

# Meson's own generate_vapi() takes only the GIR as it was scanned.
plain_gir = custom_target('plain-gir',
  input: gameflow_gir[0],
  output: 'GameFlow-@0@.gir'.format(api_version),
  command: [find_program('python3', native: true), files('plain-gir.py'), '@INPUT@', '@OUTPUT@'],
)

vapi_file = custom_target('vapi',
  input: [plain_gir, 'GameFlow-1-custom.vala'],
  output: api_name + '.vapi',
  command: [
    vapigen, '--quiet', '--library', api_name, '--pkg', 'gio-2.0', '--directory', '@OUTDIR@',
    '--metadatadir', meson.current_source_dir(), '@INPUT@',
  ],
  depend_files: 'GameFlow-1.metadata',
  install: true,
  install_dir: vapi_dir,
  install_tag: 'devel',
)

configure_file(
  input: 'gameflow.deps',
  output: api_name + '.deps',
  copy: true,
  install_dir: vapi_dir,
  install_tag: 'devel',
)

gameflow_vapi = declare_dependency(sources: vapi_file, dependencies: gameflow_dep)
