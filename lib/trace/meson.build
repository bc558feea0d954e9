trace_headers = files(
  'game-inspect.h',
  'game-problem.h',
  'game-tracer.h',
)
install_headers(trace_headers, subdir: api_name / 'trace')
lib_headers += trace_headers

lib_sources += files(
  'game-debug.c',
  'game-describe.c',
  'game-inspect.c',
  'game-outline.c',
  'game-payload.c',
  'game-problem.c',
  'game-record-design.c',
  'game-record-file.c',
  'game-record-values.c',
  'game-recorder.c',
  'game-spelling.c',
  'game-tracer.c',
)
