core_sources += files(
  'c_draw.cpp',
  'c_geometry.cpp',
  'c_layout.cpp',
  'c_options.cpp',
  'draw.cpp',
  'fonts.cpp',
  'formats.cpp',
  'geometry.cpp',
  'guard.cpp',
  'kept_layout.cpp',
  'layout.cpp',
  'script_links.cpp',
  'statements.cpp',
)
native_sources += files('filter.cpp', 'installed_fonts.cpp')
