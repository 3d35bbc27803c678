layers += {
  'collision/fit': {
    'uses': ['collision/scene', 'collision/surface'],
    'sources': files(
      'any-size.c',
      'arrange.c',
      'candidate.c',
      'coverage.c',
      'finish.c',
      'fit.c',
      'growth.c',
      'part-surface.c',
      'repeats.c',
      'score.c',
      'seams.c',
      'surface-samples.c',
      'symmetry.c',
      'trim.c',
      'twins.c',
    ),
  },
}
