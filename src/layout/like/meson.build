core_sources += files(
  'bearings.cpp',
  'memory.cpp',
  'order.cpp',
  'places.cpp',
  'ranks.cpp',
)
