layers += {
  'importers/syntax': {
    'uses': ['importers/io'],
    'sources': files(
      'patch.c',
      'ron-value.c',
      'ron.c',
    ),
  },
}
