layers += {
  'collision/joints': {
    'uses': ['collision/base', 'collision/math'],
    'sources': files(
      'connector.c',
      'join.c',
      'seat.c',
    ),
  },
}
