core_sources += files('font_names.cpp', 'font_set.cpp', 'right_to_left.cpp', 'unicode_width.cpp')
native_sources += files(
  'cff.cpp',
  'drawn_glyphs.cpp',
  'emoji.cpp',
  'font_catalogue.cpp',
  'font_check.cpp',
  'font_loader.cpp',
  'opentype.cpp',
  'outline.cpp',
)
