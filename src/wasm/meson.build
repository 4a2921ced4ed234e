# The module is the C API and nothing else: npm/machine.ts loads it, without Emscripten's runtime.
# Only these functions, and what they reach, are linked.
wasm_exports = '''
  malloc free
  sugi_version sugi_format
  sugi_measure_pointer sugi_read_pointer sugi_take_pointer
  sugi_options_new sugi_options_free sugi_options_set_file_name sugi_options_add_attribute
  sugi_options_set_flag sugi_options_set_limit sugi_options_set_like sugi_options_on_measure sugi_options_on_read
  sugi_graph_new sugi_graph_free sugi_graph_node sugi_graph_edge sugi_graph_subgraph sugi_graph_set
  sugi_draw sugi_draw_each sugi_draw_graph
  sugi_drawing_free sugi_drawing_ok sugi_drawing_diagnostic sugi_drawing_render
  sugi_output_free sugi_output_ok sugi_output_bytes sugi_output_size sugi_output_diagnostic
'''.split()

# The module has a budget of 300 KB gzipped, so all but its inner loops is compiled for size.
other_sources = files('callbacks.cpp')
foreach source : core_sources
  if source not in inner_loop_sources
    other_sources += source
  endif
endforeach

common = {'include_directories': private_includes, 'dependencies': [eigen, stb], 'cpp_pch': 'pch/standard.hpp'}
inner_loops = static_library('inner_loops', inner_loop_sources, cpp_args: '-Os', kwargs: common)

executable(
  'sugi',
  other_sources,
  name_suffix: 'wasm',
  kwargs: common,
  cpp_args: '-Oz',
  link_with: inner_loops,
  link_args: [
    '--no-entry',
    '-sSTANDALONE_WASM',
    '-sFILESYSTEM=0',
    '-sALLOW_MEMORY_GROWTH',
    '-sMAXIMUM_MEMORY=2GB',
    '-sINITIAL_HEAP=4MB',
    '-sSTACK_SIZE=2MB',
    '-Wl,--stack-first',  # so that an overflow traps and overwrites nothing
    '-sEXPORTED_FUNCTIONS=_' + ',_'.join(wasm_exports),
  ],
)
