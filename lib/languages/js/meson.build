# GJS looks in GJS_PATH, and in gjs-1.0 under each of the data directories.
gjs_path = meson.current_source_dir()
meson.add_devenv({'GJS_PATH': gjs_path}, method: 'prepend')

foreach folder : ['overrides', 'gameflow']
  install_subdir(folder, install_dir: get_option('datadir') / 'gjs-1.0', install_tag: 'typelib')
endforeach
