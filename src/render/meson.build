core_sources += files('buffer.cpp', 'number.cpp', 'xml.cpp', 'map/map.cpp')
core_sources += files(
  'svg/highlight.cpp',
  'svg/lean_path.cpp',
  'svg/marks.cpp',
  'svg/speech.cpp',
  'svg/styles.cpp',
  'svg/svg.cpp',
)
core_sources += files(
  'data/annotation.cpp',
  'data/dot.cpp',
  'data/json.cpp',
  'data/operations.cpp',
  'data/plain.cpp',
  'data/quoting.cpp',
)
