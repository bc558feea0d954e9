inspect_headers = files(
  'game-inspect.h',
  'game-problem.h',
  'game-tracer.h',
)
install_headers(inspect_headers, subdir: api_name / 'inspect')
lib_headers += inspect_headers

# Each file calls only those above it.
lib_sources += files(
  'game-graph.c',
  'game-wording.c',
  'game-problem.c',
  'game-reach.c',
  'game-ways.c',
  'game-components.c',
  'game-trap.c',
  'game-shadow.c',
  'game-check.c',
  'game-shape.c',
  'game-chart.c',
  'game-bundle.c',
  'game-dot.c',
  'game-mermaid.c',
  'game-spelling.c',
  'game-tracer.c',
  'game-debug.c',
)
