subdir('examples')

# Each folder uses only those above it in this list. The tests link the same library.
demo_sources = files(
  'art/backdrop.c',
  'art/canvas.c',
  'art/effects.c',
  'art/figures.c',
  'art/panels.c',
  'art/tiles.c',
  'model/body.c',
  'model/chart.c',
  'model/files.c',
  'model/level.c',
  'model/pad.c',
  'model/scores.c',
  'model/session.c',
  'model/text.c',
  'model/world.c',
  'actors/actor.c',
  'actors/guard-alarmed.c',
  'actors/guard-idle.c',
  'actors/guard-ragdoll.c',
  'actors/guard-shoot.c',
  'actors/guard-sight.c',
  'actors/guard.c',
  'actors/ninja-looks.c',
  'actors/ninja.c',
  'actors/projectiles.c',
  'actors/slime.c',
  'menus/help.c',
  'menus/menu.c',
  'play/camera.c',
  'play/cast.c',
  'play/collision.c',
  'play/gameplay.c',
  'play/hud.c',
  'play/keys.c',
  'play/scenery.c',
  'play/tempo.c',
  'screens/attract.c',
  'screens/cards.c',
  'screens/manager.c',
  'screens/tree.c',
  'saving/notice.c',
  'saving/rewind.c',
  'saving/save-file.c',
  'saving/slot.c',
  'inspector/clock.c',
  'inspector/labels.c',
  'inspector/watch.c',
  'headless/autopilot.c',
  'headless/hands.c',
  'headless/headless.c',
  'headless/tactics.c',
)
demo_resources = gnome.compile_resources('demo-resources', 'demo.gresource.xml')

# A mistake in a chart stops the build.
if meson.can_run_host_binaries()
  custom_target(input: ['actors/guard.flow', 'actors/slime.flow', 'screens/screens.flow'],
    command: [gameflow_command, 'check', '@INPUT@'],
    output: 'charts.checked', capture: true, build_by_default: true,
  )
endif

demo_deps = [gameflow_dep, cc.find_library('m', required: false)]

# Whole, because nothing refers to the resources by name.
demo_dep = declare_dependency(
  link_whole: static_library('moonstep', demo_sources, demo_resources[0],
    c_args: strict_c_args,
    dependencies: demo_deps,
  ),
  include_directories: include_directories('.'),
  dependencies: demo_deps,
)

gtk_dep = dependency('gtk4', version: '>= 4.6', required: get_option('gtk'), include_type: 'system')
# GTK itself needs epoxy.
window_deps = gtk_dep.found() ? [gtk_dep, dependency('epoxy')] : []
window_sources = files(
  'window/keyboard.c',
  'window/leaks.c',
  'window/renderer.c',
  'window/sidebar.c',
  'window/snapshot-canvas.c',
  'window/view.c',
  'window/window.c',
)

gameflow_demo = executable('gameflow-demo', 'main.c', gtk_dep.found() ? window_sources : [],
  c_args: [strict_c_args, gtk_dep.found() ? '-DHAVE_GTK' : []],
  dependencies: [demo_dep, window_deps],
  install: true,
  # So that it finds the library under a prefix that the loader does not search.
  install_rpath: get_option('prefix') == '/usr' ? '' : get_option('prefix') / get_option('libdir'),
)
