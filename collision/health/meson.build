layers += {
  'collision/health': {
    'uses': ['collision/scene'],
    'sources': files(
      'actor-health.c',
      'connector-health.c',
      'health.c',
      'report.c',
      'shape-health.c',
    ),
  },
}
