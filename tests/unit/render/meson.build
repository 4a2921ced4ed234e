render_tests = files('buffer_test.cpp')
suites += {'render': render_tests}
