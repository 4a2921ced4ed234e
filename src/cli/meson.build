cli_sources = files(
  'arguments.cpp',
  'batch.cpp',
  'delivery.cpp',
  'failure.cpp',
  'filters.cpp',
  'font_folders.cpp',
  'main.cpp',
  'named_files.cpp',
  'output_guard.cpp',
  'program_names.cpp',
  'progress.cpp',
  'request.cpp',
)
subdir('includes')
cli_dependencies = []
if host_machine.system() == 'windows'
  cli_sources += files('system_windows.cpp')
  cli_dependencies += cpp.find_library('shell32')
else
  cli_sources += files('system_posix.cpp', 'writing_posix.cpp')
endif
if host_machine.system() == 'emscripten'
  cli_sources += files('node.cpp')
endif

dot_folder_from_bin = []
foreach step : get_option('bindir').split('/')
  dot_folder_from_bin += '..'
endforeach
cli_compile_args = ['-DSUGI_DOT_FOLDER="' + '/'.join(dot_folder_from_bin + [dot_folder]) + '"']

if host_machine.system() == 'emscripten'
  subdir_done()
endif

# Loading shared libraries would take longer than drawing a typical graph.
cli_link_args = cpp.get_supported_link_arguments('-Wl,--gc-sections')
want_static = get_option('static_cli').enabled() or (
  get_option('static_cli').auto() and get_option('buildtype') == 'release' and get_option('b_sanitize') == 'none'
)
if want_static and cpp.links('int main() {}', args: '-static', name: 'a static program')
  cli_link_args += '-static'
elif get_option('static_cli').enabled()
  error('This toolchain cannot link a static program')
endif
