core_sources += files(
  'grid.cpp',
  'nudge.cpp',
  'obstacles.cpp',
  'reroute.cpp',
  'router.cpp',
  'separation.cpp',
  'trace.cpp',
  'traffic.cpp',
  'wiring.cpp',
)
