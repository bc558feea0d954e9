lib_sources += files(
  'game-copies.c',
  'game-diagram.c',
  'game-dot.c',
  'game-mermaid.c',
  'game-shared-lines.c',
)
