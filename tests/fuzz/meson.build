executable(
  'fuzz',
  'graph_writer.cpp',
  'targets.cpp',
  include_directories: '..',
  link_with: layout_checks,
  link_args: '-fsanitize=fuzzer',
  dependencies: core_dep,
  build_by_default: false,
)
