layers += {
  'collision/analysis': {
    'uses': ['collision/fit', 'collision/statics'],
    'sources': files(
      'analysis.c',
      'clash-report.c',
      'drop.c',
      'explain.c',
      'fit-report.c',
    ),
  },
}
