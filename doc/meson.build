docs = get_option('docs').disable_auto_if(meson.is_subproject()).require(
  build_gir,
  error_message: 'the API reference is made from the introspection data',
)
gi_docgen = find_program('gi-docgen', required: docs, native: true)
doc_python = find_program('python3', native: true)
build_docs = gi_docgen.found()

if build_docs
  doc_config = configure_file(
    input: 'tools/gameflow.toml.in',
    output: 'gameflow.toml',
    configuration: {'VERSION': meson.project_version()},
  )

  # The script finds the pages, and lists them in the depfile.
  manual = custom_target('manual',
    input: [doc_config, gameflow_gir[0]],
    output: api_name,
    depfile: 'manual.d',
    command: [
      doc_python, '-B', files('tools/build.py'), gi_docgen, meson.project_source_root(),
      '@INPUT@', '@OUTPUT@', '@DEPFILE@',
    ],
    depend_files: files('tools/manual.css', 'tools/pages.py', 'tools/reference.py', 'tools/urlmap.js'),
    install: true,
    install_dir: get_option('datadir') / 'doc',
    install_tag: 'doc',
  )
  alias_target('docs', manual)
endif
