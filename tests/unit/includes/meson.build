suites += {'includes': files('compiler_test.cpp', 'preprocessor_test.cpp', 'project_test.cpp', 'undecided_test.cpp')}
