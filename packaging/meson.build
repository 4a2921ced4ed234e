# All that an installation holds beside the program and the static library.

install_subdir('../include/sugi', install_dir: get_option('includedir'))
install_data('../CHANGELOG.md', '../LICENSE', '../THIRD_PARTY.md', install_dir: get_option('datadir') / 'doc/sugi')
install_man('sugi.1')
install_data('completions/sugi.bash', rename: 'sugi', install_dir: get_option('datadir') / 'bash-completion/completions')
install_data('completions/_sugi', install_dir: get_option('datadir') / 'zsh/site-functions')
install_data('completions/sugi.fish', install_dir: get_option('datadir') / 'fish/vendor_completions.d')

# A DLL needs its exports marked while compiling, so Windows gets the static library alone.
has_shared = host_machine.system() != 'windows' and get_option('b_staticpic')
if host_machine.system() != 'windows'
  # The links have folders of their own, so that they never take the place of Graphviz's programs.
  # src/cli/program_names.cpp and scripts/package have the same names.
  replaced = ['dot', 'acyclic', 'nop', 'tred', 'unflatten']
  foreach folder, names : {dot_folder: replaced, dot_folder + '-all': replaced + ['gvpr', 'neato']}
    foreach name : names
      install_symlink(name, pointing_to: '../..' / get_option('bindir') / 'sugi', install_dir: folder)
      link_in_build = 'mkdir -p "$1" && ln -sf ../../sugi "$1/$2"'
      run_command('sh', '-c', link_in_build, 'sh', meson.project_build_root() / folder, name, check: false)
    endforeach
  endforeach
endif

# The C++ structs grow with each minor version; the C API stays compatible throughout.
version_parts = meson.project_version().split('.')
shared_file = ''
if has_shared
  export_list = '-Wl,--version-script=' + meson.current_source_dir() / 'exports.map'
  shared = shared_library(
    'sugi',
    link_whole: core,
    link_args: cpp.get_supported_link_arguments(export_list, '-Wl,--gc-sections'),
    link_depends: 'exports.map',
    dependencies: threads,
    version: meson.project_version(),
    soversion: version_parts[0] + '.' + version_parts[1],
    install: true,
  )
  shared_file = host_machine.system() == 'darwin' ? 'libsugi.dylib' : 'libsugi.so'
endif

import('pkgconfig').generate(
  name: 'sugi',
  description: 'Layered graph layout and drawing',
  libraries: ['-L${libdir}', '-lsugi'],
  libraries_private: [host_machine.system() == 'darwin' ? '-lc++' : '-lstdc++', '-lm', '-pthread'],
)

prefix_from_cmake = ['..', '..']
foreach step : get_option('libdir').split('/')
  prefix_from_cmake += '..'
endforeach
foreach name : ['sugi-config.cmake', 'sugi-config-version.cmake']
  configure_file(
    input: name + '.in',
    output: name,
    format: 'cmake@',
    configuration: {
      'VERSION': meson.project_version(),
      'PREFIX': '/'.join(prefix_from_cmake),
      'INCLUDEDIR': get_option('includedir'),
      'LIBDIR': get_option('libdir'),
      'BINDIR': get_option('bindir'),
      'DOT_FOLDER': dot_folder,
      'SHARED_FILE': shared_file,
    },
    install_dir: get_option('libdir') / 'cmake/sugi',
  )
endforeach
