suites += {'layout_features': files('fit_test.cpp', 'phases_test.cpp', 'routes_test.cpp')}
