# The model needs no display, and its tests are built without GTK too. Each file calls only those
# above it.
viewer_model_dep = declare_dependency(
  link_with: static_library('viewer-model',
    'model/history.c',
    'model/recording.c',
    'model/replay.c',
    'model/fields.c',
    'model/records.c',
    'model/reader.c',
    'model/feed.c',
    c_args: strict_c_args,
    dependencies: glib_deps,
    build_by_default: false,
  ),
  include_directories: '.',
  dependencies: glib_deps,
)
