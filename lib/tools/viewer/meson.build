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
    'model/child.c',
    'model/feed.c',
    'model/filter.c',
    'model/session.c',
    'model/chart.c',
    'model/layout.c',
    c_args: strict_c_args,
    dependencies: glib_deps,
    build_by_default: false,
  ),
  include_directories: '.',
  dependencies: glib_deps,
)

# Playing a chart takes the library's private calls.
viewer_play_dep = declare_dependency(
  link_with: static_library('viewer-play',
    'play/trial.c',
    'play/player.c',
    c_args: strict_c_args,
    dependencies: gameflow_private_dep.partial_dependency(compile_args: true, includes: true),
    build_by_default: false,
  ),
  dependencies: gameflow_private_dep,
)

can_record = cc.has_header_symbol('glib.h', 'G_OS_UNIX', dependencies: glib_deps)
viewer_option = get_option('viewer').require(can_record, error_message: 'the viewer needs Unix')

viewer_gtk_dep = dependency('gtk4',
  version: '>= 4.8',
  required: viewer_option.disable_auto_if(meson.is_subproject() or get_option('gtk').disabled()),
  include_type: 'system',
)
build_viewer = viewer_gtk_dep.found()
if not build_viewer
  subdir_done()
endif

viewer_window_deps = declare_dependency(
  compile_args: ['-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8', '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8'],
  dependencies: [viewer_model_dep, viewer_gtk_dep, cc.find_library('m', required: false)],
)

# Whole, because nothing refers to the resources by name.
viewer_window_dep = declare_dependency(
  link_whole: static_library('viewer-window',
    'window/painter.c',
    'window/pane.c',
    'window/tree-pane.c',
    'window/steps-pane.c',
    'window/figure.c',
    'window/chart-pane.c',
    'window/lanes.c',
    'window/timeline-pane.c',
    'window/desk.c',
    'window/play-bar.c',
    'window/window.c',
    gnome.compile_resources('viewer-resources', 'window/viewer.gresource.xml', source_dir: 'window')[0],
    c_args: strict_c_args,
    dependencies: [viewer_window_deps, gameflow_private_dep.partial_dependency(compile_args: true, includes: true)],
  ),
  dependencies: [viewer_window_deps, viewer_play_dep],
)

gameflow_viewer = executable('gameflow-viewer', 'main.c',
  c_args: [strict_c_args, '-DVERSION="@0@"'.format(meson.project_version())],
  dependencies: viewer_window_dep,
  install: true,
)
install_man('gameflow-viewer.1')
