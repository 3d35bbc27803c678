layers += {
  'collision/math': {
    'uses': [],
    'dependencies': [glib_dep, math_dep],
    'sources': files(
      'decimal.c',
      'transform.c',
    ),
  },
}
