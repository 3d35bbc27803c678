layers += {
  'collision/detect': {
    'uses': ['collision/fit'],
    'sources': files(
      'cylinders.c',
      'detect.c',
      'gauge.c',
      'rods.c',
      'sockets.c',
    ),
  },
}
