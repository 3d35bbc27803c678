layers += {
  'importers/ldcad': {
    'uses': ['importers/format'],
    'sources': files(
      'shape.c',
      'snap.c',
    ),
  },
}
