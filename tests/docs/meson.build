manual_root = meson.project_source_root()
manual_lib_dir = meson.project_build_root() / 'lib'

manual_env = environment({
  'GAMEFLOW_DEBUG': '',
  'GTK_A11Y': 'none',
  'GSK_RENDERER': 'cairo',
  'G_SLICE': 'always-malloc',
  'LC_ALL': 'C.UTF-8',
  'PYTHONDONTWRITEBYTECODE': '1',
  'PYTHONUNBUFFERED': '1',
})
manual_env.prepend('PYTHONPATH', manual_root / 'doc' / 'tools', manual_root / 'tests')
manual_env.prepend('PKG_CONFIG_PATH', meson.global_build_root() / 'meson-uninstalled')
manual_env.prepend('LD_LIBRARY_PATH', manual_lib_dir)
manual_env.prepend('DYLD_LIBRARY_PATH', manual_lib_dir)

manual_cc = cc.cmd_array() + ['-Wall', '-Werror']
if get_option('b_sanitize') != 'none'
  manual_cc += '-fsanitize=' + get_option('b_sanitize')
endif
if get_option('b_coverage')
  manual_cc += '--coverage'
endif

# For each language whose tools are here, what builds or runs its programs.
manual_tools = {'c': manual_cc}
manual_depends = [libgameflow]

# An interpreter cannot load a library that was built with a sanitizer.
if build_gir and get_option('b_sanitize') == 'none'
  manual_env.prepend('GI_TYPELIB_PATH', manual_lib_dir)
  manual_env.prepend('PYTHONPATH', overrides_path)
  manual_env.prepend('GJS_PATH', gjs_path)
  manual_env.prepend('LUA_PATH', lua_path, separator: ';')
  manual_depends += gameflow_gir

  foreach suffix, command : interpreters
    language = suffix == 'py' ? 'python' : suffix
    manual_tools += {language: command}
  endforeach

  manual_valac = find_program('valac', required: false)
  if build_vapi and manual_valac.found()
    # An older valac writes C that GCC 14 would refuse.
    manual_tools += {'vala': [manual_valac.full_path(), '--vapidir', vapi_path,
                              '--Xcc=-Wno-incompatible-pointer-types']}
    # A test cannot depend on a vapi, only on a program that does.
    manual_depends += get_variable('test_vala', [])
  endif
endif

manual_options = []
manual_xvfb_run = find_program('xvfb-run', required: false)
if manual_xvfb_run.found() and dependency('gtk4', required: get_option('gtk')).found()
  manual_options += ['--xvfb-run', manual_xvfb_run.full_path()]
endif

manual_checks = {'markdown': [files('check_markdown.py'), manual_root]}
foreach language, tool : manual_tools
  manual_checks += {
    'programs-' + language: [files('check_programs.py'), manual_options, manual_root, language, tool],
  }
endforeach
if build_docs
  manual_checks += {'reference': [files('check_reference.py'), manual_root, gameflow_gir[0], manual]}
endif

foreach name, args : manual_checks
  test(name, doc_python,
    args: args,
    depends: manual_depends,
    env: manual_env,
    protocol: 'tap',
    suite: 'docs',
    timeout: 600,
  )
endforeach
