# Each file calls only those above it.
lib_sources += files(
  'game-copies.c',
  'game-diagram.c',
  'game-shared-lines.c',
  'game-dot.c',
  'game-mermaid.c',
)
