project('gameflow', 'c',
  version: '1.2.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized'],
)

api_version = '1'
api_name = 'gameflow-' + api_version

gnome = import('gnome')
cc = meson.get_compiler('c')

glib_deps = [
  dependency('glib-2.0', version: '>= 2.74'),
  dependency('gobject-2.0', version: '>= 2.74'),
  dependency('gio-2.0', version: '>= 2.74'),
]

add_project_arguments(
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  cc.get_supported_arguments('-Wno-unused-parameter', '-Wno-missing-field-initializers'),
  # With an older GLib, G_DEFINE_TYPE makes Clang 23 warn of a class that never chains up.
  cc.get_supported_arguments('-Wno-unused-but-set-global'),
  language: 'c',
)

# Timers are exact only if doubles are rounded as doubles, and the x87 keeps more digits. With
# -fexcess-precision=standard it still does in constants, so that 1e-6 is less than 1e-6.
if host_machine.cpu_family() == 'x86'
  add_project_arguments(cc.get_supported_arguments('-msse2', '-mfpmath=sse'), language: 'c')
endif

# A fused multiply-add rounds once, so saves and games would differ between processors.
add_project_arguments(cc.get_supported_arguments('-ffp-contract=off', '-fno-fast-math'), language: 'c')

# For C written by hand; what valac generates does not meet them.
strict_c_args = cc.get_supported_arguments(
  '-Wformat=2',
  '-Wmissing-prototypes',
  '-Wshadow',
  '-Wstrict-prototypes',
  '-Wwrite-strings',
)

build_demo = get_option('demo').disable_auto_if(meson.is_subproject()).allowed()
build_tests = get_option('tests').disable_auto_if(meson.is_subproject()).allowed()

subdir('lib')
if build_demo
  subdir('demo')
endif
subdir('doc')
if build_tests
  subdir('tests')
endif
