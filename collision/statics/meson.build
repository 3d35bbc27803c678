layers += {
  'collision/statics': {
    'uses': ['collision/verify'],
    'sources': files(
      'cholesky.c',
      'clutch.c',
      'coarsen.c',
      'equilibrium.c',
      'footing.c',
      'mass.c',
      'seams.c',
      'statics.c',
      'tipping.c',
    ),
  },
}
