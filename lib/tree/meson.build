tree_headers = files(
  'game-enums.h',
)
install_headers(tree_headers, subdir: api_name / 'tree')
lib_headers += tree_headers

lib_sources += files(
  'game-children.c',
  'game-diagnostics.c',
  'game-enums.c',
  'game-node.c',
  'game-path.c',
  'game-transition-list.c',
  'game-tree.c',
)
