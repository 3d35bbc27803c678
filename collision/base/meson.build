layers += {
  'collision/base': {
    'uses': [],
    'dependencies': [glib_dep, math_dep],
    'sources': files(
      'paged-array.c',
      'parallel.c',
      'progress.c',
    ),
  },
}
