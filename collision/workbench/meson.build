layers += {
  'collision/workbench': {
    'uses': ['collision/verify'],
    'sources': files(
      'placements.c',
      'workbench.c',
    ),
  },
}
