core_sources += files('pipeline.cpp')
subdir('labels')
subdir('ortho')
subdir('pack')
