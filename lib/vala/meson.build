gameflow_vapi = gnome.generate_vapi(api_name,
  sources: gameflow_gir[0],
  packages: ['gio-2.0'],
  install: true,
)

# Meson writes a .deps file only to install it. With this one, valac --vapidir works uninstalled.
configure_file(input: 'gameflow.deps', output: api_name + '.deps', copy: true)
vapi_path = meson.current_build_dir()
