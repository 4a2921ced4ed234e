suites += {'layout_kernels': files('search_test.cpp', 'simplex_test.cpp')}
