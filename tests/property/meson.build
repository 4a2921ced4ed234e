suites += {'layout_property': files('ends_test.cpp', 'layout_test.cpp', 'like_test.cpp', 'written_test.cpp')}
