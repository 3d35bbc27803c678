# The searches once more, for processors that turn out to have AVX2.
avx2_search = []
if has_avx2
  avx2_search = static_library(
    'fit-avx2',
    'search.c',
    c_args: [strict_args, avx2_args],
    dependencies: glib_dep,
    include_directories: top_include,
    implicit_include_directories: false,
  )
endif

layers += {
  'collision/fit': {
    'uses': ['collision/scene'],
    'c_args': simd_args,
    'link_whole': avx2_search,
    'sources': files(
      'any-size.c',
      'arrange.c',
      'candidate.c',
      'coverage.c',
      'finish.c',
      'fit.c',
      'growth.c',
      'repeats.c',
      'samples.c',
      'score.c',
      'seams.c',
      'search.c',
      'shell.c',
      'surface-samples.c',
      'symmetry.c',
      'twins.c',
    ),
  },
}
