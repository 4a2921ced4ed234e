# In the order of text::Family and text::faceOf.
font_files = []
foreach family : ['Sans', 'Serif', 'Mono', 'NarrowSans', 'NarrowSerif']
  foreach style : ['Regular', 'Bold', 'Italic', 'BoldItalic']
    font_files += files('Sugi' + family + '-' + style + '.ttf')
  endforeach
endforeach

# The generator runs on the build machine, whatever the target.
add_languages('cpp', native: true)
stb_for_build = dependency('stb', native: true, include_type: 'system', required: false)
embed_fonts = executable(
  'embed',
  'embed.cpp',
  dependencies: stb_for_build.partial_dependency(compile_args: true, includes: true),
  native: true,
  override_options: ['cpp_std=c++20', 'optimization=1'],
)
embedded_fonts = custom_target(
  'embedded_fonts',
  input: font_files,
  output: ['face_metrics.cpp', 'face_files.cpp'],
  command: [embed_fonts, '@OUTPUT@', '@INPUT@'],
)
