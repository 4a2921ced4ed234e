suites += {
  'api': files(
    'api_test.cpp',
    'bounds_test.cpp',
    'c_api_test.cpp',
    'geometry_test.cpp',
    'layout_test.cpp',
    'out_of_memory_test.cpp',
  ),
}
