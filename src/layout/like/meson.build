core_sources += files(
  'bearings.cpp',
  'memory.cpp',
  'order.cpp',
  'ranks.cpp',
)
