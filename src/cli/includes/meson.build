cli_sources += files('command.cpp', 'disk_files.cpp', 'job.cpp', 'site.cpp', 'site_folder.cpp')
