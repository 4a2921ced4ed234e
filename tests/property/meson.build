suites += {'layout_property': files('layout_test.cpp')}
