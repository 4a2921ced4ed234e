native_sources += files(
  'api.cpp',
  'graph/adjacency.cpp',
  'graph/names.cpp',
  'graph/picture.cpp',
  'graph/queries.cpp',
  'paths.cpp',
  'preprocessor/condition.cpp',
  'preprocessor/directives.cpp',
  'preprocessor/expander.cpp',
  'preprocessor/macros.cpp',
  'preprocessor/preprocessor.cpp',
  'preprocessor/tokens.cpp',
  'project/configurations.cpp',
  'project/database.cpp',
  'project/flags.cpp',
  'project/project.cpp',
  'project/search.cpp',
  'project/sources.cpp',
  'site/pages.cpp',
)

native_sources += configure_file(
  input: 'site/assets.cpp.in',
  output: 'site_assets.cpp',
  configuration: {'STYLE': import('fs').read('site/site.css'), 'SCRIPT': import('fs').read('site/site.js')},
)
