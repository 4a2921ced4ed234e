core_sources += files(
  'bars.cpp',
  'channels.cpp',
  'fitting.cpp',
  'folding.cpp',
  'lanes.cpp',
  'narrowing.cpp',
  'pins.cpp',
  'recall.cpp',
  'tracks.cpp',
  'trunks.cpp',
  'units.cpp',
)
