layers += {
  'importers/check': {
    'uses': ['importers/io', 'collision/verify'],
    'sources': files(
      'accepted.c',
      'check.c',
    ),
  },
}
