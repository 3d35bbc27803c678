layers += {
  'importers/catalog': {
    'uses': ['importers', 'collision/analysis'],
    'sources': files(
      'catalog.c',
      'check.c',
      'generate.c',
      'score-cache.c',
      'search.c',
    ),
  },
}
