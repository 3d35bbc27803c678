layers += {
  'importers/models': {
    'uses': ['importers/parts'],
    'sources': files(
      'format.c',
      'model.c',
      'place.c',
      'to-verify.c',
    ),
  },
}
