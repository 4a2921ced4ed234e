suites += {'scene': files('diagrams_test.cpp', 'scene_test.cpp', 'theme_test.cpp')}
