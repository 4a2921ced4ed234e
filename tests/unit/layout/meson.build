suites += {
  # One pass, or one folder, at a time.
  'layout_passes': files(
    'bundle_test.cpp',
    'check_test.cpp',
    'curves_test.cpp',
    'fold_test.cpp',
    'geometry_test.cpp',
    'labels_test.cpp',
    'layered_test.cpp',
    'order_test.cpp',
    'ortho_test.cpp',
    'place_test.cpp',
    'rank_test.cpp',
    'route_free_test.cpp',
    'route_layered_test.cpp',
    'state_svg_test.cpp',
    'support_test.cpp',
    'transform_test.cpp',
  ) + state_svg,
  # Whole drawings.
  'layout_drawings': files(
    'constraints_test.cpp',
    'edges_test.cpp',
    'fit_width_test.cpp',
    'nest_test.cpp',
    'pack_test.cpp',
    'pipeline_test.cpp',
  ),
}
