core_sources += files('buffer.cpp', 'number.cpp', 'xml.cpp', 'map/map.cpp')
inner_loop_sources += files('buffer.cpp', 'number.cpp', 'svg/marks.cpp', 'xml.cpp')
core_sources += files(
  'svg/accessibility.cpp',
  'svg/highlight.cpp',
  'svg/lean_path.cpp',
  'svg/marks.cpp',
  'svg/styles.cpp',
  'svg/svg.cpp',
)
core_sources += files(
  'data/annotation.cpp',
  'data/dot.cpp',
  'data/json.cpp',
  'data/operations.cpp',
  'data/plain.cpp',
  'data/quoting.cpp',
)
native_sources += files(
  'bitmap.cpp',
  'compress/blocks.cpp',
  'compress/checksum.cpp',
  'compress/deflate.cpp',
  'compress/huffman.cpp',
  'lettering.cpp',
  'print/font_subset.cpp',
  'print/pdf.cpp',
  'print/postscript.cpp',
  'print/sheet.cpp',
  'print/syntax.cpp',
  'raster/bands.cpp',
  'raster/colour_canvas.cpp',
  'raster/coverage.cpp',
  'raster/display_list.cpp',
  'raster/gif.cpp',
  'raster/glyph_cache.cpp',
  'raster/hairline.cpp',
  'raster/indexed_canvas.cpp',
  'raster/jpeg.cpp',
  'raster/png.cpp',
  'raster/stroke.cpp',
)
