layers += {
  'importers/syntax': {
    'uses': ['importers/io'],
    'sources': files(
      'error.c',
      'patch.c',
      'ron-value.c',
      'ron.c',
    ),
  },
}
