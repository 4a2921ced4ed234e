core_sources += files('font_names.cpp', 'font_set.cpp', 'image_info.cpp', 'unicode_width.cpp')
