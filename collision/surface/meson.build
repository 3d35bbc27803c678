# The searches once more, for processors that turn out to have AVX2.
avx2_search = []
if has_avx2
  avx2_search = static_library(
    'surface-avx2',
    'search.c',
    c_args: [strict_args, avx2_args],
    dependencies: glib_dep,
    gnu_symbol_visibility: 'hidden',
    include_directories: top_include,
    implicit_include_directories: false,
  )
endif

layers += {
  'collision/surface': {
    'uses': ['collision/query'],
    'c_args': simd_args,
    'link_whole': avx2_search,
    'sources': files(
      'likeness.c',
      'samples.c',
      'search.c',
      'shell.c',
      'skin.c',
      'welded.c',
    ),
  },
}
