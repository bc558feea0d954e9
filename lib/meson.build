version_parts = meson.project_version().split('.')
version_h = configure_file(
  input: 'gameflow-version.h.in',
  output: 'gameflow-version.h',
  configuration: {'MAJOR': version_parts[0], 'MINOR': version_parts[1], 'MICRO': version_parts[2]},
)

lib_sources = files('game-play.c', 'game-start.c', 'game-version.c')
lib_headers = []
install_headers('gameflow.h', version_h, subdir: api_name)

subdir('chart')
subdir('analysis')
subdir('tree')
subdir('time')
subdir('step')
subdir('states')
subdir('async')
subdir('bind')
subdir('engine')
subdir('save')
subdir('build')
subdir('crowd')
subdir('trace')
subdir('explore')

lib_include = include_directories('.')

libgameflow = library(api_name, lib_sources,
  version: '0.@0@.@1@'.format(version_parts[1], version_parts[2]),
  c_args: [
    strict_c_args,
    '-DGAMEFLOW_COMPILATION',
    '-DG_LOG_DOMAIN="GameFlow"',
    cc.get_supported_arguments('-fno-plt', '-fno-semantic-interposition'),
  ],
  # Types cannot be unregistered, so the library must stay loaded.
  link_args: cc.get_supported_link_arguments('-Wl,-z,nodelete', '-Wl,-Bsymbolic-functions'),
  gnu_symbol_visibility: 'hidden',
  dependencies: glib_deps,
  install: true,
)

gameflow_dep = declare_dependency(
  link_with: libgameflow,
  include_directories: lib_include,
  dependencies: glib_deps,
)
meson.override_dependency(api_name, gameflow_dep)

# The whole library with its private symbols, for the tools and for tests of private calls.
gameflow_private_dep = declare_dependency(
  link_whole: static_library('gameflow-private',
    objects: libgameflow.extract_all_objects(recursive: false),
    build_by_default: false,
  ),
  include_directories: lib_include,
  compile_args: '-DGAMEFLOW_COMPILATION',
  dependencies: glib_deps,
)

import('pkgconfig').generate(libgameflow,
  name: 'GameFlow',
  filebase: api_name,
  description: 'A state framework for GObject programs',
  subdirs: api_name,
  requires: glib_deps,
)

introspection = get_option('introspection').require(
  get_option('default_library') != 'static',
  error_message: 'introspection needs the shared library',
)
build_gir = (
  dependency('gobject-introspection-1.0', required: introspection).found()
  and find_program('g-ir-scanner', required: introspection).found()
)

if build_gir
  gameflow_gir = gnome.generate_gir(libgameflow,
    sources: [version_h, lib_headers, lib_sources],
    namespace: 'GameFlow',
    nsversion: api_version,
    identifier_prefix: 'Game',
    symbol_prefix: 'game',
    header: 'gameflow.h',
    export_packages: api_name,
    includes: ['GObject-2.0', 'Gio-2.0'],
    extra_args: ['-DGAMEFLOW_COMPILATION', '--quiet'],
    fatal_warnings: true,
    install: true,
  )
endif

vapi = get_option('vapi').require(build_gir, error_message: 'the vapi is made from the GIR')
vapigen = find_program('vapigen', required: vapi, native: true)
build_vapi = vapigen.found()

if build_gir
  subdir('languages/python')
  subdir('languages/js')
  subdir('languages/lua')
endif
if build_vapi
  subdir('languages/vala')
endif
subdir('tools/command')
subdir('tools/viewer')
