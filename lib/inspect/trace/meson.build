trace_headers = files(
  'game-tracer.h',
)
install_headers(trace_headers, subdir: api_name / 'inspect/trace')
lib_headers += trace_headers

# Each file calls only those above it.
lib_sources += files(
  'game-spelling.c',
  'game-tracer.c',
  'game-debug.c',
  'game-record-file.c',
  'game-record-design.c',
  'game-recorder.c',
)
