layers += {
  'importers/catalog': {
    'uses': ['importers/conversion', 'importers', 'importers/check', 'collision/analysis'],
    'sources': files(
      'catalog.c',
      'check.c',
      'generate.c',
      'install-geometry.c',
      'install.c',
      'lookalikes.c',
      'mates.c',
      'score-cache.c',
      'search.c',
      'trial.c',
      'uninstall.c',
      'usage.c',
      'users.c',
    ),
  },
}
