layers += {
  'importers/studio': {
    'uses': ['importers/models'],
    'sources': files(
      'bricklink-colors.c',
      'model2.c',
      'studio.c',
    ),
  },
}
