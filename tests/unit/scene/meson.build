suites += {'scene': files('scene_test.cpp', 'theme_test.cpp')}
