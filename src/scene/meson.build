core_sources += files(
  'areas.cpp',
  'arrowheads.cpp',
  'builder.cpp',
  'compose.cpp',
  'concessions.cpp',
  'edge_strokes.cpp',
  'edges.cpp',
  'figures.cpp',
  'labels.cpp',
  'shading.cpp',
  'theme.cpp',
)
