layers += {
  'collision/analysis': {
    'uses': ['collision/health', 'collision/verify'],
    'sources': files(
      'analysis.c',
      'clash-report.c',
      'drop.c',
      'fit-report.c',
    ),
  },
}
