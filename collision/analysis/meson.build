layers += {
  'collision/analysis': {
    'uses': ['collision/health'],
    'sources': files(
      'analysis.c',
      'clash-report.c',
      'drop.c',
    ),
  },
}
