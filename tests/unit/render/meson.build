render_tests = files('buffer_test.cpp', 'data_test.cpp')
render_tests += files('deflate_test.cpp', 'raster_test.cpp')
render_tests += files('text_writers_test.cpp')
suites += {'render': render_tests}
