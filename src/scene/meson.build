core_sources += files(
  'areas.cpp',
  'arrowheads.cpp',
  'canvas.cpp',
  'compose.cpp',
  'edges.cpp',
  'figures.cpp',
  'pieces.cpp',
  'shading.cpp',
  'source.cpp',
  'strands.cpp',
  'theme.cpp',
)
