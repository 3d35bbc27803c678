layers += {
  'collision/detect': {
    'uses': ['collision/surface', 'collision/joints'],
    'sources': files(
      'cylinders.c',
      'detect.c',
      'gauge.c',
      'patches.c',
      'rods.c',
      'sockets.c',
      'suggest.c',
      'swivels.c',
    ),
  },
}
