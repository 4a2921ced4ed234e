suites += {
  'layout_passes': files('labels_test.cpp', 'ortho_test.cpp', 'pack_test.cpp', 'space_test.cpp'),
}
