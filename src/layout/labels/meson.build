core_sources += files('outer_labels.cpp', 'spots.cpp')
