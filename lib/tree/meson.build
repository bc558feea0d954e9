lib_sources += files(
  'game-added-hooks.c',
  'game-children.c',
  'game-diagnostics.c',
  'game-event-index.c',
  'game-node.c',
  'game-path.c',
  'game-root-hold.c',
  'game-transition-list.c',
  'game-tree.c',
)
