suites += {'includes': files('preprocessor_test.cpp', 'project_test.cpp')}
