project(
  'sugi',
  'cpp',
  version: '0.2.0',
  license: 'MIT',
  meson_version: '>=0.61',
  default_options: ['cpp_std=c++20', 'warning_level=2', 'buildtype=release', 'b_ndebug=if-release'],
)

cpp = meson.get_compiler('cpp')
fs = import('fs')

# Fused multiply-add and vectorised sums round differently, and output must be the same on every machine.
add_project_arguments(
  cpp.get_supported_arguments('-ffp-contract=off', '-fno-math-errno'),
  '-DEIGEN_DONT_VECTORIZE',
  language: 'cpp',
)

# GCC 12 reports an impossible overlap in every optimised `"text" + std::string` (its bug 105329).
if cpp.get_id() == 'gcc' and cpp.version().startswith('12.')
  add_project_arguments('-Wno-restrict', language: 'cpp')
endif

# On Windows GCC does not align the stack for the AVX2 kernel's vectors (its bug 54412).
if cpp.get_id() == 'gcc' and host_machine.system() == 'windows' and host_machine.cpu_family() == 'x86_64'
  add_project_arguments('-Wa,-muse-unaligned-vector-move', language: 'cpp')
endif

# GCC inlines less in large units, such as those of by_folder. The program would run up to 4% more instructions.
if cpp.get_id() == 'gcc' and get_option('by_folder')
  add_project_arguments('--param=inline-unit-growth=100', language: 'cpp')
endif

eigen = dependency('eigen3', include_type: 'system')
# Not every system packages stb, so a copy of its headers on the compiler's search path will do.
stb = dependency('stb', include_type: 'system', required: false).partial_dependency(compile_args: true, includes: true)
cpp.has_header('stb_truetype.h', dependencies: stb, required: true)
json = dependency('nlohmann_json', include_type: 'system')
threads = dependency('threads')

# A cross compiler must not see the system's headers, so the scripts link the few that it needs into this folder.
linked_headers = meson.project_build_root() / 'headers'
header_args = fs.is_dir(linked_headers) ? ['-isystem' + linked_headers] : []
# utfcpp and fast_float have no pkg-config file.
foreach header : ['utf8.h', 'fast_float/fast_float.h']
  cpp.has_header(header, args: header_args, required: true)
endforeach
header_libraries = [eigen, stb, json, declare_dependency(compile_args: header_args)]

private_includes = include_directories('include', 'src')

# Each folder appends its files. The library for browsers leaves out native_sources.
core_sources = []
native_sources = []
# Those of core_sources where a profile finds the time. WebAssembly compiles them for speed, the rest for size.
inner_loop_sources = []
subdir('src/base')
subdir('src/model')
subdir('src/parse')
subdir('fonts')
subdir('src/text')
subdir('src/measure')
subdir('src/filters')
subdir('src/api')
subdir('src/layout')
subdir('src/scene')
subdir('src/render')
subdir('src/includes')

# Where `dot` and its siblings are links to sugi: under the prefix, and under the build folder.
dot_folder = 'libexec/sugi'
subdir('src/cli')

if host_machine.system() == 'emscripten'
  subdir('src/wasm')
  subdir_done()
endif

# A parent project's language level is its own affair, so each target states ours.
language_level = ['cpp_std=c++20']
installing = not meson.is_subproject()

core_args = cpp.get_supported_arguments('-ffunction-sections', '-fdata-sections', '-fno-semantic-interposition')
if get_option('fuzzers')
  core_args += '-fsanitize=fuzzer-no-link'
endif

# File by file, over half of the compiler's time goes to the same standard headers and templates again and again.
units = {'core': core_sources + native_sources, 'cli': cli_sources}
if get_option('by_folder')
  # Small folders share the unit of the first in their list.
  unit_of = {}
  foreach group : [
    ['base', 'model', 'filters'],
    ['parse/dot', 'parse/label', 'parse/like'],
    ['layout', 'layout/bundle', 'layout/check', 'layout/fold', 'layout/transform'],
    ['layout/support', 'layout/geometry', 'layout/labels'],
    ['layout/rank', 'layout/layered'],
    ['layout/route', 'layout/route/free'],
    ['render', 'render/compress', 'render/print', 'render/raster'],
    ['render/svg', 'render/map', 'render/data'],
    ['includes', 'includes/graph', 'includes/project', 'includes/site'],
  ]
    foreach folder : group
      unit_of += {folder: group[0]}
    endforeach
  endforeach

  foreach target, sources : units
    texts = {}
    foreach source : sources
      folder = fs.as_posix(fs.parent(source)).split('src/')[-1]
      unit = unit_of.get(folder, folder).underscorify() + '.cpp'
      texts += {unit: texts.get(unit, '') + '#include "@0@/@1@"\n'.format(folder, fs.name(source))}
    endforeach
    joined = []
    foreach unit, text : texts
      joined += configure_file(input: 'src/unit.cpp.in', output: unit, configuration: {'INCLUDES': text})
    endforeach
    units += {target: joined}
  endforeach
endif

# Both libraries come from this one compilation.
core = static_library(
  'sugi',
  units['core'],
  embedded_fonts,
  include_directories: private_includes,
  dependencies: [header_libraries, threads],
  cpp_args: core_args,
  gnu_symbol_visibility: 'inlineshidden',
  override_options: language_level,
  install: installing,
)
core_dep = declare_dependency(link_with: core, include_directories: private_includes, dependencies: threads)

# What other projects get from subproject('sugi') or dependency('sugi').
sugi_dep = declare_dependency(link_with: core, include_directories: 'include', dependencies: threads)
meson.override_dependency('sugi', sugi_dep)

sugi = executable(
  'sugi',
  units['cli'],
  cpp_args: cli_compile_args,
  link_args: cli_link_args,
  dependencies: [core_dep, cli_dependencies],
  override_options: language_level,
  build_by_default: installing,
  install: installing,
)
meson.override_find_program('sugi', sugi)

if installing
  subdir('packaging')
  subdir('tools')
  if get_option('tests').allowed()
    subdir('tests')
  endif
endif
