suites += {'layout_features': files('phases_test.cpp', 'routes_test.cpp')}
