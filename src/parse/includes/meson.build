native_sources += files(
  'adjacency.cpp',
  'condition.cpp',
  'configurations.cpp',
  'database.cpp',
  'directives.cpp',
  'expander.cpp',
  'flags.cpp',
  'macros.cpp',
  'names.cpp',
  'paths.cpp',
  'preprocessor.cpp',
  'project.cpp',
  'queries.cpp',
  'search.cpp',
  'sources.cpp',
  'tokens.cpp',
)
native_sources += files('../../api/include_picture.cpp', '../../api/includes.cpp')
