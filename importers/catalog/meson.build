layers += {
  'importers/catalog': {
    'uses': ['importers', 'collision/health'],
    'sources': files(
      'catalog.c',
      'check.c',
      'generate.c',
      'search.c',
    ),
  },
}
