layers += {
  'importers/syntax': {
    'uses': ['importers/io'],
    'sources': files(
      'error.c',
      'json-outline.c',
      'json-writer.c',
      'patch.c',
      'ron-value.c',
      'ron.c',
    ),
  },
}
