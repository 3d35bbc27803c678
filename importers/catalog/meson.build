layers += {
  'importers/catalog': {
    'uses': ['importers', 'collision/analysis'],
    'sources': files(
      'catalog.c',
      'check.c',
      'generate.c',
      'install-geometry.c',
      'install.c',
      'score-cache.c',
      'search.c',
      'uninstall.c',
      'users.c',
    ),
  },
}
