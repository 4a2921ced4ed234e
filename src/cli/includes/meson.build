cli_sources += files('command.cpp', 'disk_files.cpp', 'job.cpp', 'pages.cpp', 'parallel.cpp', 'site.cpp', 'site_folder.cpp')

cli_sources += configure_file(
  input: 'site_assets.cpp.in',
  output: 'site_assets.cpp',
  configuration: {'STYLE': import('fs').read('site.css'), 'SCRIPT': import('fs').read('site.js')},
)
