gameflow_vapi = gnome.generate_vapi(api_name,
  sources: gameflow_gir[0],
  packages: ['gio-2.0'],
  install: true,
)
vapi_path = meson.current_build_dir()
