api_tests = files('api_test.cpp', 'bounds_test.cpp', 'c_api_test.cpp', 'geometry_test.cpp', 'layout_test.cpp')
# This test replaces operator new, which ThreadSanitizer's runtime does not allow.
if get_option('b_sanitize') != 'thread'
  api_tests += files('out_of_memory_test.cpp')
endif
suites += {'api': api_tests}
