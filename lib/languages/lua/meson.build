# lgi loads lgi/override/GameFlow.lua from anywhere on Lua's path. The two semicolons at the end
# stand for the default one.
lua_path = meson.current_source_dir() / '?.lua;;'
meson.add_devenv({'LUA_PATH': lua_path}, method: 'prepend', separator: ';')

install_subdir('lgi', install_dir: get_option('datadir') / 'lua' / '5.3', install_tag: 'typelib')
