core_sources += files('components.cpp', 'parts.cpp', 'rectangles.cpp')
