core_sources += files('box_index.cpp', 'polyline.cpp')
