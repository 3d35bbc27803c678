layers += {
  'importers/check': {
    'uses': ['importers/io', 'collision/statics'],
    'sources': files(
      'accepted.c',
      'check.c',
    ),
  },
}
