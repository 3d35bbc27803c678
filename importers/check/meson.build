layers += {
  'importers/check': {
    'uses': ['importers/syntax', 'collision/statics'],
    'sources': files(
      'accepted.c',
      'check.c',
      'verdict-json.c',
    ),
  },
}
