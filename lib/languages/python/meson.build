# PyGObject finds overrides in any gi/overrides on the module search path.
overrides_path = meson.current_source_dir()
meson.add_devenv({'PYTHONPATH': overrides_path}, method: 'prepend')

# The first python3 on PATH is often a private one, without PyGObject. The empty name stands for
# the machine file's Python, or else the one that runs Meson. Plain gi would prove nothing: the
# folder of the overrides is one too.
foreach name : ['', 'python3', '/usr/bin/python3']
  python_gi = import('python').find_installation(name, modules: ['gi.repository'], required: false)
  if python_gi.found()
    break
  endif
endforeach

# Installing needs no PyGObject, which may well come later.
site_python = python_gi.found() ? python_gi : find_program('python3')
python_site_dir = get_option('python.purelibdir')
if python_site_dir == ''
  python_site_dir = run_command(site_python, files('site-dir.py'), get_option('prefix'),
    check: true,
  ).stdout().strip()
endif

install_subdir('gi/overrides/GameFlow',
  exclude_directories: '__pycache__',
  install_dir: python_site_dir / 'gi' / 'overrides',
  install_tag: 'python-runtime',
)

stubs_dir = python_site_dir / 'gi-stubs'
python_stub = custom_target('GameFlow.pyi',
  input: ['write-stub.py', gameflow_gir[0], 'GameFlow.pyi.in'],
  output: 'GameFlow.pyi',
  command: [find_program('python3', native: true), '@INPUT@', '@OUTPUT@'],
  install: true,
  install_dir: stubs_dir / 'repository',
  install_tag: 'devel',
)

install_data('_GameFlowObject.pyi', install_dir: stubs_dir / 'repository', install_tag: 'devel')

# Where pygobject-stubs is installed, this file is its own. An __init__.pyi in gi-stubs itself
# would hide all of a pygobject-stubs that is installed elsewhere.
if not import('fs').exists(get_option('prefix') / stubs_dir / 'repository' / 'GLib.pyi')
  install_data('open-package.pyi',
    rename: '__init__.pyi',
    install_dir: stubs_dir / 'repository',
    install_tag: 'devel',
  )
endif
summary('Python overrides (PYTHONPATH)', get_option('prefix') / python_site_dir)
