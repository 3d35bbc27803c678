# The search for crossings once more, for processors that turn out to have AVX2.
avx2_crossing = []
if has_avx2
  avx2_crossing = static_library(
    'plastic-avx2',
    'crossing.c',
    c_args: [strict_args, avx2_args],
    dependencies: glib_dep,
    gnu_symbol_visibility: 'hidden',
    include_directories: top_include,
    implicit_include_directories: false,
  )
endif

layers += {
  'collision/plastic': {
    'uses': ['collision/surface'],
    'c_args': simd_args,
    'link_whole': avx2_crossing,
    'sources': files(
      'bearing.c',
      'clearance.c',
      'cross-section.c',
      'crossing.c',
      'penetration.c',
      'plastic.c',
    ),
  },
}
