project('gameflow', 'c',
  version: '1.1.0',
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
  language: 'c',
)

# Timers are exact only if each double is rounded as one, and 32-bit x86 would keep more digits.
add_project_arguments(cc.get_supported_arguments('-fexcess-precision=standard'), language: 'c')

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
